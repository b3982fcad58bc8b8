"""Compiles the operators against the PyTorch that is installed."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup

try:
    import torch
    from torch.utils import cpp_extension
except ModuleNotFoundError as missing:
    sys.exit(
        f"{missing}. gammut-torch is compiled against the PyTorch that it will run with. "
        "Install PyTorch and setuptools, and then pass --no-build-isolation to pip install."
    )

HEADERS = ("gammut/gammut.hpp", "xsimd/xsimd.hpp")


def paths_in(variable: str) -> list[Path]:
    return [Path(entry).resolve() for entry in os.environ.get(variable, "").split(os.pathsep) if entry]


def preprocesses(source: str, *flags: str) -> bool:
    command = [*shlex.split(cpp_extension.get_cxx_compiler()), *flags, "-E", "-x", "c++", "-"]
    return subprocess.run(command, input=source, text=True, capture_output=True).returncode == 0


def include_dirs() -> list[str]:
    """The first folder that holds each header, unless only the compiler's own search finds it."""
    checkout = Path(__file__).resolve().parent.parent.parent
    prefixes = [checkout, *paths_in("CMAKE_PREFIX_PATH"), Path(sys.prefix)]
    folders = paths_in("GAMMUT_INCLUDE_PATH") + [prefix / "include" for prefix in prefixes]
    found = []
    for header in HEADERS:
        if folder := next((folder for folder in folders if (folder / header).is_file()), None):
            found.append(str(folder))
        elif not preprocesses(f"#if !__has_include(<{header}>)\n#error\n#endif\n"):
            sys.exit(
                f"{cpp_extension.get_cxx_compiler()} cannot find <{header}>. Name its include folder in "
                "GAMMUT_INCLUDE_PATH, or its install prefix in CMAKE_PREFIX_PATH, as an absolute path."
            )
    return found


def openmp_flags() -> list[str]:
    """Flags for compiling only. Since no OpenMP runtime is linked, the calls go to the one that PyTorch has loaded.

    Every runtime that PyTorch uses on Linux answers g++'s calls, but libgomp does not answer clang's.
    """
    is_gcc = preprocesses("#ifdef __clang__\n#error\n#endif\n")
    return ["-fopenmp"] if sys.platform == "linux" and is_gcc and torch.backends.openmp.is_available() else []


def has_cuda() -> bool:
    if torch.version.cuda is None:
        return False
    if cpp_extension.CUDA_HOME and Path(cpp_extension.CUDA_HOME, "bin", "nvcc").is_file():
        return True
    print("gammut-torch: found no nvcc on PATH or in CUDA_HOME, so building for the CPU only", file=sys.stderr)
    return False


def extension() -> Extension:
    make, sources = cpp_extension.CppExtension, ["csrc/library.cpp", "csrc/kernels_cpu.cpp"]
    if has_cuda():
        make, sources = cpp_extension.CUDAExtension, [*sources, "csrc/library_cuda.cpp", "csrc/kernels_cuda.cu"]
    return make(
        "gammut_torch._C",
        sources,
        include_dirs=include_dirs(),
        extra_compile_args={"cxx": ["-O2", "-g0", "-fvisibility=hidden", *openmp_flags()], "nvcc": ["-O2"]},
        py_limited_api=True,
    )


setup(
    ext_modules=[extension()],
    cmdclass={"build_ext": cpp_extension.BuildExtension},
    # setuptools does not see a header change. ninja does, and where it is installed it compiles only what it must.
    options={"build_ext": {"force": True}},
)
