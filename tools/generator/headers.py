"""Reads the public headers. It relies on the layout that clang-format gives them, and is no C++ parser."""

import re
from dataclasses import dataclass
from pathlib import Path

from .comments import Doc, Refusal, parse_doc
from .families import FAMILIES
from .files import is_generated

# Public, but not the header of a function.
BASE_HEADERS = ("isa", "version", "views")
NOT_FUNCTIONS = (*BASE_HEADERS, "autodiff", "testing")

NEEDED_HEADER_FIELDS = {
    "Family": f"one of {', '.join(FAMILIES)}",
    "Method": "a sentence or two",
    "Example": "statements such as 'double y = gammut::f(2.0);  // y = 0.25'",
}
HEADER_FIELDS = (*NEEDED_HEADER_FIELDS, "Limits")
FUNCTION_FIELDS = ("Domain", "Special", "Order", "Error", "Floor", "Worst")

DEFINITION = re.compile(
    r"(?P<comment>(?:^///.*\n)*)"
    r"^(?P<template>template <[^;{]*?>)\n"
    r"(?:\[\[nodiscard\]\]\s+)?GAMMUT_(?:HOST_)?API\s+(?P<result>[^(){};]*?)\s+(?P<name>\w+)"
    r"\((?P<parameters>[^()]*)\)(?:\s+noexcept)? \{\n(?P<body>(?:.*\n)*?)\}$",
    re.MULTILINE,
)
MAP_CALL = re.compile(r'detail::map<(?P<op>.+)>\( ?\{?"(?P<name>\w+)"(?:, (?P<state>[\w:]+)\})?, (?P<arguments>.+)\);')
DRAW_CALL = re.compile(
    r'detail::draw(?:_counts)?<(?P<op>.+)>\( ?"(?P<name>\w+)", key.value\(\), first, (?P<arguments>.+)\);'
)
BOUND = re.compile(r"under (?P<ulps>\d+(?:\.\d+)?) ULP|^(?:exact|correctly rounded)\b|the bounds? of `(?P<other>\w+)`")


@dataclass(frozen=True)
class Parameter:
    type: str
    name: str
    default: str

    def __str__(self) -> str:
        return f"{self.type} {self.name}" + (f" = {self.default}" if self.default else "")


@dataclass(frozen=True)
class Overload:
    name: str
    doc: Doc
    template: str
    result: str
    parameters: tuple[Parameter, ...]
    body: str


@dataclass(frozen=True)
class ArrayCall:
    """The overload of an elementwise function that calls `detail::map<op>`, with a tag's state if it has one.

    That of a sampler calls `detail::draw<op>`, and has a key and a first index before its inputs.
    """

    overload: Overload
    op: str
    state: str
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    is_draw: bool = False


@dataclass(frozen=True)
class Function:
    name: str
    overloads: tuple[Overload, ...]
    array_call: ArrayCall | None

    @property
    def elementwise(self) -> ArrayCall | None:
        """The array call, if its results depend on its inputs alone."""
        return None if self.array_call and self.array_call.is_draw else self.array_call

    @property
    def doc(self) -> Doc:
        return self.overloads[0].doc


@dataclass(frozen=True)
class Header:
    stem: str
    source: str
    doc: Doc
    functions: tuple[Function, ...]

    @property
    def path(self) -> str:
        return f"include/gammut/{self.stem}.hpp"

    @property
    def title(self) -> str:
        return self.doc.text.partition("\n")[0].removesuffix(".")


@dataclass(frozen=True)
class Library:
    root: Path
    headers: tuple[Header, ...]

    def family(self, name: str) -> list[Header]:
        return [header for header in self.headers if header.doc.fields["Family"] == name]

    def find(self, name: str) -> tuple[Header, Function] | None:
        return next(((h, f) for h in self.headers for f in h.functions if f.name == name), None)

    def bounds(self, header: Header, function: Function, asked_by: tuple[str, ...] = ()) -> list[str]:
        """The bounds in ULP, in the order in which the `Error:` field states them."""
        where = f"{header.path}: {function.name}"
        bounds: list[str] = []
        for bound in BOUND.finditer(one_line(function.doc.fields.get("Error", ""))):
            if not bound["other"]:
                bounds.append(bound["ulps"] or "0")
            elif bound["other"] not in asked_by and (other := self.find(bound["other"])):
                bounds += self.bounds(*other, (*asked_by, function.name))
            else:
                raise Refusal(f"{where} takes its bound from '{bound['other']}', which states none")
        if function.elementwise and not bounds:
            raise Refusal(
                f"{where} needs an 'Error:' field that says 'under N ULP', 'exact', 'correctly rounded' "
                "or 'the bound of `other_function`'"
            )
        return bounds


