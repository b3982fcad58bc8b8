// The functions of <gammut/distributions.hpp> that function_list.hpp and compiled_dirichlet.hpp do not have.
#pragma once

// X(name, inputs, outputs, sampler in support/distribution_samples.hpp)
#define GAMMUT_TEST_ELEMENTWISE_DISTRIBUTIONS(X)            \
  X(poisson_logpmf, 2, 1, poisson)                          \
  X(poisson_logpmf_grad, 2, 2, poisson)                     \
  X(binomial_logpmf, 3, 1, binomial)                        \
  X(binomial_logpmf_grad, 3, 2, binomial)                   \
  X(negative_binomial_logpmf, 3, 1, negative_binomial)      \
  X(negative_binomial_logpmf_grad, 3, 3, negative_binomial) \
  X(beta_binomial_rho_logpmf, 4, 1, beta_binomial_rho)      \
  X(beta_binomial_rho_logpmf_grad, 4, 3, beta_binomial_rho) \
  X(beta_binomial_logpmf_hessian, 4, 6, beta_binomial)      \
  X(beta_binomial_cdf, 4, 1, beta_binomial_tail)            \
  X(beta_binomial_sf, 4, 1, beta_binomial_tail)             \
  X(beta_binomial_logcdf, 4, 1, beta_binomial_tail)         \
  X(beta_binomial_logsf, 4, 1, beta_binomial_tail)          \
  X(inverse_digamma, 1, 1, real)                            \
  X(gamma_logpdf, 3, 1, gamma_point)                        \
  X(gamma_logpdf_grad, 3, 4, gamma_point)                   \
  X(beta_logpdf, 3, 1, beta_point)                          \
  X(beta_logpdf_grad, 3, 4, beta_point)                     \
  X(gamma_kl, 4, 1, two_pairs)                              \
  X(gamma_kl_grad, 4, 5, two_pairs)                         \
  X(beta_kl, 4, 1, two_pairs)                               \
  X(beta_kl_grad, 4, 5, two_pairs)

// X(name, whether it takes a second row, whether it has a value, how many matrices it can write, sampler)
#define GAMMUT_TEST_ROW_DISTRIBUTIONS(X)                     \
  X(dirichlet_multinomial_logpmf, true, true, 1, counts_row) \
  X(dirichlet_logpdf, true, true, 2, point_row)              \
  X(dirichlet_entropy, false, true, 1, counts_row)           \
  X(dirichlet_expected_log, false, false, 1, counts_row)
