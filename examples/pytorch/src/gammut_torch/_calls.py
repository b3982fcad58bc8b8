"""How each kind of public function reaches its operator."""

from typing import Any

import torch
from torch import Tensor

from ._arguments import Key, Reduction, Shape, Value, converted, finish, fits, needs_grad, prepare
from ._closed_forms import SLOPES
from ._library import COLUMN, INDEX, NUMBER, OPERATORS, ROW, WITH_SLOPES, Operator, ops


def _value(operator: Operator, tensors: list[Tensor], *options: Any) -> Any:
    """Where a gradient will be wanted, one pass computes the value and the slopes that it needs."""
    wanted = [f"d_{name}" for name, x in zip(operator.inputs, tensors, strict=True) if needs_grad(x)]
    if wanted and operator.name not in SLOPES:
        for fused in WITH_SLOPES[operator.name]:
            if all([name in fused.outputs for name in wanted]):  # noqa: C419 (PyTorch 2.4 compiles only a list.)
                return fused.op(*tensors, *options)[0]
    return operator.op(*tensors, *options)


def elementwise(name: str, *values: Value) -> Tensor:
    tensors, dtype = prepare(*values)
    return finish(_value(OPERATORS[name], tensors), dtype)


def count_quantile(name: str, *values: Value) -> Tensor:
    """A count has no gradient, and is not rounded to 16 bits."""
    count: Tensor = OPERATORS[name].op(*[x.detach() for x in prepare(*values)[0]])
    return count


def _indices(name: str, x: Value, device: torch.device) -> Tensor:
    if isinstance(x, Tensor) and (x.is_floating_point() or x.is_complex()) or isinstance(x, float):
        raise TypeError(f"{name} must be integers, not {x.dtype if isinstance(x, Tensor) else 'float'}")
    return converted(x, torch.int64, device)


def _rows_last(operator: Operator, dim: int, values: tuple[Value, ...]) -> tuple[list[Tensor], torch.dtype]:
    """The operator's inputs, with the rows moved from `dim` of their broadcast shape to the last dimension."""
    forms = operator.input_forms
    tensors, dtype = prepare(*[x for x, form in zip(values, forms, strict=True) if form != INDEX])
    rank = 0
    for i, form in enumerate(forms):
        if form == INDEX:
            tensors.insert(i, _indices(operator.inputs[i], values[i], tensors[0].device))
        elif form in (ROW, COLUMN):
            rank = max(rank, tensors[i].dim())
    for i, form in enumerate(forms):
        if form in (ROW, COLUMN) and dim != -1:
            tensors[i] = tensors[i][(None,) * (rank - tensors[i].dim())].movedim(dim, -1)
    if not operator.is_draw and (NUMBER in forms or INDEX in forms or "counts" in operator.inputs):
        _check_not_stretched(operator, tensors)
    return tensors, dtype


def _check_not_stretched(operator: Operator, tensors: list[Tensor]) -> None:
    """Broadcasting would pair B rows with one-hot labels, or those of the shape (B, 1), and take labels for votes."""
    forms = operator.input_forms
    shape = torch.broadcast_shapes(*[tensors[i].shape for i, form in enumerate(forms) if form in (ROW, COLUMN)])
    for i, name in enumerate(operator.inputs):
        x = tensors[i]
        if (forms[i] in (NUMBER, INDEX) and not fits(x.shape, shape[:-1])) or (
            name in ("counts", "votes") and x.shape[-1:] != shape[-1:]
        ):
            raise ValueError(f"{name} of the shape {tuple(x.shape)} must fit rows of the shape {tuple(shape)}")


def of_rows(name: str, dim: int, *values: Value) -> Tensor:
    operator = OPERATORS[name]
    tensors, dtype = _rows_last(operator, dim, values)
    if len(tensors) == 1 and tensors[0].dim() == 0:  # As for torch.softmax, a lone number is a row.
        return finish(_value(operator, [tensors[0].unsqueeze(0)]).reshape(()), dtype)
    if operator.output_forms[0] != ROW:
        return finish(_value(operator, tensors), dtype)
    rows = _value(operator, tensors)
    return finish(rows if dim == -1 else rows.movedim(-1, dim).contiguous(), dtype)


def support_of_rows(name: str, dim: int, *values: Value) -> tuple[Tensor, Tensor]:
    tensors, dtype = _rows_last(OPERATORS[name], dim, values)
    sizes, thresholds = OPERATORS[name].op(*[x.detach() for x in tensors])
    return sizes, finish(thresholds, dtype)


def loss_of_rows(name: str, dim: int, reduction: Reduction, *values: Value) -> Tensor:
    if reduction not in ("mean", "sum", "none"):
        raise ValueError(f"reduction must be 'mean', 'sum' or 'none', not {reduction!r}")
    tensors, dtype = _rows_last(OPERATORS[name], dim, values)
    losses = _value(OPERATORS[name], tensors)
    if reduction == "none":
        return finish(losses, dtype)
    total = ops.sum(losses.flatten())
    # On a GPU, PyTorch would multiply by the reciprocal of a plain number, and so round differently.
    return finish(total / total.new_full((), losses.numel()) if reduction == "mean" else total, dtype)


def _key(key: Key) -> Tensor:
    """A new key comes from the CPU's generator whatever the device, so that a seed draws the same on each."""
    if isinstance(key, Tensor):
        return key
    if key is not None:
        if not -(2**63) <= key < 2**64:
            raise ValueError(f"a key has 64 bits, which {key} does not fit")
        return torch.tensor(key if key < 2**63 else key - 2**64, device="cpu")
    return torch.randint(-(2**63), 2**63 - 1, (), device="cpu")


def draw(name: str, sample_shape: Shape, key: Key, first: int, *values: Value) -> Tensor:
    if not 0 <= first < 2**63:
        raise ValueError(f"first must be from 0 to 2**63 - 1, not {first}")
    operator = OPERATORS[name]
    tensors, dtype = _rows_last(operator, -1, values)
    if not (WITH_SLOPES[name] or name in SLOPES or f"{name}_backward" in OPERATORS):  # A count, as in count_quantile.
        tensors, dtype = [x.detach() for x in tensors], tensors[0].dtype
    return finish(_value(operator, tensors, _key(key), key is None, first, list(sample_shape)), dtype)
