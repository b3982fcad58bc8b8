// The inverses of the regularised incomplete gamma functions.
//
// Family:   special
// Method:   A first guess, and a last step of sixth order from the Taylor series of the inverse. Where the guess is too
//           far off for that, steps of third order on the logarithm of the smaller tail come first. Each step evaluates
//           the tail once, and in float most guesses need only the last.
// Limits:   A parameter outside 2^±40 in float, or 2^±120 in double, takes a scalar path that is some tens of times
//           slower. So does a subnormal p.
// Example:  double x = gammut::gammaincinv(0.5, 0.01);                     // x = 7.85439e-5
//           auto [median, d_a, d_p] = gammut::gammaincinv_grad(1.0, 0.5);  // median = 0.693147, d_p = 2.00000
#pragma once

#include <gammut/detail/drivers/array_call.hpp>
#include <gammut/detail/tails/gammaincinv.hpp>

namespace gammut {

/// The x at which `gammainc` is p.
///
/// Domain:   finite a > 0, and 0 <= p <= 1; NaN elsewhere.
/// Special:  0 at p = 0, and +inf at p = 1.
/// Error:    under 16 ULP of the result or its floor.
/// Floor:    the smaller tail over the density at the result. That is the result times its condition number, and
///           exceeds the result only for a shape below about 1.
/// Worst:    4.8 ULP in float and 3.3 in double, over both inverses.
template <class A, class P>
[[nodiscard]] GAMMUT_API detail::result_t<detail::gammaincinv_op<1>, A, P> gammaincinv(A a, P p) noexcept {
  return detail::call(detail::gammaincinv_op<1>{detail::tail::lower}, a, p).v[0];
}
template <class A, class P, class Out>
GAMMUT_HOST_API void gammaincinv(const A& a, const P& p, Out&& out) {
  detail::map<detail::gammaincinv_op<1>>({"gammaincinv", detail::tail::lower}, a, p, out);
}

/// The x at which `gammaincc` is p, on the same domain.
///
/// Special:  +inf at p = 0, and 0 at p = 1.
/// Error:    the bound of `gammaincinv`.
template <class A, class P>
[[nodiscard]] GAMMUT_API detail::result_t<detail::gammaincinv_op<1>, A, P> gammainccinv(A a, P p) noexcept {
  return detail::call(detail::gammaincinv_op<1>{detail::tail::upper}, a, p).v[0];
}
template <class A, class P, class Out>
GAMMUT_HOST_API void gammainccinv(const A& a, const P& p, Out&& out) {
  detail::map<detail::gammaincinv_op<1>>({"gammainccinv", detail::tail::upper}, a, p, out);
}

// For both of the gradients.
template <class T>
struct gammaincinv_grad_result {
  T value, d_a, d_p;
};

/// gammaincinv with its derivatives at a fixed p. d_a is minus the tail's derivative by a, over the density, and d_p
/// is 1 over the density.
///
/// Special:  at p = 0 and 1, d_a is 0.
/// Error:    under 64 ULP of each result or its floor.
/// Floor:    a derivative times the condition number of ln x, which is the smaller tail over the density of that
///           logarithm.
/// Worst:    17 ULP in float and 6.0 in double, over both gradients.
template <class A, class P>
[[nodiscard]] GAMMUT_API gammaincinv_grad_result<detail::result_t<detail::gammaincinv_op<3>, A, P>> gammaincinv_grad(
    A a, P p) noexcept {
  const auto y = detail::call(detail::gammaincinv_op<3>{detail::tail::lower}, a, p);
  return {y.v[0], y.v[1], y.v[2]};
}
template <class A, class P, class Value, class DA, class DP>
GAMMUT_HOST_API void gammaincinv_grad(const A& a, const P& p, Value&& value, DA&& d_a, DP&& d_p) {
  detail::map<detail::gammaincinv_op<3>>({"gammaincinv_grad", detail::tail::lower}, a, p, value, d_a, d_p);
}

/// gammainccinv with its derivatives.
///
/// Error:    the bound of `gammaincinv_grad`.
template <class A, class P>
[[nodiscard]] GAMMUT_API gammaincinv_grad_result<detail::result_t<detail::gammaincinv_op<3>, A, P>> gammainccinv_grad(
    A a, P p) noexcept {
  const auto y = detail::call(detail::gammaincinv_op<3>{detail::tail::upper}, a, p);
  return {y.v[0], y.v[1], y.v[2]};
}
template <class A, class P, class Value, class DA, class DP>
GAMMUT_HOST_API void gammainccinv_grad(const A& a, const P& p, Value&& value, DA&& d_a, DP&& d_p) {
  detail::map<detail::gammaincinv_op<3>>({"gammainccinv_grad", detail::tail::upper}, a, p, value, d_a, d_p);
}

}  // namespace gammut
