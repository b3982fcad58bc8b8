#!/usr/bin/env python3
"""Times NumPy's default generator on inputs like those of bench/families/random.cpp, in nanoseconds per element."""

from collections.abc import Callable
from timeit import repeat

import numpy as np

ELEMENTS, CLASSES, TRIALS = 65536, 16, 100


def main() -> None:
    rng = np.random.default_rng(1)
    first, second = np.exp(rng.uniform(np.log(0.1), np.log(1000), (2, ELEMENTS)))
    in_float, p, size = first.astype(np.float32), rng.uniform(size=ELEMENTS), 4
    rows = first.reshape(-1, CLASSES)
    chances, of_failure = rows / rows.sum(axis=1, keepdims=True), size / (size + first)
    calls: dict[str, Callable[[], object]] = {
        "uniform": lambda: rng.uniform(0, first),
        "normal": lambda: rng.normal(0, first),
        "standard_gamma, float": lambda: rng.standard_gamma(in_float, dtype=np.float32),
        "standard_gamma": lambda: rng.standard_gamma(first),
        "beta": lambda: rng.beta(first, second),
        "dirichlet, one alpha for all rows": lambda: rng.dirichlet(rows[0], len(rows)),
        "poisson": lambda: rng.poisson(first),
        "binomial": lambda: rng.binomial(TRIALS, p),
        "negative_binomial": lambda: rng.negative_binomial(size, of_failure),
        "multinomial": lambda: rng.multinomial(TRIALS, chances),
    }
    print(f"| NumPy {np.__version__} | ns |\n|---|--:|")
    for name, call in calls.items():
        print(f"| {name} | {min(repeat(call, number=1, repeat=20)) / ELEMENTS * 1e9:.3g} |")


if __name__ == "__main__":
    main()
