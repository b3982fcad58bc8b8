"""The Dirichlet distribution."""

import torch
from torch import Tensor

from .. import _functions as gt
from ._support import Shape, checked, least_draw


class Dirichlet(torch.distributions.Dirichlet):
    """`torch.distributions.Dirichlet`, which can also draw and score the logarithms of a point."""

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        """Draws with gradients. A component that would underflow is raised, and has no gradient."""
        x = gt.dirichlet_sample(self.concentration, sample_shape)
        return x.clamp(min=least_draw(x.dtype))

    def log_rsample(self, sample_shape: Shape = ()) -> Tensor:
        """The logarithms of the draws of `rsample`, with nothing raised. Use it for concentrations below about 0.1."""
        return gt.dirichlet_log_sample(self.concentration, sample_shape)

    def log_prob(self, value: Tensor) -> Tensor:
        """The log-density, which is -inf off the simplex."""
        return gt.dirichlet_logpdf(checked(self, value), self.concentration)

    def log_prob_of_log(self, log_value: Tensor) -> Tensor:
        """`log_prob(exp(log_value))`, also where that exponential underflows. It is the density of x, not of ln x."""
        if self._validate_args:
            self._validate_sample(gt.exp(log_value.detach()))
        return gt.dirichlet_logpdf_of_log(log_value, self.concentration)

    def entropy(self) -> Tensor:
        """The differential entropy."""
        return gt.dirichlet_entropy(self.concentration)
