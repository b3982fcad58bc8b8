"""Gives each operator its derivatives, from the operators that are named after it.

f_grad returns the value of f and its slopes d_x, f_hessian goes on with d_x_y, and f_backward turns the gradient by the
result of f into that by an input. Gradients need only single products and exact sums, so their bits never vary either.
"""

import math
import re
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from ._arguments import Shape
from ._closed_forms import CURVATURES, SLOPES, Rule
from ._library import COLUMN, OPERATORS, ROW, WITH_SLOPES, Operator, ops
from ._refusals import as_last, no_second_derivative

Gradients = tuple[Tensor | None, ...]


def sum_to_shape(x: Tensor, shape: Shape) -> Tensor:
    """Undoes broadcasting. Unlike Tensor.sum_to_size, it gives a result that no thread count or device changes."""
    if x.shape == shape:
        return x
    padded = (1,) * (x.dim() - len(shape)) + tuple(shape)
    summed = [d for d in range(x.dim()) if padded[d] != x.shape[d]]
    if summed:
        kept = [d for d in range(x.dim()) if d not in summed]
        rows = [*(x.shape[d] for d in kept), math.prod(x.shape[d] for d in summed)]
        x = ops.sum(x.permute(*kept, *summed).reshape(rows))
    return x.reshape(shape)


def _hessian_times(function: str, second: dict[str, Tensor], x: str, vector: dict[str, Tensor]) -> Tensor:
    """The sum over y of ∂²f/∂x∂y · vector[d_y]."""
    total: Tensor | None = None
    for slope, u in vector.items():
        y = slope.removeprefix("d_")
        if "diagonal" in second and x == y == "alpha":  # The Hessian of a row is a diagonal plus one number.
            term = second["diagonal"] * u + (second["common"] * ops.sum(u)).unsqueeze(-1)
        elif names := second.keys() & {f"d_{x}_{y}", f"d_{y}_{x}", f"d_{x}{y}", f"d_{y}{x}"}:
            term = second[names.pop()] * u
        else:
            raise no_second_derivative(function)
        total = term if total is None else total + term
    assert total is not None
    return total


def _register_with_slopes(operator: Operator, function: str) -> None:
    """For a function with one value for each element or row, or for its `_grad` or `_hessian`.

    The public functions call the operator that returns the slopes which they see are wanted. Under torch.vmap or
    torch.export others may be wanted too, and then the backward pass computes them. Slopes stay differentiable, so a
    second derivative arrives here as their gradient.
    """
    complete, hessian = WITH_SLOPES[function][-1:], OPERATORS.get(f"{function}_hessian")
    slopes_of: Rule = SLOPES.get(function) or (complete[0].by_name if complete else lambda *_: {})
    curvatures_of = CURVATURES.get(function) or (hessian.by_name if hessian else None)
    slope_names, returned = [f"d_{x}" for x in operator.inputs], operator.outputs[1:]
    without_slope = [i for i, name in enumerate(slope_names) if name not in returned]
    count = len(slope_names)
    tensors = count + operator.is_draw  # A sampler's key is a tensor too.

    def save(ctx: Any, inputs: tuple[Any, ...], output: Any) -> None:
        ctx.set_materialize_grads(False)
        has_slopes = returned and not [i for i in without_slope if inputs[i].requires_grad]
        ctx.known = [x.shape for x in inputs[:count]], has_slopes, inputs[tensors:]
        if has_slopes:  # Only a second derivative reads the inputs. With copies, they may still change in place.
            ctx.save_for_backward(*output[1:], *([x.clone() for x in inputs[:tensors]] if curvatures_of else ()))
        else:
            ctx.save_for_backward(*inputs[:tensors])

    def backward(ctx: Any, d_value: Tensor | None, *d_slopes: Tensor | None) -> Gradients:
        (shapes, has_slopes, options), saved, wanted = ctx.known, ctx.saved_tensors, ctx.needs_input_grad
        gradients: list[Tensor | None] = [None] * len(wanted)
        if d_value is not None:
            slopes = dict(zip(returned, saved, strict=False)) if has_slopes else slopes_of(*saved, *options)
            for i in range(count):
                if not wanted[i]:
                    continue
                if slope_names[i] not in slopes:
                    raise NotImplementedError(
                        f"gammut::{function} has no derivative by {operator.inputs[i]}; detach it"
                    )
                is_row = operator.input_forms[i] == ROW and d_value.dim() > 0
                product = (d_value.unsqueeze(-1) if is_row else d_value) * slopes[slope_names[i]]
                gradients[i] = sum_to_shape(product, shapes[i])

        if vector := {returned[j]: u for j, u in enumerate(d_slopes) if u is not None}:
            if not curvatures_of or vector.keys() - slope_names:
                raise no_second_derivative(f"{function}_grad" if curvatures_of else function)
            second = as_last(f"{function}_grad", curvatures_of(*saved[-tensors:], *options), *saved)
            for i in (i for i in range(count) if wanted[i]):
                term = sum_to_shape(_hessian_times(function, second, operator.inputs[i], vector), shapes[i])
                gradients[i] = term if (first := gradients[i]) is None else first + term
        return tuple(gradients)

    torch.library.register_autograd(operator.op, backward, setup_context=save)


