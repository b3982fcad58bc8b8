"""Student's t distribution. The file has the name of PyTorch's."""

import math

import torch
from torch import Tensor

from .. import _functions as gt
from ._support import Shape, checked, least_draw

# H = Σ c[i]/df^i for a scale of 1. Beyond _SERIES_FROM, the next term is below float64's rounding.
_ENTROPY_SERIES = (0.5 * math.log(2 * math.pi * math.e), 1, 1 / 4, -1 / 6, -1 / 8, 3 / 10, 1 / 4)
_SERIES_FROM = 500.0


class StudentT(torch.distributions.StudentT):
    """`torch.distributions.StudentT`, with `cdf` and `icdf`. An infinite df gives the normal distribution."""

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        """Draws with gradients. They are finite however small df is, because the farthest are pulled in."""
        # X ~ Normal(loc, scale/√G), for G ~ Gamma(df/2, df/2).
        half = 0.5 * self.df.clamp(max=torch.finfo(self.df.dtype).max)
        log_g = gt.gamma_log_sample(half, half, sample_shape)
        log_g = log_g.clamp(min=math.log(least_draw(log_g.dtype)))
        return gt.normal_sample(self.loc, self.scale * gt.exp(-0.5 * log_g))

    def log_prob(self, value: Tensor) -> Tensor:
        """The log-density."""
        return gt.student_t_logpdf((checked(self, value) - self.loc) / self.scale, self.df) - gt.log(self.scale)

    def cdf(self, value: Tensor) -> Tensor:
        """P(X <= value)."""
        return gt.student_t_cdf((checked(self, value) - self.loc) / self.scale, self.df)

    def icdf(self, value: Tensor) -> Tensor:
        """The x at which `cdf` is value."""
        return self.loc + self.scale * gt.student_t_ppf(value, self.df)

    def entropy(self) -> Tensor:
        """The differential entropy."""
        # H = (df + 1)/2 · [ψ((df + 1)/2) - ψ(df/2)] - ln f(0). Its derivative cancels by a factor of df, which is what
        # float64 and the series are for.
        df = self.df.double()
        large = df > _SERIES_FROM
        near, inverse = df.masked_fill(large, 1), 1 / df.masked_fill(~large, 1)
        closed = 0.5 * (near + 1) * gt.digamma_difference(0.5 * near, 0.5) - gt.student_t_logpdf(0.0, near)
        series = torch.zeros_like(df)
        for coefficient in reversed(_ENTROPY_SERIES):
            series = series * inverse + coefficient
        return (torch.where(large, series, closed) + gt.log(self.scale.double())).to(self.df.dtype)
