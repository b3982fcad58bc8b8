// The Poisson distribution, by the logarithm of its mean.
//
// Family:   distributions
// Method:   That of `poisson_logpmf` at exp(eta), with an exponent of unlimited range where that needs one.
// Limits:   An |eta| beyond 55 in float, or 550 in double, takes a slow path.
// Example:  auto at = gammut::poisson_log_logpmf_hessian(3, 1.0);  // at.value = -1.51004, at.d_eta = 0.281718
//           float rare = gammut::poisson_log_logpmf(2, -1000.f);    // rare = -2000.69
#pragma once

#include <gammut/detail/distributions/poisson_log.hpp>
#include <gammut/poisson.hpp>

namespace gammut {

/// ln P(k events) = k eta - exp(eta) - ln k!, where exp(eta) are expected. It is never above 0.
///
/// Domain:   eta < inf; NaN elsewhere.
/// Special:  -inf for an impossible k: one that is not a whole number >= 0, or k > 0 at eta = -inf.
/// Error:    under 16 ULP of the result or its floor.
/// Floor:    exp(eta) is rounded, so the floor is what a change of one epsilon in eta moves the result by, over
///           epsilon. To first order that is |k - exp(eta)|.
template <class K, class Eta>
[[nodiscard]] GAMMUT_API detail::result_t<detail::poisson_log_op<1>, K, Eta> poisson_log_logpmf(K k, Eta eta) noexcept {
  return detail::call(detail::poisson_log_op<1>{}, k, eta).v[0];
}
template <class K, class Eta, class Out>
GAMMUT_HOST_API void poisson_log_logpmf(const K& k, const Eta& eta, Out&& out) {
  detail::map<detail::poisson_log_op<1>>("poisson_log_logpmf", k, eta, out);
}

template <class T>
struct poisson_log_logpmf_grad_result {
  T value, d_eta;
};

/// poisson_log_logpmf with its derivative, d_eta = k - exp(eta).
///
/// Special:  the derivative is NaN where the value is, and 0 for an impossible k.
/// Error:    under 16 ULP of the result or its floor.
/// Floor:    as for the value; that of d_eta is exp(eta).
template <class K, class Eta>
[[nodiscard]] GAMMUT_API poisson_log_logpmf_grad_result<detail::result_t<detail::poisson_log_op<2>, K, Eta>>
poisson_log_logpmf_grad(K k, Eta eta) noexcept {
  const auto y = detail::call(detail::poisson_log_op<2>{}, k, eta);
  return {y.v[0], y.v[1]};
}
template <class K, class Eta, class Value, class DEta>
GAMMUT_HOST_API void poisson_log_logpmf_grad(const K& k, const Eta& eta, Value&& value, DEta&& d_eta) {
  detail::map<detail::poisson_log_op<2>>("poisson_log_logpmf_grad", k, eta, value, d_eta);
}

template <class T>
struct poisson_log_logpmf_hessian_result {
  T value, d_eta, d_eta_eta;
};

/// poisson_log_logpmf_grad with the second derivative, d_eta_eta = -exp(eta).
///
/// Special:  the derivatives are NaN where the value is, and 0 for an impossible k.
/// Error:    under 16 ULP of the result or its floor.
/// Floor:    those of the gradient; d_eta_eta has none.
/// Worst:    3.1 ULP in float and in double, the value included.
template <class K, class Eta>
[[nodiscard]] GAMMUT_API poisson_log_logpmf_hessian_result<detail::result_t<detail::poisson_log_op<3>, K, Eta>>
poisson_log_logpmf_hessian(K k, Eta eta) noexcept {
  const auto y = detail::call(detail::poisson_log_op<3>{}, k, eta);
  return {y.v[0], y.v[1], y.v[2]};
}
template <class K, class Eta, class Value, class DEta, class DEtaEta>
GAMMUT_HOST_API void poisson_log_logpmf_hessian(const K& k, const Eta& eta, Value&& value, DEta&& d_eta,
                                                DEtaEta&& d_eta_eta) {
  detail::map<detail::poisson_log_op<3>>("poisson_log_logpmf_hessian", k, eta, value, d_eta, d_eta_eta);
}

}  // namespace gammut
