// Student's t distribution.
//
// For a location and a scale, pass (x - location)/scale, and take ln(scale) off the log-density.
//
// Family:   distributions
// Method:   The tails are those of `betainc`, at a point whose x and 1 - x are both formed in two words. The
//           log-density is Stirling's formula, rearranged into terms of one sign.
// Limits:   A parameter outside 2^±40 in float, or 2^±120 in double, takes a scalar path that is some tens of times
//           slower. So does an x whose square is outside that range.
// Example:  double two_sided = 2 * gammut::student_t_sf(2.0, 10.0);  // two_sided = 0.0733880
//           double critical = gammut::student_t_ppf(0.975, 10.0);   // critical = 2.22814
//           double remote = gammut::student_t_cdf(-1e20, 1.0);       // remote = 3.18310e-21
#pragma once

#include <gammut/detail/distributions/student_t.hpp>
#include <gammut/detail/drivers/array_call.hpp>

namespace gammut {

/// The log-density with df degrees of freedom,
///   lgamma((df + 1)/2) - lgamma(df/2) - ln(π df)/2 - (df + 1)/2 · ln(1 + x²/df).
///
/// Domain:   any x, and df > 0; NaN elsewhere. An infinite df gives the normal distribution.
/// Special:  -inf for an infinite x.
/// Error:    under 16 ULP.
template <class X, class Df>
[[nodiscard]] GAMMUT_API detail::result_t<detail::student_t_logpdf_op<1>, X, Df> student_t_logpdf(X x, Df df) noexcept {
  return detail::call(detail::student_t_logpdf_op<1>{}, x, df).v[0];
}
template <class X, class Df, class Out>
GAMMUT_HOST_API void student_t_logpdf(const X& x, const Df& df, Out&& out) {
  detail::map<detail::student_t_logpdf_op<1>>("student_t_logpdf", x, df, out);
}

template <class T>
struct student_t_logpdf_grad_result {
  T value, d_df, d_x;
};

/// student_t_logpdf with its derivatives.
///
/// Special:  the derivatives are NaN where the value is, and 0 for an infinite x.
/// Error:    under 16 ULP; for d_df, of the result or its floor.
/// Floor:    d_df crosses zero at |x| = 1.55 for a large df, and farther out for a small one. Its floor is its largest
///           value, which it has at |x| = 1.
/// Worst:    9.7 ULP in float and 7.7 in double, the value included.
template <class X, class Df>
[[nodiscard]] GAMMUT_API student_t_logpdf_grad_result<detail::result_t<detail::student_t_logpdf_op<3>, X, Df>>
student_t_logpdf_grad(X x, Df df) noexcept {
  const auto y = detail::call(detail::student_t_logpdf_op<3>{}, x, df);
  return {y.v[0], y.v[1], y.v[2]};
}
template <class X, class Df, class Value, class DDf, class DX>
GAMMUT_HOST_API void student_t_logpdf_grad(const X& x, const Df& df, Value&& value, DDf&& d_df, DX&& d_x) {
  detail::map<detail::student_t_logpdf_op<3>>("student_t_logpdf_grad", x, df, value, d_df, d_x);
}

/// P(X <= x), with df degrees of freedom.
///
/// Domain:   any x, and df > 0, which may be infinite; NaN elsewhere.
/// Special:  1/2 at x = 0.
/// Error:    under 16 ULP, however small the result is.
/// Worst:    5.5 ULP in float and 4.1 in double, over the four tails.
template <class X, class Df>
[[nodiscard]] GAMMUT_API detail::result_t<detail::tail_op<detail::student_t_law>, X, Df> student_t_cdf(X x,
                                                                                                       Df df) noexcept {
  return detail::call(detail::tail_op<detail::student_t_law>{detail::tail::lower}, x, df).v[0];
}
template <class X, class Df, class Out>
GAMMUT_HOST_API void student_t_cdf(const X& x, const Df& df, Out&& out) {
  detail::map<detail::tail_op<detail::student_t_law>>({"student_t_cdf", detail::tail::lower}, x, df, out);
}

/// P(X > x), on the same domain.
///
/// Error:    the bound of `student_t_cdf`.
template <class X, class Df>
[[nodiscard]] GAMMUT_API detail::result_t<detail::tail_op<detail::student_t_law>, X, Df> student_t_sf(X x,
                                                                                                      Df df) noexcept {
  return detail::call(detail::tail_op<detail::student_t_law>{detail::tail::upper}, x, df).v[0];
}
template <class X, class Df, class Out>
GAMMUT_HOST_API void student_t_sf(const X& x, const Df& df, Out&& out) {
  detail::map<detail::tail_op<detail::student_t_law>>({"student_t_sf", detail::tail::upper}, x, df, out);
}

/// ln P(X <= x), also where the probability underflows or rounds to 1.
///
/// Error:    the bound of `student_t_cdf`.
template <class X, class Df>
[[nodiscard]] GAMMUT_API detail::result_t<detail::tail_op<detail::student_t_law>, X, Df> student_t_logcdf(
    X x, Df df) noexcept {
  return detail::call(detail::tail_op<detail::student_t_law>{detail::tail::log_lower}, x, df).v[0];
}
template <class X, class Df, class Out>
GAMMUT_HOST_API void student_t_logcdf(const X& x, const Df& df, Out&& out) {
  detail::map<detail::tail_op<detail::student_t_law>>({"student_t_logcdf", detail::tail::log_lower}, x, df, out);
}

/// ln P(X > x), likewise.
///
/// Error:    the bound of `student_t_cdf`.
template <class X, class Df>
[[nodiscard]] GAMMUT_API detail::result_t<detail::tail_op<detail::student_t_law>, X, Df> student_t_logsf(
    X x, Df df) noexcept {
  return detail::call(detail::tail_op<detail::student_t_law>{detail::tail::log_upper}, x, df).v[0];
}
template <class X, class Df, class Out>
GAMMUT_HOST_API void student_t_logsf(const X& x, const Df& df, Out&& out) {
  detail::map<detail::tail_op<detail::student_t_law>>({"student_t_logsf", detail::tail::log_upper}, x, df, out);
}

/// The x at which `student_t_cdf` is q.
///
/// Domain:   0 <= q <= 1, and the same parameters; NaN elsewhere.
/// Special:  -inf at q = 0, and +inf at q = 1.
/// Error:    under 16 ULP of the result or its floor.
/// Floor:    the smallest of q, 1 - q and |q - 1/2|, over the density at the result. It exceeds the result only for df
///           below about 1.
template <class Q, class Df>
[[nodiscard]] GAMMUT_API detail::result_t<detail::quantile_op<detail::student_t_law>, Q, Df> student_t_ppf(
    Q q, Df df) noexcept {
  return detail::call(detail::quantile_op<detail::student_t_law>{detail::tail::lower}, q, df).v[0];
}
template <class Q, class Df, class Out>
GAMMUT_HOST_API void student_t_ppf(const Q& q, const Df& df, Out&& out) {
  detail::map<detail::quantile_op<detail::student_t_law>>({"student_t_ppf", detail::tail::lower}, q, df, out);
}

/// The x at which `student_t_sf` is q.
///
/// Error:    the bound of `student_t_ppf`.
template <class Q, class Df>
[[nodiscard]] GAMMUT_API detail::result_t<detail::quantile_op<detail::student_t_law>, Q, Df> student_t_isf(
    Q q, Df df) noexcept {
  return detail::call(detail::quantile_op<detail::student_t_law>{detail::tail::upper}, q, df).v[0];
}
template <class Q, class Df, class Out>
GAMMUT_HOST_API void student_t_isf(const Q& q, const Df& df, Out&& out) {
  detail::map<detail::quantile_op<detail::student_t_law>>({"student_t_isf", detail::tail::upper}, q, df, out);
}

}  // namespace gammut
