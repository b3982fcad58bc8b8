"""Sparse maps and their losses, with the names and arguments of the `entmax` package.

`k`, `n_iter` and `ensure_sum_one` tune that package's algorithms. They are accepted and change nothing: every result
here is converged, and sums to 1. Nothing waits for the device.
"""

from abc import ABC, abstractmethod

import torch
from torch import Tensor

from . import _functions as gt
from . import _reductions
from ._arguments import Value

__all__ = [
    "Entmax15",
    "Entmax15Loss",
    "EntmaxBisect",
    "EntmaxBisectLoss",
    "Sparsemax",
    "SparsemaxBisect",
    "SparsemaxBisectLoss",
    "SparsemaxLoss",
    "entmax15",
    "entmax15_loss",
    "entmax_bisect",
    "entmax_bisect_loss",
    "sparsemax",
    "sparsemax_bisect",
    "sparsemax_bisect_loss",
    "sparsemax_loss",
]

Result = Tensor | tuple[Tensor, Tensor]
"""A tensor, or with return_support_size that and the number of positive probabilities in each row."""


def _support_size(p: Tensor, dim: int) -> Tensor:
    return (p > 0).sum(dim, keepdim=True)


def sparsemax(X: Tensor, dim: int = -1, k: int | None = None, return_support_size: bool = False) -> Result:
    """The projection of X onto the simplex, along `dim`. The support's sizes keep `dim`, with a length of 1."""
    p = gt.sparsemax(X, dim)
    return (p, _support_size(p, dim)) if return_support_size else p


def entmax15(X: Tensor, dim: int = -1, k: int | None = None, return_support_size: bool = False) -> Result:
    """1.5-entmax along `dim`, which lies between softmax and `sparsemax`."""
    p = gt.entmax15(X, dim)
    return (p, _support_size(p, dim)) if return_support_size else p


def sparsemax_bisect(X: Tensor, dim: int = -1, n_iter: int | None = 50, ensure_sum_one: bool = True) -> Tensor:
    """The same as `sparsemax`."""
    return gt.sparsemax(X, dim)


def entmax_bisect(
    X: Tensor, alpha: Value = 1.5, dim: int = -1, n_iter: int | None = 50, ensure_sum_one: bool = True
) -> Tensor:
    """α-entmax along `dim`, for α >= 1. A tensor α has a length of 1 there, broadcasts against X and has a gradient."""
    return gt.entmax(X, alpha, dim)


def sparsemax_loss(X: Tensor, target: Tensor, k: int | None = None, return_support_size: bool = False) -> Result:
    """The loss of each row of logits, for its target class. Its gradient is sparsemax(X) less the one-hot target."""
    loss = gt.sparsemax_loss(X, target)
    return (loss, _support_size(gt.sparsemax(X.detach()), -1)) if return_support_size else loss


def entmax15_loss(X: Tensor, target: Tensor, k: int | None = None, return_support_size: bool = False) -> Result:
    """The loss of each row of logits, for its target class. Its gradient is entmax15(X) less the one-hot target."""
    loss = gt.entmax15_loss(X, target)
    return (loss, _support_size(gt.entmax15(X.detach()), -1)) if return_support_size else loss


def sparsemax_bisect_loss(X: Tensor, target: Tensor, n_iter: int | None = 50) -> Tensor:
    """The same as `sparsemax_loss`."""
    return gt.sparsemax_loss(X, target)


def entmax_bisect_loss(X: Tensor, target: Tensor, alpha: Value = 1.5, n_iter: int | None = 50) -> Tensor:
    """The loss of each row of logits under α-entmax, which for α = 1 is the cross-entropy."""
    return gt.entmax_loss(X, alpha, target)


class _Map(torch.nn.Module):
    def __init__(self, dim: int = -1, k: int | None = None, return_support_size: bool = False) -> None:
        super().__init__()
        self.dim, self.k, self.return_support_size = dim, k, return_support_size

    def extra_repr(self) -> str:
        return f"dim={self.dim}"


class Sparsemax(_Map):
    """`sparsemax` as a module."""

    def forward(self, X: Tensor) -> Result:
        """The probabilities for the logits X."""
        return sparsemax(X, self.dim, self.k, self.return_support_size)


class Entmax15(_Map):
    """`entmax15` as a module."""

    def forward(self, X: Tensor) -> Result:
        """The probabilities for the logits X."""
        return entmax15(X, self.dim, self.k, self.return_support_size)


