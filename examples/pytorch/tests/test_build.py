"""What setup.py chooses and refuses. It runs with a made-up version of PyTorch and of nvcc, and compiles nothing."""

import runpy
import shutil
from importlib.metadata import requires
from pathlib import Path

import gammut_torch as gt
import pytest
import setuptools
import torch
from torch.torch_version import TorchVersion
from torch.utils import cpp_extension

PACKAGE = Path(__file__).parents[1]


@pytest.fixture
def sources(tmp_path, monkeypatch):
    """Runs setup.py in a copy, and returns the suffixes of the files that it would compile."""

    def run(*, pytorch="2.4.0+cu121", cuda="12.1", nvcc="12.4", switch="", architectures="8.0"):
        (tmp_path / "bin").mkdir()
        if nvcc:
            (tmp_path / "bin/nvcc").write_text(f"#!/bin/sh\necho Cuda compilation tools, release {nvcc}, V{nvcc}.1\n")
            (tmp_path / "bin/nvcc").chmod(0o755)
        shutil.copytree(PACKAGE / "csrc", tmp_path / "csrc")
        monkeypatch.chdir(tmp_path)
        monkeypatch.setenv("GAMMUT_TORCH_CUDA", switch)
        monkeypatch.setenv("TORCH_CUDA_ARCH_LIST", architectures)
        monkeypatch.setattr(torch, "__version__", TorchVersion(pytorch))
        monkeypatch.setattr(torch.version, "cuda", cuda)
        monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
        monkeypatch.setattr(cpp_extension, "CUDA_HOME", str(tmp_path))
        monkeypatch.setattr(cpp_extension, "_check_cuda_version", cpp_extension._check_cuda_version)  # To restore it.
        extensions = []
        monkeypatch.setattr(setuptools, "setup", lambda ext_modules, **_: extensions.extend(ext_modules))
        runpy.run_path(str(PACKAGE / "setup.py"))
        return {Path(source).suffix for source in extensions[0].sources}

    return run


@pytest.mark.parametrize("machine", [{}, {"pytorch": "2.4.0a0+git07cecf4"}, {"nvcc": "13.0", "switch": "1"}])
def test_builds_for_cuda(sources, machine):
    assert sources(**machine) == {".cpp", ".cu"}


@pytest.mark.parametrize(
    ("machine", "reason"),
    [
        ({"nvcc": "11.8"}, "nvcc is from CUDA 11.8, but PyTorch has CUDA 12.1"),
        ({"nvcc": None}, "no nvcc"),
        ({"cuda": None}, "has no CUDA"),
        ({"architectures": ""}, "TORCH_CUDA_ARCH_LIST"),
        ({"switch": "0"}, "GAMMUT_TORCH_CUDA is 0"),
    ],
)
def test_builds_for_the_cpu_and_says_why(sources, capsys, machine, reason):
    assert sources(**machine) == {".cpp"}
    assert reason in capsys.readouterr().err


@pytest.mark.parametrize(
    ("machine", "message"),
    [
        ({"pytorch": "2.3.1+cu121"}, "needs PyTorch 2.4 or newer, but this is 2.3.1"),
        ({"nvcc": None, "switch": "1"}, "cannot be built for CUDA: there is no nvcc"),
        ({"switch": "yes"}, "must be 0 or 1"),
    ],
)
def test_refuses(sources, machine, message):
    with pytest.raises(SystemExit, match=message):
        sources(**machine)


def test_pip_is_told_of_no_pytorch():
    assert not requires("gammut-torch")


def test_cuda_tensor_in_a_build_for_the_cpu_names_the_cure():
    if b"libc10_cuda" in Path(next(path for path in torch.ops.loaded_libraries if "/_C." in path)).read_bytes():
        pytest.skip("this build is for CUDA")
    assert gt.lgamma(1) == 0
    with pytest.raises(RuntimeError, match="built for the CPU only.*GAMMUT_TORCH_CUDA=1"):
        torch.ops.gammut.lgamma.default.redispatch(torch._C.DispatchKeySet(torch._C.DispatchKey.CUDA), torch.ones(1))
