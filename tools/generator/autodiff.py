"""Which output of a `_grad` or a `_hessian` is which derivative: the table that autodiff scalars use, and its test."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from .comments import Refusal
from .files import Files
from .headers import ArrayCall, Header, Library

SUFFIXES = {1: "_grad", 2: "_hessian"}
DETAIL_INCLUDE = re.compile(r"^#include <gammut/detail/.*>$", re.MULTILINE)

TABLE_LEAD = """\
// The derivatives that each `_grad` and `_hessian` returns. derivatives.hpp says how to read an entry.
#pragma once

"""

TEST_LEAD = """\
// Each function that has a `_grad` or a `_hessian`. Its arguments are `moving` where it has the derivatives by them.
//   WITH_GRAD(name, (arguments), (the derivative by each argument))
//   WITH_HESSIAN(name, (arguments), (the same), (the second derivatives, row after row))
"""


@dataclass(frozen=True)
class Rule:
    """`source` computes the derivatives of `plain`. Each is one of its outputs, by name, or None if it has none."""

    plain: ArrayCall
    order: int
    header: Header
    source: ArrayCall
    first: tuple[str | None, ...]
    second: tuple[str | None, ...]

    def places(self, names: tuple[str | None, ...]) -> str:
        return "places<" + ", ".join(str(self.source.outputs.index(name) if name else 0) for name in names) + ">"

    def entry(self) -> str:
        second = f"using second = {self.places(self.second)};\n" if self.order == 2 else ""
        return (
            f"template <>\nstruct derivatives<{tag(self.plain)}, {self.order}> : outputs_of<{tag(self.source)}> {{\n"
            f"using first = {self.places(self.first)};\n{second}}};\n\n"
        )

    def test_line(self) -> str:
        count = len(self.first)
        moves = [bool(self.first[i] and (self.order == 1 or self.second[i * count + i])) for i in range(count)]
        arguments = [f"{'moving' if moves[i] else 'fixed'}({i})" for i in range(count)]
        members = [[f"y.{name}" if name else "0" for name in names] for names in (self.first, self.second) if names]
        lists = ", ".join(f"({', '.join(items)})" for items in (arguments, *members))
        return f"WITH{SUFFIXES[self.order].upper()}({self.plain.overload.name}, {lists})\n"


def tag(call: ArrayCall) -> str:
    return call.op.replace("detail::", "")


def read_rule(plain: ArrayCall, order: int, header: Header, source: ArrayCall) -> Rule:
    where, name = f"{header.path}: {source.overload.name}", plain.overload.name
    if (source.inputs, source.state) != (plain.inputs, plain.state):
        raise Refusal(f"{where} must name its inputs as {name} does, and give its tag the same state")

    def output(*names: str) -> str | None:
        return next((name for name in names if name in source.outputs), None)

    first = tuple(output(f"d_{x}") for x in plain.inputs)
    pairs = product(plain.inputs, repeat=2) if order == 2 else ()
    second = tuple(output(f"d_{x}_{y}", f"d_{y}_{x}", f"d_{x}{y}", f"d_{y}{x}") for x, y in pairs)
    if unknown := [name for name in source.outputs[1:] if name not in first + second]:
        raise Refusal(f"{where} has an output {unknown[0]}; name a derivative after its inputs, as in d_x or d_x_y")
    return Rule(plain, order, header, source, first, second)


def rules_of(library: Library, plain: ArrayCall) -> Iterator[Rule]:
    for order, suffix in SUFFIXES.items():
        if (found := library.find(plain.overload.name + suffix)) and found[1].array_call:
            yield read_rule(plain, order, found[0], found[1].array_call)


def files(library: Library) -> Files:
    includes = {"#include <gammut/detail/autodiff/derivatives.hpp>"}
    by_tag: dict[str, tuple[str, str]] = {}
    lines = ""
    for header in library.headers:
        for plain in (function.array_call for function in header.functions if function.array_call):
            rules = list(rules_of(library, plain))
            entries = "".join(rule.entry() for rule in rules)
            # A call on scalars knows only the tag, so it cannot tell apart the functions that share one.
            other, others_entries = by_tag.setdefault(plain.op, (plain.overload.name, entries))
            if entries != others_entries:
                raise Refusal(
                    f"{header.path}: {plain.overload.name} shares its tag with {other}, so either both or neither "
                    "must have a _grad or a _hessian, and those must share a tag too"
                )
            for rule in rules:
                includes.update(DETAIL_INCLUDE.findall(header.source + rule.header.source))
                lines += "" if plain.is_draw else rule.test_line()
    table = "".join(entries for _, entries in by_tag.values())
    body = (
        f"\n\nnamespace gammut::detail {{\nnamespace {{\n\n{table}}}  // namespace\n}}  // namespace gammut::detail\n"
    )
    yield "include/gammut/detail/autodiff/from_headers.hpp", TABLE_LEAD + "\n".join(sorted(includes)) + body
    yield "tests/derivatives.inc", TEST_LEAD + lines
