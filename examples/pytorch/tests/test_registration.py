"""opcheck, torch.compile, torch.export, torch.vmap and meta tensors."""

import gammut_torch as gt
import pytest
import torch
from cases import HEADS, assert_same, cases, changed, labels, logits, positive, results, votes


def counts():
    return votes(4, 3), 3 + votes(), positive(3).requires_grad_(), positive(4, 1).requires_grad_()


def batch():
    return positive(4, 2, 2).requires_grad_(), labels(4, 2), [3, 5], [1.0, 2.0, 0.1, 1.0, 0.5] * 2


def matrix():
    return (positive(4, 3).mT.requires_grad_(),)


# Those that test_catalogue.py leaves out, and a call that broadcasts.
OPERATORS = {
    **dict.fromkeys(["cumsum", "sum"], matrix),
    "dot": lambda: (logits(3).requires_grad_(), logits(3).requires_grad_()),
    "matmul": lambda: (*matrix(), logits(2, 4, 5).requires_grad_()),
    **dict.fromkeys(["beta_binomial_logpmf", "beta_binomial_logpmf_grad"], counts),
    **dict.fromkeys([f"evidential_{kind}{grad}" for kind in ("loss", "sample_loss") for grad in ("", "_grad")], batch),
}


@pytest.mark.parametrize("name", OPERATORS)
def test_opcheck(name):
    op, inputs = getattr(torch.ops.gammut, name).default, OPERATORS[name]()
    if name.startswith("evidential") and "_grad" in name:
        # The last check differentiates every output, which here is a second derivative. It gets constant inputs.
        report = torch.library.opcheck(op, inputs, test_utils="test_autograd_registration")
        assert set(report.values()) == {"SUCCESS"}
        inputs = tuple(x.detach() if isinstance(x, torch.Tensor) else x for x in inputs)
    assert set(torch.library.opcheck(op, inputs).values()) == {"SUCCESS"}


@cases()
def test_compiles_to_one_graph_for_any_batch_size(case):
    torch.compiler.reset()
    compiled = torch.compile(case.function, backend="aot_eager", fullgraph=True, dynamic=True)
    for size in 5, 11:
        inputs = case.inputs(size)
        with torch._dynamo.config.patch(error_on_recompile=True):
            assert_same(results(compiled, inputs), results(case.function, inputs))


def test_compiled_call_follows_changing_numbers():
    torch.compiler.reset()
    compiled = torch.compile(gt.beta_binomial_logpmf, backend="aot_eager", fullgraph=True)
    a = positive(4)
    for n, b in (3, 0.1), (4, 0.7), (9, 2.3):
        assert_same(compiled(1, n, a, b), gt.beta_binomial_logpmf(1, n, a, b))


def model(z, y):
    alpha = 1 + gt.cumsum(gt.entmax15(z.half(), dim=1).float(), dim=0)
    return gt.evidential_multihead_loss(alpha, y, HEADS) + gt.dirichlet_kl(alpha, 1).mean()


@pytest.mark.filterwarnings("ignore:.*torch.jit.script")
def test_compiles_with_inductor():
    inputs = [torch.randn(8, 3, 2, requires_grad=True), labels(8, 3)]
    torch.testing.assert_close(
        results(torch.compile(model, fullgraph=True), inputs), results(model, inputs), rtol=1e-2, atol=1e-3
    )


def test_exported_program_is_differentiable():
    class Model(torch.nn.Module):
        forward = staticmethod(model)

    z, y = torch.randn(8, 3, 2), labels(8, 3)
    exported = torch.export.export(Model(), (z, y)).module()
    z.requires_grad_()
    assert_same(results(exported, [z, y]), results(model, [z, y]))


@cases()
@pytest.mark.parametrize("which", [0, -1])
def test_vmap_matches_a_loop(case, which):
    inputs = case.inputs()
    which %= len(inputs)
    (inputs[which],) = changed([inputs[which]], lambda x: torch.stack([x, x.flip(0)], 1))
    mapped = torch.vmap(case.function, in_dims=tuple(1 if i == which else None for i in range(len(inputs))))

    def loop(*xs):
        return torch.stack([case.function(*xs[:which], x, *xs[which + 1 :]) for x in xs[which].unbind(1)])

    torch.testing.assert_close(results(mapped, inputs), results(loop, inputs), rtol=1e-13, atol=1e-13)


@cases()
def test_meta_tensors_get_the_shapes(case):
    inputs = case.inputs(dtype=torch.bfloat16)
    on_meta = results(case.function, changed(inputs, lambda x: x.to("meta")))
    assert [(x.shape, x.dtype) for x in on_meta] == [(x.shape, x.dtype) for x in results(case.function, inputs)]
