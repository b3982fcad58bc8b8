"""The beta-binomial distribution."""

import torch
from torch import Tensor
from torch.distributions import Distribution, constraints
from torch.distributions.utils import broadcast_all

from .. import _functions as gt
from .. import _reductions
from ._support import Shape, checked


class BetaBinomial(Distribution):
    """The hits in `total_count` trials, whose chance is drawn from Beta(concentration1, concentration0).

    The arguments are those of Pyro's class, and all three broadcast.
    """

    arg_constraints = {
        "concentration1": constraints.positive,
        "concentration0": constraints.positive,
        "total_count": constraints.nonnegative_integer,
    }
    has_enumerate_support = True

    def __init__(
        self,
        concentration1: Tensor | float,
        concentration0: Tensor | float,
        total_count: Tensor | int = 1,
        validate_args: bool | None = None,
    ) -> None:
        if isinstance(total_count, Tensor) and not any(isinstance(x, Tensor) for x in (concentration1, concentration0)):
            total_count = total_count * 1.0  # `broadcast_all` would give an integer type to the concentrations too.
        parameters = broadcast_all(concentration1, concentration0, total_count)
        self.concentration1, self.concentration0, self.total_count = parameters
        super().__init__(self.total_count.shape, validate_args=validate_args)

    def expand(self, batch_shape: Shape, _instance: "BetaBinomial | None" = None) -> "BetaBinomial":
        """The same distribution with a larger batch shape, sharing the parameters' memory."""
        new: BetaBinomial = self._get_checked_instance(BetaBinomial, _instance)  # type: ignore[no-untyped-call]
        a, b, n = (x.expand(batch_shape) for x in (self.concentration1, self.concentration0, self.total_count))
        BetaBinomial.__init__(new, a, b, n, validate_args=False)
        new._validate_args = self._validate_args
        return new

    @constraints.dependent_property(is_discrete=True, event_dim=0)
    def support(self) -> constraints.Constraint:
        """The whole numbers from 0 to total_count."""
        return constraints.integer_interval(0, self.total_count)

    @property
    def mean(self) -> Tensor:
        """n a/(a + b)."""
        return self.total_count * (self.concentration1 / (self.concentration1 + self.concentration0))

    @property
    def variance(self) -> Tensor:
        """mean · b/(a + b) · (a + b + n)/(a + b + 1)."""
        total = self.concentration1 + self.concentration0
        return self.mean * (self.concentration0 / total) * ((total + self.total_count) / (total + 1))

    def sample(self, sample_shape: Shape = ()) -> Tensor:
        """Counts, in the concentrations' type."""
        return gt.beta_binomial_sample(self.total_count, self.concentration1, self.concentration0, sample_shape)

    def log_prob(self, value: Tensor) -> Tensor:
        """ln P(X = value), which is -inf outside the support."""
        return gt.beta_binomial_logpmf(checked(self, value), self.total_count, self.concentration1, self.concentration0)

    def cdf(self, value: Tensor) -> Tensor:
        """P(X <= value). It has no derivatives."""
        return gt.beta_binomial_cdf(checked(self, value), self.total_count, self.concentration1, self.concentration0)

    def icdf(self, value: Tensor) -> Tensor:
        """The least count whose `cdf` is at least value."""
        with torch.no_grad():
            return gt.beta_binomial_ppf(value, self.total_count, self.concentration1, self.concentration0).clamp(min=0)

    def enumerate_support(self, expand: bool = True) -> Tensor:
        """0 to total_count along a new first dimension. The total count must be the same throughout the batch."""
        counts = self._counts()
        if (self.total_count != len(counts) - 1).any():
            raise NotImplementedError("enumerate_support needs one total_count for the whole batch")
        counts = counts.to(self.concentration1.dtype).view(-1, *[1] * len(self.batch_shape))
        return counts.expand(-1, *self.batch_shape) if expand else counts

    def entropy(self) -> Tensor:
        """-Σ P ln P over the support, so time and memory grow with the largest total count."""
        log_p = self._log_probs(self._counts())
        log_p = log_p.masked_fill(log_p.isinf(), 0)
        return _reductions.sum(gt.exp(log_p) * -log_p, -1).to(self.concentration1.dtype)

    def _counts(self) -> Tensor:
        largest = int(self.total_count.max()) if self.total_count.numel() else 0
        return torch.arange(largest + 1, device=self.total_count.device)

    def _log_probs(self, counts: Tensor) -> Tensor:
        """ln P of each count, in float64, along a new last dimension."""
        n, a, b = (x.double().unsqueeze(-1) for x in (self.total_count, self.concentration1, self.concentration0))
        return gt.beta_binomial_logpmf(counts, n, a, b)
