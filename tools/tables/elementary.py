"""Constants, and the series of the logarithm and the exponential."""

from collections.abc import Iterator

from mpmath import mp, mpf

from .emit import NODES, constants, series, table
from .fitting import FORMATS, Format, Samples, to_bits


def atanh_tail(z: mpf) -> mpf:
    s = mp.sqrt(z)
    return 2 * (mp.atanh(s) - s) / s**3


def constant_values(f: Format) -> str:
    # The head leaves room for any exponent: 8 bits in float, and 15 in double, whose exponent may be unbounded.
    head = to_bits(mp.ln2, f.digits - (8 if f.digits < 53 else 15))
    values = {
        "ln2_head": head,
        "ln2_tail": mp.ln2 - head,
        "ln2": +mp.ln2,
        "ln2_low": mp.ln2 - f.round(mp.ln2),
        "inverse_ln2": 1 / mp.ln2,
        "half_ln_2pi": mp.log(2 * mp.pi) / 2,
        "inverse_2pi": 1 / (2 * mp.pi),
    }
    return constants(values, f)


def tables() -> Iterator[str]:
    yield table(
        "constants",
        "ln2_head times an exponent is exact, and ln2_tail is the rest. (ln2, ln2_low) is a double word.",
        map(constant_values, FORMATS),
    )
    yield series(
        "log_series",
        "2 atanh(s) = 2s + s^3 P(s^2) for |s| <= 1/5. The error is relative to 2 s^2.",
        Samples.of(atanh_tail, mpf(0), mpf(1) / 25, NODES, lambda z: 2 / mp.sqrt(z)),
        guard_bits=2,
    )
    yield series(
        "exp_series",
        "exp(r) = 1 + r + r^2/2 + r^3 P(r) for |r| <= 0.35. The error is relative to r.",
        Samples.of(lambda r: (mp.expm1(r) - r - r * r / 2) / r**3, mpf("-0.35"), mpf("0.35"), NODES, lambda r: r**-2),
        guard_bits=4,
    )
