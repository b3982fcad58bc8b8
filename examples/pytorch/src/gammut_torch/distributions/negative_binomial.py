"""The negative binomial distribution."""

import torch
from torch import Tensor

from .. import _functions as gt
from ._support import Shape, checked

# Beyond ±this, exp(logits) nears the end of float64's range, and ln P is a straight line in the logits.
_LOGIT_LIMIT = 500.0


class NegativeBinomial(torch.distributions.NegativeBinomial):
    """`torch.distributions.NegativeBinomial`, with `cdf` and `icdf`.

    gammut takes the mean and the dispersion. They are formed in float64, so that float32 loses nothing to them.
    """

    def __init__(
        self,
        total_count: Tensor | float,
        probs: Tensor | None = None,
        logits: Tensor | None = None,
        validate_args: bool | None = None,
    ) -> None:
        super().__init__(total_count, probs, logits, validate_args)
        self._has_logits = probs is None  # PyTorch derives the other one on demand, clamped and rounded.

    def expand(self, batch_shape: Shape, _instance: "NegativeBinomial | None" = None) -> "NegativeBinomial":
        """The same distribution with a larger batch shape, sharing the parameters' memory."""
        new: NegativeBinomial = self._get_checked_instance(NegativeBinomial, _instance)  # type: ignore[no-untyped-call]
        new._has_logits = self._has_logits
        super().expand(batch_shape, new)  # type: ignore[no-untyped-call]
        return new

    def _odds(self) -> Tensor:
        if self._has_logits:
            return gt.exp(self.logits.double().clamp(-_LOGIT_LIMIT, _LOGIT_LIMIT))
        p = self.probs.double()
        return p / (1 - p)

    def _mean_and_dispersion(self) -> tuple[Tensor, Tensor]:
        # They are r · odds and 1/r. At r = 0 any dispersion will do, and d ln P(0)/dr = -ln(1 + odds).
        r, odds = self.total_count.double(), self._odds()
        return r * torch.where(r == 0, gt.log1p(odds), odds), 1 / r.masked_fill(r == 0, 1)

    def _result_type(self, value: Tensor) -> torch.dtype:
        return torch.promote_types(self.total_count.dtype, value.dtype)

    @property
    def mean(self) -> Tensor:
        """total_count · probs/(1 - probs)."""
        return (self.total_count * self._odds()).to(self.total_count.dtype)

    @property
    def variance(self) -> Tensor:
        """mean/(1 - probs)."""
        odds = self._odds()
        return (self.total_count * odds * (1 + odds)).to(self.total_count.dtype)

    def sample(self, sample_shape: Shape = ()) -> Tensor:
        """Counts, in the parameters' type."""
        with torch.no_grad():
            mean, dispersion = self._mean_and_dispersion()
            return gt.negative_binomial_sample(mean, dispersion, sample_shape).to(self.total_count.dtype)

    def log_prob(self, value: Tensor) -> Tensor:
        """ln P(X = value), which is -inf unless the value is a whole number >= 0."""
        k = checked(self, value).double()
        result = gt.negative_binomial_logpmf(k, *self._mean_and_dispersion())
        if self._has_logits:
            # The slope of k ln p + r ln(1 - p) is k below the limits, and -r above them.
            beyond = self.logits.double() - self.logits.double().clamp(-_LOGIT_LIMIT, _LOGIT_LIMIT)
            slope = torch.where(beyond > 0, -self.total_count, k.masked_fill(result.isinf(), 0))
            result = result + slope * torch.where(slope == 0, 0, beyond)
        return result.to(self._result_type(value))

    def cdf(self, value: Tensor) -> Tensor:
        """P(X <= value). It has no derivatives."""
        k = checked(self, value).double()
        return gt.negative_binomial_cdf(k, *self._mean_and_dispersion()).to(self._result_type(value))

    def icdf(self, value: Tensor) -> Tensor:
        """The least count whose `cdf` is at least value."""
        with torch.no_grad():
            value = value.to(self._result_type(value))
            q = value.double()
            if value.dtype != torch.float64:
                # `cdf` rounds up to the value from halfway to the number below it.
                q = torch.where(q == 1, q, 0.5 * (q + value.nextafter(torch.zeros_like(value))))
            return gt.negative_binomial_ppf(q, *self._mean_and_dispersion()).clamp(min=0).to(value.dtype)
