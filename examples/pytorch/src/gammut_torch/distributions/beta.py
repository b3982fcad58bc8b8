"""The beta distribution."""

import torch
from torch import Tensor

from .. import _functions as gt
from ._support import Shape, checked, least_draw


class Beta(torch.distributions.Beta):
    """`torch.distributions.Beta`, with `cdf` and `icdf`."""

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        """Draws with gradients. One that would round to 0 or 1 is moved inside, and has no gradient."""
        x = gt.beta_sample(self.concentration1, self.concentration0, sample_shape)
        return x.clamp(least_draw(x.dtype), 1 - torch.finfo(x.dtype).eps / 2)

    def log_prob(self, value: Tensor) -> Tensor:
        """The log-density."""
        return gt.beta_logpdf(checked(self, value), self.concentration1, self.concentration0)

    def cdf(self, value: Tensor) -> Tensor:
        """P(X <= value)."""
        return gt.beta_cdf(checked(self, value), self.concentration1, self.concentration0)

    def icdf(self, value: Tensor) -> Tensor:
        """The x at which `cdf` is value."""
        return gt.beta_ppf(value, self.concentration1, self.concentration0)

    def entropy(self) -> Tensor:
        """The differential entropy."""
        return gt.dirichlet_entropy(self._dirichlet.concentration)
