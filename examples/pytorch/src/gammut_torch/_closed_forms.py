"""The derivatives that no operator returns, because they are other functions.

A rule takes a function's arguments, and returns derivatives under the names that a `_grad` or a `_hessian` would give
them. A slope is made of operators, so its own derivatives follow, or are refused.
"""

import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from . import _tail_slopes
from ._library import ops

Rule = Callable[..., dict[str, Tensor]]


def _of_logarithm(u: Tensor) -> dict[str, Tensor]:
    """The slope of ln u is 1/u. That at -0 is that at +0."""
    return {"d_x": torch.where(u < 0, math.nan, (u + 0.0).reciprocal())}


def _of_lchoose(n: Tensor, k: Tensor) -> dict[str, Tensor]:
    """ψ(n + 1) - ψ(n - k + 1), and 0 outside the support."""
    k = torch.where((k < 0) | (k > n) | (k.frac().abs() > 0), 0, k)
    return {"d_n": torch.where(n < 0, math.nan, ops.digamma_difference((n - k) + 1, k))}


def _standard_draw(sampler: Any, first: Tensor, second: Tensor, *source: Any) -> Tensor:
    """The same draw, with the parameters 0 and 1."""
    draw: Tensor = sampler(torch.zeros_like(first), torch.ones_like(second), *source)
    return draw


def _of_normal_draw(*arguments: Any) -> dict[str, Tensor]:
    z = _standard_draw(ops.normal_sample, *arguments)
    return {"d_mean": torch.ones_like(z), "d_sd": z}


def _of_uniform_draw(*arguments: Any) -> dict[str, Tensor]:
    u = _standard_draw(ops.uniform_sample, *arguments)
    return {"d_low": 1 - u, "d_high": u}


# They go before a `_grad`, where there is one.
SLOPES: dict[str, Rule] = {
    "exp": lambda x: {"d_x": ops.exp(x)},
    "expm1": lambda x: {"d_x": ops.exp(x)},
    "log": _of_logarithm,
    "log1p": lambda x: _of_logarithm(x + 1),
    "lgamma": lambda x: {"d_x": ops.digamma(x)},
    "digamma": lambda x: {"d_x": ops.trigamma(x)},
    "trigamma": lambda x: {"d_x": ops.polygamma(x.new_full((), 2), x)},
    "polygamma": lambda n, x: {"d_x": ops.polygamma(n + 1, x)},
    "gammasgn": lambda x: {"d_x": torch.zeros_like(x)},
    "inverse_digamma": lambda y: {"d_y": ops.trigamma(ops.inverse_digamma(y)).reciprocal()},
    "digamma_difference": lambda x, d: {"d_x": ops.trigamma_difference(x, d), "d_d": ops.trigamma(x + d)},
    "log_rising_factorial": lambda x, d: {"d_x": ops.digamma_difference(x, d), "d_d": ops.digamma(x + d)},
    "lchoose": _of_lchoose,
    "normal_sample": _of_normal_draw,
    "uniform_sample": _of_uniform_draw,
    **_tail_slopes.RULES,
}


def _of_expit(x: Tensor) -> dict[str, Tensor]:
    """The slope times 1 - 2 expit(x). That would cancel near 0; for x >= 0 it is e/(e + 2), with e = expm1(-x)."""
    is_negative = x < 0
    e = ops.expm1(torch.where(is_negative, x, -x))
    return {"d_x_x": ops.expit_grad(x)[1] * (torch.where(is_negative, -e, e) / (e + 2))}


def _of_logit(p: Tensor) -> dict[str, Tensor]:
    slope = ops.logit_grad(p)[1]
    return {"d_p_p": slope * ((2 * p - 1) * slope)}


def _of_log1mexp(x: Tensor) -> dict[str, Tensor]:
    slope = ops.log1mexp_grad(x)[1]
    return {"d_x_x": slope * (1 - slope)}


def _of_logaddexp(a: Tensor, b: Tensor) -> dict[str, Tensor]:
    _, d_a, d_b = ops.logaddexp_grad(a, b)
    product = d_a * d_b
    return {"d_a_a": product, "d_a_b": -product, "d_b_b": product}


CURVATURES: dict[str, Rule] = {
    "expit": _of_expit,
    "log_expit": lambda x: {"d_x_x": -ops.expit_grad(x)[1]},
    "softplus": lambda x: {"d_x_x": ops.expit_grad(x)[1]},
    "logit": _of_logit,
    "log1mexp": _of_log1mexp,
    "logaddexp": _of_logaddexp,
}
