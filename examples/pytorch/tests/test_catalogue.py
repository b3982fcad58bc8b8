"""What holds for every generated function: its derivatives, broadcasting, types and transforms."""

import re
from pathlib import Path

import gammut_torch as gt
import pytest
import torch
from cases import assert_same, changed, results
from catalogue import DIFFERENTIABLE, FUNCTIONS, SAMPLERS, WITHOUT_DERIVATIVES, arguments, each, public
from gammut_torch._library import COLUMN, OPERATORS, ROW
from torch.autograd import gradcheck, gradgradcheck

WITH_SECOND_DERIVATIVES = [
    *(name.removesuffix("_hessian") for name in OPERATORS if name.endswith("_hessian")),
    *["exp", "expm1", "log", "log1p", "lgamma", "digamma", "trigamma", "polygamma", "inverse_digamma"],
    *["expit", "log_expit", "logit", "softplus", "log1mexp", "logaddexp", "log_rising_factorial", "lchoose"],
    *["softmax", "log_softmax", "logsumexp", "sparsemax", "entmax15"],
]


def test_every_function_of_the_library_is_offered():
    catalogue = (Path(__file__).parents[3] / "tests/catalogue.inc").read_text()
    names = set(re.findall(r'^\{"(\w+)"', catalogue, re.MULTILINE))
    assert len(names) > 250
    assert {name for name in names if not hasattr(gt, name) and name not in OPERATORS} == {
        "evidential_multihead_loss_grad"  # The operator evidential_loss_grad is that.
    }
    assert all(getattr(gt, name).__doc__ for name in gt.__all__)


@each(DIFFERENTIABLE)
def test_gradcheck(name):
    assert gradcheck(public(name), arguments(name), check_batched_grad=True, rtol=1e-5, atol=1e-7)


@each(WITH_SECOND_DERIVATIVES)
def test_gradgradcheck(name):
    inputs = arguments(name)
    if name == "dirichlet_logpdf":  # Its Hessian is by alpha alone.
        inputs[0] = inputs[0].detach()
    assert gradgradcheck(public(name), inputs, rtol=1e-5, atol=1e-7)


@each(sorted({*DIFFERENTIABLE} - {*WITH_SECOND_DERIVATIVES} - {"gammasgn"}) + ["dirichlet_logpdf"])
def test_other_second_derivatives_are_errors(name):
    inputs = arguments(name)
    wanted = [x for x in inputs if x.requires_grad]
    gradients = torch.autograd.grad(public(name)(*inputs).square().sum(), wanted, create_graph=True)
    with pytest.raises(NotImplementedError, match="has no (second )?derivative"):
        torch.autograd.grad(sum(gradient.sum() for gradient in gradients), wanted)


@each([name for name in FUNCTIONS if re.fullmatch(WITHOUT_DERIVATIVES, name)])
def test_missing_derivative_is_an_error(name):
    value = public(name)(*arguments(name))
    if re.fullmatch("(poisson|.*binomial)_(ppf|isf)", name):  # A count is detached.
        assert not value.requires_grad
        return
    with pytest.raises(NotImplementedError, match=f"{name} has no derivative by"):
        value.sum().backward()


@each(DIFFERENTIABLE)
def test_value_is_the_same_without_a_gradient(name):
    inputs = arguments(name, (40,), torch.float32)
    with torch.no_grad():
        plain = public(name)(*inputs)
    assert plain.isfinite().all()
    assert_same(public(name)(*inputs), plain)


def can_broadcast(name):
    """Labels and weights cannot make a row serve for all."""
    forms = OPERATORS[name].input_forms
    return len([form for form in forms if ROW not in forms or form in (ROW, COLUMN)]) > 1


@each(list(filter(can_broadcast, DIFFERENTIABLE)))
def test_an_input_that_serves_for_all_gets_the_sum_of_the_gradients(name):
    inputs = arguments(name, (2, 3))
    for i in (i for i, x in enumerate(inputs) if x.requires_grad):
        shared = inputs[i][0].detach().requires_grad_()
        copies = shared.detach().expand_as(inputs[i]).contiguous().requires_grad_()
        once, each_own = (public(name)(*inputs[:i], x, *inputs[i + 1 :]) for x in (shared, copies))
        assert_same(once, each_own)
        weights = torch.randn_like(once)
        assert_same(
            *torch.autograd.grad(once, shared, weights), torch.autograd.grad(each_own, copies, weights)[0].sum(0)
        )


@each([name for name in DIFFERENTIABLE if ROW in OPERATORS[name].input_forms])
def test_rows_along_any_dimension(name):
    operator, inputs = OPERATORS[name], arguments(name, (2, 3))
    moved = [
        x.movedim(-1, 1) if form in (ROW, COLUMN) else x for x, form in zip(inputs, operator.input_forms, strict=True)
    ]
    along, last = getattr(gt, name)(*moved, dim=1), getattr(gt, name)(*inputs)
    assert_same(along.movedim(1, -1) if operator.output_forms[0] == ROW else along, last)


@each(FUNCTIONS + SAMPLERS)
def test_empty_half_and_meta_tensors(name):
    def first(*inputs):
        result = public(name)(*inputs)
        return result[1] if isinstance(result, tuple) else result

    assert len(first(*arguments(name, (0,)))) == 0
    inputs = arguments(name, dtype=torch.bfloat16)
    value = first(*inputs)
    is_count = re.fullmatch("(poisson|.*nomial)_(ppf|isf|sample)", name)
    in_float = first(*(x.float() if x.is_floating_point() else x for x in inputs))
    assert_same(value, in_float if is_count else in_float.bfloat16())
    on_meta = first(*changed(inputs, lambda x: x.to("meta")))
    assert (on_meta.shape, on_meta.dtype) == (value.shape, value.dtype)


@each(DIFFERENTIABLE)
def test_vmap_over_one_input(name):
    inputs = arguments(name, (2, 3))
    inputs[1:] = changed(inputs[1:], lambda x: x[0])
    mapped = torch.vmap(public(name), in_dims=(0, *[None] * len(inputs[1:])))
    torch.testing.assert_close(results(mapped, inputs), results(public(name), inputs), rtol=1e-13, atol=1e-13)


@each(DIFFERENTIABLE + SAMPLERS)
def test_compiles_to_one_graph(name):
    torch.compiler.reset()
    compiled = torch.compile(public(name), backend="aot_eager", fullgraph=True, dynamic=True)
    inputs = arguments(name, (5,))
    if public(name)(*inputs).requires_grad:
        assert_same(results(compiled, inputs), results(public(name), inputs))
    else:
        assert_same(compiled(*inputs), public(name)(*inputs))


@each([name for name in OPERATORS if name not in ("sum", "cumsum") and not re.match("evidential_(sample_)?loss", name)])
def test_opcheck(name):
    operator, inputs = OPERATORS[name], arguments(name)
    options = (torch.tensor(7), False, 3, [2]) if operator.is_draw else ()
    report = torch.library.opcheck(operator.op, (*inputs, *options), test_utils="test_autograd_registration")
    if name not in DIFFERENTIABLE:  # The last check would differentiate every output.
        inputs = [x.detach() for x in inputs]
    report |= torch.library.opcheck(operator.op, (*inputs, *options))
    assert set(report.values()) == {"SUCCESS"}
