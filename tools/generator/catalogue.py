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
    text = (
        "// {name, header, inputs, outputs, {bounds in ULP}}. Only an elementwise function counts inputs and outputs.\n"
    )
    for header in library.headers:
        for function in header.functions:
            call = function.elementwise
            inputs, outputs = (len(call.inputs), len(call.outputs)) if call else (0, 0)
            bounds = ", ".join(library.bounds(header, function))
            text += f'{{"{function.name}", "{header.stem}", {inputs}, {outputs}, {{{bounds}}}}},\n'
    yield "tests/catalogue.inc", text
    yield "tests/cuda/scalar_calls.inc", "".join(scalar_calls(library))
