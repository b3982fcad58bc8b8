"""The PyTorch package's catalogue: a line of C++ for each operator, and a Python function for each public one."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import fill, indent

from . import gpu
from .files import Files
from .headers import Function, Header, Library, Overload

PACKAGE = "examples/pytorch"
# Their arguments are no batches of numbers or of rows, so the package binds them by hand.
BOUND_BY_HAND = ("dot", "evidential_loss", "matmul")
# The operators that only autograd calls.
DERIVATIVE = re.compile(r"_(grad|hessian|backward)(_|$)")
# The forms of csrc/signature.hpp, for the parameters of a call on rows that are no rows.
INPUT_FORMS = {"targets": "#"} | dict.fromkeys(("n", "labels", "kl_weight", "d_value"), "")
OUTPUT_FORMS = {"sizes": "#"}
NOT_TENSORS = ("key", "first", "stream", "scratch")
# What a comment says of the C++ call alone.
OF_CPP = re.compile(
    r"(?: It takes two\s+arrays[^.]*\.|;\s+in\s+a\s+CUDA\s+kernel,[^.]*|\s+In\s+a\s+CUDA\s+kernel,[^.]*\."
    r"|\s+For\s+rows,[^.]*\.|\s+The\s+16-bit\s+outputs[^.]*\.)"
)
DOC_FIELDS = ("Domain", "Special", "Error", "Floor")


@dataclass(frozen=True)
class Operator:
    name: str
    header: Header
    function: Function
    inputs: dict[str, str]  # Each one's form.
    outputs: dict[str, str]
    is_draw: bool
    takes_scratch: bool

    @property
    def family(self) -> str:
        return self.header.doc.fields["Family"]

    @property
    def has_rows(self) -> bool:
        return not self.function.array_call

    @property
    def part(self) -> str:
        """Its source file. Functions that share kernels share one, which then compiles them once."""
        if re.search("<gammut/detail/tails/|(tail|quantile)_op", self.header.source):
            return "tails"
        return f"{self.family}_of_rows" if self.has_rows and self.family == "distributions" else self.family

    @property
    def signature(self) -> str:
        inputs, outputs = ([name + form for name, form in forms.items()] for forms in (self.inputs, self.outputs))
        return " ".join(["key"] * self.is_draw + inputs + ["scratch"] * self.takes_scratch + ["->"] + outputs)


def read_operator(name: str, header: Header, function: Function, call: Overload) -> Operator:
    names = [parameter.name for parameter in call.parameters]
    written = [parameter.name for parameter in call.parameters if parameter.type.endswith("&&")]
    inputs = dict.fromkeys((name for name in names if name not in (*written, *NOT_TENSORS)), "")
    outputs = dict.fromkeys(written, "")
    if not function.array_call:
        inputs = {name: INPUT_FORMS.get(name, "[]") for name in inputs}
        if "alpha" in inputs and header.doc.fields["Family"] == "simplex":
            inputs["alpha"] = "[1]"
        # An overload for one row returns what each row has one of. Without such an overload, all outputs are rows.
        of_one_row = [overload for overload in function.overloads if overload.result != "void"] or function.overloads
        rows = {parameter.name for overload in of_one_row for parameter in overload.parameters}
        outputs = {name: OUTPUT_FORMS.get(name, "[]" if name in rows else "") for name in outputs}
    return Operator(name, header, function, inputs, outputs, "key" in names, "scratch" in names)


def operators(library: Library) -> Iterator[Operator]:
    """One for each call in gammut::gpu. An overload that stops at d_p is named as in dirichlet_kl_grad_p."""
    calls = [call for calls in gpu.all_headers(library).values() for call in calls]
    for header in (header for header in library.headers if header.stem not in BOUND_BY_HAND):
        for function in header.functions:
            overloads = sorted((call for call in calls if call.name == function.name), key=lambda c: len(c.parameters))
            for call in overloads:
                suffix = "" if call is overloads[-1] else call.parameters[-2].name.removeprefix("d")
                yield read_operator(function.name + suffix, header, function, call)


def wrapped(text: str, lead: str = "") -> str:
    """Fills the prose, and keeps an indented formula as it is."""
    text = re.sub(r"(an\s+array|two\s+arrays)\s+of", "rows of", OF_CPP.sub("", text))
    blocks = re.split(r"((?:^  .*\n?)+)", text, flags=re.MULTILINE)
    blocks[0] = lead + blocks[0]
    blocks[::2] = [fill(" ".join(block.split()), 110, break_on_hyphens=False) for block in blocks[::2]]
    return "\n".join(block.rstrip("\n") for block in blocks if block)


def docstring(operator: Operator) -> str:
    doc = operator.function.doc
    fields = "\n".join(wrapped(doc.fields[name], f"{name}: ") for name in DOC_FIELDS if name in doc.fields)
    return indent(f'"""{wrapped(doc.text)}\n\n{fields}\n"""', "    ")


def definition(operator: Operator) -> str:
    parameters, options = [f"{name}: Value" for name in operator.inputs], []
    front_end, result = "elementwise", "Tensor"
    if operator.is_draw:
        parameters += ["sample_shape: Shape = ()", "*", "key: Key = None", "first: int = 0"]
        front_end, options = "draw", ["sample_shape", "key", "first"]
    elif (call := operator.function.array_call) and "count_quantile_op" in call.op:
        front_end = "count_quantile"
    elif operator.has_rows:
        parameters += ["dim: int = -1"]
        front_end, options = "of_rows", ["dim"]
        if operator.family == "losses":
            parameters += ['reduction: Reduction = "mean"']
            front_end, options = "loss_of_rows", ["dim", "reduction"]
        elif len(operator.outputs) == 2:
            front_end, result = "support_of_rows", "tuple[Tensor, Tensor]"
    head = f"def {operator.name}({', '.join(parameters)}) -> {result}:"
    if len(head) > 120:
        head = f"def {operator.name}(\n    {', '.join(parameters)}\n) -> {result}:"
    arguments = ", ".join([f'"{operator.name}"', *options, *operator.inputs])
    return f"\n\n{head}\n{docstring(operator)}\n    return _calls.{front_end}({arguments})\n"


def files(library: Library) -> Files:
    every = list(operators(library))
    parts: dict[str, str] = defaultdict(str)
    for operator in every:
        parts[operator.part] += (
            f'GAMMUT_TORCH_OPERATOR({operator.name}, {operator.function.name}, "{operator.signature}");\n'
        )
    for part, lines in parts.items():
        body = f"namespace gammut_torch {{\nnamespace {{\n\n{lines}\n}}  // namespace\n}}  // namespace gammut_torch\n"
        yield f"{PACKAGE}/csrc/kernels/{part}.cpp", f'#include "binding.hpp"\n\n{body}'

    # The reductions take PyTorch's arguments, in _reductions.py.
    public = [o for o in every if not DERIVATIVE.search(o.name) and o.family != "reductions"]
    names = "".join(f'    "{name}",\n' for name in sorted(operator.name for operator in public))
    lead = (
        '"""The functions of gammut\'s headers, with their comments."""\n\nfrom torch import Tensor\n\n'
        "from . import _calls\nfrom ._arguments import Key, Reduction, Shape, Value\n\n"
    )
    yield (
        f"{PACKAGE}/src/gammut_torch/_functions.py",
        f"{lead}__all__ = [\n{names}]\n" + "".join(map(definition, public)),
    )
