"""The operators' rules for torch.vmap. PyTorch 2.4 takes none, and calls an operator once for each mapped element."""

from functools import partial
from typing import Any

import torch
from torch import Tensor

from ._library import COLUMN, OPERATORS, ROW, ops

Dims = tuple[int | None, ...]


def _one_by_one(op: Any, info: Any, dims: Dims, *arguments: Any) -> tuple[Any, int]:
    each = [
        op(*(x.select(d, i) if isinstance(d, int) else x for x, d in zip(arguments, dims, strict=True)))
        for i in range(info.batch_size)
    ]
    return torch.stack(each) if isinstance(each[0], Tensor) else tuple(map(torch.stack, zip(*each, strict=True))), 0


def _at_once(op: Any, cores: list[int], info: Any, dims: Dims, *arguments: Any) -> tuple[Any, int]:
    """Every tensor gets the mapped dimension first, and then enough of size 1 to broadcast as it did without it.

    The last cores[i] dimensions of tensor i are no part of the batch.
    """
    tensors = [
        x.expand(info.batch_size, *x.shape) if d is None else x.movedim(d, 0)
        for x, d in zip(arguments[: len(cores)], dims, strict=False)
    ]
    ranks = [x.dim() - core for x, core in zip(tensors, cores, strict=True)]
    if any(cores) and max(rank for rank, core in zip(ranks, cores, strict=True) if core) < 1:
        raise ValueError(f"{op.name()} needs more dimensions besides the mapped one")
    aligned = [x[(slice(None), *[None] * (max(ranks) - rank))] for x, rank in zip(tensors, ranks, strict=True)]
    return op(*aligned, *arguments[len(cores) :]), 0


def register() -> None:
    if not hasattr(torch.library, "register_vmap"):
        return
    rules = {ops.dot.default: partial(_one_by_one, ops.dot.default)}
    rules[ops.matmul.default] = partial(_at_once, ops.matmul.default, [2, 2])
    for name, operator in OPERATORS.items():
        # A draw depends on its place in the call, and a mean takes in every leading dimension.
        if operator.is_draw or name in ("evidential_loss", "evidential_loss_grad"):
            rules[operator.op] = partial(_one_by_one, operator.op)
        else:
            cores = [int(form in (ROW, COLUMN)) for form in operator.input_forms]
            rules[operator.op] = partial(_at_once, operator.op, cores)
    for op, rule in rules.items():
        torch.library.register_vmap(op, rule)
