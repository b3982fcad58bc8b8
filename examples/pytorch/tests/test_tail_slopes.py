"""The derivatives of tails and quantiles, where a difference quotient cannot check them."""

import math

import gammut_torch as gt
import mpmath
import pytest
import torch

LAWS = {"gamma": (0.5, 2.0), "chi2": (1.0,), "beta": (0.5, 2.0), "normal": (0.5, 2.0), "student_t": (3.0,)}


def slopes(name, *numbers, dtype=torch.float64):
    inputs = [torch.tensor(x, dtype=dtype, requires_grad=True) for x in numbers]
    return [slope.item() for slope in torch.autograd.grad(getattr(gt, name)(*inputs), inputs)]


@pytest.mark.parametrize("law", LAWS)
def test_a_tail_is_constant_outside_the_support(law):
    for x in (-math.inf, math.inf) if law in ("normal", "student_t") else (-1.0, math.inf):
        for tail in "cdf", "sf", "logcdf" if x > 0 else "logsf":
            assert not any(slopes(f"{law}_{tail}", x, *LAWS[law]))


@pytest.mark.parametrize("law", LAWS)
@pytest.mark.parametrize("method", ["cdf", "logsf", "ppf"])
@pytest.mark.parametrize("at", [0.25, -1.0])
def test_a_bad_parameter_gives_nan(law, method, at):
    assert all(map(math.isnan, slopes(f"{law}_{method}", at, *LAWS[law][:-1], -1.0)))


def test_no_parameter_moves_a_gamma_tail_at_zero():
    assert slopes("gamma_cdf", 0.0, 0.5, 2.0) == [math.inf, 0, 0]


def exact_t_slopes(x, df):
    def log_sf(x, df):
        outer = mpmath.betainc(df / 2, 0.5, 0, df / (df + x * x), regularized=True) / 2
        return mpmath.log(outer if x > 0 else 1 - outer)

    with mpmath.workdps(60):
        x, df = mpmath.mpf(x), mpmath.mpf(df)
        by_x = mpmath.diff(lambda t: log_sf(t, df), x, h=1e-15 * max(1, abs(x)))
        return [float(by_x), float(mpmath.diff(lambda n: log_sf(x, n), df))]


@pytest.mark.parametrize(("x", "df"), [(0, 3), (2**-20, 3), (-1.5, 0.25), (2, 2**20), (2**100, 5), (90, 1000)])
def test_student_t_in_float32(x, df):
    ours = slopes("student_t_logsf", float(x), float(df), dtype=torch.float32)
    assert ours == pytest.approx(exact_t_slopes(x, df), rel=2e-7, abs=0)


def test_student_t_beyond_the_range_of_a_square():
    assert slopes("student_t_logsf", 1e200, 3.0) == pytest.approx(exact_t_slopes(1e200, 3.0), rel=1e-12, abs=0)


@pytest.mark.parametrize(("x", "rate"), [(2.0**-120, 2.0**-10), (2.0**-100, 2.0**-70)])
def test_gamma_where_float32_cannot_hold_rate_times_x(x, rate):
    """There ln P = shape · ln(rate x) - lgamma(shape + 1)."""
    expected = [0.125 / x, math.log(rate * x) - float(mpmath.digamma(1.125)), 0.125 / rate]
    assert slopes("gamma_logcdf", x, 0.125, rate, dtype=torch.float32) == pytest.approx(expected, rel=2e-7)
