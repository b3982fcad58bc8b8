"""The distributions stand in for PyTorch's: the same interface, and the same values where those are easy."""

import copy
import itertools
import pickle
import warnings

import gammut_torch.distributions as D
import numpy as np
import pytest
import torch
import torch.distributions as T
from scipy import stats
from torch.autograd import gradcheck
from torch.testing import assert_close


@pytest.fixture(autouse=True)
def validating(monkeypatch):
    monkeypatch.setattr(D.Distribution, "_validate_args", True)  # torch.compile turns it off for the whole process.


def doubles(x):
    return torch.tensor(x, dtype=torch.float64)


ROWS = [[0.7, 2.0, 3.5], [4.0, 1.5, 9.0]]
# The class, its arguments for a batch of two, and SciPy's law.
CASES = {
    "beta": (D.Beta, {"concentration1": [0.7, 5], "concentration0": [2, 3.5]}, stats.beta([0.7, 5], [2, 3.5])),
    "gamma": (D.Gamma, {"concentration": [0.7, 5], "rate": [2, 0.5]}, stats.gamma([0.7, 5], scale=[0.5, 2])),
    "t": (D.StudentT, {"df": [5, 9.5], "loc": [-1, 2], "scale": [0.5, 3]}, stats.t([5, 9.5], [-1, 2], [0.5, 3])),
    "probs": (D.NegativeBinomial, {"total_count": [0.7, 5], "probs": [0.8, 0.3]}, stats.nbinom([0.7, 5], [0.2, 0.7])),
    "logits": (
        D.NegativeBinomial,
        {"total_count": [0.7, 5], "logits": [1, -0.5]},
        stats.nbinom([0.7, 5], 1 / (1 + np.exp([1, -0.5]))),
    ),
    "beta_binomial": (
        D.BetaBinomial,
        {"concentration1": [0.7, 5], "concentration0": [2, 3.5], "total_count": [7, 12]},
        stats.betabinom([7, 12], [0.7, 5], [2, 3.5]),
    ),
    "dirichlet": (D.Dirichlet, {"concentration": ROWS}, None),
    "dirichlet_multinomial": (
        D.DirichletMultinomial,
        {"concentration": ROWS, "total_count": [7, 12]},
        stats.dirichlet_multinomial(ROWS, [7, 12]),
    ),
}
SCALAR = ["beta", "gamma", "t", "probs", "logits", "beta_binomial"]
CONTINUOUS = ["beta", "gamma", "t", "dirichlet"]
IN_PYTORCH = [*CONTINUOUS, "probs", "logits"]


def make(name, dtype=torch.float64, **options):
    cls, arguments, _ = CASES[name]
    return cls(**{key: torch.tensor(x, dtype=dtype) for key, x in arguments.items()}, **options)


def make_pytorch(name, factor=1.0):
    cls, arguments, _ = CASES[name]
    return getattr(T, cls.__name__)(**{key: factor * doubles(x) for key, x in arguments.items()})


def differentiable(name):
    """The parameters that have derivatives, and what makes the distribution from them."""
    cls, arguments, _ = CASES[name]
    arguments = {key: doubles(x) for key, x in arguments.items()}
    keys = [key for key in arguments if key != "total_count" or cls is D.NegativeBinomial]

    def build(*values):
        return cls(**{**arguments, **dict(zip(keys, values, strict=True))}, validate_args=False)

    return [arguments[key].requires_grad_() for key in keys], build


def close(ours, theirs, rtol=1e-11):
    assert_close(ours, torch.as_tensor(theirs), rtol=rtol, atol=1e-14)


def test_the_rest_is_pytorchs():
    from gammut_torch.distributions import Normal, constraints, kl_divergence, transforms

    assert (Normal, constraints, kl_divergence, transforms) == (T.Normal, T.constraints, T.kl_divergence, T.transforms)
    names = {}
    exec("from gammut_torch.distributions import *", names)
    ours = {name for name in D.__all__ if names[name] is not getattr(T, name, None)}
    assert ours == {cls.__name__ for cls, _, _ in CASES.values()}
    assert set(T.__all__) <= set(names) & set(dir(D))
    with pytest.raises(AttributeError, match="gammut_torch.distributions"):
        _ = D.Missing


