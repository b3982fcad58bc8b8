"""Every public function with valid arguments, for the tests that apply to all of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import entmax
import gammut_torch as gt
import pytest
import textbook
import torch
from torch import Tensor

HEADS = [
    gt.EvidentialOptions(),
    gt.EvidentialOptions(annotators=5, positive_weight=2.5, negative_weight=0.5, kl_weight=0.25, prior=(2, 0.5)),
    gt.EvidentialOptions(annotators=1, kl_weight=0),
]


def positive(*shape: int) -> Tensor:
    return 0.2 + 6 * torch.rand(shape, dtype=torch.float64)


def logits(*shape: int) -> Tensor:
    return torch.randn(shape, dtype=torch.float64)


def votes(*shape: int) -> Tensor:
    return torch.randint(4, shape).double()


def labels(*shape: int) -> Tensor:
    return votes(*shape) / 3


@dataclass(frozen=True)
class Case:
    name: str
    function: Callable[..., Tensor]
    reference: Callable[..., Tensor]
    make: Callable[[int], Sequence[Tensor]]  # Of a batch size, which is the first input's first dimension.
    constants: tuple[int, ...] = ()  # The inputs that have no derivative.

    def inputs(self, size: int = 5, dtype: torch.dtype = torch.float64) -> list[Tensor]:
        return [x.to(dtype).requires_grad_(i not in self.constants) for i, x in enumerate(self.make(size))]


def evidential(name: str, reduction: str, reduce: Callable[[Tensor], Tensor]) -> list[Case]:
    def one(alpha: Tensor, y: Tensor) -> Tensor:
        losses = reduce(textbook.EvidentialLoss(HEADS[1:2], alpha)(alpha[:, None], y[:, None]))
        return losses.squeeze(-1)

    return [
        Case(
            f"evidential_{name}",
            partial(gt.evidential_loss, options=HEADS[1], reduction=reduction),
            one,
            lambda b: [positive(b, 2), labels(b)],
            (1,),
        ),
        Case(
            f"multihead_{name}",
            partial(gt.evidential_multihead_loss, options=HEADS, reduction=reduction),
            lambda alpha, y: reduce(textbook.EvidentialLoss(HEADS, alpha)(alpha, y)),
            lambda b: [positive(b, 3, 2), labels(b, 3)],
            (1,),
        ),
    ]


def along(name: str, reference: Callable[..., Tensor]) -> list[Case]:
    return [
        Case(f"{name}_{dim}", partial(getattr(gt, name), dim=dim), partial(reference, dim=dim), make)
        for dim, make in [(-1, lambda b: [logits(b, 7)]), (1, lambda b: [logits(b, 4, 3)])]
    ]


CASES = [
    Case("lgamma", gt.lgamma, torch.lgamma, lambda b: [positive(b, 3)]),
    Case("digamma", gt.digamma, lambda x: x.digamma(), lambda b: [positive(b, 3)]),
    Case(
        "beta_binomial",
        gt.beta_binomial_logpmf,
        textbook.beta_binomial_logpmf,
        lambda b: [votes(b, 3), 3 + 20 * votes(b, 3), positive(b, 3), positive(b, 3)],
        (0, 1),
    ),
    Case(
        "beta_binomial_broadcast",
        gt.beta_binomial_logpmf,
        textbook.beta_binomial_logpmf,
        lambda b: [votes(b, 2, 3), 3 + votes(), positive(2, 1), positive(b, 1, 3)],
        (0, 1),
    ),
    Case("kl", gt.dirichlet_kl, textbook.dirichlet_kl, lambda b: [positive(b, 4), positive(b, 4)]),
    Case("kl_fixed_prior", gt.dirichlet_kl, textbook.dirichlet_kl, lambda b: [positive(b, 4), positive(4)], (1,)),
    Case("kl_broadcast", gt.dirichlet_kl, textbook.dirichlet_kl, lambda b: [positive(b, 1, 4), positive(3, 4)]),
    *evidential("mean", "mean", lambda losses: losses.mean(0).sum()),
    *evidential("sum", "sum", torch.sum),
    *evidential("none", "none", lambda losses: losses),
    *along("sparsemax", entmax.sparsemax),
    *along("entmax15", entmax.entmax15),
    *along("cumsum", torch.cumsum),
    *along("sum", torch.sum),
    *along("softmax", torch.softmax),
    *along("logsumexp", torch.logsumexp),
    Case("matmul", gt.matmul, torch.matmul, lambda b: [logits(b, 3), logits(3, 4)]),
    Case("matmul_vector", gt.matmul, torch.matmul, lambda b: [logits(b, 2, 3), logits(3)]),
    Case("matmul_batch", gt.matmul, torch.matmul, lambda b: [logits(b, 1, 2, 3), logits(2, 3, 4)]),
]


def cases(*prefixes: str) -> pytest.MarkDecorator:
    """Runs a test on the cases whose names start so, or on all."""
    chosen = [case for case in CASES if case.name.startswith(prefixes or "")]
    return pytest.mark.parametrize("case", chosen, ids=lambda case: case.name)


def results(function: Callable[..., Tensor], inputs: Sequence[Tensor]) -> list[Tensor]:
    """The value, and the gradients of a sum of its elements with weights that every type holds exactly."""
    value = function(*inputs)
    weights = (torch.arange(value.numel()) % 7 - 2.5).reshape(value.shape).to(value)
    return [value.detach(), *torch.autograd.grad(value, [x for x in inputs if x.requires_grad], weights)]


def changed(inputs: Sequence[Tensor], change: Callable[[Tensor], Tensor]) -> list[Tensor]:
    return [change(x.detach()).requires_grad_(x.requires_grad) for x in inputs]


def assert_same(actual: object, expected: object) -> None:
    torch.testing.assert_close(actual, expected, rtol=0, atol=0, equal_nan=True)
