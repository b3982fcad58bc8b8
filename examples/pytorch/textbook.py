"""The textbook formulas in plain PyTorch: the benchmark's peer and, in float64, the tests' reference."""

from collections.abc import Sequence

import torch
from gammut_torch import EvidentialOptions
from torch import Tensor


def lbeta(a: Tensor, b: Tensor) -> Tensor:
    return a.lgamma() + b.lgamma() - (a + b).lgamma()


def beta_binomial_logpmf(k: Tensor, n: Tensor, a: Tensor, b: Tensor) -> Tensor:
    lchoose = (n + 1).lgamma() - (k + 1).lgamma() - (n - k + 1).lgamma()
    return lchoose + lbeta(a + k, b + (n - k)) - lbeta(a, b)


def dirichlet_kl(p: Tensor, q: Tensor) -> Tensor:
    p_total, q_total = p.sum(-1), q.sum(-1)
    normalisers = p_total.lgamma() - q_total.lgamma() - p.lgamma().sum(-1) + q.lgamma().sum(-1)
    return normalisers + ((p - q) * (p.digamma() - p_total.digamma().unsqueeze(-1))).sum(-1)


class EvidentialLoss:
    """Each sample's loss, for all heads at once. The options become tensors once, not in every call."""

    def __init__(self, heads: Sequence[EvidentialOptions], like: Tensor) -> None:
        self.n = like.new_tensor([head.annotators for head in heads])
        self.majority = self.n // 2 + 1
        self.positive_weight = like.new_tensor([head.positive_weight for head in heads])
        self.negative_weight = like.new_tensor([head.negative_weight for head in heads])
        self.kl_weight = like.new_tensor([head.kl_weight for head in heads])
        self.prior = like.new_tensor([head.prior for head in heads])

    def __call__(self, alpha: Tensor, labels: Tensor) -> Tensor:
        k = (labels * self.n).round()
        weight = torch.where(k >= self.majority, self.positive_weight, self.negative_weight)
        alpha0, alpha1 = alpha.unbind(-1)
        log_likelihood = beta_binomial_logpmf(k, self.n, alpha1, alpha0)
        return self.kl_weight * dirichlet_kl(alpha, self.prior) - weight * log_likelihood
