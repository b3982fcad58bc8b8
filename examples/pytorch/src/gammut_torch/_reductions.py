"""Sums and matrix products, with PyTorch's arguments. Those of integers are exact already, and are PyTorch's own."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor

from . import _calls
from ._arguments import finish, prepare
from ._library import ops


def _are_integers(*tensors: Tensor) -> bool:
    return not [x for x in tensors if not isinstance(x, Tensor) or x.is_floating_point() or x.is_complex()]


def sum(x: Tensor, dim: int | Sequence[int] | None = None, keepdim: bool = False) -> Tensor:
    """The sum over one dimension, several or all. It is exact until it is rounded, so no order or device changes it."""
    if _are_integers(x):
        return torch.sum(x, dim if dim is None or isinstance(dim, int) else tuple(dim), keepdim)
    (x,), dtype = prepare(x)
    if x.dim() == 0:
        return finish(ops.sum(x.movedim(dim if isinstance(dim, int) else 0, 0).unsqueeze(0)), dtype)
    dims = [dim] if isinstance(dim, int) else list(dim or range(x.dim()))
    kept = x.dim() - len(dims)
    moved = x.movedim(dims, list(range(kept, x.dim())))
    total = ops.sum(moved.reshape(*moved.shape[:kept], math.prod(moved.shape[kept:])))
    if keepdim:
        total = total[(..., *[None] * len(dims))].movedim(list(range(kept, x.dim())), dims)
    return finish(total, dtype)


def cumsum(x: Tensor, dim: int = -1) -> Tensor:
    """The running sums along `dim`. Each is exact until it is rounded, as is each element of the gradient."""
    return torch.cumsum(x, dim) if _are_integers(x) else _calls.of_rows("cumsum", dim, x)


def dot(x: Tensor, y: Tensor) -> Tensor:
    """The dot product of two vectors. It is exact until it is rounded."""
    if _are_integers(x, y):
        return torch.dot(x, y)
    (x, y), dtype = prepare(x, y)
    return finish(ops.dot(x, y), dtype)


def matmul(a: Tensor, b: Tensor) -> Tensor:
    """The product that torch.matmul gives, for vectors, matrices and batches of them, in one order of accumulation.

    Each product of a cell is rounded, with no FMA and no tensor core. They are added first to last in runs of 256, and
    then the runs are. So a cell depends on its row of a and its column of b alone. The gradients are such products too.
    """
    if _are_integers(a, b):
        return torch.matmul(a, b)
    (a, b), dtype = prepare(a, b)
    c = ops.matmul(a.unsqueeze(0) if a.dim() == 1 else a, b.unsqueeze(-1) if b.dim() == 1 else b)
    c = c.squeeze(-2) if a.dim() == 1 else c
    return finish(c.squeeze(-1) if b.dim() == 1 else c, dtype)


def matvec(a: Tensor, x: Tensor) -> Tensor:
    """The product of a matrix and a vector, with the bits of `matmul`."""
    if a.dim() != 2 or x.dim() != 1:
        raise ValueError(f"matvec needs a matrix and a vector, not the shapes {tuple(a.shape)} and {tuple(x.shape)}")
    return matmul(a, x)
