"""gammut_torch.nn stands in for the entmax package."""

import inspect
import pickle

import entmax
import pytest
import torch
from gammut_torch import nn
from torch.testing import assert_close

MAPS = [
    ("Sparsemax", {"k": 3}),
    ("Entmax15", {"k": 3}),
    ("SparsemaxBisect", {"n_iter": 60}),
    ("EntmaxBisect", {"alpha": 1.3}),
]
LOSSES = [(name + "Loss", options) for name, options in MAPS]


def logits(*shape):
    return torch.randn(shape, dtype=torch.float64, requires_grad=True)


def with_gradient(y, *inputs):
    weights = torch.arange(1, y.numel() + 1, dtype=y.dtype).view(y.shape).sin()
    return y, torch.autograd.grad(y, inputs, weights)


@pytest.mark.parametrize("name", nn.__all__)
def test_arguments(name):
    ours, theirs = (inspect.signature(getattr(module, name)).parameters.values() for module in (nn, entmax))
    assert [(p.name, p.default) for p in ours][: len(theirs)] == [(p.name, p.default) for p in theirs]


@pytest.mark.parametrize("dim", [0, 1, -1])
@pytest.mark.parametrize(("name", "options"), MAPS)
def test_maps(name, options, dim):
    x = logits(4, 5, 6)
    ours, theirs = (getattr(module, name)(dim=dim, **options)(x) for module in (nn, entmax))
    assert_close(with_gradient(ours, x), with_gradient(theirs, x))


@pytest.mark.parametrize("name", [name for name in nn.__all__ if name.islower()])
def test_functions(name):
    x = logits(8, 6)
    arguments = (x, torch.randint(6, (8,))) if name.endswith("loss") else (x,)
    assert_close(*(with_gradient(getattr(module, name)(*arguments), x) for module in (nn, entmax)))


@pytest.mark.parametrize("ignore_index", [-100, 2])
@pytest.mark.parametrize("reduction", ["elementwise_mean", "sum", "none"])
@pytest.mark.parametrize(("name", "options"), LOSSES)
def test_losses(name, options, reduction, ignore_index):
    x, target = logits(12, 6), torch.arange(12) % 6
    ours, theirs = (getattr(m, name)(**options, ignore_index=ignore_index, reduction=reduction) for m in (nn, entmax))
    assert_close(with_gradient(ours(x, target), x), with_gradient(theirs(x, target), x))
    assert torch.equal(pickle.loads(pickle.dumps(ours))(x, target), ours(x, target))


def test_alpha_is_learned_for_each_head():
    x, alpha = logits(2, 3, 6), torch.nn.Parameter(torch.tensor([[1.2], [1.5], [1.9]], dtype=torch.float64))
    module = nn.EntmaxBisect(alpha)
    assert list(module.parameters()) == [alpha]
    assert_close(with_gradient(module(x), x, alpha), with_gradient(entmax.entmax_bisect(x, alpha), x, alpha))


@pytest.mark.parametrize("name", ["Sparsemax", "Entmax15"])
def test_support_sizes(name):
    x, target = torch.tensor([[9.0, 0, 0], [1, 1, -9], [0, 0, 0]]), torch.tensor([0, 1, -100])
    p, sizes = getattr(nn, name)(return_support_size=True)(x)
    assert torch.equal(p, getattr(nn, name)()(x))
    assert sizes.tolist() == [[1], [2], [3]]
    assert getattr(nn, name)(dim=0, return_support_size=True)(x.T)[1].tolist() == [[1, 2, 3]]
    loss, sizes = getattr(nn, name + "Loss")(return_support_size=True)(x, target)
    assert loss == getattr(nn, name + "Loss")()(x, target)
    assert sizes.tolist() == [[1], [2], [0]]


@pytest.mark.parametrize(("name", "options"), LOSSES)
def test_ignored_rows_may_hold_anything(name, options):
    loss, x, target = getattr(nn, name)(**options), logits(2, 3, 6), torch.tensor([[0, 4, 5], [-100, -100, -100]])
    with torch.no_grad():
        x[1, 0], x[1, 1] = torch.nan, -torch.inf
    assert_close(with_gradient(loss(x, target), x), with_gradient(loss(x[0], target[0]), x), rtol=0, atol=0)
    mean_of_none, (gradient,) = with_gradient(loss(x[1], target[1]), x)
    assert mean_of_none.isnan()
    assert not gradient.any()


def test_a_mean_in_float16_does_not_overflow():
    x, target = torch.tensor([[0.0, 100.0]], dtype=torch.float16).expand(1000, 2), torch.zeros(1000, dtype=torch.int64)
    assert_close(nn.SparsemaxLoss(reduction="mean")(x, target), torch.tensor(100, dtype=torch.float16))


def test_bad_calls():
    with pytest.raises(ValueError, match="reduction"):
        nn.SparsemaxLoss(reduction="average")
    with pytest.raises(ValueError, match=r"\(4, 1\).*\(4, 6\)"):
        nn.Entmax15Loss()(logits(4, 6), torch.zeros(4, 1, dtype=torch.int64))
    assert nn.Entmax15Loss(reduction="none")(logits(2, 6), torch.tensor([5, 6])).isnan().tolist() == [False, True]


@pytest.mark.parametrize(("name", "options"), MAPS)
def test_no_value_is_read_on_the_host(name, options):
    sparse_map, loss = getattr(nn, name)(**options), getattr(nn, name + "Loss")(**options)

    def model(x, target):
        return loss(3 * sparse_map(x), target)

    x, target = logits(4, 6), torch.tensor([0, -100, 3, 5])
    assert model(x.to("meta"), target.to("meta")).shape == ()
    torch.compiler.reset()
    compiled = torch.compile(model, backend="aot_eager", fullgraph=True)
    assert_close(with_gradient(compiled(x, target), x), with_gradient(model(x, target), x), rtol=0, atol=0)
