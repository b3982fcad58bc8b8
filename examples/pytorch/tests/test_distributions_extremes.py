"""The distributions at huge and tiny parameters, where the textbook formulas cancel or underflow."""

import math

import gammut_torch.distributions as D
import mpmath as mp
import pytest
import torch
import torch.distributions as T
from torch.testing import assert_close

TYPES = [torch.float32, torch.float64]


@pytest.fixture(autouse=True)
def many_digits():
    with mp.workdps(80):
        yield


@pytest.fixture(autouse=True)
def validating(monkeypatch):
    monkeypatch.setattr(D.Distribution, "_validate_args", True)  # torch.compile turns it off for the whole process.


def error(x, exact):
    """The relative error, in epsilons of x's type."""
    return float(abs(x.item() / exact - 1)) / torch.finfo(x.dtype).eps


def gamma_entropy(a):
    return a + mp.loggamma(a) + (1 - a) * mp.digamma(a)


def t_entropy(df):
    return (df + 1) / 2 * (mp.digamma((df + 1) / 2) - mp.digamma(df / 2)) + mp.log(mp.sqrt(df) * mp.beta(df / 2, 0.5))


def negative_binomial(k, r, logit):
    ways = mp.loggamma(k + r) - mp.loggamma(r) - mp.loggamma(k + 1)
    return ways - k * mp.log1p(mp.exp(-logit)) - r * mp.log1p(mp.exp(logit))


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("size", [1e-6, 0.02, 1, 2.5, 40, 499, 501, 1e4, 1e7, 1e15])
def test_entropies(size, dtype):
    # Below the series, the t's derivative cancels by a factor of up to df = 500, in float64.
    t_bound = 16 * (1 if dtype == torch.float32 or size > 500 else max(size, 1))
    for build, exact, bound in (lambda a: D.Gamma(a, 1.0), gamma_entropy, 16), (D.StudentT, t_entropy, t_bound):
        x = torch.tensor(size, dtype=dtype, requires_grad=True)
        entropy = build(x).entropy()
        assert error(entropy, exact(mp.mpf(x.item()))) < 16
        assert error(torch.autograd.grad(entropy, x)[0], mp.diff(exact, mp.mpf(x.item()))) < bound


BIG = torch.tensor(1e7)
N = mp.mpf(10**7)
CANCELLING = {
    "gamma": (lambda m: m.Gamma(BIG, BIG).log_prob(BIG / BIG), lambda: N * mp.log(N) - N - mp.loggamma(N)),
    "beta": (
        lambda m: m.Beta(BIG, BIG).log_prob(torch.tensor(0.5)),
        lambda: -(2 * N - 2) * mp.log(2) - mp.log(mp.beta(N, N)),
    ),
    "dirichlet": (
        lambda m: m.Dirichlet(BIG.expand(4)).log_prob(torch.full((4,), 0.25)),
        lambda: mp.loggamma(4 * N) - 4 * mp.loggamma(N) - 4 * (N - 1) * mp.log(4),
    ),
    "t": (lambda m: m.StudentT(BIG).log_prob(0 * BIG), lambda: -mp.log(mp.sqrt(N) * mp.beta(N / 2, 0.5))),
    "negative_binomial": (
        lambda m: m.NegativeBinomial(BIG, torch.tensor(0.75)).log_prob(3 * BIG + 30_000),
        lambda: negative_binomial(3 * N + 30_000, N, mp.log(3)),
    ),
    "gamma_entropy": (lambda m: m.Gamma(BIG, 1.0).entropy(), lambda: gamma_entropy(N)),
    "t_entropy": (lambda m: m.StudentT(BIG).entropy(), lambda: t_entropy(N)),
    "kl_from_pytorchs": (
        lambda m: m.kl_divergence(m.Gamma(BIG, 1.0), T.Gamma(BIG + 1, 1.0)),
        lambda: mp.log(N) - mp.digamma(N),
    ),
    "kl_of_pytorchs": (
        lambda m: m.kl_divergence(T.Beta(BIG, BIG), m.Beta(BIG + 1, BIG)),
        lambda: mp.digamma(2 * N) - mp.digamma(N) - mp.log(2),
    ),
}


@pytest.mark.parametrize("name", CANCELLING)
def test_where_pytorch_cancels(name):
    compute, exact = CANCELLING[name]
    assert error(compute(D), exact()) < 16
    assert error(compute(T), exact()) > 10_000


def test_compound_laws_tend_to_the_binomial():
    assert error(D.BetaBinomial(BIG**2, BIG**2, 3).log_prob(torch.tensor(1)), mp.log(0.375)) < 16
    assert error(D.DirichletMultinomial((BIG**2).expand(2), 3).log_prob(torch.tensor([1, 2])), mp.log(0.375)) < 16


def test_variance_beside_a_dominant_concentration():
    assert error(D.DirichletMultinomial(torch.tensor([1e10, 1.0])).variance[0], mp.mpf(10) ** -10) < 16


