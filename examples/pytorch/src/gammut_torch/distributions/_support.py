"""Keeps values and draws inside a distribution's support."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.distributions import Distribution

Shape = Sequence[int]


def checked(distribution: Distribution, value: Tensor) -> Tensor:
    """The value, which must be in the support if the distribution validates its arguments."""
    if distribution._validate_args:
        distribution._validate_sample(value)
    return value


def least_draw(dtype: torch.dtype) -> float:
    """What smaller positive draws are raised to, so that their log-density is finite.

    That has the derivative (α - 1)/x. The factor 2¹⁶ leaves room for α and for a loss's weights; float16 has none.
    """
    return torch.finfo(dtype).tiny * (1 if dtype == torch.float16 else 2**16)
