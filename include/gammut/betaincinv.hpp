// The inverses of the regularised incomplete beta functions.
//
// Family:   special
// Method:   A first guess, and a last step of sixth order from the Taylor series of the inverse. Where the guess is too
//           far off for that, steps of third order on the logarithm of the smaller tail come first. Each step evaluates
//           the tail once, and in float most guesses need only the last.
// Limits:   A parameter outside 2^±40 in float, or 2^±120 in double, takes a scalar path that is some tens of times
//           slower. So does a subnormal p.
// Example:  double x = gammut::betaincinv(2.0, 3.0, 0.6875);                              // x = 0.500000
//           auto [value, d_a, d_b, d_p] = gammut::betainccinv_grad(2.0, 3.0, 0.3125);  // d_p = -0.666667
#pragma once

#include <gammut/detail/drivers/array_call.hpp>
#include <gammut/detail/tails/betaincinv.hpp>

namespace gammut {

/// The x at which `betainc` is p.
///
/// Domain:   finite a > 0 and b > 0, and 0 <= p <= 1; NaN elsewhere.
/// Special:  0 at p = 0, and 1 at p = 1.
/// Error:    under 16 ULP of the result or its floor.
/// Floor:    the smaller tail over the density at the result. That is the result times its condition number, and
///           exceeds the result only for a shape below about 1.
/// Worst:    5.9 ULP in float and 3.4 in double, over both inverses.
template <class A, class B, class P>
[[nodiscard]] GAMMUT_API detail::result_t<detail::betaincinv_op<1>, A, B, P> betaincinv(A a, B b, P p) noexcept {
  return detail::call(detail::betaincinv_op<1>{detail::tail::lower}, a, b, p).v[0];
}
template <class A, class B, class P, class Out>
GAMMUT_HOST_API void betaincinv(const A& a, const B& b, const P& p, Out&& out) {
  detail::map<detail::betaincinv_op<1>>({"betaincinv", detail::tail::lower}, a, b, p, out);
}

/// The x at which `betaincc` is p, on the same domain.
///
/// Special:  1 at p = 0, and 0 at p = 1.
/// Error:    the bound of `betaincinv`.
template <class A, class B, class P>
[[nodiscard]] GAMMUT_API detail::result_t<detail::betaincinv_op<1>, A, B, P> betainccinv(A a, B b, P p) noexcept {
  return detail::call(detail::betaincinv_op<1>{detail::tail::upper}, a, b, p).v[0];
}
template <class A, class B, class P, class Out>
GAMMUT_HOST_API void betainccinv(const A& a, const B& b, const P& p, Out&& out) {
  detail::map<detail::betaincinv_op<1>>({"betainccinv", detail::tail::upper}, a, b, p, out);
}

// For both of the gradients.
template <class T>
struct betaincinv_grad_result {
  T value, d_a, d_b, d_p;
};

/// betaincinv with its derivatives at a fixed p. d_a and d_b are minus the tail's derivatives over the density, and d_p
/// is 1 over the density.
///
/// Special:  at p = 0 and 1, d_a and d_b are 0.
/// Error:    under 64 ULP of each result or its floor.
/// Floor:    a derivative times the condition number of ln(x/(1 - x)), which is the smaller tail over the density of
///           that logarithm.
/// Worst:    19 ULP in float and 7.2 in double, over both gradients.
template <class A, class B, class P>
[[nodiscard]] GAMMUT_API betaincinv_grad_result<detail::result_t<detail::betaincinv_op<4>, A, B, P>> betaincinv_grad(
    A a, B b, P p) noexcept {
  const auto y = detail::call(detail::betaincinv_op<4>{detail::tail::lower}, a, b, p);
  return {y.v[0], y.v[1], y.v[2], y.v[3]};
}
template <class A, class B, class P, class Value, class DA, class DB, class DP>
GAMMUT_HOST_API void betaincinv_grad(const A& a, const B& b, const P& p, Value&& value, DA&& d_a, DB&& d_b, DP&& d_p) {
  detail::map<detail::betaincinv_op<4>>({"betaincinv_grad", detail::tail::lower}, a, b, p, value, d_a, d_b, d_p);
}

/// betainccinv with its derivatives.
///
/// Error:    the bound of `betaincinv_grad`.
template <class A, class B, class P>
[[nodiscard]] GAMMUT_API betaincinv_grad_result<detail::result_t<detail::betaincinv_op<4>, A, B, P>> betainccinv_grad(
    A a, B b, P p) noexcept {
  const auto y = detail::call(detail::betaincinv_op<4>{detail::tail::upper}, a, b, p);
  return {y.v[0], y.v[1], y.v[2], y.v[3]};
}
template <class A, class B, class P, class Value, class DA, class DB, class DP>
GAMMUT_HOST_API void betainccinv_grad(const A& a, const B& b, const P& p, Value&& value, DA&& d_a, DB&& d_b, DP&& d_p) {
  detail::map<detail::betaincinv_op<4>>({"betainccinv_grad", detail::tail::upper}, a, b, p, value, d_a, d_b, d_p);
}

}  // namespace gammut
