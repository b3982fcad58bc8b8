"""Turns what users pass into what the operators take: tensors on one device, all float32 or all float64."""

from collections.abc import Sequence
from numbers import Real
from typing import Literal

import torch
from torch import Tensor
from torch.autograd import forward_ad

Value = Tensor | float
Shape = Sequence[int]
Key = Tensor | int | None
Reduction = Literal["mean", "sum", "none"]


def check_real(x: Value) -> None:
    if isinstance(x, Tensor):
        if x.is_complex():
            raise TypeError(f"expected a real tensor, but got {x.dtype}")
        # PyTorch would drop the tangent, which reads as a derivative of zero.
        if forward_ad.unpack_dual(x).tangent is not None:
            raise NotImplementedError("gammut's operators have no forward-mode derivatives")
    elif not isinstance(x, (Real, torch.SymInt, torch.SymFloat)):
        raise TypeError(f"expected a tensor or a real number, but got {type(x).__name__}")


def result_type(tensors: list[Tensor]) -> torch.dtype:
    """PyTorch's promotion: a tensor of no dimensions counts only if no other holds floating-point numbers."""
    floats = [x for x in tensors if x.is_floating_point()]
    types = [x.dtype for x in floats if x.dim() > 0] or [x.dtype for x in floats] or [torch.get_default_dtype()]
    dtype = types[0]
    for other in types[1:]:
        dtype = torch.promote_types(dtype, other)
    return dtype


def converted(x: Value, dtype: torch.dtype, device: torch.device) -> Tensor:
    """As in PyTorch, only a number or a CPU tensor of no dimensions follows the others to their device."""
    if not isinstance(x, Tensor):
        if torch.compiler.is_compiling():  # torch.full would have to be compiled again for each value.
            return torch.ones((), dtype=dtype, device=device) * x
        return torch.full((), x, dtype=dtype, device=device)
    if x.device != device:
        if x.dim() > 0 or not x.is_cpu:
            raise RuntimeError(f"expected all tensors on one device, but got {device} and {x.device}")
        return torch.ones((), dtype=dtype, device=device) * x.to(dtype)  # A copy would wait for the device.
    return x if x.dtype == dtype else x.to(dtype)


def prepare(*values: Value) -> tuple[list[Tensor], torch.dtype]:
    """The values in the working type, and the type that the result must have."""
    for x in values:
        check_real(x)
    first = values[0]
    if len(values) == 1 and isinstance(first, Tensor) and first.dtype in (torch.float32, torch.float64):
        return [first], first.dtype  # The usual case, which a small batch needs to be quick.
    tensors = [x for x in values if isinstance(x, Tensor)]
    devices = [x.device for x in tensors if x.dim() > 0 or not x.is_cpu] or [x.device for x in tensors]
    device = devices[0] if devices else torch.empty(()).device
    dtype = result_type(tensors)
    working = torch.float64 if dtype == torch.float64 else torch.float32
    if dtype != working and device.type != "meta" and torch.is_autocast_enabled(device.type):
        dtype = working
    return [converted(x, working, device) for x in values], dtype


def finish(result: Tensor, dtype: torch.dtype) -> Tensor:
    return result if result.dtype == dtype else result.to(dtype)


def needs_grad(x: Tensor) -> bool:
    return x.requires_grad and torch.is_grad_enabled()


def fits(part: Shape, whole: Shape) -> bool:
    """Whether the first shape broadcasts to the second."""
    return len(part) <= len(whole) and not [i for i in range(-len(part), 0) if part[i] != 1 and part[i] != whole[i]]
