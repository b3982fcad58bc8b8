"""The derivatives of a distribution's tails and quantiles, by the chain rule from the function behind them.

They are computed in double, where the steps between float32 arguments and the result neither overflow nor cancel.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor

from ._library import ops
from ._refusals import as_last

Slopes = dict[str, Tensor]


def _nan_unless_valid(scale: Tensor, x: Tensor) -> Tensor:
    """The function behind does not see a rate or an sd, so it gets NaN in place of x where that is invalid."""
    return torch.where((scale > 0) & (scale < math.inf), x, math.nan)


def _gamma_tail(behind: Any, x: Tensor, shape: Tensor, rate: Tensor) -> Slopes:
    """The tail is behind(shape, rate x). Where x is outside the support, it is constant."""
    is_constant = (x < 0) | (x == math.inf)
    x, moves = torch.where(is_constant, 1, x), ~is_constant
    y = torch.where((rate * x == 0) & (x > 0), math.nan, rate * x)  # The slopes at 0 would be wrong for an underflow.
    _, d_shape, d_y = behind(shape, _nan_unless_valid(rate, y))
    # The slope d_y may be infinite at x = 0, where no rate moves the tail.
    return {"d_x": d_y * rate * moves, "d_shape": d_shape * moves, "d_rate": torch.where(x == 0, 0, d_y) * x * moves}


def _gamma_quantile(behind: Any, q: Tensor, shape: Tensor, rate: Tensor) -> Slopes:
    """The quantile is behind(shape, q)/rate."""
    y, d_shape, d_q = behind(shape, _nan_unless_valid(rate, q))
    return {"d_q": d_q / rate, "d_shape": d_shape / rate, "d_rate": -(y / rate) / rate}


def _chi2(of_gamma: Callable[..., Slopes], behind: Any, at: Tensor, df: Tensor) -> Slopes:
    """It is the gamma distribution with the shape df/2 and the rate 1/2."""
    slopes = of_gamma(behind, at, df / 2, df.new_full((), 0.5))
    return slopes | {"d_df": slopes["d_shape"] / 2}


def _beta_tail(behind: Any, x: Tensor, a: Tensor, b: Tensor) -> Slopes:
    is_constant = (x < 0) | (x > 1)
    _, *slopes = behind(a, b, torch.where(is_constant, 0.5, x))
    return {name: slope * ~is_constant for name, slope in zip(("d_a", "d_b", "d_x"), slopes, strict=True)}


def _beta_quantile(behind: Any, q: Tensor, a: Tensor, b: Tensor) -> Slopes:
    return dict(zip(("d_a", "d_b", "d_q"), behind(a, b, q)[1:], strict=True))


def _normal_tail(behind: Any, sign: int, x: Tensor, mean: Tensor, sd: Tensor) -> Slopes:
    """The tail is behind(sign z), for z = (x - mean)/sd."""
    z = _nan_unless_valid(sd, (x - mean) / sd)
    d_x = sign * behind(sign * z)[1] / sd
    return {"d_x": d_x, "d_mean": -d_x, "d_sd": -d_x * torch.where(z.isinf(), 0, z)}


def _normal_quantile(sign: int, q: Tensor, _mean: Tensor, sd: Tensor) -> Slopes:
    """The quantile is mean + sign sd ndtri(q)."""
    z, d_q = ops.ndtri_grad(_nan_unless_valid(sd, q))
    return {"d_q": sign * sd * d_q, "d_mean": torch.where(z.isnan(), z, 1), "d_sd": sign * z}


def _t_outer_tail(x: Tensor, df: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Student's S = P(T > |x|), the hazard h = pdf/S = -∂ ln S/∂|x|, and ∂ ln S/∂df.

    S = I_w(df/2, 1/2)/2 with w = 1/(1 + r²) and r² = x²/df, so ∂ ln S/∂df = (∂ ln I/∂a + |x| h/df)/2. Those terms are
    about df times their sum. Where w is near 1, I is taken as the complement at 1 - w. Where r² could overflow,
    ∂ ln I/∂a is ln w plus a constant, and so falls by 2 ln r.
    """
    x, half = x.abs(), x.new_full((), 0.5)
    log_tail = ops.student_t_logsf(x, df)
    hazard = ops.exp(ops.student_t_logpdf(x, df) - log_tail)
    r = x / df.sqrt()
    square, beyond = r.clamp(max=1e100).square(), (r * 1e-100).clamp(min=1)
    by_shape = torch.where(
        square < 1,
        ops.log_betaincc_grad(half, df / 2, square / (1 + square))[2],
        ops.log_betainc_grad(df / 2, half, (1 + square).reciprocal())[1] - 2 * ops.log(beyond),
    )
    return ops.exp(log_tail), hazard, torch.where(df == math.inf, 0, (by_shape + x * hazard / df) / 2)


def _t_tail(sign: int, is_log: bool, x: Tensor, df: Tensor) -> Slopes:
    """The tail is P(T <= sign x), which is S or 1 - S. At an infinite x it is constant."""
    moves = ~x.isinf()
    outer, hazard, by_df = _t_outer_tail(torch.where(moves, x, 0), df)
    is_outer = sign * x < 0
    # The magnitude of the result's derivative by ln S.
    factor = (torch.where(is_outer, 1, outer / (1 - outer)) if is_log else outer) * moves
    return {"d_x": sign * factor * hazard, "d_df": factor * torch.where(is_outer, by_df, -by_df)}


def _t_quantile(sign: int, q: Tensor, df: Tensor) -> Slopes:
    """x moves with df so that ln S stays as it is, and with q by 1/pdf."""
    x = sign * ops.student_t_ppf(q, df)
    outer, hazard, by_df = _t_outer_tail(x, df)
    return {"d_q": sign / (outer * hazard), "d_df": x.sign() * by_df / hazard}


def _in_double(name: str, rule: Callable[..., Slopes], *inputs: Tensor) -> Slopes:
    slopes = rule(*(x.detach().double() for x in inputs))
    return as_last(name, {by: slope.to(inputs[0].dtype) for by, slope in slopes.items()}, *inputs)


_rules: dict[str, Callable[..., Slopes]] = {}
for _tail, _quantile, _c, _sign in ("cdf", "ppf", "", 1), ("sf", "isf", "c", -1):
    for _log, _prefix in ("", ""), ("log", "log_"):
        _gammainc, _betainc = (getattr(ops, f"{_prefix}{law}inc{_c}_grad") for law in ("gamma", "beta"))
        _rules |= {
            f"gamma_{_log}{_tail}": partial(_gamma_tail, _gammainc),
            f"chi2_{_log}{_tail}": partial(_chi2, _gamma_tail, _gammainc),
            f"beta_{_log}{_tail}": partial(_beta_tail, _betainc),
            f"normal_{_log}{_tail}": partial(_normal_tail, getattr(ops, f"{_prefix}ndtr_grad"), _sign),
            f"student_t_{_log}{_tail}": partial(_t_tail, _sign, bool(_log)),
        }
    _gammaincinv, _betaincinv = (getattr(ops, f"{law}inc{_c}inv_grad") for law in ("gamma", "beta"))
    _rules |= {
        f"gamma_{_quantile}": partial(_gamma_quantile, _gammaincinv),
        f"chi2_{_quantile}": partial(_chi2, _gamma_quantile, _gammaincinv),
        f"beta_{_quantile}": partial(_beta_quantile, _betaincinv),
        f"normal_{_quantile}": partial(_normal_quantile, _sign),
        f"student_t_{_quantile}": partial(_t_quantile, _sign),
    }

RULES = {name: partial(_in_double, name, rule) for name, rule in _rules.items()}
