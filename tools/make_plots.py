"""Draws the manual's plots: speed from the tables in docs/benchmarks/, and errors from error_curves.cpp.

usage: make_plots.py ERROR_CURVES_PROGRAM
"""

import csv
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from matplotlib import rcParams
from matplotlib.figure import Figure

DOCS = Path(__file__).resolve().parent.parent / "docs"
COLOURS = {"gammut": "#0072b2", "glibc": "#d55e00", "Boost.Math": "#999999"}

# Each bar's label, and the call, inputs and library of its row in the benchmark's tables.
BARS = {
    "lgamma, 10⁻³ to 10⁶ / glibc": ("lgamma", "B", "glibc"),
    "digamma, 10⁻³ to 10⁶ / Boost.Math": ("digamma", "B", "Boost"),
    "gammainc / Boost.Math": ("gammainc", "Q", "Boost"),
    "betaincinv / Boost.Math": ("betaincinv", "Q", "Boost"),
    "beta-binomial, n = 100 / textbook": ("beta_binomial_logpmf", "n=100", "glibc"),
    "Dirichlet KL, K = 16 / textbook": ("dirichlet_kl", "K=16", "glibc"),
    "gamma draws / libstdc++": ("gamma_sample", "Q", "std"),
    "sparsemax, K = 64 / std::sort": ("sparsemax", "K=64", "std"),
    "softmax, K = 1,024 / Eigen": ("softmax", "K=1024", "Eigen"),
    "matmul, 512³ / Eigen": ("matmul", "512x512x512", "Eigen"),
    "exact sum, 65,536 / Eigen's inexact": ("sum", "n=65536", "Eigen"),
}

# By the header whose page shows it: each plot's title, the name of its argument, and the scale of that axis.
ERROR_PLOTS = {
    "lgamma": ("lgamma(x)", "x", "linear"),
    "digamma": ("digamma(x)", "x", "linear"),
    "beta_binomial": ("beta_binomial_logpmf(30, 100, a, 2a)", "a", "log"),
    "dirichlet_kl": ("dirichlet_kl({a, a}, {1.01a, a})", "a", "log"),
}


def peer_ratios() -> Iterator[tuple[tuple[str, ...], list[float]]]:
    """Each peer's row, with its ratios in float and in double. Only a group's first row names the call."""
    case: list[str] = []
    tables = "".join(page.read_text(encoding="utf-8") for page in (DOCS / "benchmarks").glob("*.md"))
    for line in tables.splitlines():
        cells = [cell.strip() for cell in line.split("|")[1:-1]]
        if len(cells) == 9:
            case = cells[:2] if cells[0] else case
            if cells[4].endswith("x"):
                yield (*case, cells[2]), [float(cells[i].removesuffix("x")) for i in (4, 7)]


def speed_chart() -> Figure:
    ratios = dict(peer_ratios())
    figure = Figure(figsize=(7.5, 3.9), layout="constrained")
    axes = figure.subplots()
    for column, (name, colour) in enumerate({"float": "#0072b2", "double": "#56b4e9"}.items()):
        values = [ratios[row][column] for row in BARS.values()]
        places = [i + 0.4 * column - 0.2 for i in range(len(BARS))]
        bars = axes.barh(places, [value - 1 for value in values], 0.4, left=1, color=colour, label=name)
        axes.bar_label(bars, [f"{value:.2g}×" for value in values], padding=2, fontsize=8)
    axes.set(xscale="log", xlim=(0.2, 30), xlabel="times as fast as the peer, on one AVX2 thread")
    axes.set_xticks([0.2, 0.5, 1, 2, 5, 10, 20], ["0.2", "0.5", "1", "2", "5", "10", "20"])
    axes.set_yticks(range(len(BARS)), list(BARS))
    axes.minorticks_off()
    axes.invert_yaxis()
    axes.axvline(1, color="black", linewidth=0.8)
    axes.legend(loc="lower right", frameon=False)
    return figure


def error_plots(program: str) -> Iterator[tuple[str, Figure]]:
    output = subprocess.run([program], check=True, capture_output=True, text=True).stdout
    rows = list(csv.DictReader(output.splitlines()))
    for plot, (title, argument, scale) in ERROR_PLOTS.items():
        figure = Figure(figsize=(6, 3.2), layout="constrained")
        axes = figure.subplots()
        for library, colour in COLOURS.items():
            if (plot, library) == ("digamma", "glibc"):  # it has none
                continue
            curve = [row for row in rows if (row["plot"], row["library"]) == (plot, library)]
            label = f"textbook on {library}" if scale == "log" and library != "gammut" else library
            axes.plot([float(row["x"]) for row in curve], [float(row["ulps"]) for row in curve], colour, label=label)
        axes.set(title=title, xlabel=argument, ylabel="worst error in ULP, float", xscale=scale, yscale=scale)
        axes.set_ylim((0, 3.2) if scale == "linear" else (0.3, 2e10))
        axes.legend(frameon=False)
        yield plot, figure


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    rcParams.update({"axes.spines.top": False, "axes.spines.right": False, "font.size": 9})
    for name, figure in [("speed", speed_chart()), *error_plots(sys.argv[1])]:
        figure.savefig(DOCS / "plots" / f"{name}.png", dpi=110, metadata={"Software": None})


if __name__ == "__main__":
    main()
