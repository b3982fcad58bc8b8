"""The operators share PyTorch's threads, and their number changes no bits."""

import subprocess
import sys

import pytest
import torch
from cases import assert_same, cases, results

# Prints the OpenMP runtimes that are loaded and the number of threads: after PyTorch's first parallel call, and again
# after gammut's.
SCRIPT = """
import os, re, torch
def report():
    runtimes = set(re.findall(r"\\S*/lib[gi]?omp[^/\\s]*$", open("/proc/self/maps").read(), re.MULTILINE))
    print(sorted(runtimes), len(os.listdir("/proc/self/task")))
torch.set_num_threads(3)
x = torch.rand(1_000_000).lgamma()
report()
import gammut_torch
gammut_torch.lgamma(x)
report()
"""


@pytest.fixture
def restore_threads():
    count = torch.get_num_threads()
    yield
    torch.set_num_threads(count)


@cases()
@pytest.mark.usefixtures("restore_threads")
def test_thread_count_changes_no_bits(case):
    inputs = case.inputs(40_000, torch.float32)
    torch.set_num_threads(1)
    alone = results(case.function, inputs)
    torch.set_num_threads(3)
    assert_same(results(case.function, inputs), alone)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_no_second_runtime_or_thread_pool():
    output = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, check=True).stdout
    before, after = output.splitlines()
    assert "omp" in before
    assert after == before
