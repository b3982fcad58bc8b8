// The Kullback-Leibler divergence between two beta distributions.
//
// Family:   distributions
// Method:   That of `dirichlet_kl`, on rows of two components.
// Example:  double kl = gammut::beta_kl(2.0, 3.0, 1.0, 1.0);  // kl = 0.234907
#pragma once

#include <gammut/detail/distributions/beta_kl.hpp>
#include <gammut/dirichlet_kl.hpp>

namespace gammut {

/// KL(Beta(a_p, b_p) ‖ Beta(a_q, b_q)), with the bits of `dirichlet_kl` on the two pairs. It is never below 0, and it
/// is 0 for equal parameters.
///
/// Domain:   finite positive parameters; NaN elsewhere.
/// Error:    the bound of `dirichlet_kl`.
template <class AP, class BP, class AQ, class BQ>
[[nodiscard]] GAMMUT_API detail::result_t<detail::beta_kl_op<1>, AP, BP, AQ, BQ> beta_kl(AP a_p, BP b_p, AQ a_q,
                                                                                         BQ b_q) noexcept {
  return detail::call(detail::beta_kl_op<1>{}, a_p, b_p, a_q, b_q).v[0];
}
template <class AP, class BP, class AQ, class BQ, class Out>
GAMMUT_HOST_API void beta_kl(const AP& a_p, const BP& b_p, const AQ& a_q, const BQ& b_q, Out&& out) {
  detail::map<detail::beta_kl_op<1>>("beta_kl", a_p, b_p, a_q, b_q, out);
}

template <class T>
struct beta_kl_grad_result {
  T value, d_a_p, d_b_p, d_a_q, d_b_q;
};

/// beta_kl with its derivatives, which have the bits of `dirichlet_kl_grad`.
///
/// Special:  the derivatives are NaN where the value is.
/// Error:    the bound of `dirichlet_kl_grad`, with its floors.
/// Worst:    19.8 ULP in float and 19.2 in double, the value included.
template <class AP, class BP, class AQ, class BQ>
[[nodiscard]] GAMMUT_API beta_kl_grad_result<detail::result_t<detail::beta_kl_op<5>, AP, BP, AQ, BQ>> beta_kl_grad(
    AP a_p, BP b_p, AQ a_q, BQ b_q) noexcept {
  const auto y = detail::call(detail::beta_kl_op<5>{}, a_p, b_p, a_q, b_q);
  return {y.v[0], y.v[1], y.v[2], y.v[3], y.v[4]};
}
template <class AP, class BP, class AQ, class BQ, class Value, class DAP, class DBP, class DAQ, class DBQ>
GAMMUT_HOST_API void beta_kl_grad(const AP& a_p, const BP& b_p, const AQ& a_q, const BQ& b_q, Value&& value,
                                  DAP&& d_a_p, DBP&& d_b_p, DAQ&& d_a_q, DBQ&& d_b_q) {
  detail::map<detail::beta_kl_op<5>>("beta_kl_grad", a_p, b_p, a_q, b_q, value, d_a_p, d_b_p, d_a_q, d_b_q);
}

}  // namespace gammut
