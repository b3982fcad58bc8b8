"""Loads the compiled operators."""

from importlib.util import find_spec

import torch

_spec = find_spec("gammut_torch._C")
if _spec is None or _spec.origin is None:
    raise ImportError("gammut_torch's operators are not compiled; install it with pip install --no-build-isolation")
try:
    torch.ops.load_library(_spec.origin)  # type: ignore[no-untyped-call]
except OSError as error:
    raise ImportError(f"gammut_torch does not load under PyTorch {torch.__version__}; install it again") from error

ops = torch.ops.gammut
