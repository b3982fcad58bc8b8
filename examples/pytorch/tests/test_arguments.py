"""Layouts, types, shapes and bad calls."""

import math

import gammut_torch as gt
import numpy as np
import pytest
import torch
from cases import HEADS, assert_same, cases, changed, labels, logits, positive, results, votes

LAYOUTS = {
    "transposed": lambda x: x.transpose(0, -1).contiguous().transpose(0, -1),
    "strided": lambda x: torch.stack([x + 1, x], -1)[..., 1],
    "rows_expanded": lambda x: x[:1].expand(x.shape) if x.dim() else x,
    "columns_expanded": lambda x: x[..., :1].expand(x.shape) if x.dim() else x,
}


@cases()
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout_changes_no_bits(case, layout):
    inputs = changed(case.inputs(40), LAYOUTS[layout])
    assert not inputs[0].is_contiguous()
    ours = results(case.function, inputs)
    assert ours[0].is_contiguous()
    assert_same(ours, results(case.function, changed(inputs, torch.Tensor.contiguous)))


@cases()
@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_half_precision_is_computed_in_float32(case, dtype):
    inputs = case.inputs(20, dtype)
    in_float = results(case.function, changed(inputs, torch.Tensor.float))
    assert_same(results(case.function, inputs), [x.to(dtype) for x in in_float])
    with torch.autocast("cpu", dtype):
        assert_same(case.function(*inputs), in_float[0])


@cases()
def test_empty_batch(case):
    inputs = case.inputs(0)
    value, *gradients = results(case.function, inputs)
    assert_same(value, case.reference(*inputs))
    assert_same(gradients, [torch.zeros_like(x) for x in inputs if x.requires_grad])


@pytest.mark.parametrize(("function", "of_two"), [(gt.sparsemax, 1.0), (gt.entmax15, 1.0), (gt.cumsum, 2.0)])
def test_empty_rows_and_no_dimensions(function, of_two):
    assert function(torch.empty(3, 0)).shape == (3, 0)
    assert_same(function(torch.tensor(2.0), dim=0), torch.tensor(of_two))


def test_logsumexp_of_no_dimensions():
    assert_same(gt.logsumexp(torch.tensor(2.0)), torch.tensor(2.0))


def test_numbers_and_integers_follow_the_floating_point_tensors():
    a = positive(3)
    in_tensors = gt.beta_binomial_logpmf(torch.ones_like(a), torch.full_like(a, 3), a, torch.full_like(a, 0.1))
    assert_same(gt.beta_binomial_logpmf(1, 3, a, 0.1), in_tensors)
    assert_same(gt.beta_binomial_logpmf(torch.tensor([True]), torch.tensor(3), a, 0.1), in_tensors)
    assert_same(gt.beta_binomial_logpmf(np.int64(1), np.float32(3), a, 0.1), in_tensors)
    assert_same(gt.lgamma(torch.arange(1, 4)), torch.tensor([0, 0, math.log(2)]))
    assert_same(gt.lgamma(3), torch.tensor(math.log(2)))
    assert_same(gt.cumsum(torch.tensor([2**60, 1])), torch.tensor([2**60, 2**60 + 1]))
    assert_same(gt.dirichlet_kl(a, 1), gt.dirichlet_kl(a, torch.ones_like(a)))


@pytest.mark.parametrize("shape", [(), (3,)])
@pytest.mark.parametrize("first", [torch.float16, torch.float32, torch.float64])
@pytest.mark.parametrize("second", [torch.int64, torch.bfloat16, torch.float64])
def test_types_promote_as_in_pytorch(shape, first, second):
    p, q = torch.ones(3, dtype=first), torch.ones(shape, dtype=second)
    assert gt.dirichlet_kl(p, q).dtype == (p + q).dtype


@pytest.mark.parametrize("dim", [None, 0, -1, (2, 0), (0, 1, 2)])
@pytest.mark.parametrize("keepdim", [False, True])
def test_sum_takes_pytorchs_arguments(dim, keepdim):
    x = torch.randint(9, (2, 3, 4))
    for y in x, x.double():
        assert_same(gt.sum(y, dim, keepdim), y.sum(dim, keepdim=keepdim))


@pytest.mark.parametrize("shapes", [[(3,), (3,)], [(3,), (2, 3, 4)], [(2, 3), (5, 3, 4)], [(2, 0), (0, 4)]])
def test_matmul_takes_pytorchs_shapes(shapes):
    inputs = [torch.randint(9, shape).double().requires_grad_() for shape in shapes]
    assert_same(results(gt.matmul, inputs), results(torch.matmul, inputs))


def test_kl_along_a_dimension():
    p, q = positive(2, 5, 3), positive(5, 1)
    for dim in 1, -2:
        assert_same(gt.dirichlet_kl(p, q, dim), gt.dirichlet_kl(p.mT, q.mT))


def test_evidential_batches_have_any_shape_and_broadcast():
    alpha, y = positive(4, 5, 2).float(), labels(4, 5)
    assert_same(gt.evidential_loss(alpha, y), gt.evidential_loss(alpha.view(20, 2), y.view(20).float()))
    assert_same(gt.evidential_loss(alpha, y[0]), gt.evidential_loss(alpha, y[0].repeat(4, 1)))
    assert_same(gt.evidential_loss(alpha[0], y), gt.evidential_loss(alpha[0].repeat(4, 1, 1), y))
    assert_same(gt.evidential_loss(alpha, 1), gt.evidential_loss(alpha, torch.ones(4, 5, dtype=torch.bool)))


def with_options(**options):
    return gt.evidential_loss(positive(4, 2), labels(4), gt.EvidentialOptions(**options))


