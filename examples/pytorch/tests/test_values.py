"""Values, beside PyTorch's, the entmax package's and exact ones."""

import math
from fractions import Fraction
from itertools import accumulate

import entmax
import gammut_torch as gt
import pytest
import torch
from cases import HEADS, assert_same, cases, changed, labels, logits, positive, results
from torch.distributions import Dirichlet, kl_divergence


class PreciseDigamma(torch.autograd.Function):
    """PyTorch's trigamma has only nine digits in float64. Its Hurwitz zeta function has them all."""

    @staticmethod
    def forward(ctx, x):
        ctx.save_for_backward(x)
        return torch.digamma(x)

    @staticmethod
    def backward(ctx, gradient):
        return gradient * torch.special.zeta(2, *ctx.saved_tensors)


@cases()
@pytest.mark.parametrize(("dtype", "tolerance"), [(torch.float32, 3e-6), (torch.float64, 1e-11)])
def test_value_and_gradients_match_the_reference(case, dtype, tolerance, monkeypatch):
    monkeypatch.setattr(torch.Tensor, "digamma", lambda x: PreciseDigamma.apply(x))
    inputs = case.inputs(300, dtype)
    expected = results(case.reference, changed(inputs, torch.Tensor.double))
    for ours, theirs in zip(results(case.function, inputs), expected, strict=True):
        assert ours.dtype == dtype
        torch.testing.assert_close(ours.double(), theirs, rtol=tolerance, atol=tolerance * theirs.abs().mean().item())


@cases()
def test_value_is_the_same_without_a_gradient(case):
    inputs = case.inputs()
    with torch.inference_mode():
        plain = case.function(*inputs)
    assert_same(case.function(*inputs), plain)


def test_negative_arguments_and_poles():
    x = torch.tensor([-7.3, -2.5, -0.1, 0.0, -0.0, -3.0, math.inf, math.nan], dtype=torch.float64)
    torch.testing.assert_close(gt.lgamma(x), x.lgamma(), equal_nan=True)
    torch.testing.assert_close(gt.digamma(x), x.digamma(), equal_nan=True)


def test_kl_matches_torch_distributions():
    p, q = positive(20, 100), positive(20, 100)
    torch.testing.assert_close(gt.dirichlet_kl(p, q), kl_divergence(Dirichlet(p), Dirichlet(q)), rtol=1e-12, atol=0)


def test_float32_is_right_where_the_textbook_cancels():
    assert gt.beta_binomial_logpmf(1, 3, 1e7, 1e7).item() == pytest.approx(math.log(3 / 8), rel=1e-6)
    kl = gt.dirichlet_kl(torch.tensor([1e4, 1e4]), torch.tensor([10001, 1e4]))
    assert kl.item() == pytest.approx(2.5000625e-05, rel=1e-6)


def test_bad_values_stay_in_their_element():
    a = torch.tensor([2.0, -1.0, 2.0], requires_grad=True)
    value = gt.beta_binomial_logpmf(torch.tensor([1, 1, 4]), 3, a, 2)
    value.sum().backward()
    torch.testing.assert_close(value, torch.tensor([math.log(0.3), math.nan, -math.inf]), equal_nan=True)
    assert a.grad[0].isfinite() and a.grad[1].isnan() and a.grad[2] == 0


def test_heads_add_up():
    alpha, y = positive(50, 3, 2), labels(50, 3)
    means = [gt.evidential_loss(alpha[:, h], y[:, h], HEADS[h]).item() for h in range(3)]
    assert gt.evidential_multihead_loss(alpha, y, HEADS).item() == math.fsum(means)
    assert_same(
        gt.evidential_multihead_loss(alpha, y, HEADS[1]), gt.evidential_multihead_loss(alpha, y, [HEADS[1]] * 3)
    )


@pytest.mark.parametrize("name", ["sparsemax", "entmax15"])
def test_long_rows_have_the_support_that_entmax_finds(name):
    z = logits(8, 5000)
    ours, theirs = getattr(gt, name)(z), getattr(entmax, name)(z, dim=-1)
    assert_same(ours > 0, theirs > 0)
    torch.testing.assert_close(ours, theirs, rtol=0, atol=1e-13)


@pytest.mark.parametrize("function", [gt.sparsemax, gt.entmax15])
def test_masked_logits_change_nothing(function):
    z = logits(1, 6)
    masked = torch.nn.functional.pad(z, (0, 3), value=-math.inf)
    expected = [torch.nn.functional.pad(x, (0, 3)) for x in results(function, [z.requires_grad_()])]
    assert_same(results(function, [masked.requires_grad_()]), expected)


def test_cumsum_and_its_gradient_are_exact():
    def exact(numbers):
        return [float(total) for total in accumulate(map(Fraction, numbers))]

    x, weights = (logits(2, 500) * (20 * logits(2, 500)).exp()).unbind()
    y = gt.cumsum(x.requires_grad_())
    assert y.tolist() == exact(x.tolist())
    assert torch.autograd.grad(y, x, weights)[0].tolist() == exact(weights.tolist()[::-1])[::-1]


def test_sum_and_dot_are_exact():
    x, y = (logits(2, 500) * (20 * logits(2, 500)).exp()).unbind()
    assert gt.sum(x).item() == math.fsum(x.tolist())
    value, d_x = results(gt.dot, [x.requires_grad_(), y])
    assert value.item() == float(sum(Fraction(a) * Fraction(b) for a, b in zip(x.tolist(), y.tolist(), strict=True)))
    assert_same(d_x, -2.5 * y)


def test_a_cell_of_a_product_ignores_the_other_rows_and_columns():
    a, b = torch.randn(3, 40, 700), torch.randn(700, 30)
    assert_same(gt.matmul(a, b)[1, :, 7], gt.matvec(a[1], b[:, 7]))


def test_entmax_learns_alpha_as_the_entmax_package_does():
    inputs = [
        logits(2, 3, 5, 6).requires_grad_(),
        torch.tensor([1.2, 1.5, 2.4]).double().view(3, 1, 1).requires_grad_(),
    ]
    torch.testing.assert_close(results(gt.entmax, inputs), results(entmax.entmax_bisect, inputs))


@pytest.mark.parametrize(("name", "alpha"), [("sparsemax", ()), ("entmax15", ()), ("entmax", (1.3,))])
def test_support_is_the_logits_above_the_threshold(name, alpha):
    z = 3 * logits(4, 9)
    sizes, thresholds = getattr(gt, f"{name}_support")(z, *alpha, dim=0)
    assert_same(z > thresholds, getattr(gt, name)(z, *alpha, dim=0) > 0)
    assert_same(sizes, (z > thresholds).sum(0))
