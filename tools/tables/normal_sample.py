"""The normal quantile of all but the farthest draws, as one polynomial."""

from collections.abc import Iterator

from mpmath import mp, mpf

from .emit import NODES, series
from .fitting import Samples

HALF_RANGE = mpf(25) / 8


def quantile_over_y(x: mpf) -> mpf:
    y = mp.sqrt(-mp.expm1(-(x + HALF_RANGE)))
    return mp.sqrt(2) * mp.erfinv(y) / y


def tables() -> Iterator[str]:
    yield series(
        "normal_draw_series",
        "sqrt(2) erfinv(y) = y P(w - 25/8), for w = -ln(1 - y^2) up to 25/4. The error is relative.",
        Samples.of(quantile_over_y, -HALF_RANGE, HALF_RANGE, NODES, quantile_over_y),
        guard_bits=0,
    )
