"""The evidential loss of two classes."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from ._arguments import Reduction, Value, check_real, converted, finish, fits, needs_grad, prepare
from ._library import ops


@dataclass(frozen=True)
class EvidentialOptions:
    """The settings of one head. Weights are finite and not negative, and the prior is finite and positive."""

    annotators: int = 3
    """n >= 1, the number of raters whose votes each label averages."""
    positive_weight: float = 1.0
    """w for a sample with at least n // 2 + 1 positive votes."""
    negative_weight: float = 1.0
    """w for any other sample."""
    kl_weight: float = 0.05
    prior: tuple[float, float] = (1.0, 1.0)
    """In the order (α0, α1)."""


_DEFAULTS = EvidentialOptions()


def evidential_loss(
    alpha: Tensor, labels: Value, options: EvidentialOptions = _DEFAULTS, reduction: Reduction = "mean"
) -> Tensor:
    """The loss of a head that predicts concentrations (α0, α1), for labels in [0, 1] that average n raters' votes.

    With k = label · n, rounded, a sample's loss is
    w · -beta_binomial_logpmf(k, n, α1, α0) + kl_weight · dirichlet_kl(α, prior).

    alpha has the shape (..., 2) and labels (...). Either may broadcast to the other. The result has alpha's type.
    """
    alpha, labels, dtype = _prepare_batch(alpha, labels, "(..., 2)", 1)
    loss = _loss(alpha.unsqueeze(-2), labels.unsqueeze(-1), [options], reduction)
    return finish(loss.squeeze(-1) if reduction == "none" else loss, dtype)


def evidential_multihead_loss(
    alpha: Tensor,
    labels: Value,
    options: EvidentialOptions | Sequence[EvidentialOptions] = _DEFAULTS,
    reduction: Reduction = "mean",
) -> Tensor:
    """The sum of H heads' `evidential_loss`, or with reduction="none" the loss of each sample and head.

    alpha has the shape (..., H, 2) and labels (..., H). The options are one for all heads, or one for each.
    """
    alpha, labels, dtype = _prepare_batch(alpha, labels, "(..., H, 2)", 2)
    heads = [options] * alpha.shape[-2] if isinstance(options, EvidentialOptions) else options
    if len(heads) != alpha.shape[-2]:
        raise ValueError(f"alpha has the shape {tuple(alpha.shape)}, but there are options for {len(heads)} heads")
    return finish(_loss(alpha, labels, heads, reduction), dtype)


def _prepare_batch(alpha: Tensor, labels: Value, layout: str, least_dims: int) -> tuple[Tensor, Tensor, torch.dtype]:
    (alpha,), dtype = prepare(alpha)
    check_real(labels)
    labels = converted(labels, alpha.dtype, alpha.device)
    if alpha.dim() < least_dims or alpha.shape[-1] != 2:
        raise ValueError(f"alpha must have the shape {layout}, not {tuple(alpha.shape)}")
    # Broadcasting both ways would pair B samples with labels of the shape (B, 1) into B² losses.
    samples = alpha.shape[:-1]
    if labels.shape != samples and not fits(labels.shape, samples) and not fits(samples, labels.shape):
        raise ValueError(f"labels of the shape {tuple(labels.shape)} do not fit alpha's {tuple(alpha.shape)}")
    return alpha, labels, dtype


def _loss(alpha: Tensor, labels: Tensor, heads: Sequence[EvidentialOptions], reduction: Reduction) -> Tensor:
    if reduction == "mean":
        plain, with_gradient = ops.evidential_loss.default, ops.evidential_loss_grad.default
    elif reduction in ("sum", "none"):
        plain, with_gradient = ops.evidential_sample_loss.default, ops.evidential_sample_loss_grad.default
    else:
        raise ValueError(f"reduction must be 'mean', 'sum' or 'none', not {reduction!r}")

    settings: list[float] = []
    for head in heads:
        if len(head.prior) != 2:
            raise ValueError(f"a prior must have 2 concentrations, not {len(head.prior)}")
        settings += [head.positive_weight, head.negative_weight, head.kl_weight, *head.prior]
    arguments = alpha, labels, [head.annotators for head in heads], settings

    loss: Tensor = with_gradient(*arguments)[0] if needs_grad(alpha) else plain(*arguments)
    if reduction == "sum":
        loss = ops.sum(loss.flatten())
    return loss
