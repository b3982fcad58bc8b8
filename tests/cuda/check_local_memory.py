"""Checks the registers and the local memory that ptxas gives the elementwise kernels of gammut::gpu.

A kernel's registers are limited, so that the routines for outliers spill in place of lowering its occupancy. This fails
if the code for ordinary elements spills more than a little too, or if a stack outgrows what CUDA reserves by default.
"""

import argparse
import hashlib
import re
import subprocess
import tempfile
from pathlib import Path

from ptx_files import ptx_modules

ELEMENTWISE = re.compile(r"\.entry (\w*(?:tile|packet|(?<!row_)draw)_kernel\w*)")
TARGET = re.compile(r"^\.target sm_(\d+)", re.MULTILINE)
PROPERTIES = re.compile(
    r"Function properties for (\S+)\s+(\d+) bytes stack frame, (\d+) bytes spill stores, (\d+) bytes spill loads"
)
REGISTERS = re.compile(r"Used (\d+) registers")
STACK = re.compile(r"(\d+) bytes (?:cumulative stack size|stack frame)")
FLOAT_REGISTERS, DOUBLE_REGISTERS, DEFAULT_STACK = 64, 96, 1024
# In bytes of stores in one routine. A formula that needs this many runs for thousands of instructions.
ORDINARY_SPILLS = 256


def assemble(ptxas: str, ptx: str, kernels: list[str], architecture: int) -> str:
    """What ptxas -v says of the kernels."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "in.ptx")
        path.write_text(ptx)
        command = [ptxas, "-v", "--warning-as-error", f"-arch=sm_{architecture}", "--entry", ",".join(kernels)]
        done = subprocess.run([*command, path, "-o", Path(folder, "out.cubin")], capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(done.stderr)
    return done.stdout + done.stderr


def report_on(ptxas: str, ptx: str, kernels: list[str], architecture: int, kept: Path) -> str:
    """The report in the file `kept` if the same ptxas made it from the same input, and else a new one."""
    version = subprocess.run([ptxas, "--version"], capture_output=True, text=True, check=True).stdout
    key = hashlib.sha256(f"{version}{architecture}{kernels}{ptx}".encode()).hexdigest()
    if kept.exists() and (text := kept.read_text()).endswith(key):
        return text.removesuffix(key)
    report = assemble(ptxas, ptx, kernels, architecture)
    kept.parent.mkdir(parents=True, exist_ok=True)
    kept.write_text(report + key)
    return report


def faults_of(report: str) -> list[str]:
    """What is wrong in the report on one kernel, which lists the kernel first and then the routines that it calls."""
    functions = PROPERTIES.findall(report)
    kernel = functions[0][0]
    registers = int(REGISTERS.findall(report)[0])
    stack = max(int(size) for size in STACK.findall(report))
    faults = [f"{kernel}: {registers} registers"] if registers > DOUBLE_REGISTERS else []
    if stack > (0 if "packet_kernel" in kernel else DEFAULT_STACK):
        faults.append(f"{kernel}: {stack} bytes of stack")
    # In a kernel for float, only outliers run on lane<double>.
    for_outliers = ["4wide", "outlier", *(["4laneIdE"] if registers <= FLOAT_REGISTERS else [])]
    for name, _, stores, _ in functions:
        if int(stores) > ORDINARY_SPILLS and not any(word in name for word in for_outliers):
            faults.append(f"{name}: {stores} bytes of spill stores")
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ptxas")
    parser.add_argument("architecture", type=int, help="such as 90; PTX for a later one is assembled for that")
    parser.add_argument("objects", nargs="+", type=Path, help="object files that hold PTX")
    parser.add_argument("--reports", type=Path, required=True, help="a folder that keeps the reports between runs")
    parser.add_argument("--if-any", action="store_true", help="skip, and do not fail, if they have no such kernel")
    arguments = parser.parse_args()

    checked = faults = 0
    for path, ptx in ptx_modules(arguments.objects):
        kernels = sorted(set(ELEMENTWISE.findall(ptx)))
        if not kernels:
            continue
        architecture = max(arguments.architecture, int(TARGET.findall(ptx)[0]))
        kept = arguments.reports / f"{path.name}.sm_{arguments.architecture}.txt"
        report = report_on(arguments.ptxas, ptx, kernels, architecture, kept)
        functions = PROPERTIES.findall(report)
        if missing := set(kernels) - {name for name, *_ in functions}:
            raise SystemExit(f"ptxas did not report on {missing}")
        for of_kernel in report.split("Compiling entry function")[1:]:
            for fault in faults_of(of_kernel):
                print(fault)
                faults += 1
        registers = [int(count) for count in REGISTERS.findall(report)]
        print(f"{path.name}, sm_{architecture}: {len(kernels)} kernels, {min(registers)} to {max(registers)} registers")
        checked += len(kernels)
    if arguments.if_any and not checked:
        print("SKIPPED: there is no elementwise kernel")
        return 0
    print(f"{faults} faults in {checked} kernels")
    return 1 if faults or not checked else 0


if __name__ == "__main__":
    raise SystemExit(main())
