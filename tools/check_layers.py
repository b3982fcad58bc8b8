#!/usr/bin/env python3
"""Checks that includes run one way, and that the mathematics does not ask for the vector width.

docs/internals/architecture.md describes the layers.
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from generator.headers import BASE_HEADERS

# The folders of detail/, from low to high. A file may include from its own and from those before it.
LAYERS = (
    "lanes",
    "tables",
    "arrays",
    "drivers",
    "sums",
    "rows",
    "products",
    "elementary",
    "special",
    "tails",
    "distributions",
    "random",
    "simplex",
    "losses",
    "autodiff",
    "gpu",
)
MAY_ASK_FOR_WIDTH = ("lanes", "drivers", "rows")
BASE = {f"{stem}.hpp" for stem in BASE_HEADERS}

# A file that is compiled once per instruction set is named by a macro, which for_each_isa.inl then includes.
INCLUDE = re.compile(r'^ *# *(?:include|define \w+) *[<"]gammut/([^>"]+)[>"]', re.MULTILINE)
OTHER_QUOTED_INCLUDE = re.compile(r'^ *# *include *"(?!gammut/)([^"]+)"', re.MULTILINE)
WIDTH_TEST = re.compile(r"^ *# *(?:el)?if.*\bGAMMUT_VECTOR_BYTES\b", re.MULTILINE)


def layer_of(name: str) -> str | None:
    return name.split("/")[1] if name.startswith("detail/") else None


def part_of(name: str) -> str:
    """`reference` for reference.hpp and for all in reference/, and likewise for the others."""
    return name.split("/")[0].removesuffix(".hpp")


def objection(name: str, included: str) -> str | None:
    layer, included_layer = layer_of(name), layer_of(included)
    if part_of(name) in ("reference", "testing"):
        independent = part_of(included) in (part_of(name), "testing")
        return None if independent else f"{part_of(name)}/ must share no code with what it checks"
    if layer is None or included in BASE:
        return None
    if included_layer is None:
        return "nothing in detail/ may include a public header but " + ", ".join(sorted(BASE))
    if layer in LAYERS and included_layer in LAYERS[LAYERS.index(layer) + 1 :]:
        return f"{included_layer}/ is a higher layer than {layer}/"
    return None


def problems(folder: Path) -> Iterator[str]:
    """`folder` is include/gammut."""
    paths = sorted(path for path in folder.rglob("*") if path.suffix in (".cuh", ".hpp", ".inl"))
    sources = {path.relative_to(folder).as_posix(): path.read_text("utf-8").replace("\\\n", "") for path in paths}
    includes = {name: sorted(set(INCLUDE.findall(source)) - {name}) for name, source in sources.items()}
    for name, source in sources.items():
        if layer_of(name) not in (None, *LAYERS):
            yield f"{name} is in none of the layers: {', '.join(LAYERS)}"
        if layer_of(name) not in MAY_ASK_FOR_WIDTH and WIDTH_TEST.search(source):
            yield f"{name} has an #if on GAMMUT_VECTOR_BYTES, which belongs in {', '.join(MAY_ASK_FOR_WIDTH)}"
        for included in OTHER_QUOTED_INCLUDE.findall(source):
            yield f'{name} includes "{included}"; write the whole path, as in <gammut/...>'
        for included in includes[name]:
            if reason := objection(name, included):
                yield f"{name} includes {included}, but {reason}"
            elif included in BASE:
                for reason in filter(None, (objection(name, further) for further in includes[included])):
                    yield f"{name} reaches too far through {included}: {reason}"
    try:
        TopologicalSorter(includes).prepare()
    except CycleError as error:
        yield "these include each other: " + " -> ".join(reversed(error.args[1]))


def main() -> int:
    found = list(problems(Path(__file__).resolve().parent.parent / "include/gammut"))
    for problem in found:
        print(problem, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
