"""The gamma distribution."""

import torch
from torch import Tensor

from .. import _functions as gt
from ._support import Shape, checked, least_draw


class Gamma(torch.distributions.Gamma):
    """`torch.distributions.Gamma`, with `icdf`, and with the derivative of `cdf` by the concentration."""

    def sample(self, sample_shape: Shape = (), *, generator: torch.Generator | None = None) -> Tensor:
        """The draws of `rsample`, without gradients."""
        with torch.no_grad():
            return self.rsample(sample_shape, generator)

    def rsample(self, sample_shape: Shape = (), generator: torch.Generator | None = None) -> Tensor:
        """Draws with gradients. One that would underflow is raised, and has no gradient."""
        key = None
        if generator is not None:
            key = torch.randint(-(2**63), 2**63 - 1, (), generator=generator, device=generator.device).cpu()
        x = gt.gamma_sample(self.concentration, self.rate, sample_shape, key=key)
        return x.clamp(min=least_draw(x.dtype))

    def log_prob(self, value: Tensor | float) -> Tensor:
        """The log-density. As in PyTorch, the value is converted to the parameters' type and device."""
        value = torch.as_tensor(value, dtype=self.rate.dtype, device=self.rate.device)
        return gt.gamma_logpdf(checked(self, value), self.concentration, self.rate)

    def cdf(self, value: Tensor) -> Tensor:
        """P(X <= value)."""
        return gt.gamma_cdf(checked(self, value), self.concentration, self.rate)

    def icdf(self, value: Tensor) -> Tensor:
        """The x at which `cdf` is value."""
        return gt.gamma_ppf(value, self.concentration, self.rate)

    def entropy(self) -> Tensor:
        """The differential entropy."""
        # It falls short of that of the exponential with the same mean by their divergence:
        #   H = 1 + ln(a/rate) - KL(Gamma(a, a) ‖ Gamma(1, 1)).
        a = self.concentration
        return (gt.log(a) - gt.log(self.rate)) + (1 - gt.gamma_kl(a, a, 1.0, 1.0))
