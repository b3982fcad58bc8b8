"""The operators' derivatives. Gradients need only single products and exact sums, so their bits never vary either."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from ._library import ops

Gradients = tuple[Tensor | None, ...]


def _sum_to_shape(x: Tensor, shape: Sequence[int]) -> Tensor:
    """Undoes broadcasting. Unlike Tensor.sum_to_size, it gives a result that no thread count or device changes."""
    padded = (1,) * (x.dim() - len(shape)) + tuple(shape)
    summed = [d for d in range(x.dim()) if padded[d] != x.shape[d]]
    if summed:
        kept = [d for d in range(x.dim()) if d not in summed]
        rows = [*(x.shape[d] for d in kept), math.prod(x.shape[d] for d in summed)]
        x = ops.sum(x.permute(*kept, *summed).reshape(rows))
    return x if x.shape == shape else x.reshape(shape)


def _register_with_slopes(function: str, suffix: str, slope_of: dict[int, int]) -> None:
    """For a function whose derivative by input i is output slope_of[i] of its operator with the suffix _grad.

    The public functions call the operator that returns the slopes which they see are wanted. Under torch.vmap or
    torch.export others may be wanted too, and then the backward pass computes them. Slopes stay differentiable, so a
    second derivative arrives here as their gradient and is refused.
    """
    op, complete = getattr(ops, function + suffix).default, getattr(ops, f"{function}_grad").default
    arguments = op._schema.arguments
    tensors = sum(isinstance(argument.type, torch.TensorType) for argument in arguments)
    without_slope = [i for i, slope in slope_of.items() if slope >= len(op._schema.returns)]

    def save(ctx: Any, inputs: tuple[Any, ...], output: Any) -> None:
        ctx.set_materialize_grads(False)
        ctx.shapes = [x.shape for x in inputs[:tensors]]
        if not suffix or [i for i in without_slope if inputs[i].requires_grad]:
            ctx.options = inputs[tensors:]
            ctx.save_for_backward(*inputs[:tensors])
        else:
            ctx.options = None
            ctx.save_for_backward(*output[1:])

    def backward(ctx: Any, d_value: Tensor | None, *d_slopes: Tensor | None) -> Gradients:
        for d_slope in d_slopes:
            if d_slope is not None:
                raise NotImplementedError(f"gammut::{function} has no second derivative")
        wanted = ctx.needs_input_grad
        gradients: list[Tensor | None] = [None] * len(wanted)
        if d_value is None:
            return tuple(gradients)
        slopes = ctx.saved_tensors if ctx.options is None else complete(*ctx.saved_tensors, *ctx.options)[1:]
        for i, shape in enumerate(ctx.shapes):
            if not wanted[i]:
                continue
            if i not in slope_of:
                raise NotImplementedError(f"gammut::{function} has no derivative by {arguments[i].name}; detach it")
            slope = slopes[slope_of[i] - 1]
            product = (d_value.unsqueeze(-1) if 0 < d_value.dim() < slope.dim() else d_value) * slope
            gradients[i] = product if product.shape == shape else _sum_to_shape(product, shape)
        return tuple(gradients)

    torch.library.register_autograd(op, backward, setup_context=save)


def _register(name: str, backward: Callable[..., Any], saved: Callable[[Any, Tensor], Sequence[Tensor]]) -> None:
    """The backward pass gets the output's gradient, and then saved(inputs, output)."""

    def save(ctx: Any, inputs: tuple[Tensor, ...], output: Tensor) -> None:
        ctx.save_for_backward(*saved(inputs, output))

    torch.library.register_autograd(
        f"gammut::{name}", lambda ctx, gradient: backward(gradient, *ctx.saved_tensors), setup_context=save
    )


def _refuse_tetragamma(_gradient: Tensor) -> Tensor:
    raise NotImplementedError("gammut::digamma has no second derivative, and gammut::lgamma no third")


def _sparsemax_second(u: Tensor, p: Tensor) -> Gradients:
    """The Jacobian is symmetric, and constant while the support is."""
    return torch.zeros_like(p), ops.sparsemax_backward(p, u)


def _entmax15_second(u: Tensor, p: Tensor, d_z: Tensor) -> Gradients:
    """With s = √p and m(g) = Σ s g / Σ s, d_z = s (g - m(g)). So ∂(u·d_z)/∂s = (u - m(u)) (g - m(g))."""
    d_g = ops.entmax15_backward(p, u)
    s = torch.where(p > 0, p, 1).sqrt()
    return (d_g / s) * (d_z / s) / (2 * s), d_g


def _save_shape(ctx: Any, inputs: tuple[Tensor], output: Tensor) -> None:
    ctx.shape = inputs[0].shape


def register() -> None:
    _register("lgamma", lambda g, x: g * ops.digamma(x), lambda inputs, _: inputs)
    _register("digamma", lambda g, x: g * ops.trigamma(x), lambda inputs, _: inputs)
    _register("trigamma", _refuse_tetragamma, lambda *_: ())

    for suffix in "", "_grad":
        _register_with_slopes("beta_binomial_logpmf", suffix, {2: 1, 3: 2})
        _register_with_slopes("evidential_loss", suffix, {0: 1})
        _register_with_slopes("evidential_sample_loss", suffix, {0: 1})
    for suffix in "", "_grad_p", "_grad":
        _register_with_slopes("dirichlet_kl", suffix, {0: 1, 1: 2})

    _register("sparsemax", lambda g, p: ops.sparsemax_backward(p, g), lambda _, p: [p])
    _register("entmax15", lambda g, p: ops.entmax15_backward(p, g), lambda _, p: [p])
    _register("sparsemax_backward", _sparsemax_second, lambda inputs, _: inputs[:1])
    _register("entmax15_backward", _entmax15_second, lambda inputs, d_z: [inputs[0], d_z])

    _register("cumsum", lambda g: ops.cumsum(g.flip(-1)).flip(-1), lambda *_: ())
    torch.library.register_autograd(
        "gammut::sum", lambda ctx, g: g.unsqueeze(-1).expand(ctx.shape), setup_context=_save_shape
    )
