"""gammut's special functions, distributions, losses and sparse maps as differentiable PyTorch operators."""

from . import _derivatives, _functions, _vmap
from ._evidential import EvidentialOptions, evidential_loss, evidential_multihead_loss
from ._functions import *  # noqa: F403
from ._reductions import cumsum, dot, matmul, matvec, sum

__all__ = [
    "EvidentialOptions",
    "cumsum",
    "dot",
    "evidential_loss",
    "evidential_multihead_loss",
    "matmul",
    "matvec",
    "sum",
]
__all__ += _functions.__all__

_vmap.register()
_derivatives.register()