ops = torch.ops.gammut
BAD_CALLS = [
    (lambda: gt.beta_binomial_logpmf(1, 3, positive(4), positive(5)), RuntimeError, r"\(4\).*\(5\)"),
    (lambda: gt.dirichlet_kl(positive(2, 3), positive(2, 4)), RuntimeError, r"\(3\).*\(4\)"),
    (lambda: gt.dirichlet_kl(positive(2, 3), positive(5, 3)), RuntimeError, r"\(2\).*\(5\)"),
    (lambda: gt.dirichlet_kl(positive(2, 0), 1), ValueError, "0 components"),
    (lambda: gt.dirichlet_kl(1, 2), ValueError, "at least one dimension"),
    (lambda: gt.dirichlet_kl(positive(3), positive(3).to("meta")), RuntimeError, "cpu and meta"),
    (lambda: gt.evidential_loss(positive(4, 3), labels(4)), ValueError, r"\(4, 3\)"),
    (lambda: gt.evidential_loss(positive(4, 2), labels(5)), ValueError, r"\(5,\).*\(4, 2\)"),
    (lambda: gt.evidential_loss(positive(4, 2), labels(4, 1)), ValueError, r"\(4, 1\).*\(4, 2\)"),
    (lambda: gt.evidential_loss(positive(4, 2), labels(4), reduction="max"), ValueError, "'max'"),
    (lambda: gt.evidential_multihead_loss(positive(4, 6), labels(4, 3)), ValueError, r"H, 2\), not \(4, 6\)"),
    (lambda: gt.evidential_multihead_loss(positive(4, 2, 2), labels(4, 2), HEADS), ValueError, "3 heads"),
    (lambda: gt.evidential_multihead_loss(positive(4, 1, 2), labels(4, 3)), ValueError, r"\[4, 3\]"),
    (lambda: gt.evidential_multihead_loss(positive(4, 0, 2), labels(4, 0)), ValueError, "at least one head"),
    (lambda: with_options(annotators=0), ValueError, "annotators"),
    (lambda: with_options(annotators=2**32 + 3), ValueError, "annotators"),
    (lambda: with_options(kl_weight=-1), ValueError, "kl_weight"),
    (lambda: with_options(prior=(1, 0)), ValueError, "prior"),
    (lambda: with_options(prior=(1, 1, 1)), ValueError, "prior"),
    (lambda: gt.sparsemax(logits(2, 3), dim=2), IndexError, "out of range"),
    (lambda: gt.cumsum(logits(), dim=1), IndexError, "out of range"),
    (lambda: gt.lgamma(torch.ones(2, dtype=torch.complex64)), TypeError, "complex64"),
    (lambda: gt.lgamma([1.0]), TypeError, "list"),
    (lambda: ops.lgamma(torch.ones(2, dtype=torch.float16)), TypeError, "Half"),
    (lambda: ops.dirichlet_kl(positive(2), positive(2).float()), TypeError, "Double and Float"),
    (lambda: ops.sparsemax_backward(positive(2, 3), logits(3, 2)), ValueError, r"\[2, 3\] and \[3, 2\]"),
    (lambda: ops.entmax15_backward(positive(2, 3), logits(3)), ValueError, r"\[2, 3\] and \[3\]"),
    (lambda: ops.softmax_backward(positive(2, 1), logits(2, 3)), ValueError, r"\[2, 1\] and \[2, 3\]"),
    (lambda: gt.entmax(logits(3, 3), 1 + positive(3)), ValueError, r"one alpha for each row.*\[3\]"),
    (lambda: gt.entmax(logits(3, 3), 0.5), ValueError, "at least 1"),
    (lambda: gt.sparsemax_loss(logits(4, 3), labels(4)), TypeError, "targets must be integers"),
    (lambda: gt.sparsemax_loss(logits(4, 3), torch.ones(4, 1).long()), ValueError, r"\(4, 1\).*\(4, 3\)"),
    (lambda: gt.evidential_log_loss(positive(4, 3), 0, 1, reduction="max"), ValueError, "'max'"),
    (lambda: gt.evidential_mse_loss(positive(4, 4), torch.eye(4), 1), ValueError, r"labels of the shape \(4, 4\)"),
    (lambda: gt.evidential_votes_loss(positive(4, 3), votes(4, 1), 1), ValueError, r"votes of the shape \(4, 1\)"),
    (lambda: gt.multinomial_logpmf(votes(4, 1), positive(4, 3)), ValueError, r"counts of the shape \(4, 1\)"),
    (lambda: gt.gamma_sample(1, 1, first=-1), ValueError, "first"),
    (lambda: gt.dot(logits(3), logits(4)), ValueError, r"\[3\] and \[4\]"),
    (lambda: gt.matmul(logits(2, 3), logits(4, 2)), ValueError, r"\[2, 3\] and \[4, 2\]"),
    (lambda: gt.matvec(logits(3), logits(3)), ValueError, "a matrix and a vector"),
    (lambda: gt.sum(logits(2, 3), dim=2), IndexError, "out of range"),
    (lambda: gt.gamma_sample(1, 1, (-1,)), RuntimeError, "negative"),
    (lambda: ops.evidential_loss(positive(4, 1, 2), labels(4, 1), [3], [1.0]), ValueError, "5 settings"),
    (lambda: ops.evidential_loss(positive(4, 2), labels(4), [3], [1.0] * 5), ValueError, r"\[4, 2\]"),
]


@pytest.mark.parametrize(("call", "error", "message"), BAD_CALLS)
def test_bad_call(call, error, message):
    with pytest.raises(error, match=message):
        call()
