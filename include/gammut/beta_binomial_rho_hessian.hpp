// The second derivatives of the beta-binomial log-pmf, by its mean and its overdispersion.
//
// Family:   distributions
// Method:   The pmf is written as a quotient of negative binomials, whose second derivatives are those of
//           `negative_binomial_logpmf_hessian`. With one outcome only, the derivative by rho is a sum of its own.
// Example:  auto at = gammut::beta_binomial_rho_logpmf_hessian(3, 10, 0.25, 0.0);  // at.d_rho_rho = 33.2222
#pragma once

#include <gammut/beta_binomial_rho.hpp>
#include <gammut/detail/distributions/beta_binomial_rho_hessian.hpp>

namespace gammut {

template <class T>
struct beta_binomial_rho_logpmf_hessian_result {
  T value, d_p, d_rho, d_p_p, d_p_rho, d_rho_rho;
};

/// `beta_binomial_rho_logpmf_grad`, and the second derivatives, which are finite at rho = 0 too.
///
/// Domain:   whole n >= 0, 0 <= p <= 1 and 0 <= rho < 1; NaN elsewhere.
/// Special:  the derivatives are NaN where the value is, and 0 for an impossible k.
/// Error:    under 64 ULP of the result or its floor.
/// Floor:    d_p and d_rho have their floors in the gradient. For 0 < k < n, d_p_rho and d_rho_rho cross zero. With
///           c = n/(1 + (n - 1) rho), the terms that cancel there have the sizes c² and (c/(1 - rho))².
/// Worst:    21.0 ULP in float and 28.1 in double.
template <class K, class N, class P, class Rho>
[[nodiscard]] GAMMUT_API
    beta_binomial_rho_logpmf_hessian_result<detail::result_t<detail::beta_binomial_rho_hessian_op, K, N, P, Rho>>
    beta_binomial_rho_logpmf_hessian(K k, N n, P p, Rho rho) noexcept {
  const auto y = detail::call(detail::beta_binomial_rho_hessian_op{}, k, n, p, rho);
  return {y.v[0], y.v[1], y.v[2], y.v[3], y.v[4], y.v[5]};
}
template <class K, class N, class P, class Rho, class Value, class DP, class DRho, class DPP, class DPRho,
          class DRhoRho>
GAMMUT_HOST_API void beta_binomial_rho_logpmf_hessian(const K& k, const N& n, const P& p, const Rho& rho, Value&& value,
                                                      DP&& d_p, DRho&& d_rho, DPP&& d_p_p, DPRho&& d_p_rho,
                                                      DRhoRho&& d_rho_rho) {
  detail::map<detail::beta_binomial_rho_hessian_op>("beta_binomial_rho_logpmf_hessian", k, n, p, rho, value, d_p, d_rho,
                                                    d_p_p, d_p_rho, d_rho_rho);
}

}  // namespace gammut
