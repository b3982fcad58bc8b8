"""What the tables of lgamma and digamma share: polynomial pieces on [1/16, 32), and a series on either side.

Other tables borrow the form of the pieces, and Stirling's remainder.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count

from mpmath import mp, mpf

from .emit import NODES, as_power_of_two, indexed_array, literal, series, table
from .fitting import FORMATS, Format, Function, Samples, to_bits

FIRST_BINADE, LAST_BINADE, PIECES_PER_BINADE = -4, 4, 16
SMALL, LARGE = mpf(2) ** FIRST_BINADE, mpf(2) ** (LAST_BINADE + 1)
# An offset within a piece has five bits fewer than the format, so its product with the slope's head is exact.
SLOPE_HEAD_BITS = 5
ROW_LENGTH = {"float": 8, "double": 12}
PIECE_NODES = 24


def stirling_remainder(x: mpf) -> mpf:
    return mp.loggamma(x) - (x - 0.5) * mp.log(x) + x - mp.log(2 * mp.pi) / 2


def accurate_centre(function: Function, middle: mpf, f: Format) -> mpf:
    """A point near the middle where the function is within 1/128 ULP of a representable value (Gal's method)."""
    for step in count():
        # Scattered steps: with even ones, a slope near a simple fraction would make the search crawl.
        centre = middle + pow(step, 5, (1 << f.digits - 12) + 1) * f.ulp(middle)
        with mp.workdps(30):
            value = function(centre)
        if abs(value - f.round(value)) <= f.ulp(value) / 128:
            break
    return centre


def piece(function: Function, low: mpf, high: mpf, roots: Sequence[mpf], f: Format) -> tuple[list[mpf], mpf]:
    """A row of the table and its relative error. A piece that holds a root is expanded about that root."""
    held = [f.round(root) for root in roots if low <= root <= high]
    centre = held[0] if held else accurate_centre(function, (low + high) / 2, f)
    value = f.round(function(centre))

    @cache
    def at(t: mpf) -> mpf:
        with mp.workdps(30):
            return function(centre + t)

    samples = Samples.of(
        lambda t: at(t) - value,
        low - centre,
        high - centre,
        PIECE_NODES,
        scale=at,
        basis=lambda t, k: t ** (k + 1),
    )
    return fitted_row(centre, value, samples, f)


def fitted_row(centre: mpf, value: mpf, samples: Samples, f: Format) -> tuple[list[mpf], mpf]:
    """A row and its error, from samples of the function less `value`, against the offset from the centre."""
    slope, *rest = samples.fit(ROW_LENGTH[f.name] - 3)
    head = to_bits(slope, SLOPE_HEAD_BITS)
    tail, rest = f.round(slope - head), [f.round(c) for c in rest]
    return [centre, value, head, tail, *rest], samples.error([head + tail, *rest])


def binade(function: Function, exponent: int, roots: Sequence[mpf], f: Format) -> Iterator[tuple[list[mpf], mpf]]:
    width = mp.ldexp(1, exponent) / PIECES_PER_BINADE
    for i in range(PIECES_PER_BINADE, 2 * PIECES_PER_BINADE):
        yield piece(function, i * width, (i + 1) * width, roots, f)


def rows_of(rows: list[list[mpf]], f: Format) -> str:
    lines = ([literal(c, f) for c in row] for row in rows)
    return f"  static constexpr int row_length = {len(rows[0])};\n" + indexed_array("rows", f.name, lines)


def pieces(name: str, function: Function, roots: Sequence[mpf]) -> str:
    def body(f: Format) -> str:
        rows = [row for e in range(FIRST_BINADE, LAST_BINADE + 1) for row in binade(function, e, roots, f)]
        error = max(error for _, error in rows)
        rows += binade(lambda x: mp.log(x / LARGE), LAST_BINADE + 1, [LARGE], f)
        text = rows_of([row for row, _ in rows], f)
        return f"  // Relative fit error {as_power_of_two(error)}, after rounding.\n{text}"

    comment = f"{name} on [1/16, 32), in 16 pieces a binade. A row is: centre, value, slope head, slope tail, c2, c3..."
    comment += "\nThe last 16 rows hold ln(x/32) on [32, 64)."
    return table(f"{name}_pieces", comment, map(body, FORMATS))


def plain_pieces(name: str, what: str, function: Function, first: int, end: int) -> str:
    """A table of a function that has no root on [2^first, 2^end)."""

    def body(f: Format) -> str:
        rows = [row for exponent in range(first, end) for row in binade(function, exponent, [], f)]
        worst = as_power_of_two(max(error for _, error in rows))
        return f"  // Relative fit error {worst}, after rounding.\n" + rows_of([row for row, _ in rows], f)

    comment = f"{what} on [2^{first}, 2^{end}), in 16 pieces a binade."
    return table(name, f"{comment}\nA row is: centre, value, slope head, slope tail, c2, c3...", map(body, FORMATS))


def near_zero(name: str, formula: str, target: Function, scale: Function) -> str:
    comment = f"{formula} for 0 < x <= 1/16. The error is relative to {name}(x)."
    return series(f"{name}_small_series", comment, Samples.of(target, mpf(0), SMALL, NODES, scale), guard_bits=4)


def asymptotic(name: str, formula: str, target: Function, scale: Function) -> str:
    comment = f"{formula} for x >= 32. The error is relative to {name}(x)."
    samples = Samples.of(lambda z: target(z**-0.5), mpf(0), LARGE**-2, NODES, lambda z: scale(z**-0.5))
    return series(f"{name}_large_series", comment, samples, guard_bits=5)


def digamma_tail(x: mpf) -> mpf:
    return (mp.log(x) - 1 / (2 * x) - mp.digamma(x)) * x * x
