// The binomial distribution, by the log-odds of a hit.
//
// Family:   distributions
// Method:   That of `binomial_logpmf` at the chance of the rarer outcome, which keeps its digits. Its exponent has
//           unlimited range where that is needed.
// Limits:   An |eta| beyond 55 in float, or 550 in double, takes a slow path.
// Example:  auto [logp, d_eta] = gammut::binomial_logit_logpmf_grad(9, 10, 17.f);  // logp = -14.6974, d_eta = -1.0000
#pragma once

#include <gammut/binomial.hpp>
#include <gammut/detail/distributions/binomial_logit.hpp>

namespace gammut {

/// ln P(k hits in n trials), where each has the chance p = 1/(1 + exp(-eta)). It is never above 0. For n = 1 it is
/// minus the binary cross-entropy of a logit.
///
/// Domain:   whole n >= 0, and any eta but NaN; NaN elsewhere.
/// Special:  -inf for an impossible k: one that is not a whole number in [0, n], k > 0 at eta = -inf, or k < n at
///           eta = inf.
/// Error:    under 16 ULP of the result or its floor.
/// Floor:    the odds are rounded, so the floor is what a change of one epsilon in eta moves the result by, over
///           epsilon. To first order that is |k - n p|.
template <class K, class N, class Eta>
[[nodiscard]] GAMMUT_API detail::result_t<detail::binomial_logit_op<1>, K, N, Eta> binomial_logit_logpmf(
    K k, N n, Eta eta) noexcept {
  return detail::call(detail::binomial_logit_op<1>{}, k, n, eta).v[0];
}
template <class K, class N, class Eta, class Out>
GAMMUT_HOST_API void binomial_logit_logpmf(const K& k, const N& n, const Eta& eta, Out&& out) {
  detail::map<detail::binomial_logit_op<1>>("binomial_logit_logpmf", k, n, eta, out);
}

template <class T>
struct binomial_logit_logpmf_grad_result {
  T value, d_eta;
};

/// binomial_logit_logpmf with its derivative, d_eta = k - n p.
///
/// Special:  the derivative is NaN where the value is, and 0 for an impossible k.
/// Error:    under 16 ULP of the result or its floor.
/// Floor:    as for the value; that of d_eta is n p (1 - p).
template <class K, class N, class Eta>
[[nodiscard]] GAMMUT_API binomial_logit_logpmf_grad_result<detail::result_t<detail::binomial_logit_op<2>, K, N, Eta>>
binomial_logit_logpmf_grad(K k, N n, Eta eta) noexcept {
  const auto y = detail::call(detail::binomial_logit_op<2>{}, k, n, eta);
  return {y.v[0], y.v[1]};
}
template <class K, class N, class Eta, class Value, class DEta>
GAMMUT_HOST_API void binomial_logit_logpmf_grad(const K& k, const N& n, const Eta& eta, Value&& value, DEta&& d_eta) {
  detail::map<detail::binomial_logit_op<2>>("binomial_logit_logpmf_grad", k, n, eta, value, d_eta);
}

template <class T>
struct binomial_logit_logpmf_hessian_result {
  T value, d_eta, d_eta_eta;
};

/// binomial_logit_logpmf_grad with the second derivative, d_eta_eta = -n p (1 - p).
///
/// Special:  the derivatives are NaN where the value is, and 0 for an impossible k.
/// Error:    under 16 ULP of the result or its floor.
/// Floor:    those of the gradient; d_eta_eta has none.
/// Worst:    5.1 ULP in float and 4.3 in double, the value included.
template <class K, class N, class Eta>
[[nodiscard]] GAMMUT_API binomial_logit_logpmf_hessian_result<detail::result_t<detail::binomial_logit_op<3>, K, N, Eta>>
binomial_logit_logpmf_hessian(K k, N n, Eta eta) noexcept {
  const auto y = detail::call(detail::binomial_logit_op<3>{}, k, n, eta);
  return {y.v[0], y.v[1], y.v[2]};
}
template <class K, class N, class Eta, class Value, class DEta, class DEtaEta>
GAMMUT_HOST_API void binomial_logit_logpmf_hessian(const K& k, const N& n, const Eta& eta, Value&& value, DEta&& d_eta,
                                                   DEtaEta&& d_eta_eta) {
  detail::map<detail::binomial_logit_op<3>>("binomial_logit_logpmf_hessian", k, n, eta, value, d_eta, d_eta_eta);
}

}  // namespace gammut
