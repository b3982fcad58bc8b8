"""The Dirichlet-multinomial distribution."""

import torch
from torch import Tensor
from torch.distributions import Distribution, constraints
from torch.distributions.utils import broadcast_all

from .. import _functions as gt
from .. import _reductions
from ._support import Shape, checked


class DirichletMultinomial(Distribution):
    """The counts of each class in `total_count` trials, whose chances are drawn from Dirichlet(concentration).

    The arguments are those of Pyro's class. total_count broadcasts against the batch, and is_sparse changes nothing.
    """

    arg_constraints = {
        "concentration": constraints.independent(constraints.positive, 1),
        "total_count": constraints.nonnegative_integer,
    }

    def __init__(
        self,
        concentration: Tensor,
        total_count: Tensor | int = 1,
        is_sparse: bool = False,
        validate_args: bool | None = None,
    ) -> None:
        if concentration.dim() < 1:
            raise ValueError("concentration must have at least one dimension")
        if not isinstance(total_count, Tensor):
            total_count = concentration.new_full((), total_count)
        self.total_count = broadcast_all(total_count, concentration[..., 0])[0]
        self.concentration = concentration.expand(*self.total_count.shape, -1)
        self.is_sparse = is_sparse
        super().__init__(self.total_count.shape, concentration.shape[-1:], validate_args)

    def expand(self, batch_shape: Shape, _instance: "DirichletMultinomial | None" = None) -> "DirichletMultinomial":
        """The same distribution with a larger batch shape, sharing the parameters' memory."""
        new: DirichletMultinomial
        new = self._get_checked_instance(DirichletMultinomial, _instance)  # type: ignore[no-untyped-call]
        total_count = self.total_count.expand(batch_shape)
        DirichletMultinomial.__init__(new, self.concentration, total_count, self.is_sparse, validate_args=False)
        new._validate_args = self._validate_args
        return new

    @constraints.dependent_property(is_discrete=True, event_dim=1)
    def support(self) -> constraints.Constraint:
        """Counts that add up to at most total_count, as for `torch.distributions.Multinomial`."""
        return constraints.multinomial(self.total_count)

    @property
    def mean(self) -> Tensor:
        """n α/A, where A = Σα."""
        return self.total_count.unsqueeze(-1) * (self.concentration / _reductions.sum(self.concentration, -1, True))

    @property
    def variance(self) -> Tensor:
        """mean · (A - α)/A · (A + n)/(A + 1)."""
        alpha = self.concentration
        # A - α is the sum of those before and those after, which does not cancel where one α is nearly all of A.
        before, after = (_reductions.cumsum(torch.nn.functional.pad(x, (1, -1)), -1) for x in (alpha, alpha.flip(-1)))
        total = _reductions.sum(alpha, -1, True)
        return self.mean * ((before + after.flip(-1)) / total) * ((total + self.total_count[..., None]) / (total + 1))

    def sample(self, sample_shape: Shape = ()) -> Tensor:
        """Counts, in the concentrations' type. The work does not grow with total_count."""
        return gt.dirichlet_multinomial_sample(self.total_count, self.concentration, sample_shape)

    def log_prob(self, value: Tensor) -> Tensor:
        """ln P(X = value). As in Pyro and in `Multinomial`, the number of trials is the value's own sum."""
        return gt.dirichlet_multinomial_logpmf(checked(self, value), self.concentration)
