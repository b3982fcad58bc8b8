"""What the second derivatives by a dispersion need: the gaps without their first terms, and a logarithm's third."""

from collections.abc import Iterator

from mpmath import mp, mpf

from .elementary import atanh_tail
from .emit import NODES, series
from .fitting import Samples
from .stirling import OFFSET, in_v


def digamma_gap_rest_curvature(y: mpf) -> mpf:
    return -(y**-2) - mp.psi(2, y) - (y - 1 + OFFSET) ** -3


def trigamma_gap_rest_curvature(y: mpf) -> mpf:
    return mp.psi(3, y) - 2 * y**-3 - 3 * (y - 1 + OFFSET) ** -4


def tables() -> Iterator[str]:
    # The first two are added to far larger terms, so they may be a few ULP off.
    yield series(
        "digamma_gap_rest_series",
        "G(x + 1) - v/2 = v P(v), with G(y) = ln y - digamma(y) and v = 1/(x + 3/2).\n"
        "It is fitted through its second derivative, to which the error is relative.",
        in_v(digamma_gap_rest_curvature, lambda x: digamma_gap_rest_curvature(x + 1), 2, 2),
        guard_bits=-3,
        zeros=1,
    )
    yield series(
        "trigamma_gap_rest_series",
        "trigamma(x + 1) - 1/(x + 1) - v^2/2 = v P(v), fitted likewise.",
        in_v(trigamma_gap_rest_curvature, lambda x: trigamma_gap_rest_curvature(x + 1), 2, 3),
        guard_bits=-4,
        zeros=2,
    )
    yield series(
        "cubic_log_series",
        "2 atanh(s) = 2s + s^3 P(s^2) for |s| <= 1/2. The error of P is absolute.",
        Samples.of(atanh_tail, mpf(0), mpf(1) / 4, NODES),
        guard_bits=0,
    )
