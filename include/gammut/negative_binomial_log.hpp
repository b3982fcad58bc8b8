// The negative binomial distribution, by the logarithm of its mean and its dispersion.
//
// Family:   distributions
// Method:   That of `negative_binomial_logpmf` and `negative_binomial_logpmf_hessian` at exp(eta), with an exponent of
//           unlimited range where that needs one.
// Limits:   An |eta| beyond 27 in float, or 83 in double, takes a slow path.
// Example:  auto at = gammut::negative_binomial_log_logpmf_hessian(3, 1.0, 0.5);  // at.d_eta_eta = -1.22103
//           double huge = gammut::negative_binomial_log_logpmf(3, 1000.0, 0.5);   // huge = -1997.23
#pragma once

#include <gammut/detail/distributions/negative_binomial_log.hpp>
#include <gammut/negative_binomial.hpp>
#include <gammut/poisson_log.hpp>

namespace gammut {

/// `negative_binomial_logpmf` at the mean exp(eta). It is never above 0, and a dispersion of 0 is the Poisson.
///
/// Domain:   eta < inf, and finite dispersion >= 0; NaN elsewhere.
/// Special:  -inf for an impossible k: one that is not a whole number >= 0, or k > 0 at eta = -inf.
/// Error:    under 16 ULP of the result or its floor.
/// Floor:    exp(eta) is rounded, so the floor is what a change of one epsilon in eta moves the result by, over
///           epsilon. To first order that is the derivative by eta.
template <class K, class Eta, class Dispersion>
[[nodiscard]] GAMMUT_API detail::result_t<detail::negative_binomial_log_op<1>, K, Eta, Dispersion>
negative_binomial_log_logpmf(K k, Eta eta, Dispersion dispersion) noexcept {
  return detail::call(detail::negative_binomial_log_op<1>{}, k, eta, dispersion).v[0];
}
template <class K, class Eta, class Dispersion, class Out>
GAMMUT_HOST_API void negative_binomial_log_logpmf(const K& k, const Eta& eta, const Dispersion& dispersion, Out&& out) {
  detail::map<detail::negative_binomial_log_op<1>>("negative_binomial_log_logpmf", k, eta, dispersion, out);
}

template <class T>
struct negative_binomial_log_logpmf_grad_result {
  T value, d_eta, d_dispersion;
};

/// negative_binomial_log_logpmf with its derivatives, where d_eta = (k - mean)/(1 + mean · dispersion).
///
/// Special:  the derivatives are NaN where the value is, and 0 for an impossible k.
/// Error:    under 16 ULP of the result or its floor.
/// Floor:    as for the value. d_dispersion also has its floor in `negative_binomial_logpmf_grad`.
template <class K, class Eta, class Dispersion>
[[nodiscard]] GAMMUT_API
    negative_binomial_log_logpmf_grad_result<detail::result_t<detail::negative_binomial_log_op<3>, K, Eta, Dispersion>>
    negative_binomial_log_logpmf_grad(K k, Eta eta, Dispersion dispersion) noexcept {
  const auto y = detail::call(detail::negative_binomial_log_op<3>{}, k, eta, dispersion);
  return {y.v[0], y.v[1], y.v[2]};
}
template <class K, class Eta, class Dispersion, class Value, class DEta, class DDispersion>
GAMMUT_HOST_API void negative_binomial_log_logpmf_grad(const K& k, const Eta& eta, const Dispersion& dispersion,
                                                       Value&& value, DEta&& d_eta, DDispersion&& d_dispersion) {
  detail::map<detail::negative_binomial_log_op<3>>("negative_binomial_log_logpmf_grad", k, eta, dispersion, value,
                                                   d_eta, d_dispersion);
}

template <class T>
struct negative_binomial_log_logpmf_hessian_result {
  T value, d_eta, d_dispersion, d_eta_eta, d_eta_dispersion, d_dispersion_dispersion;
};

/// All that a Newton step and a standard error need: negative_binomial_log_logpmf_grad, and the second derivatives.
///
/// Special:  the derivatives are NaN where the value is, and 0 for an impossible k.
/// Error:    under 32 ULP of the result or its floor.
/// Floor:    as for the gradient. d_dispersion_dispersion also has its floor in `negative_binomial_logpmf_hessian`.
/// Worst:    12.3 ULP in float and 17.2 in double; 6.6 and 6.1 in the value and the gradient.
template <class K, class Eta, class Dispersion>
[[nodiscard]] GAMMUT_API negative_binomial_log_logpmf_hessian_result<
    detail::result_t<detail::negative_binomial_log_op<6>, K, Eta, Dispersion>>
negative_binomial_log_logpmf_hessian(K k, Eta eta, Dispersion dispersion) noexcept {
  const auto y = detail::call(detail::negative_binomial_log_op<6>{}, k, eta, dispersion);
  return {y.v[0], y.v[1], y.v[2], y.v[3], y.v[4], y.v[5]};
}
template <class K, class Eta, class Dispersion, class Value, class DEta, class DDispersion, class DEtaEta,
          class DEtaDispersion, class DDispersionDispersion>
GAMMUT_HOST_API void negative_binomial_log_logpmf_hessian(const K& k, const Eta& eta, const Dispersion& dispersion,
                                                          Value&& value, DEta&& d_eta, DDispersion&& d_dispersion,
                                                          DEtaEta&& d_eta_eta, DEtaDispersion&& d_eta_dispersion,
                                                          DDispersionDispersion&& d_dispersion_dispersion) {
  detail::map<detail::negative_binomial_log_op<6>>("negative_binomial_log_logpmf_hessian", k, eta, dispersion, value,
                                                   d_eta, d_dispersion, d_eta_eta, d_eta_dispersion,
                                                   d_dispersion_dispersion);
}

}  // namespace gammut
