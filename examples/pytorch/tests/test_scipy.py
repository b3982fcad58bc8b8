"""Every elementwise function and every density beside SciPy's, which shows that each has the right kernel and order."""

import re

import numpy as np
import pytest
import torch
from catalogue import FUNCTIONS, arguments, each, public
from scipy import special, stats


def negative_binomial(mean, dispersion):
    return stats.nbinom(1 / dispersion, 1 / (1 + dispersion * mean))


def beta_binomial_rho(n, p, rho):
    return stats.betabinom(n, p * (1 / rho - 1), (1 - p) * (1 / rho - 1))


LAWS = {
    "beta": stats.beta,
    "beta_binomial": stats.betabinom,
    "beta_binomial_logit": lambda n, eta, rho: beta_binomial_rho(n, special.expit(eta), rho),
    "beta_binomial_rho": beta_binomial_rho,
    "binomial": stats.binom,
    "binomial_logit": lambda n, eta: stats.binom(n, special.expit(eta)),
    "chi2": stats.chi2,
    "f": stats.f,
    "gamma": lambda shape, rate: stats.gamma(shape, scale=1 / rate),
    "negative_binomial": negative_binomial,
    "negative_binomial_log": lambda eta, dispersion: negative_binomial(np.exp(eta), dispersion),
    "normal": stats.norm,
    "poisson": stats.poisson,
    "poisson_log": lambda eta: stats.poisson(np.exp(eta)),
    "student_t": stats.t,
}


def rows(function):
    return lambda *inputs: np.array([function(*row) for row in zip(*inputs, strict=True)])


def divergence(law):
    """PyTorch's, of two laws with the first and the second half of the parameters."""

    def kl(*inputs):
        tensors, half = list(map(torch.from_numpy, inputs)), len(inputs) // 2
        return torch.distributions.kl_divergence(law(*tensors[:half]), law(*tensors[half:])).numpy()

    return kl


def shape_derivative(x, shape, step=1e-5):
    p = special.gammainc(shape, x)
    return (special.gammaincinv(shape + step, p) - special.gammaincinv(shape - step, p)) / (2 * step)


OTHERS = {
    "beta_kl": divergence(torch.distributions.Beta),
    "digamma_difference": lambda x, d: special.psi(x + d) - special.psi(x),
    "dirichlet_entropy": rows(stats.dirichlet.entropy),
    "dirichlet_expected_log": lambda alpha: special.psi(alpha) - special.psi(alpha.sum(-1, keepdims=True)),
    "dirichlet_kl": divergence(torch.distributions.Dirichlet),
    "dirichlet_logpdf": rows(stats.dirichlet.logpdf),
    "dirichlet_logpdf_of_log": rows(lambda log_x, alpha: stats.dirichlet.logpdf(np.exp(log_x), alpha)),
    "dirichlet_multinomial_logpmf": rows(
        lambda k, a: stats.dirichlet_multinomial.logpmf(k, a, k.sum()) if k.any() else 0
    ),
    "exp": np.exp,
    "gamma_kl": divergence(torch.distributions.Gamma),
    "gamma_shape_derivative": shape_derivative,
    "lbeta": special.betaln,
    "lchoose": lambda n, k: np.log(special.comb(n, k)),
    "lgamma": special.gammaln,
    "log": np.log,
    "log1mexp": lambda x: np.log(-np.expm1(x)),
    "log_rising_factorial": lambda x, d: np.log(special.poch(x, d)),
    "log_softmax": lambda z: special.log_softmax(z, -1),
    "logaddexp": np.logaddexp,
    "logsumexp": lambda z: special.logsumexp(z, -1),
    "multigammaln": rows(lambda a, d: special.multigammaln(a, int(d))),
    "multinomial_logit_logpmf": rows(lambda k, z: stats.multinomial.logpmf(k, k.sum(), special.softmax(z))),
    "multinomial_logpmf": rows(lambda k, p: stats.multinomial.logpmf(k, k.sum(), p)),
    "softmax": lambda z: special.softmax(z, -1),
    "softplus": lambda x: np.logaddexp(0, x),
    "trigamma": lambda x: special.polygamma(1, x),
    "trigamma_difference": lambda x, d: special.polygamma(1, x + d) - special.polygamma(1, x),
}


def peer(name):
    law, _, method = name.rpartition("_")
    if name in OTHERS:
        return OTHERS[name]
    if law in LAWS:
        return lambda at, *parameters: getattr(LAWS[law](*parameters), method)(at)
    if re.match("log_(beta|gamma)inc", name):
        return lambda *inputs: np.log(getattr(special, name.removeprefix("log_"))(*inputs))
    return getattr(special, name)


# The sparse maps and the evidential losses have other peers, in test_values.py and test_losses.py.
@each([name for name in FUNCTIONS if not re.match("entmax|sparsemax|evidential|inverse_digamma", name)])
def test_value(name):
    inputs = [x.detach() for x in arguments(name, (20,))]
    expected = peer(name)(*(x.numpy() for x in inputs))
    tolerance = 1e-7 if name == "gamma_shape_derivative" else 1e-9  # That peer is a difference quotient.
    assert public(name)(*inputs).numpy() == pytest.approx(expected, rel=tolerance, abs=1e-12)


def test_inverse_digamma():
    y = torch.linspace(-20, 20, 9, dtype=torch.float64)
    assert special.psi(public("inverse_digamma")(y).numpy()) == pytest.approx(y.numpy(), abs=1e-13)
