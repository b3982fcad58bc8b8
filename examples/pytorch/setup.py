"""Compiles the operators against the PyTorch that is installed."""

import os
import re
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

if torch.__version__ < "2.4.0.dev0":  # A TorchVersion compares as a version, not as text.
    sys.exit(f"gammut-torch needs PyTorch 2.4 or newer, but this is {torch.__version__}. Nothing has been changed.")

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


def nvcc_version() -> str | None:
    nvcc = Path(cpp_extension.CUDA_HOME or "", "bin", "nvcc")
    if not cpp_extension.CUDA_HOME or not nvcc.is_file():
        return None
    found = re.search(r"release (\d+\.\d+)", subprocess.check_output([nvcc, "--version"], text=True))
    return found[1] if found else None


def obstacle_to_cuda(allow_another_major: bool) -> str | None:
    if torch.version.cuda is None:
        return f"PyTorch {torch.__version__} has no CUDA"
    if (nvcc := nvcc_version()) is None:
        return "there is no nvcc on PATH or in CUDA_HOME"
    if nvcc.split(".")[0] != torch.version.cuda.split(".")[0] and not allow_another_major:
        return (
            f"nvcc is from CUDA {nvcc}, but PyTorch has CUDA {torch.version.cuda}; set CUDA_HOME to a toolkit of that "
            "major version, or GAMMUT_TORCH_CUDA=1 to use this one"
        )
    if not os.environ.get("TORCH_CUDA_ARCH_LIST") and not torch.cuda.is_available():
        return "no GPU is visible; name the architectures in TORCH_CUDA_ARCH_LIST, as in 8.0;9.0"
    return None


def builds_for_cuda() -> bool:
    """GAMMUT_TORCH_CUDA=0 builds for the CPU only. With 1, what would lead to that is an error."""
    choice = os.environ.get("GAMMUT_TORCH_CUDA", "")
    if choice not in ("", "0", "1"):
        sys.exit(f"GAMMUT_TORCH_CUDA must be 0 or 1, not {choice!r}")
    obstacle = "GAMMUT_TORCH_CUDA is 0" if choice == "0" else obstacle_to_cuda(allow_another_major=choice == "1")
    if obstacle and choice == "1":
        sys.exit(f"gammut-torch cannot be built for CUDA: {obstacle}.")
    if obstacle:
        print(f"gammut-torch: building for the CPU only, since {obstacle}.", file=sys.stderr)
    return not obstacle


def for_nvcc(kernels: Path) -> Path:
    """PyTorch chooses the compiler by a file's suffix."""
    source, text = Path("build/cuda", kernels.stem + ".cu"), f'#include "../../{kernels.as_posix()}"\n'
    source.parent.mkdir(parents=True, exist_ok=True)
    if not source.exists():
        source.write_text(text)
    return source


def extension() -> Extension:
    """PyTorch adds the -std flag that its own headers need: C++17, or in newer versions C++20."""
    kernels = sorted(Path("csrc/kernels").glob("*.cpp"))
    make, sources = cpp_extension.CppExtension, [*kernels, *sorted(Path("csrc").glob("*.cpp"))]
    flags, library_dirs = ["-O2", "-g0", "-fvisibility=hidden", *openmp_flags()], []
    if builds_for_cuda():
        make, sources = cpp_extension.CUDAExtension, [*map(for_nvcc, kernels), *sources]
        flags.append("-DGAMMUT_TORCH_WITH_CUDA")
        if obstacle_to_cuda(allow_another_major=False):
            # PyTorch would refuse this nvcc. But nvcc reads none of PyTorch's headers here, and only a stream and
            # memory pass between the two runtimes, which both belong to the driver.
            cpp_extension._check_cuda_version = lambda compiler_name, compiler_version: None
            library_dirs = [str(Path(cpp_extension.CUDA_HOME or "", folder)) for folder in ("lib64", "lib")]
    module: Extension = make(  # type: ignore[no-untyped-call]
        "gammut_torch._C",
        [source.as_posix() for source in sources],
        include_dirs=include_dirs(),
        runtime_library_dirs=library_dirs,
        extra_compile_args={"cxx": flags, "nvcc": ["-O2"]},
        py_limited_api=True,
    )
    return module


setup(
    license="MIT",  # Old and new setuptools disagree on its form in pyproject.toml.
    ext_modules=[extension()],
    cmdclass={"build_ext": cpp_extension.BuildExtension},
    # setuptools does not see a header change. ninja does, and where it is installed it compiles only what it must.
    options={"build_ext": {"force": True}},
)
