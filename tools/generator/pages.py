"""The manual's page for each header, and their index."""

import re
from collections.abc import Iterator
from textwrap import dedent, indent, wrap

from . import gpu
from .families import FAMILIES
from .files import Files
from .headers import Function, Header, Library, Overload
from .markdown import blocks, code, prose

WIDTH = 120
LABELS = {
    "Domain": "Domain",
    "Special": "Special values",
    "Order": "Order",
    "Error": "[Error](../guide/accuracy.md#how-to-read-a-bound)",
    "Floor": "[Floor](../guide/accuracy.md#floors)",
    "Worst": "[Worst found](../guide/accuracy.md#how-the-errors-were-found)",
}
PLOT_CAPTION = "Each point is the worst of 100 arguments, with no floor. Boost's type promotion is off."

INDEX_OPENING = """\
# Functions

A page describes one header, and is made from its comments. Each header works alone, and `<gammut/gammut.hpp>` includes
them all. [Calls](../guide/calls.md) has the rules that they share, [Accuracy](../guide/accuracy.md) says how to read a
bound, and [Scope](../guide/scope.md) lists what gammut does not have.

In a signature, each type with a capital letter is a template parameter. A result's `T` is the
[working type](../guide/calls.md#three-forms-of-a-call): `float`, `double`, or a batch of either.
ψ is the digamma function, ψ′ its derivative, and ε the working type's epsilon."""

INTERNAL_TYPE = re.compile(r"detail::(\w+)<[^<>]*(?:<[^<>]*>[^<>]*)*>")
CLASS = re.compile(r"((?:^///.*\n)+)(?:template <.*>\n)?class (\w+) \{\n((?:.*\n)*?)\};", re.MULTILINE)
MEMBER = re.compile(
    r"((?:^  ///.*\n)+)(?:  template <.*>\n)?  (?:\[\[nodiscard\]\] )?GAMMUT_MEMBER (.*?)(?: : .*)? \{", re.MULTILINE
)


def signature(overload: Overload, namespace: str) -> str:
    text = f"{overload.result} {namespace}::{overload.name}({', '.join(map(str, overload.parameters))});"
    text = INTERNAL_TYPE.sub(lambda match: "evidential_options<T>" if "options" in match[1] else "T", text)
    # Only a comma may end a line.
    unbreakable = re.sub(r"(?<!,) ", "\0", text)
    lines = wrap(unbreakable, WIDTH, subsequent_indent="    ", break_long_words=False)
    return "\n".join(lines).replace("\0", " ")


def signatures(header: Header, function: Function, device: dict[str, list[Overload]]) -> Iterator[str]:
    if result := re.search(rf"struct ({function.name}_result) \{{\s+(.*;)\s+\}};", header.source):
        yield f"struct {result[1]} {{ {result[2]} }};"
    for index, overload in enumerate(function.overloads):
        if function.array_call:
            yield "// On arrays" if overload is function.array_call.overload else "// On numbers or batches"
        elif index > 0 and overload.doc.text:
            yield indent(overload.doc.text, "// ")
        yield signature(overload, "gammut")
    for name, overloads in device.items():
        if own := [signature(overload, "gammut::gpu") for overload in overloads if overload.name == function.name]:
            yield from (f"// On device memory, from <gammut/gpu/{name}>", *own)


def fields(function: Function, library: Library) -> Iterator[str]:
    for name, label in LABELS.items():
        if text := function.doc.fields.get(name):
            yield f"- **{label}:** " + indent(blocks(text, library), "  ").lstrip()


def classes(header: Header, library: Library) -> Iterator[str]:
    for comment, name, body in CLASS.findall(header.source):
        members = (dedent(doc).replace("///", "//") + f"{member};" for doc, member in MEMBER.findall(body))
        yield from (
            f"## `{name}`",
            blocks(re.sub(r"(?m)^/// ?", "", comment), library),
            code("\n".join(members), "cpp"),
        )


def page(header: Header, library: Library, device: dict[str, list[Overload]]) -> Iterator[str]:
    yield f"# {prose(header.title, library)}"
    yield code(f"#include <gammut/{header.stem}.hpp>\n\n{header.doc.fields['Example']}", "cpp")
    if introduction := header.doc.text.partition("\n")[2].strip("\n"):
        yield blocks(introduction, library)
    yield from classes(header, library)
    for function in header.functions:
        yield f"## `{function.name}`"
        yield blocks(function.doc.text, library)
        yield code("\n".join(signatures(header, function, device)), "cpp")
        yield "\n".join(fields(function, library))
    if (library.root / f"docs/plots/{header.stem}.png").exists():
        yield "## Beside the peers"
        yield f"![The worst error in float of gammut and its peers](../plots/{header.stem}.png)"
        yield PLOT_CAPTION
    for name in ("Method", "Limits"):
        if text := header.doc.fields.get(name):
            yield from (f"## {name}", blocks(text, library))
    yield f"[All functions](README.md) · [The header](../../{header.path})"


def index(library: Library) -> Iterator[str]:
    yield INDEX_OPENING
    for family, heading in FAMILIES.items():
        table = "| Header | Subject | Has |\n|---|---|---|"
        for header in library.family(family):
            names = [name for _, name, _ in CLASS.findall(header.source)] + [f.name for f in header.functions]
            subject = prose(header.title, library).replace("|", "\\|")
            table += f"\n| [{header.stem}.hpp]({header.stem}.md) | {subject} | `{'`, `'.join(names)}` |"
        yield from (f"## {heading}", table)


def files(library: Library) -> Files:
    device = gpu.all_headers(library)
    for header in library.headers:
        yield f"docs/functions/{header.stem}.md", "\n\n".join(page(header, library, device)) + "\n"
    yield "docs/functions/README.md", "\n\n".join(index(library)) + "\n"