@pytest.mark.parametrize("name", IN_PYTORCH)
def test_beside_pytorch(name):
    ours, theirs = make(name), make_pytorch(name)
    assert isinstance(ours, type(theirs))
    assert (ours.batch_shape, ours.event_shape) == (theirs.batch_shape, theirs.event_shape)
    x = theirs.sample((20,))
    close(ours.log_prob(x), theirs.log_prob(x))
    for attribute in "mean", "variance", "mode", *theirs.arg_constraints:
        close(getattr(ours, attribute), getattr(theirs, attribute))
    if name in CONTINUOUS:
        close(ours.entropy(), theirs.entropy())


@pytest.mark.parametrize("name", [name for name in CASES if name != "dirichlet"])
def test_beside_scipy(name):
    ours, law = make(name), CASES[name][2]
    x = ours.sample((20,))
    close(ours.log_prob(x), law.logpdf(x.numpy()) if name in CONTINUOUS else law.logpmf(x.numpy()))
    close(ours.mean, law.mean())
    close(ours.variance, law.var())
    if name in SCALAR:
        q = doubles([[1e-6], [0.2], [0.6], [0.999]])
        close(ours.cdf(x), law.cdf(x.numpy()))
        close(ours.icdf(q), law.ppf(q.numpy()), rtol=1e-9)


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("dtype", [torch.float32, torch.float64])
def test_shapes_types_and_expand(name, dtype):
    small = make(name, dtype)
    large = small.expand((4, 2))
    assert type(large) is type(small)
    assert small.sample().shape == (2, *small.event_shape)
    x = large.sample((5,))
    assert (x.shape, x.dtype) == ((5, 4, 2, *small.event_shape), dtype)
    assert not torch.equal(x[:, 0], x[:, 1])
    assert large.log_prob(x).dtype == large.mean.dtype == dtype
    assert torch.equal(large.log_prob(x), small.log_prob(x))
    assert large.log_prob(large.sample((0,))).shape == (0, 4, 2)


def test_numbers_and_integer_counts():
    assert D.Gamma(2, 3).log_prob(1.0).item() == pytest.approx(stats.gamma.logpdf(1, 2, scale=1 / 3))
    assert D.StudentT(3).sample().shape == D.Beta(1, 2).sample().shape == ()
    law = D.BetaBinomial(0.5, 1.5, torch.tensor([3, 4]))
    assert law.log_prob(torch.tensor(2)).tolist() == pytest.approx(stats.betabinom.logpmf(2, [3, 4], 0.5, 1.5))
    law = D.NegativeBinomial(3, torch.tensor(0.5))
    assert law.log_prob(torch.tensor(2)).item() == pytest.approx(stats.nbinom.logpmf(2, 3, 0.5))
    law = D.DirichletMultinomial(torch.ones(3), torch.tensor([0, 5, 1000]), is_sparse=True)
    assert law.sample().sum(-1).tolist() == [0, 5, 1000]
    assert D.DirichletMultinomial(torch.ones(3)).sample().sum() == 1


@pytest.mark.parametrize("name", CASES)
def test_copies(name):
    law = make(name)
    x = law.sample((3,))
    for other in copy.deepcopy(law), pickle.loads(pickle.dumps(law)):
        assert type(other) is type(law)
        assert repr(other) == repr(law)
        assert torch.equal(other.log_prob(x), law.log_prob(x))


@pytest.mark.parametrize("name", CASES)
def test_validation(name):
    cls, arguments, _ = CASES[name]
    with pytest.raises(ValueError, match="Expected parameter"):
        cls(**{key: -doubles(x) for key, x in arguments.items()})
    outside = torch.full_like(make(name).sample(), torch.nan if name == "t" else -1)
    with pytest.raises(ValueError, match="support"):
        make(name).expand((3, 2)).log_prob(outside)
    unchecked = make(name, validate_args=False).expand((3, 2)).log_prob(outside)
    assert (unchecked.isnan() if name == "t" else unchecked == -torch.inf).all()


