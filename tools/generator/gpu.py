"""The elementwise calls of `gammut::gpu`: a header for each public one, and one for each family of them."""

from dataclasses import replace

from .families import FAMILIES
from .files import Files, is_generated
from .headers import ArrayCall, Header, Library, Overload, Parameter, parse_overloads

STREAM = Parameter("cudaStream_t", "stream", "nullptr")


def wrapper(call: ArrayCall) -> Overload:
    """It has a real signature, since a variadic one would take a stream of 0 for an int."""
    host = call.overload
    outputs, inputs = ", ".join(call.outputs), ", ".join(call.inputs)
    front_end, state = ("gpu_draw", "{}, key.value(), first") if call.is_draw else ("gpu_map", call.state)
    op = f"{call.op}{{{state}}}"
    body = f'detail::{front_end}({op}, {{"gpu::{host.name}", stream}}, detail::device_outputs({outputs}), {inputs});'
    return replace(host, parameters=(*host.parameters, STREAM), body=body)


def wrappers(header: Header) -> list[Overload]:
    return [wrapper(function.array_call) for function in header.functions if function.array_call]


def gathered_families(library: Library) -> list[str]:
    """Those with elementwise functions. Each has a header that includes its members'."""
    return [family for family in FAMILIES if any(map(wrappers, library.family(family)))]


def hand_written(library: Library) -> dict[str, list[Overload]]:
    """The calls on rows, by the name of their file in gpu/."""
    paths = sorted(path for path in (library.root / "include/gammut/gpu").glob("*.cuh") if not is_generated(path))
    return {path.name: parse_overloads(path.read_text("utf-8"), f"include/gammut/gpu/{path.name}") for path in paths}


def all_headers(library: Library) -> dict[str, list[Overload]]:
    generated = {f"{header.stem}.cuh": wrappers(header) for header in library.headers}
    return {name: calls for name, calls in generated.items() if calls} | hand_written(library)


def definition(overload: Overload) -> str:
    parameters = ", ".join(map(str, overload.parameters))
    return f"{overload.template}\nGAMMUT_HOST_API void {overload.name}({parameters}) {{\n{overload.body}\n}}\n\n"


def text(subject: str, includes: list[str], body: str = "") -> str:
    return (
        f"// {subject} on device memory. <gammut/cuda.hpp> describes these calls, and includes this.\n#pragma once\n\n"
        + "".join(f"#include <gammut/{name}>\n" for name in sorted(includes))
        + body
    )


def files(library: Library) -> Files:
    for header in library.headers:
        if calls := wrappers(header):
            body = (
                "\nnamespace gammut::gpu {\n\n"
                "// Outputs of __half or __nv_bfloat16 are computed in float and then rounded to nearest.\n\n"
                + "".join(map(definition, calls))
                + "}  // namespace gammut::gpu\n"
            )
            driver = "elementwise" if any(function.elementwise for function in header.functions) else "draws"
            includes = [f"detail/gpu/{driver}.cuh", f"{header.stem}.hpp"]
            yield f"include/gammut/gpu/{header.stem}.cuh", text(f"<gammut/{header.stem}.hpp>", includes, body)
    device = all_headers(library)
    for family in gathered_families(library):
        names = [f"{header.stem}.cuh" for header in library.family(family)]
        includes = [f"gpu/{name}" for name in names if name in device]
        yield f"include/gammut/gpu/{family}.cuh", text(FAMILIES[family], includes)
