"""gammut's special functions, losses and sparse maps as differentiable PyTorch operators."""

from . import _derivatives, _shapes
from ._evidential import EvidentialOptions, evidential_loss, evidential_multihead_loss
from ._functions import beta_binomial_logpmf, cumsum, digamma, dirichlet_kl, entmax15, lgamma, sparsemax

__all__ = [
    "EvidentialOptions",
    "beta_binomial_logpmf",
    "cumsum",
    "digamma",
    "dirichlet_kl",
    "entmax15",
    "evidential_loss",
    "evidential_multihead_loss",
    "lgamma",
    "sparsemax",
]

_shapes.register()
_derivatives.register()