class SparsemaxBisect(Sparsemax):
    """`sparsemax_bisect` as a module."""

    def __init__(self, dim: int = -1, n_iter: int | None = None) -> None:
        super().__init__(dim)
        self.n_iter = n_iter


class EntmaxBisect(_Map):
    """`entmax_bisect` as a module. α is learned if it is a `torch.nn.Parameter`."""

    def __init__(self, alpha: Value = 1.5, dim: int = -1, n_iter: int | None = 50) -> None:
        super().__init__(dim)
        self.alpha, self.n_iter = alpha, n_iter

    def forward(self, X: Tensor) -> Tensor:
        """The probabilities for the logits X."""
        return entmax_bisect(X, self.alpha, self.dim)


class _Loss(torch.nn.Module, ABC):
    """Leaves out the rows whose target is ignore_index, and reduces the others' losses with an exact sum."""

    def __init__(self, ignore_index: int, reduction: str) -> None:
        super().__init__()
        if reduction not in ("elementwise_mean", "mean", "sum", "none"):
            raise ValueError(f"reduction must be 'elementwise_mean', 'mean', 'sum' or 'none', not {reduction!r}")
        self.ignore_index, self.reduction = ignore_index, reduction

    @abstractmethod
    def loss(self, X: Tensor, target: Tensor) -> Result:
        """The loss of each row, with none ignored."""

    def forward(self, X: Tensor, target: Tensor) -> Result:
        """The loss for logits of the shape (..., classes) and integer targets of the shape (...)."""
        if target.shape != X.shape[:-1]:
            raise ValueError(f"targets of the shape {tuple(target.shape)} do not fit logits of {tuple(X.shape)}")
        ignored = target == self.ignore_index
        # Padding may hold NaN or only -inf, which must not reach the gradient.
        result = self.loss(X.masked_fill(ignored.unsqueeze(-1), 0), target.masked_fill(ignored, 0))
        if isinstance(result, Tensor):
            return self._reduced(result, ignored)
        return self._reduced(result[0], ignored), result[1].masked_fill(ignored.unsqueeze(-1), 0)

    def _reduced(self, losses: Tensor, ignored: Tensor) -> Tensor:
        losses = losses.masked_fill(ignored, 0)
        if self.reduction == "none":
            return losses
        total = _reductions.sum(losses.to(torch.promote_types(losses.dtype, torch.float32)))
        return (total if self.reduction == "sum" else total / (~ignored).sum()).to(losses.dtype)


class SparsemaxLoss(_Loss):
    """`sparsemax_loss` as a module. The mean is over the rows that are not ignored."""

    def __init__(
        self,
        k: int | None = None,
        ignore_index: int = -100,
        reduction: str = "elementwise_mean",
        return_support_size: bool = False,
    ) -> None:
        super().__init__(ignore_index, reduction)
        self.k, self.return_support_size = k, return_support_size

    def loss(self, X: Tensor, target: Tensor) -> Result:
        """The loss of each row, with none ignored."""
        return sparsemax_loss(X, target, self.k, self.return_support_size)


class Entmax15Loss(_Loss):
    """`entmax15_loss` as a module. The mean is over the rows that are not ignored."""

    def __init__(
        self,
        k: int | None = 100,
        ignore_index: int = -100,
        reduction: str = "elementwise_mean",
        return_support_size: bool = False,
    ) -> None:
        super().__init__(ignore_index, reduction)
        self.k, self.return_support_size = k, return_support_size

    def loss(self, X: Tensor, target: Tensor) -> Result:
        """The loss of each row, with none ignored."""
        return entmax15_loss(X, target, self.k, self.return_support_size)


class SparsemaxBisectLoss(SparsemaxLoss):
    """`sparsemax_bisect_loss` as a module."""

    def __init__(self, n_iter: int | None = 50, ignore_index: int = -100, reduction: str = "elementwise_mean") -> None:
        super().__init__(None, ignore_index, reduction)
        self.n_iter = n_iter


class EntmaxBisectLoss(_Loss):
    """`entmax_bisect_loss` as a module. The mean is over the rows that are not ignored."""

    def __init__(
        self, alpha: Value = 1.5, n_iter: int | None = 50, ignore_index: int = -100, reduction: str = "elementwise_mean"
    ) -> None:
        super().__init__(ignore_index, reduction)
        self.alpha, self.n_iter = alpha, n_iter

    def loss(self, X: Tensor, target: Tensor) -> Tensor:
        """The loss of each row, with none ignored."""
        return entmax_bisect_loss(X, target, self.alpha)