def one_line(text: str) -> str:
    return " ".join(text.split())


def parse_parameter(text: str) -> Parameter:
    declaration, _, default = one_line(text).partition(" = ")
    type_, _, name = declaration.rpartition(" ")
    return Parameter(type_, name, default)


def parse_overloads(source: str, path: str) -> list[Overload]:
    overloads = [
        Overload(
            match["name"],
            parse_doc(match["comment"], FUNCTION_FIELDS, f"{path}: {match['name']}"),
            one_line(match["template"]),
            one_line(match["result"]),
            tuple(map(parse_parameter, re.split(r",(?![^<]*>)", match["parameters"]))),
            one_line(match["body"]),
        )
        for match in DEFINITION.finditer(source)
    ]
    if len(overloads) != len(re.findall(r"\bGAMMUT_(?:HOST_)?API\b", source)):
        raise Refusal(f"{path} has a function that cannot be read; lay it out as in lchoose.hpp, and run clang-format")
    return overloads


def parse_array_call(overload: Overload, path: str) -> ArrayCall | None:
    inputs = tuple(p.name for p in overload.parameters if not p.type.endswith("&&"))
    outputs = tuple(p.name for p in overload.parameters if p.type.endswith("&&"))
    if draw := DRAW_CALL.fullmatch(overload.body):
        return ArrayCall(overload, draw["op"], "", inputs[2:], outputs, is_draw=True)
    if "detail::map<" not in overload.body:
        return None
    call, arguments = MAP_CALL.fullmatch(overload.body), ", ".join(inputs + outputs)
    if not call or (call["name"], call["arguments"]) != (overload.name, arguments):
        raise Refusal(
            f'{path}: the array form of {overload.name} must be detail::map<OP>("{overload.name}", {arguments});'
        )
    return ArrayCall(overload, call["op"], call["state"] or "", inputs, outputs)


def parse_function(overloads: list[Overload], path: str) -> Function:
    first = overloads[0]
    if not first.doc.text:
        raise Refusal(f"{path}: {first.name} needs a /// comment that says what it computes")
    if "Error" not in first.doc.fields:
        raise Refusal(f"{path}: {first.name} needs a field such as '/// Error:    under 1 ULP.'")
    if any(overload.doc.fields for overload in overloads[1:]):
        raise Refusal(f"{path}: the fields of {first.name} belong above its first overload")
    array_call = next(filter(None, (parse_array_call(overload, path) for overload in overloads)), None)
    return Function(first.name, tuple(overloads), array_call)


def parse_header(stem: str, source: str) -> Header:
    path = f"include/gammut/{stem}.hpp"
    doc = parse_doc(source.partition("#pragma once")[0], HEADER_FIELDS, f"{path}: the comment at the top")
    if not doc.text:
        raise Refusal(f"{path} must open with a comment whose first line is its subject")
    for name, content in NEEDED_HEADER_FIELDS.items():
        if not doc.fields.get(name) or (name == "Family" and doc.fields[name] not in FAMILIES):
            raise Refusal(f"{path}: the comment at the top needs the field '{name}:', with {content}")
    by_name: dict[str, list[Overload]] = {}
    for overload in parse_overloads(source, path):
        by_name.setdefault(overload.name, []).append(overload)
    return Header(stem, source, doc, tuple(parse_function(overloads, path) for overloads in by_name.values()))


def read_library(root: Path) -> Library:
    paths = sorted((root / "include/gammut").glob("*.hpp"))
    own = [path for path in paths if path.stem not in NOT_FUNCTIONS and not is_generated(path)]
    return Library(root, tuple(parse_header(path.stem, path.read_text(encoding="utf-8")) for path in own))
