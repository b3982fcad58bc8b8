// The probability distributions, and what fitting them needs.
#pragma once

#include <gammut/beta_binomial.hpp>
#include <gammut/beta_binomial_cdf.hpp>
#include <gammut/beta_binomial_hessian.hpp>
#include <gammut/beta_binomial_rho.hpp>
#include <gammut/beta_kl.hpp>
#include <gammut/beta_logpdf.hpp>
#include <gammut/binomial.hpp>
#include <gammut/dirichlet_entropy.hpp>
#include <gammut/dirichlet_expected_log.hpp>
#include <gammut/dirichlet_kl.hpp>
#include <gammut/dirichlet_logpdf.hpp>
#include <gammut/dirichlet_multinomial.hpp>
#include <gammut/gamma_kl.hpp>
#include <gammut/gamma_logpdf.hpp>
#include <gammut/inverse_digamma.hpp>
#include <gammut/negative_binomial.hpp>
#include <gammut/poisson.hpp>
