"""Loads the compiled operators, and reads their signatures. csrc/signature.hpp explains those."""

import re
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

import torch

_spec = find_spec("gammut_torch._C")
if _spec is None or _spec.origin is None:
    raise ImportError("gammut_torch's operators are not compiled; install it with pip install --no-build-isolation")
try:
    torch.ops.load_library(_spec.origin)
except OSError as error:
    raise ImportError(f"gammut_torch does not load under PyTorch {torch.__version__}; install it again") from error

ops = torch.ops.gammut

NUMBER, ROW, COLUMN, INDEX = "", "[]", "[1]", "#"


@dataclass(frozen=True)
class Operator:
    """The names and forms of its tensors. Any other arguments come after the inputs."""

    name: str
    op: Any
    inputs: tuple[str, ...]
    input_forms: tuple[str, ...]
    outputs: tuple[str, ...]
    output_forms: tuple[str, ...]
    is_draw: bool

    def by_name(self, *arguments: Any) -> dict[str, torch.Tensor]:
        results = self.op(*arguments)
        return dict(zip(self.outputs, results if len(self.outputs) > 1 else [results], strict=True))


def _read(name: str, signature: str) -> Operator:
    inputs, outputs = (re.findall(r"\b(?!key\b|scratch\b)([a-z]\w*)(\S*)", side) for side in signature.split("->"))
    (input_names, input_forms), (output_names, output_forms) = zip(*inputs, strict=True), zip(*outputs, strict=True)
    op = getattr(ops, name).default
    return Operator(name, op, input_names, input_forms, output_names, output_forms, signature.startswith("key "))


OPERATORS = {name: _read(name, signature) for name, signature in ops._signatures().items()}

# For each function, the operators that return its value and first derivatives, from the fewest to all.
WITH_SLOPES = {
    name: sorted(
        (other for other in OPERATORS.values() if other.name.startswith(f"{name}_grad")), key=lambda o: len(o.outputs)
    )
    for name in OPERATORS
}