@pytest.mark.parametrize("name", CASES)
def test_inside_independent_and_mixture(name):
    law = make(name, validate_args=False)
    x = law.sample((5,))
    close(D.Independent(law, 1).log_prob(x), law.log_prob(x).sum(-1))
    weights = doubles([0.25, 0.75])
    mixture = D.MixtureSameFamily(D.Categorical(weights), law, validate_args=False)
    x = mixture.sample((5,))
    close(mixture.log_prob(x), (law.log_prob(x.unsqueeze(1)).exp() @ weights).log())


def test_transformed():
    inverse = D.TransformedDistribution(make("gamma"), D.PowerTransform(doubles(-1.0)))
    law = stats.invgamma([0.7, 5], scale=[2, 0.5])
    x = inverse.rsample((5,))
    close(inverse.log_prob(x), law.logpdf(x.numpy()))
    close(inverse.cdf(x), law.cdf(x.numpy()), rtol=1e-9)


@pytest.mark.parametrize("name", CASES)
def test_gradients(name):
    parameters, build = differentiable(name)
    x = make(name).sample((3,)).requires_grad_(name in CONTINUOUS)
    assert gradcheck(lambda x, *p: build(*p).log_prob(x), (x, *parameters))
    if name in (*CONTINUOUS, "beta_binomial"):
        assert gradcheck(lambda *p: build(*p).entropy(), parameters)
    if name in ("beta", "gamma", "t"):
        assert gradcheck(lambda x, *p: build(*p).cdf(x), (x, *parameters))
        assert gradcheck(lambda q, *p: build(*p).icdf(q), (doubles([0.2, 0.9]).requires_grad_(), *parameters))
    if name in ("beta", "gamma", "dirichlet", "beta_binomial"):
        others = [(1.5 * p).detach().requires_grad_() for p in parameters]
        n = len(others)
        assert gradcheck(lambda *p: D.kl_divergence(build(*p[:n]), build(*p[n:])), (*parameters, *others))


@pytest.mark.parametrize("name", [name for name in CASES if name != "t"])
def test_second_derivatives_of_log_prob(name):
    parameters, build = differentiable(name)
    x = make(name).sample((3,))
    assert torch.autograd.gradgradcheck(lambda *p: build(*p).log_prob(x), parameters)


@pytest.mark.parametrize("name", SCALAR)
def test_draws_follow_their_law(name):
    x, law = make(name, torch.float32).sample((20_000,)).double().numpy(), CASES[name][2]
    u = law.cdf(x)
    if name not in CONTINUOUS:  # Spreads each count over its step of the cdf.
        u -= law.pmf(x) * torch.rand(x.shape).numpy()
    assert min(stats.kstest(column, "uniform").pvalue for column in u.T) > 1e-3


@pytest.mark.parametrize("name", ["dirichlet", "dirichlet_multinomial"])
def test_rows_have_their_moments(name):
    law, n = make(name), 20_000
    x = law.sample((n,))
    assert ((x.mean(0) - law.mean).abs() < 4 * (law.variance / n).sqrt()).all()
    assert_close(x.var(0), law.variance, rtol=0.07, atol=0)


@pytest.mark.parametrize("name", CONTINUOUS)
def test_gradients_through_draws(name):
    """The mean gradient of x² is the gradient of variance + mean², within 4 standard errors."""
    parameters, build = differentiable(name)
    law, n = build(*parameters), 20_000
    exact = torch.autograd.grad((law.variance + law.mean**2).sum(), parameters)
    copies = [p.detach().expand(n, *p.shape).requires_grad_() for p in parameters]
    for each, mean in zip(torch.autograd.grad(build(*copies).rsample().square().sum(), copies), exact, strict=True):
        assert ((each.mean(0) - mean).abs() < 4 * each.std(0) / n**0.5).all()
    assert not law.sample().requires_grad


