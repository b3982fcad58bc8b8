// The density of the beta distribution.
//
// Family:   distributions
// Method:   A sum of gamma log-densities, each taken as its height near its mean less its fall from there.
// Example:  auto at = gammut::beta_logpdf_grad(0.25, 2.0, 3.0);  // at.value = 0.523248, at.d_x = 1.33333
#pragma once

#include <gammut/detail/distributions/beta_logpdf.hpp>
#include <gammut/log.hpp>

namespace gammut {

/// The log-density of Beta(a, b) at x: (a - 1) ln x + (b - 1) ln(1 - x) - ln B(a, b).
///
/// Domain:   finite a > 0 and b > 0; NaN elsewhere.
/// Special:  -inf outside [0, 1]. At x = 0: +inf, ln(b) or -inf, for a below, at or above 1; likewise at x = 1.
/// Error:    under 16 ULP of the result or its floor.
/// Floor:    the result crosses zero where the density is 1, and the floor is the size of the positive terms that
///           cancel there: the largest of 1 + ln(1 + a + b), (a - 1) ln x and (b - 1) ln(1 - x).
template <class X, class A, class B>
[[nodiscard]] GAMMUT_API detail::result_t<detail::beta_logpdf_op<1>, X, A, B> beta_logpdf(X x, A a, B b) noexcept {
  return detail::call(detail::beta_logpdf_op<1>{}, x, a, b).v[0];
}
template <class X, class A, class B, class Out>
GAMMUT_HOST_API void beta_logpdf(const X& x, const A& a, const B& b, Out&& out) {
  detail::map<detail::beta_logpdf_op<1>>("beta_logpdf", x, a, b, out);
}

template <class T>
struct beta_logpdf_grad_result {
  T value, d_a, d_b, d_x;
};

/// beta_logpdf with its derivatives:
///   d_a = ln x - ψ(a) + ψ(a + b),   d_b likewise with 1 - x,   d_x = (a - 1)/x - (b - 1)/(1 - x).
///
/// Special:  the derivatives are NaN where the value is NaN or +inf, and 0 where the density is 0. At x = 0 with a = 1,
///           d_a is -inf and the others are finite; likewise at x = 1.
/// Error:    under 16 ULP of the result or its floor.
/// Floor:    d_a crosses zero where x is a little below the mean. Its floor is its value at the mean,
///           ψ(a + b) - ψ(a) - ln(1 + b/a), and that of d_b likewise. d_x crosses zero at the mode, and its floor is
///           only ε times the larger of its two terms.
/// Worst:    6.8 ULP in float and 7.3 in double, the value included.
template <class X, class A, class B>
[[nodiscard]] GAMMUT_API beta_logpdf_grad_result<detail::result_t<detail::beta_logpdf_op<4>, X, A, B>> beta_logpdf_grad(
    X x, A a, B b) noexcept {
  const auto y = detail::call(detail::beta_logpdf_op<4>{}, x, a, b);
  return {y.v[0], y.v[1], y.v[2], y.v[3]};
}
template <class X, class A, class B, class Value, class DA, class DB, class DX>
GAMMUT_HOST_API void beta_logpdf_grad(const X& x, const A& a, const B& b, Value&& value, DA&& d_a, DB&& d_b, DX&& d_x) {
  detail::map<detail::beta_logpdf_op<4>>("beta_logpdf_grad", x, a, b, value, d_a, d_b, d_x);
}

template <class T>
struct beta_logpdf_hessian_result {
  T value, d_a, d_b, d_x, d_a_a, d_a_b, d_a_x, d_b_b, d_b_x, d_x_x;
};

/// `beta_logpdf_grad`, and the second derivatives. Each difference of ψ′ is a `trigamma_difference`.
///   d_a_a = ψ′(a + b) - ψ′(a),   d_a_b = ψ′(a + b),   d_a_x = 1/x,
///   d_b_b = ψ′(a + b) - ψ′(b),   d_b_x = -1/(1 - x),   d_x_x = (1 - a)/x² + (1 - b)/(1 - x)².
///
/// Special:  the derivatives are NaN where the value is NaN or +inf, and 0 where the density is 0. At x = 0 with a = 1,
///           d_a_x is +inf and d_x_x is 1 - b. At x = 1 with b = 1, d_b_x is -inf and d_x_x is 1 - a.
/// Error:    the bound of `beta_logpdf_grad`, with its floors.
/// Floor:    d_x_x crosses zero if 1 lies between a and b, and its floor is only ε times the larger of its two terms.
///           The other second derivatives have none.
/// Worst:    5.6 ULP for the second derivatives, in float.
template <class X, class A, class B>
[[nodiscard]] GAMMUT_API beta_logpdf_hessian_result<detail::result_t<detail::beta_logpdf_op<10>, X, A, B>>
beta_logpdf_hessian(X x, A a, B b) noexcept {
  const auto y = detail::call(detail::beta_logpdf_op<10>{}, x, a, b);
  return {y.v[0], y.v[1], y.v[2], y.v[3], y.v[4], y.v[5], y.v[6], y.v[7], y.v[8], y.v[9]};
}
template <class X, class A, class B, class Value, class DA, class DB, class DX, class DAA, class DAB, class DAX,
          class DBB, class DBX, class DXX>
GAMMUT_HOST_API void beta_logpdf_hessian(const X& x, const A& a, const B& b, Value&& value, DA&& d_a, DB&& d_b,
                                         DX&& d_x, DAA&& d_a_a, DAB&& d_a_b, DAX&& d_a_x, DBB&& d_b_b, DBX&& d_b_x,
                                         DXX&& d_x_x) {
  detail::map<detail::beta_logpdf_op<10>>("beta_logpdf_hessian", x, a, b, value, d_a, d_b, d_x, d_a_a, d_a_b, d_a_x,
                                          d_b_b, d_b_x, d_x_x);
}

}  // namespace gammut
