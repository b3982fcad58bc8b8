"""`torch.distributions`, with seven distributions computed by gammut. Every other name is PyTorch's own."""

from typing import Any

import torch.distributions as _pytorch

from .beta import Beta
from .beta_binomial import BetaBinomial
from .dirichlet import Dirichlet
from .dirichlet_multinomial import DirichletMultinomial
from .gamma import Gamma
from .kl import kl_divergence, register_kl
from .negative_binomial import NegativeBinomial
from .studentT import StudentT

__all__ = [
    "Beta",
    "BetaBinomial",
    "Dirichlet",
    "DirichletMultinomial",
    "Gamma",
    "NegativeBinomial",
    "StudentT",
    "kl_divergence",
    "register_kl",
]
__all__ += [name for name in _pytorch.__all__ if name not in __all__]


def __getattr__(name: str) -> Any:
    if not hasattr(_pytorch, name):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(_pytorch, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
