"""Compiles a file to PTX with NVRTC, which has no command of its own. A warning is a failure."""

import argparse
import ctypes
from pathlib import Path


def fetch(nvrtc: ctypes.CDLL, program: ctypes.c_void_p, what: str) -> bytes:
    size = ctypes.c_size_t()
    nvrtc[f"nvrtcGet{what}Size"](program, ctypes.byref(size))
    text = ctypes.create_string_buffer(size.value)
    nvrtc[f"nvrtcGet{what}"](program, text)
    return text.value


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", help="libnvrtc.so")
    parser.add_argument("source", type=Path)
    parser.add_argument("ptx", type=Path)
    parser.add_argument("options", nargs=argparse.REMAINDER)
    arguments = parser.parse_args()
    arguments.ptx.unlink(missing_ok=True)

    nvrtc, program = ctypes.CDLL(arguments.library), ctypes.c_void_p()
    nvrtc.nvrtcCreateProgram(
        ctypes.byref(program), arguments.source.read_bytes(), bytes(arguments.source), 0, None, None
    )
    options = [option.encode() for option in arguments.options]
    status = nvrtc.nvrtcCompileProgram(program, len(options), (ctypes.c_char_p * len(options))(*options))
    log = fetch(nvrtc, program, "ProgramLog").decode().strip()
    if status != 0 or log:
        print(f"{log}\nNVRTC's status is {status}")
        return 1
    arguments.ptx.write_bytes(fetch(nvrtc, program, "PTX"))
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