def _register_with_backward(operator: Operator, passes: list[Operator]) -> None:
    """A backward pass names each of its inputs as the function names that input or its result, or as a gradient."""
    (result,) = operator.outputs
    pass_of = {backward.outputs[0]: backward for backward in passes}
    needed = sorted({name for backward in passes for name in backward.inputs} & {*operator.inputs, result})

    def save(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        known = dict(zip(operator.inputs, inputs, strict=False))
        ctx.shapes = [x.shape for x in known.values()]
        ctx.save_for_backward(*(known.get(name, output) for name in needed))

    def backward(ctx: Any, d_result: Tensor) -> Gradients:
        known = dict(zip(needed, ctx.saved_tensors, strict=True))
        gradients: list[Tensor | None] = [None] * len(ctx.needs_input_grad)
        for i, name in enumerate(operator.inputs):
            if ctx.needs_input_grad[i]:
                chosen = pass_of[f"d_{name}"]
                gradient = chosen.op(*(known.get(name, d_result) for name in chosen.inputs))
                is_column = operator.input_forms[i] == COLUMN
                gradients[i] = sum_to_shape(gradient.unsqueeze(-1) if is_column else gradient, ctx.shapes[i])
        return tuple(gradients)

    torch.library.register_autograd(operator.op, backward, setup_context=save)


def _register_rule(name: str, rule: Callable[..., Gradients]) -> None:
    """rule(the gradient by the result, the inputs...) gives the gradient by each input, before it is summed."""

    def backward(ctx: Any, gradient: Tensor) -> Gradients:
        inputs = ctx.saved_tensors
        each = zip(rule(gradient, *inputs), inputs, ctx.needs_input_grad, strict=True)
        return tuple(sum_to_shape(d_x, x.shape) if wanted and d_x is not None else None for d_x, x, wanted in each)

    torch.library.register_autograd(
        f"gammut::{name}", backward, setup_context=lambda ctx, inputs, output: ctx.save_for_backward(*inputs)
    )


def _of_simplex_backward(backward: Any, power: float) -> Callable[..., Gradients]:
    """With s = p^power on the support and m(g) = Σ s g / Σ s, d_z = s (g - m(g)), which is symmetric in g and u.

    So ∂(u·d_z)/∂s = (u - m(u)) (g - m(g)), and ∂s/∂p = power · s/p. The power is 0, 1/2 or 1.
    """

    def rule(u: Tensor, p: Tensor, g: Tensor) -> Gradients:
        d_g = backward(p, u)
        if power == 0:
            return torch.zeros_like(d_g), d_g
        positive = torch.where(p > 0, p, 1)
        s = positive if power == 1 else positive.sqrt()
        product = (d_g / s) * (backward(p, g) / s)
        return product if power == 1 else product / (2 * s), d_g

    return rule


def _of_log_softmax_backward(u: Tensor, log_p: Tensor, g: Tensor) -> Gradients:
    """d_z = g - p Σg, over the entries that are not masked."""
    weighted, is_masked = u * ops.exp(log_p), log_p == -math.inf
    d_g = torch.where(is_masked, 0, u - ops.sum(weighted).unsqueeze(-1))
    return -weighted * ops.sum(torch.where(is_masked, 0, g)).unsqueeze(-1), d_g


def _of_logsumexp_backward(u: Tensor, z: Tensor, g: Tensor) -> Gradients:
    """d_z = g softmax(z)."""
    p = ops.softmax(z)
    return g.unsqueeze(-1) * ops.softmax_backward(p, u), ops.sum(u * p)


def _of_matmul(ctx: Any, d_c: Tensor) -> Gradients:
    a, b = ctx.saved_tensors
    d_a = sum_to_shape(ops.matmul(d_c, b.mT), a.shape) if ctx.needs_input_grad[0] else None
    if not ctx.needs_input_grad[1]:
        return d_a, None
    if b.dim() == 2:  # One product serves the whole batch.
        a, d_c = (x.reshape(math.prod(x.shape[:-1]), x.shape[-1]) for x in (a, d_c))
    return d_a, sum_to_shape(ops.matmul(a.mT, d_c), b.shape)


def _register_refusal(operator: Operator, function: str) -> None:
    def backward(_ctx: Any, *_gradients: Tensor) -> Gradients:
        raise no_second_derivative(function)

    torch.library.register_autograd(operator.op, backward)


def _save_shape(ctx: Any, inputs: tuple[Tensor], output: Tensor) -> None:
    ctx.shape = inputs[0].shape


def register() -> None:
    rules: dict[str, Callable[..., Gradients]] = {
        "softmax_backward": _of_simplex_backward(ops.softmax_backward, 1),
        "entmax15_backward": _of_simplex_backward(ops.entmax15_backward, 0.5),
        "sparsemax_backward": _of_simplex_backward(ops.sparsemax_backward, 0),
        "log_softmax_backward": _of_log_softmax_backward,
        "logsumexp_backward": _of_logsumexp_backward,
        "dot": lambda g, x, y: (g * y, g * x),
    }
    for name, rule in rules.items():
        _register_rule(name, rule)
    torch.library.register_autograd("gammut::cumsum", lambda _ctx, g: ops.cumsum(g.flip(-1)).flip(-1))
    torch.library.register_autograd(
        "gammut::sum", lambda ctx, g: g.unsqueeze(-1).expand(ctx.shape), setup_context=_save_shape
    )
    torch.library.register_autograd(
        "gammut::matmul", _of_matmul, setup_context=lambda ctx, inputs, output: ctx.save_for_backward(*inputs)
    )

    for name in OPERATORS.keys() - {*rules, "cumsum", "sum"}:
        operator, function = OPERATORS[name], re.sub("_(grad|hessian|backward).*", "", name)
        if name.startswith(f"{function}_backward"):
            _register_refusal(operator, function)
        elif passes := [other for other in OPERATORS.values() if other.name.startswith(f"{name}_backward")]:
            _register_with_backward(operator, passes)
        else:
            _register_with_slopes(operator, function)
