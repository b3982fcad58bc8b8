"""gammut's special functions, distributions, losses and sparse maps as differentiable PyTorch operators."""

from . import _derivatives, _functions, _vmap
from . import distributions as distributions
from . import nn as nn
from ._evidential import EvidentialOptions, evidential_loss, evidential_multihead_loss
from ._functions import *  # noqa: F403
from ._reductions import cumsum, dot, matmul, matvec
from ._reductions import sum as sum
from .nn import Entmax15, Entmax15Loss, Sparsemax, SparsemaxLoss

# Without sum, nn and distributions, which an `import *` would put in place of Python's and PyTorch's.
__all__ = [
    "Entmax15",
    "Entmax15Loss",
    "EvidentialOptions",
    "Sparsemax",
    "SparsemaxLoss",
    "cumsum",
    "dot",
    "evidential_loss",
    "evidential_multihead_loss",
    "matmul",
    "matvec",
]
__all__ += _functions.__all__

_vmap.register()
_derivatives.register()
