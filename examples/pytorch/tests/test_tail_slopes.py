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


@pytest.mark.parametrize(
    ("x", "df"), [(0.0, 3.0), (2**-20, 3.0), (-1.5, 0.25), (2.0, 2.0**20), (2.0**100, 5.0), (90, 1e3)]
)
def test_student_t_in_float32(x, df):
    def log_sf(x, df):
        outer = mpmath.betainc(df / 2, 0.5, 0, df / (df + x * x), regularized=True) / 2
        return mpmath.log(outer if x > 0 else 1 - outer)

    with mpmath.workdps(60):
        step = 1e-15 * max(1, abs(x))
        expected = [
            mpmath.diff(lambda t: log_sf(t, mpmath.mpf(df)), x, h=step),
            mpmath.diff(lambda n: log_sf(mpmath.mpf(x), n), df),
        ]
    ours = slopes("student_t_logsf", float(x), df, dtype=torch.float32)
    assert ours == pytest.approx(list(map(float, expected)), rel=2e-7, abs=0)
