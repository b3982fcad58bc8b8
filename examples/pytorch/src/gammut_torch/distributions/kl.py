"""Registers gammut's divergences with PyTorch's `kl_divergence`. Those between two of PyTorch's classes are kept."""

import math
from collections.abc import Callable

import torch
import torch.distributions as pytorch
from torch import Tensor
from torch.distributions import kl_divergence, register_kl

from .. import _functions as gt
from .. import _reductions
from .beta import Beta
from .beta_binomial import BetaBinomial
from .dirichlet import Dirichlet
from .gamma import Gamma

__all__ = ["kl_divergence", "register_kl"]

_Divergence = Callable[..., Tensor]
_register: Callable[[type, type], Callable[[_Divergence], _Divergence]] = register_kl


@_register(Dirichlet, Dirichlet)
@_register(Dirichlet, pytorch.Dirichlet)
@_register(pytorch.Dirichlet, Dirichlet)
def _dirichlet(p: pytorch.Dirichlet, q: pytorch.Dirichlet) -> Tensor:
    return gt.dirichlet_kl(p.concentration, q.concentration)


@_register(Beta, Beta)
@_register(Beta, pytorch.Beta)
@_register(pytorch.Beta, Beta)
def _beta(p: pytorch.Beta, q: pytorch.Beta) -> Tensor:
    return gt.beta_kl(p.concentration1, p.concentration0, q.concentration1, q.concentration0)


@_register(Gamma, Gamma)
@_register(Gamma, pytorch.Gamma)
@_register(pytorch.Gamma, Gamma)
def _gamma(p: pytorch.Gamma, q: pytorch.Gamma) -> Tensor:
    return gt.gamma_kl(p.concentration, p.rate, q.concentration, q.rate)


@_register(Gamma, pytorch.Exponential)
def _gamma_exponential(p: Gamma, q: pytorch.Exponential) -> Tensor:
    return gt.gamma_kl(p.concentration, p.rate, 1.0, q.rate)


@_register(pytorch.Exponential, Gamma)
def _exponential_gamma(p: pytorch.Exponential, q: Gamma) -> Tensor:
    return gt.gamma_kl(1.0, p.rate, q.concentration, q.rate)


@_register(BetaBinomial, BetaBinomial)
def _beta_binomial(p: BetaBinomial, q: BetaBinomial) -> Tensor:
    """Σ p (ln p - ln q) over p's support, in float64. It is infinite where p has more trials than q."""
    counts = p._counts()
    log_p, log_q = p._log_probs(counts), q._log_probs(counts)
    log_ratio = (log_p - log_q).masked_fill(log_p.isinf() | log_q.isinf(), 0)
    kl = _reductions.sum(gt.exp(log_p) * log_ratio, -1).clamp(min=0)
    kl = kl.masked_fill(p.total_count > q.total_count, math.inf)
    return kl.to(torch.promote_types(p.concentration1.dtype, q.concentration1.dtype))
