"""The public functions, other than the evidential loss."""

from collections.abc import Callable

import torch
from torch import Tensor

from ._arguments import Value, finish, needs_grad, prepare
from ._library import ops


def lgamma(x: Value) -> Tensor:
    """ln|Γ(x)|."""
    (x,), dtype = prepare(x)
    return finish(ops.lgamma(x), dtype)


def digamma(x: Value) -> Tensor:
    """ψ(x), the derivative of `lgamma`."""
    (x,), dtype = prepare(x)
    return finish(ops.digamma(x), dtype)


def beta_binomial_logpmf(k: Value, n: Value, a: Value, b: Value) -> Tensor:
    """ln P(k hits in n trials), where the chance of a hit is drawn from Beta(a, b). It is never above 0.

    The arguments broadcast, and the derivatives are by a and b. The result is NaN unless n >= 0 is whole and a and b
    are positive and finite. It is -inf, with zero derivatives, unless k is a whole number in [0, n].
    """
    (k, n, a, b), dtype = prepare(k, n, a, b)
    if needs_grad(a) or needs_grad(b):
        return finish(ops.beta_binomial_logpmf_grad(k, n, a, b)[0], dtype)
    return finish(ops.beta_binomial_logpmf(k, n, a, b), dtype)


def dirichlet_kl(p: Value, q: Value, dim: int = -1) -> Tensor:
    """KL(Dir(p) ‖ Dir(q)), which is never below 0.

    p and q broadcast, so `dirichlet_kl(p, 1)` is the divergence from the uniform distribution. The concentrations lie
    along `dim` of the broadcast shape, which the result lacks. One that is not positive and finite gives NaN.
    """
    (p, q), dtype = prepare(p, q)
    if dim != -1:
        p, q = (x[(None,) * (max(p.dim(), q.dim()) - x.dim())].movedim(dim, -1) for x in (p, q))
    if needs_grad(q):
        return finish(ops.dirichlet_kl_grad(p, q)[0], dtype)
    if needs_grad(p):
        return finish(ops.dirichlet_kl_grad_p(p, q)[0], dtype)
    return finish(ops.dirichlet_kl(p, q), dtype)


def _along(op: Callable[[Tensor], Tensor], x: Tensor, dim: int) -> Tensor:
    (x,), dtype = prepare(x)
    if x.dim() == 0:
        return finish(op(x.movedim(dim, -1).unsqueeze(0)).squeeze(0), dtype)
    if dim in (-1, x.dim() - 1):
        return finish(op(x), dtype)
    return finish(op(x.movedim(dim, -1)).movedim(-1, dim).contiguous(), dtype)


def sparsemax(z: Tensor, dim: int = -1) -> Tensor:
    """The projection of z onto the probability simplex, along `dim`.

    A logit of -inf is masked: its probability and gradient are 0. A row with NaN or +inf, or with only -inf, is NaN.
    """
    return _along(ops.sparsemax, z, dim)


def entmax15(z: Tensor, dim: int = -1) -> Tensor:
    """1.5-entmax along `dim`, which lies between softmax and `sparsemax`, and masks as `sparsemax` does."""
    return _along(ops.entmax15, z, dim)


def cumsum(x: Tensor, dim: int = -1) -> Tensor:
    """The running sums along `dim`. Each is exact until it is rounded, as is each element of the gradient."""
    if isinstance(x, Tensor) and not x.is_floating_point() and not x.is_complex():
        return torch.cumsum(x, dim)  # Sums of integers are exact already.
    return _along(ops.cumsum, x, dim)