@pytest.mark.parametrize("name", CASES)
def test_draws_follow_manual_seed(name):
    def draws(seed, dtype=torch.float64):
        torch.manual_seed(seed)
        return torch.stack([make(name, dtype).sample((20,)) for _ in range(2)])

    assert torch.equal(draws(1), draws(1))
    assert not torch.equal(draws(1), draws(2))
    assert not torch.equal(*draws(1))
    assert_close(draws(1, torch.float32), draws(1).float())


def test_gamma_follows_a_generator():
    law, state = make("gamma"), torch.get_rng_state()
    a, b, c = (law.sample(generator=torch.Generator().manual_seed(seed)) for seed in (1, 1, 2))
    assert torch.equal(a, b)
    assert not torch.equal(a, c)
    assert torch.equal(state, torch.get_rng_state())


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("name", CASES)
def test_draws_are_the_same_on_a_gpu(name):
    def draws(device):
        torch.manual_seed(1)
        with torch.device(device):
            return make(name, torch.float32).sample((1000,)).cpu()

    assert torch.equal(draws("cuda"), draws("cpu"))


def test_kl_beside_pytorch():
    """Every pair that PyTorch has, with ours on either side or both, and with no warning of an ambiguity."""
    one = doubles([1.0, 2.0])
    pairs = [(make(name), make_pytorch(name)) for name in ("beta", "gamma", "dirichlet")]
    others = [make_pytorch(name, 1.5) for name in ("beta", "gamma", "dirichlet")]
    others += [T.Exponential(one), T.Chi2(one), T.Normal(one, one), T.Uniform(0.1 * one, 0.4 * one)]
    pairs += [(law, law) for law in others]
    compared = 0
    for (p, their_p), (q, their_q) in itertools.product(pairs, repeat=2):
        try:
            expected = T.kl_divergence(their_p, their_q)
        except NotImplementedError:
            continue
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            close(D.kl_divergence(p, q), expected)
        compared += 1
    assert compared > 60
    p, q = D.Independent(make("gamma"), 1), D.Independent(others[1], 1)
    close(D.kl_divergence(p, q), T.kl_divergence(make_pytorch("gamma"), others[1]).sum())


def test_sums_over_the_beta_binomials_support():
    p, q = make("beta_binomial"), D.BetaBinomial(doubles(3.0), 4.0, 10)
    k = np.arange(13)[:, None]
    p_k, q_k = CASES["beta_binomial"][2].pmf(k), stats.betabinom.pmf(k, 10, 3, 4)
    close(p.entropy(), stats.entropy(p_k))
    close(D.kl_divergence(p, q), stats.entropy(p_k, q_k))
    assert D.kl_divergence(p, q)[1] == torch.inf
    assert D.kl_divergence(p, p).tolist() == [0, 0]

    wide = q.expand((2,))
    assert wide.enumerate_support(expand=False).tolist() == k[:11].tolist()
    assert wide.enumerate_support().shape == (11, 2)
    with pytest.raises(NotImplementedError, match="one total_count"):
        p.enumerate_support()


@pytest.mark.parametrize("name", ["dirichlet", "gamma", "t", "logits"])
def test_compile(name):
    cls, arguments, _ = CASES[name]
    x = make(name).sample((3,))
    parameters = {key: doubles(value).requires_grad_() for key, value in arguments.items()}

    def loss(parameters):
        law = cls(**parameters, validate_args=False)
        return law.log_prob(x).sum() + ((law.rsample() ** 2).sum() + law.entropy().sum() if law.has_rsample else 0)

    def run(function):
        torch.manual_seed(1)
        value = function(parameters)
        return value, torch.autograd.grad(value, list(parameters.values()))

    torch.compiler.reset()
    assert_close(run(torch.compile(loss, backend="aot_eager")), run(loss), rtol=1e-13, atol=0)
