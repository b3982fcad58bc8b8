// The beta-binomial distribution, by the log-odds of a hit and its overdispersion.
//
// Family:   distributions
// Method:   That of `beta_binomial_rho_logpmf` and `beta_binomial_rho_logpmf_hessian` at the chance of the rarer
//           outcome, which keeps its digits. Its exponent has unlimited range where that is needed.
// Limits:   An |eta| beyond 26 in float, or 82 in double, takes a slow path.
// Example:  auto at = gammut::beta_binomial_logit_logpmf_grad(9, 10, 50.0, 0.2);  // at.d_eta = -1.00000
#pragma once

#include <gammut/beta_binomial_rho.hpp>
#include <gammut/binomial_logit.hpp>
#include <gammut/detail/distributions/beta_binomial_logit.hpp>

namespace gammut {

/// `beta_binomial_rho_logpmf` at p = 1/(1 + exp(-eta)). It is never above 0, and a rho of 0 is the binomial.
///
/// Domain:   whole n >= 0, any eta but NaN, and 0 <= rho < 1; NaN elsewhere.
/// Special:  -inf for an impossible k: one that is not a whole number in [0, n], k > 0 at eta = -inf, or k < n at
///           eta = inf.
/// Error:    under 16 ULP of the result or its floor.
/// Floor:    the odds are rounded, so the floor is what a change of one epsilon in eta moves the result by, over
///           epsilon. To first order that is the derivative by eta.
template <class K, class N, class Eta, class Rho>
[[nodiscard]] GAMMUT_API detail::result_t<detail::beta_binomial_logit_op<1>, K, N, Eta, Rho> beta_binomial_logit_logpmf(
    K k, N n, Eta eta, Rho rho) noexcept {
  return detail::call(detail::beta_binomial_logit_op<1>{}, k, n, eta, rho).v[0];
}
template <class K, class N, class Eta, class Rho, class Out>
GAMMUT_HOST_API void beta_binomial_logit_logpmf(const K& k, const N& n, const Eta& eta, const Rho& rho, Out&& out) {
  detail::map<detail::beta_binomial_logit_op<1>>("beta_binomial_logit_logpmf", k, n, eta, rho, out);
}

template <class T>
struct beta_binomial_logit_logpmf_grad_result {
  T value, d_eta, d_rho;
};

/// beta_binomial_logit_logpmf with its derivatives, which are finite at rho = 0 too.
///
/// Special:  the derivatives are NaN where the value is, and 0 for an impossible k.
/// Error:    under 32 ULP of the result or its floor.
/// Floor:    as for the value. d_rho also has its floor in `beta_binomial_rho_logpmf_grad`.
template <class K, class N, class Eta, class Rho>
[[nodiscard]] GAMMUT_API
    beta_binomial_logit_logpmf_grad_result<detail::result_t<detail::beta_binomial_logit_op<3>, K, N, Eta, Rho>>
    beta_binomial_logit_logpmf_grad(K k, N n, Eta eta, Rho rho) noexcept {
  const auto y = detail::call(detail::beta_binomial_logit_op<3>{}, k, n, eta, rho);
  return {y.v[0], y.v[1], y.v[2]};
}
template <class K, class N, class Eta, class Rho, class Value, class DEta, class DRho>
GAMMUT_HOST_API void beta_binomial_logit_logpmf_grad(const K& k, const N& n, const Eta& eta, const Rho& rho,
                                                     Value&& value, DEta&& d_eta, DRho&& d_rho) {
  detail::map<detail::beta_binomial_logit_op<3>>("beta_binomial_logit_logpmf_grad", k, n, eta, rho, value, d_eta,
                                                 d_rho);
}

template <class T>
struct beta_binomial_logit_logpmf_hessian_result {
  T value, d_eta, d_rho, d_eta_eta, d_eta_rho, d_rho_rho;
};

/// All that a Newton step and a standard error need: beta_binomial_logit_logpmf_grad, and the second derivatives.
///
/// Special:  the derivatives are NaN where the value is, and 0 for an impossible k.
/// Error:    under 64 ULP of the result or its floor.
/// Floor:    as for the gradient. The second derivatives also cross zero. With c = n/(1 + (n - 1) rho), the terms that
///           cancel there have the size p (1 - p) c in d_eta_eta. For 0 < k < n, they have the size p (1 - p) c² in
///           d_eta_rho, and (c/(1 - rho))² in d_rho_rho.
/// Worst:    14.9 ULP in float and 21.7 in double; 6.0 and 8.5 in the value and the gradient.
template <class K, class N, class Eta, class Rho>
[[nodiscard]] GAMMUT_API
    beta_binomial_logit_logpmf_hessian_result<detail::result_t<detail::beta_binomial_logit_op<6>, K, N, Eta, Rho>>
    beta_binomial_logit_logpmf_hessian(K k, N n, Eta eta, Rho rho) noexcept {
  const auto y = detail::call(detail::beta_binomial_logit_op<6>{}, k, n, eta, rho);
  return {y.v[0], y.v[1], y.v[2], y.v[3], y.v[4], y.v[5]};
}
template <class K, class N, class Eta, class Rho, class Value, class DEta, class DRho, class DEtaEta, class DEtaRho,
          class DRhoRho>
GAMMUT_HOST_API void beta_binomial_logit_logpmf_hessian(const K& k, const N& n, const Eta& eta, const Rho& rho,
                                                        Value&& value, DEta&& d_eta, DRho&& d_rho, DEtaEta&& d_eta_eta,
                                                        DEtaRho&& d_eta_rho, DRhoRho&& d_rho_rho) {
  detail::map<detail::beta_binomial_logit_op<6>>("beta_binomial_logit_logpmf_hessian", k, n, eta, rho, value, d_eta,
                                                 d_rho, d_eta_eta, d_eta_rho, d_rho_rho);
}

}  // namespace gammut
