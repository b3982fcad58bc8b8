"""A derivative that gammut lacks is an error, and never silently 0."""

from typing import Any

import torch
from torch import Tensor


def no_second_derivative(function: str) -> NotImplementedError:
    return NotImplementedError(f"gammut::{function} has no second derivative, or none by these arguments")


class _Last(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, function: str, derivative: Tensor, *_depends_on: Tensor) -> Tensor:
        ctx.function = function
        return derivative.clone()

    @staticmethod
    def backward(ctx: Any, *_gradients: Tensor) -> None:
        raise no_second_derivative(ctx.function)


def as_last(function: str, derivatives: dict[str, Tensor], *depends_on: Tensor) -> dict[str, Tensor]:
    """The derivatives of a function, which now refuse to be differentiated by anything that they depend on."""
    if not torch.is_grad_enabled():
        return derivatives
    return {name: _Last.apply(function, x.detach(), *depends_on) for name, x in derivatives.items()}
