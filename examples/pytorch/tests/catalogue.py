"""Valid arguments for every generated function and every operator, chosen by the names of their parameters."""

import inspect
import re

import gammut_torch as gt
import pytest
import torch
from gammut_torch import _functions
from gammut_torch._library import COLUMN, INDEX, OPERATORS, ROW

WIDTH = 4
FUNCTIONS = [name for name in _functions.__all__ if not OPERATORS[name].is_draw]
SAMPLERS = [name for name in _functions.__all__ if OPERATORS[name].is_draw]

CONSTANTS = {"k", "n", "counts", "votes", "targets", "labels", "kl_weight"}
WITHOUT_DERIVATIVES = (
    r"(f|poisson|binomial|beta_binomial|negative_binomial)_((log)?(cdf|sf)|ppf|isf)"
    r"|gamma_shape_derivative|trigamma_difference"
)
DIFFERENTIABLE = [name for name in FUNCTIONS if not re.fullmatch(f"{WITHOUT_DERIVATIVES}|.*_support", name)]


def uniform(low, high, *shape):
    return low + (high - low) * torch.rand(shape, dtype=torch.float64)


def number(function, name, shape):
    if name in ("k", "labels", "targets"):
        return torch.randint(WIDTH, shape).double()
    if name == "n" or is_constant(function, name) and name == "d":
        return torch.randint(4, 7, shape).double()
    if name == "log_p" or function.startswith("log1mexp"):
        return uniform(-3, -0.2, *shape)
    if name == "eta" or name == "x" and function.startswith(("student_t", "normal")):
        return uniform(-3, 3, *shape)
    if name in ("p", "q", "x", "y", "rho", "low", "kl_weight"):
        return uniform(0.1, 0.9, *shape)
    return uniform(3 if function.startswith("multigammaln") else 1.2, 4, *shape)


def row(function, name, shape):
    z = torch.randn(*shape, WIDTH, dtype=torch.float64)
    if name in ("counts", "votes"):
        return z.abs().round()
    if name in ("x", "p") and not function.startswith("dirichlet_kl"):
        return z.softmax(-1)
    if name in ("log_x", "log_p"):
        return z.log_softmax(-1)
    return z.exp() if name in ("alpha", "p", "q") else z


def is_constant(function, name):
    by_function = {"multigammaln": "d", "entmax_loss": "alpha"}.get(function.removesuffix("_grad"))
    return name in CONSTANTS and (function, name) != ("lchoose", "n") or name == by_function


def arguments(function, shape=(3,), dtype=torch.float64):
    """Every input has the batch's shape, and requires a gradient unless it is a constant."""
    operator, tensors = OPERATORS[function], []
    for name, form in zip(operator.inputs, operator.input_forms, strict=True):
        if form == COLUMN:
            x = uniform(1.1, 1.9, *shape, 1)
        else:
            x = row(function, name, shape) if form == ROW else number(function, name, shape)
        tensors.append(x.long() if form == INDEX else x.to(dtype).requires_grad_(not is_constant(function, name)))
    return tensors


def public(name):
    """The function, with one result for each element or row."""
    function = getattr(gt, name)
    options = {"reduction": "none", "key": 7}
    options = {option: value for option, value in options.items() if option in inspect.signature(function).parameters}
    return lambda *inputs: function(*inputs, **options)


def each(names):
    return pytest.mark.parametrize("name", names)
