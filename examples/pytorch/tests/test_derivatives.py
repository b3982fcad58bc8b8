"""Derivatives against finite differences, and errors where there are none."""

import math
from functools import partial

import gammut_torch as gt
import pytest
import torch
from cases import assert_same, cases, labels, logits, positive, results, votes
from torch.autograd import forward_ad, gradcheck, gradgradcheck
from torch.utils.checkpoint import checkpoint


@cases()
def test_gradcheck(case):
    assert gradcheck(case.function, case.inputs(3), check_batched_grad=True)


@cases("lgamma", "digamma", "beta_binomial", "sparsemax", "entmax15", "cumsum", "sum", "softmax", "logsumexp", "matmul")
def test_gradgradcheck(case):
    assert gradgradcheck(case.function, case.inputs(3))


@cases("kl", "evidential", "multihead")
def test_missing_second_derivative_is_an_error(case):
    inputs = case.inputs()
    x = next(x for x in inputs if x.requires_grad)
    # The square gives the gradient a graph of its own, which would hide a missing term.
    (gradient,) = torch.autograd.grad(case.function(*inputs).sum() + x.square().sum(), x, create_graph=True)
    with pytest.raises(NotImplementedError, match="has no second derivative"):
        torch.autograd.grad(gradient.sum(), x)


@cases()
def test_gradient_is_differentiable_by_the_output_gradient(case):
    inputs = case.inputs(2)
    value, wanted = case.function(*inputs), [x for x in inputs if x.requires_grad]
    weights = torch.randn_like(value, requires_grad=True)
    assert gradcheck(lambda w: torch.autograd.grad(value, wanted, w, create_graph=True), weights)


def test_counts_and_labels_have_no_derivative():
    with pytest.raises(NotImplementedError, match="no derivative by k"):
        gt.beta_binomial_logpmf(votes().requires_grad_(), 3, 1, 2).backward()
    with pytest.raises(NotImplementedError, match="no derivative by labels"):
        gt.evidential_loss(positive(4, 2).requires_grad_(), labels(4).requires_grad_()).backward()


@pytest.mark.filterwarnings("ignore:.*torch.jit.script")
def test_forward_mode_is_an_error():
    x = positive(3)
    with pytest.raises(NotImplementedError, match="forward-mode"), forward_ad.dual_level():
        gt.lgamma(forward_ad.make_dual(x, x))
    with pytest.raises(NotImplementedError, match="forward-mode"):
        torch.func.jvp(gt.lgamma, (x,), (x,))


def test_broadcast_gradient_is_an_exact_sum():
    k, weights = votes(10_000), logits(10_000) * 1e6
    shared = torch.tensor(1.5, dtype=torch.float64, requires_grad=True)
    each = torch.full_like(k, 1.5, requires_grad=True)
    for a in shared, each:
        gt.beta_binomial_logpmf(k, 3, a, 2).backward(weights)
    assert shared.grad.item() == math.fsum(each.grad.tolist())


def test_one_alpha_for_many_labels():
    y = labels(6)
    assert gradcheck(lambda alpha: gt.evidential_loss(alpha, y), positive(2).requires_grad_())


def test_result_may_change_in_place():
    p = positive(3, 4).requires_grad_()
    (once,) = torch.autograd.grad(gt.dirichlet_kl(p, 1).sum(), p)
    (twice,) = torch.autograd.grad(gt.dirichlet_kl(p, 1).mul_(2).sum(), p)
    assert torch.equal(twice, 2 * once)


def test_inputs_may_change_in_place_or_come_from_inference():
    with torch.inference_mode():
        n = 3 + votes(5)
    k, a = votes(5), positive(5).requires_grad_()
    (expected,) = torch.autograd.grad(gt.beta_binomial_logpmf(k, n, a, 2).sum(), a)
    copy = a.clone()
    value = gt.beta_binomial_logpmf(k, n, copy, 2).sum()
    k.zero_()
    copy.add_(1)
    assert torch.equal(*torch.autograd.grad(value, a), expected)


def test_missing_third_derivative_is_an_error():
    a = positive().requires_grad_()
    y = gt.beta_binomial_logpmf(1, 3, a, 2) + a**4
    for _ in range(2):
        (y,) = torch.autograd.grad(y, a, create_graph=True)
    with pytest.raises(NotImplementedError, match="beta_binomial_logpmf_grad has no second derivative"):
        y.backward()


@cases("beta_binomial", "kl", "softmax")
def test_checkpointing(case):
    inputs = case.inputs()
    assert_same(
        results(partial(checkpoint, case.function, use_reentrant=False), inputs), results(case.function, inputs)
    )