@pytest.mark.parametrize(
    ("k", "r", "logit"), [(3, 1e8, -17), (10**6, 0.01, 20), (2, 3, -1000), (2, 3, 1000), (0, 1e-20, 1), (5, 1e-20, 1)]
)
def test_negative_binomial_from_logits(k, r, logit):
    parameters = [torch.tensor(float(x), requires_grad=True) for x in (r, logit)]
    log_p = D.NegativeBinomial(parameters[0], logits=parameters[1]).log_prob(torch.tensor(k))
    d_r, d_logit = torch.autograd.grad(log_p, parameters)
    r, logit = (mp.mpf(x.item()) for x in parameters)
    assert error(log_p, negative_binomial(k, r, logit)) < 2
    assert error(d_r, mp.digamma(k + r) - mp.digamma(r) - mp.log1p(mp.exp(logit))) < 2
    assert error(d_logit, k / (1 + mp.exp(logit)) - r / (1 + mp.exp(-logit))) < 2


@pytest.mark.parametrize(
    ("r", "key", "value", "gradients"),
    [(0.0, "probs", 0.5, [-math.log(2), 0]), (3.0, "probs", 0.0, [0, -3]), (3.0, "logits", -math.inf, [0, 0])],
)
def test_negative_binomial_that_is_always_zero(r, key, value, gradients):
    parameters = [torch.tensor(x, requires_grad=True) for x in (r, value)]
    law = D.NegativeBinomial(parameters[0], **{key: parameters[1]})
    assert law.log_prob(torch.arange(3)).tolist() == [0, -math.inf, -math.inf]
    assert law.sample((100,)).max() == law.mean == law.variance == law.icdf(torch.tensor(0.9)) == 0
    assert law.cdf(torch.tensor(0)) == 1
    assert torch.stack(torch.autograd.grad(law.log_prob(torch.tensor(0)), parameters)).tolist() == pytest.approx(
        gradients
    )


def test_negative_binomial_keeps_the_parameter_that_it_was_given():
    law, k = D.NegativeBinomial(3.0, torch.tensor(1e-20)), torch.tensor(1.0)
    assert law.logits > -17  # PyTorch clamps the chance at epsilon.
    assert error(law.expand((1,)).log_prob(k), mp.log(3e-20)) < 2


@pytest.mark.parametrize("name", ["negative_binomial", "beta_binomial"])
def test_quantiles_of_counts_invert_the_cdf(name):
    law = D.BetaBinomial(2.0, 3.0, 30) if name == "beta_binomial" else D.NegativeBinomial(7.3, torch.tensor(0.7))
    k = torch.arange(30.0)
    assert torch.equal(law.icdf(law.cdf(k)), k)
    assert torch.equal(law.icdf(law.cdf(k).nextafter(torch.tensor(1.0))), k + 1)
    assert law.icdf(torch.tensor([0.0, 1.0])).tolist() == [0, 30 if name == "beta_binomial" else math.inf]


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("df", [1e12, math.inf])
def test_t_tends_to_the_normal(df, dtype):
    law, normal = D.StudentT(torch.tensor(df, dtype=dtype)), T.Normal(torch.tensor(0, dtype=dtype), 1)
    x = law.sample((20_000,))
    assert x.std().item() == pytest.approx(1, abs=0.02)
    assert_close(law.log_prob(x), normal.log_prob(x))
    assert_close(law.entropy(), normal.entropy())


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("size", [1e-6, 1e-3, 0.02])
@pytest.mark.parametrize(
    "build",
    [D.Dirichlet, D.StudentT, lambda a: D.Beta(a, a), lambda a: D.Gamma(a, 2.0)],
    ids=["dirichlet", "t", "beta", "gamma"],
)
def test_tiny_parameters_stay_finite(build, size, dtype):
    a = torch.full((2000, 5), size, dtype=dtype, requires_grad=True)
    law = build(a)
    x = law.rsample()
    loss = 100 * (law.log_prob(x) - build(torch.full_like(a, 3)).log_prob(x))  # It also validates x.
    assert loss.isfinite().all()
    assert torch.autograd.grad(loss.sum(), a)[0].isfinite().all()


def test_dirichlet_in_log_space():
    alpha = torch.tensor([0.02, 0.02, 0.5]).expand(20_000, 3).requires_grad_()
    law = D.Dirichlet(alpha)
    torch.manual_seed(1)
    log_x = law.log_rsample()
    torch.manual_seed(1)
    assert_close(log_x.exp(), law.rsample())
    assert (log_x.exp() == 0).any()

    # -ln q(x) estimates the entropy, and its gradient that of the entropy.
    estimates, entropy = -law.log_prob_of_log(log_x), law.entropy()
    gradients, exact = (torch.autograd.grad(x.sum(), alpha)[0] for x in (estimates, entropy))
    for each, mean in (estimates, entropy[0]), (gradients, exact[0]):
        assert ((each.mean(0) - mean).abs() < 4 * each.std(0) / len(each) ** 0.5).all()
    with pytest.raises(ValueError, match="support"):
        law.log_prob_of_log(log_x + 1)
