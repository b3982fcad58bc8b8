"""Tells torch.compile, meta tensors and torch.vmap the shapes of the operators' results."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from ._library import ops

Shape = Sequence[int]


def _broadcast(*shapes: Shape) -> Shape:
    shape: Shape = torch.broadcast_shapes(*shapes)  # type: ignore[no-untyped-call]
    return shape


def _elementwise(*inputs: Tensor) -> list[Shape]:
    return [_broadcast(*(x.shape for x in inputs))] * 3


def _of_rows(*inputs: Tensor) -> list[Shape]:
    shape = _broadcast(*(x.shape for x in inputs))
    return [shape[:-1], shape, shape]


def _of_samples(alpha: Tensor, labels: Tensor, *_options: object) -> list[Shape]:
    shape = _broadcast(alpha.shape[:-1], labels.shape)
    return [shape, (*shape, 2)]


def _of_batch(alpha: Tensor, labels: Tensor, *_options: object) -> list[Shape]:
    return [(), _of_samples(alpha, labels)[1]]


# A rule gives the shapes of the value and then of its derivatives. An operator returns the first so many.
_OPERATORS: dict[str, tuple[Callable[..., list[Shape]], int]] = {
    "lgamma": (_elementwise, 1),
    "digamma": (_elementwise, 1),
    "trigamma": (_elementwise, 1),
    "beta_binomial_logpmf": (_elementwise, 1),
    "beta_binomial_logpmf_grad": (_elementwise, 3),
    "dirichlet_kl": (_of_rows, 1),
    "dirichlet_kl_grad_p": (_of_rows, 2),
    "dirichlet_kl_grad": (_of_rows, 3),
    "evidential_loss": (_of_batch, 1),
    "evidential_loss_grad": (_of_batch, 2),
    "evidential_sample_loss": (_of_samples, 1),
    "evidential_sample_loss_grad": (_of_samples, 2),
    "sparsemax": (_elementwise, 1),
    "sparsemax_backward": (_elementwise, 1),
    "entmax15": (_elementwise, 1),
    "entmax15_backward": (_elementwise, 1),
    "cumsum": (_elementwise, 1),
    "sum": (_of_rows, 1),
}


def _register(name: str, rule: Callable[..., list[Shape]], outputs: int) -> None:
    op = getattr(ops, name).default

    def fake(*inputs: Any) -> Tensor | tuple[Tensor, ...]:
        results = tuple(inputs[0].new_empty(shape) for shape in rule(*inputs)[:outputs])
        return results[0] if outputs == 1 else results

    def batched(info: Any, dims: tuple[int | None, ...], *inputs: Any) -> tuple[Any, int]:
        if rule is _of_batch:  # A mean takes in every leading dimension, so each batch needs its own call.
            each = [
                op(*(x.select(d, i) if isinstance(d, int) else x for x, d in zip(inputs, dims, strict=True)))
                for i in range(info.batch_size)
            ]
            return torch.stack(each) if outputs == 1 else tuple(map(torch.stack, zip(*each, strict=True))), 0

        # Every tensor gets the mapped dimension first, and then enough of size 1 to broadcast as it did without it.
        tensors = [
            x.expand(info.batch_size, *x.shape) if d is None else x.movedim(d, 0)
            for x, d in zip(inputs, dims, strict=True)
            if isinstance(x, Tensor)
        ]
        ranks = [x.dim() for x in tensors]
        if rule is _of_samples:
            ranks[0] -= 1  # alpha's pair takes no part in broadcasting.
        aligned = [x[(slice(None), *[None] * (max(ranks) - rank))] for x, rank in zip(tensors, ranks, strict=True)]
        if rule is _of_rows and max(ranks) == 1:
            raise ValueError(f"gammut::{name} needs at least one dimension besides the mapped one")
        return op(*aligned, *inputs[len(tensors) :]), 0

    torch.library.register_fake(op, fake)
    torch.library.register_vmap(op, batched)


def register() -> None:
    for name, (rule, outputs) in _OPERATORS.items():
        _register(name, rule, outputs)
