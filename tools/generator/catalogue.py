"""The list of public functions, from which the tests take their bounds, and a call of each scalar one."""

from collections.abc import Iterator

from .files import Files
from .headers import Library


def scalar_calls(library: Library) -> Iterator[str]:
    yield "// Each elementwise function and sampler of numbers, for nvrtc_calls.hpp.\n"
    for header in library.headers:
        for function in header.functions:
            if call := function.array_call:
                numbers = [f"in.x[{j}]" for j in range(len(call.inputs))]
                arguments = ["key", "in.index", *numbers] if call.is_draw else numbers
                yield f"GAMMUT_TEST_RETURNS({function.name}, {', '.join(arguments)})\n"


def files(library: Library) -> Files:
    text = "// {name, {bounds in ULP}}\n"
    for header in library.headers:
        for function in header.functions:
            bounds = ", ".join(library.bounds(header, function))
            text += f'{{"{function.name}", {{{bounds}}}}},\n'
    yield "tests/catalogue.inc", text
    yield "tests/cuda/scalar_calls.inc", "".join(scalar_calls(library))
