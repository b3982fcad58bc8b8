"""The exponential in two words, for the chances that logits stand for."""

from collections.abc import Iterator

from mpmath import mp, mpf

from .emit import NODES, series
from .fitting import Samples


def tables() -> Iterator[str]:
    samples = Samples.of(lambda r: mp.expm1(r) / r, mpf("-0.35"), mpf("0.35"), NODES, lambda r: 1 / abs(r))
    yield series(
        "weight_series",
        "exp(r) = 1 + r P(r) for |r| <= 0.35, to one and a half words. The error is absolute.",
        samples,
        guard_bits=lambda f: f.digits // 2,
        precise=True,
    )
