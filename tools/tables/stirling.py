"""What Stirling's leading terms leave of lgamma, digamma and trigamma at x + 1, as polynomials in v = 1/(x + 3/2).

The kernels take divided differences of these polynomials, so each is fitted through the highest derivative
that they need and vanishes at v = 0. The offset 3/2 gives the fastest convergence among the half-integers.
"""

from collections.abc import Iterator

from mpmath import mp, mpf

from .emit import NODES, series
from .fitting import Function, Samples
from .gamma import stirling_remainder

OFFSET = mpf(1.5)


def in_v(derivative: Function, scale: Function, order: int, lowest_power: int) -> Samples:
    def basis(v: mpf, k: int) -> mpf:
        power = k + lowest_power
        return (-1) ** order * mp.rf(power, order) * v ** (power + order)

    return Samples.of(
        lambda v: derivative(1 / v - OFFSET + 1), mpf(0), 1 / OFFSET, NODES, lambda v: scale(1 / v - OFFSET), basis
    )


def tables() -> Iterator[str]:
    yield series(
        "stirling_value_series",
        "S(x + 1) = v P(v) for x >= 0, with v = 1/(x + 3/2) and S Stirling's remainder. The error is absolute.",
        in_v(stirling_remainder, lambda _: mpf(1), order=0, lowest_power=1),
        guard_bits=0,
    )
    yield series(
        "stirling_series",
        "The same, fitted through S''. The error is relative to trigamma(x) - 1/x.",
        in_v(lambda y: mp.psi(1, y) - 1 / y - 1 / (2 * y * y), lambda x: mp.psi(1, x) - 1 / x, 2, 1),
        guard_bits=0,
    )
    yield series(
        "digamma_remainder_series",
        "G(x + 1) = v P(v), with G(y) = ln y - digamma(y), fitted through G''. The error is relative to digamma''(x).",
        in_v(lambda y: -(y**-2) - mp.psi(2, y), lambda x: mp.psi(2, x), 2, 1),
        guard_bits=0,
    )
    yield series(
        "trigamma_remainder_series",
        "trigamma(x + 1) = v P(v), fitted through its derivative. The error is relative to digamma''(x).",
        in_v(lambda y: mp.psi(2, y), lambda x: mp.psi(2, x), 1, 1),
        guard_bits=0,
    )
    yield series(
        "trigamma_series",
        "trigamma(x + 1) = v + v^2 P(v). The error is relative to trigamma(x).",
        in_v(lambda y: mp.psi(1, y) - 1 / (y - 1 + OFFSET), lambda x: mp.psi(1, x), 0, 2),
        guard_bits=2,
    )
