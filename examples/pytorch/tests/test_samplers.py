"""Keys, seeds and gradients through draws. The library's own tests fit each sampler to its law."""

import gammut_torch as gt
import pytest
import torch
from cases import assert_same, positive, results
from catalogue import SAMPLERS, arguments, each


def test_a_key_gives_the_draws_of_the_manual():
    assert gt.gamma_sample(2.5, 1.0, key=2027, first=7).item() == pytest.approx(1.76104, abs=5e-6)
    assert gt.poisson_sample(torch.tensor([0.5, 20, 1e6]), key=2027).tolist() == [1, 15, 999665]
    assert gt.multinomial_sample(1000, torch.tensor([0.25, 0, 0.75]), key=2027).tolist() == [241, 0, 759]


def test_a_key_has_64_bits():
    assert_same(*(gt.normal_sample(0, 1, (3,), key=key) for key in (2**64 - 1, torch.tensor(-1))))
    with pytest.raises(ValueError, match="64 bits"):
        gt.normal_sample(0, 1, key=2**64)
    with pytest.raises(ValueError, match="one Long on the CPU"):
        gt.normal_sample(0, 1, key=torch.tensor([1, 2]))


@each(SAMPLERS)
def test_draws_follow_the_seed(name):
    inputs, draws = arguments(name), []
    for seed in 1, 1, 2:
        torch.manual_seed(seed)
        draws.append([getattr(gt, name)(*inputs, (20,)) for _ in range(2)])
    assert draws[0][0].shape[:2] == (20, 3) and draws[0][0].isfinite().all()
    assert_same(draws[0], draws[1])
    assert not torch.equal(*draws[0]) and not torch.equal(draws[0][0], draws[2][0])


@each(SAMPLERS)
def test_a_draw_depends_on_its_index_alone(name):
    sampler, inputs = getattr(gt, name), arguments(name)
    assert_same(sampler(*inputs, (5,), key=3)[2], sampler(*inputs, key=3, first=6))


@pytest.mark.parametrize("law", ["gamma", "beta", "normal"])
def test_a_draw_moves_as_its_quantile_does(law):
    inputs = [positive(50).requires_grad_(), positive().requires_grad_()]
    draw = results(lambda *x: getattr(gt, f"{law}_sample")(*x, key=1), inputs)
    q = getattr(gt, f"{law}_cdf")(draw[0], *inputs).detach()
    torch.testing.assert_close(draw, results(lambda *x: getattr(gt, f"{law}_ppf")(q, *x), inputs))


def test_uniform_draw_moves_with_its_ends():
    ends = positive(4).neg().requires_grad_(), positive().requires_grad_()
    assert torch.autograd.gradcheck(lambda low, high: gt.uniform_sample(low, high, (2,), key=1), ends)


@pytest.mark.parametrize(
    ("name", "plain", "link"),
    [
        ("gamma_log_sample", "gamma_sample", torch.log),
        ("beta_logit_sample", "beta_sample", torch.logit),
        ("dirichlet_log_sample", "dirichlet_sample", torch.log),
    ],
)
def test_log_form_is_the_same_draw(name, plain, link):
    inputs = arguments(name)
    ours = results(lambda *x: getattr(gt, name)(*x, (4,), key=1), inputs)
    torch.testing.assert_close(ours, results(lambda *x: link(getattr(gt, plain)(*x, (4,), key=1)), inputs))


def test_mean_gradient_of_dirichlet_draws_is_the_gradient_of_the_mean():
    alpha = [torch.tensor([0.5, 2, 4], dtype=torch.float64, requires_grad=True)]
    drawn = results(lambda a: gt.dirichlet_sample(a, (100_000,)).mean(0), alpha)
    torch.testing.assert_close(drawn, results(lambda a: a / a.sum(), alpha), rtol=0, atol=2e-3)


def test_counts_have_no_gradient():
    assert not gt.poisson_sample(positive(3).requires_grad_()).requires_grad


@pytest.mark.parametrize("randomness", ["same", "different"])
def test_vmap(randomness):
    first, second = torch.vmap(lambda a: gt.gamma_sample(a, 1), randomness=randomness)(torch.ones(2, 3))
    assert torch.equal(first, second) == (randomness == "same")


@pytest.mark.filterwarnings("ignore:.*torch.jit.script")
@pytest.mark.parametrize("backend", ["aot_eager", "inductor"])
def test_compiled_call_draws_anew(backend):
    torch.compiler.reset()
    twice = torch.compile(lambda a: [gt.gamma_sample(a, 1), gt.gamma_sample(a, 1)], backend=backend, fullgraph=True)
    assert len({draw.item() for _ in range(2) for draw in twice(torch.ones(()))}) == 4
