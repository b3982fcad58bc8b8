// The normal distribution, by its mean and its standard deviation.
//
// For the standard one, `ndtr` and `ndtri` are faster.
//
// Family:   distributions
// Method:   The tails are those of `ndtr`, with z in two words. A quantile is mean + sd · `ndtri`(q).
// Limits:   An sd or a nonzero |x - mean| outside 2^±40 in float, or 2^±120 in double, takes a scalar path that is some
//           tens of times slower. So does an x that is 2^40 standard deviations from the mean.
// Example:  double p = gammut::normal_sf(130.0, 100.0, 15.0);        // p = 0.0227501
//           double upper = gammut::normal_isf(0.025, 100.0, 15.0);  // upper = 129.399
#pragma once

#include <gammut/detail/distributions/normal.hpp>
#include <gammut/detail/drivers/array_call.hpp>

namespace gammut {

/// The log-density, -z²/2 - ln(sd) - ln(2π)/2, where z = (x - mean)/sd.
///
/// Domain:   any x, finite mean, and finite sd > 0; NaN elsewhere.
/// Special:  -inf for an infinite x.
/// Error:    under 8 ULP of the result or its floor.
/// Floor:    the result crosses zero where the density is 1, which takes a small sd. The floor is -ln(sd).
template <class X, class Mean, class Sd>
[[nodiscard]] GAMMUT_API detail::result_t<detail::normal_logpdf_op<1>, X, Mean, Sd> normal_logpdf(X x, Mean mean,
                                                                                                  Sd sd) noexcept {
  return detail::call(detail::normal_logpdf_op<1>{}, x, mean, sd).v[0];
}
template <class X, class Mean, class Sd, class Out>
GAMMUT_HOST_API void normal_logpdf(const X& x, const Mean& mean, const Sd& sd, Out&& out) {
  detail::map<detail::normal_logpdf_op<1>>("normal_logpdf", x, mean, sd, out);
}

template <class T>
struct normal_logpdf_grad_result {
  T value, d_mean, d_sd, d_x;
};

/// normal_logpdf with its derivatives: d_mean = z/sd = -d_x, and d_sd = (z² - 1)/sd.
///
/// Special:  the derivatives are NaN where the value is, and 0 for an infinite x.
/// Error:    under 8 ULP. Only the value has a floor.
/// Worst:    5.7 ULP in float and 3.5 in double, the value included.
template <class X, class Mean, class Sd>
[[nodiscard]] GAMMUT_API normal_logpdf_grad_result<detail::result_t<detail::normal_logpdf_op<4>, X, Mean, Sd>>
normal_logpdf_grad(X x, Mean mean, Sd sd) noexcept {
  const auto y = detail::call(detail::normal_logpdf_op<4>{}, x, mean, sd);
  return {y.v[0], y.v[1], y.v[2], y.v[3]};
}
template <class X, class Mean, class Sd, class Value, class DMean, class DSd, class DX>
GAMMUT_HOST_API void normal_logpdf_grad(const X& x, const Mean& mean, const Sd& sd, Value&& value, DMean&& d_mean,
                                        DSd&& d_sd, DX&& d_x) {
  detail::map<detail::normal_logpdf_op<4>>("normal_logpdf_grad", x, mean, sd, value, d_mean, d_sd, d_x);
}

/// P(X <= x), which is `ndtr` of z without the rounding of z.
///
/// Domain:   that of `normal_logpdf`.
/// Special:  1/2 at the mean.
/// Error:    under 16 ULP, however small the result is.
/// Worst:    3.0 ULP in float and 2.0 in double, over the four tails.
template <class X, class Mean, class Sd>
[[nodiscard]] GAMMUT_API detail::result_t<detail::tail_op<detail::normal_law>, X, Mean, Sd> normal_cdf(X x, Mean mean,
                                                                                                       Sd sd) noexcept {
  return detail::call(detail::tail_op<detail::normal_law>{detail::tail::lower}, x, mean, sd).v[0];
}
template <class X, class Mean, class Sd, class Out>
GAMMUT_HOST_API void normal_cdf(const X& x, const Mean& mean, const Sd& sd, Out&& out) {
  detail::map<detail::tail_op<detail::normal_law>>({"normal_cdf", detail::tail::lower}, x, mean, sd, out);
}

/// P(X > x), on the same domain.
///
/// Error:    the bound of `normal_cdf`.
template <class X, class Mean, class Sd>
[[nodiscard]] GAMMUT_API detail::result_t<detail::tail_op<detail::normal_law>, X, Mean, Sd> normal_sf(X x, Mean mean,
                                                                                                      Sd sd) noexcept {
  return detail::call(detail::tail_op<detail::normal_law>{detail::tail::upper}, x, mean, sd).v[0];
}
template <class X, class Mean, class Sd, class Out>
GAMMUT_HOST_API void normal_sf(const X& x, const Mean& mean, const Sd& sd, Out&& out) {
  detail::map<detail::tail_op<detail::normal_law>>({"normal_sf", detail::tail::upper}, x, mean, sd, out);
}

/// ln P(X <= x), also where the probability underflows or rounds to 1.
///
/// Error:    the bound of `normal_cdf`.
template <class X, class Mean, class Sd>
[[nodiscard]] GAMMUT_API detail::result_t<detail::tail_op<detail::normal_law>, X, Mean, Sd> normal_logcdf(
    X x, Mean mean, Sd sd) noexcept {
  return detail::call(detail::tail_op<detail::normal_law>{detail::tail::log_lower}, x, mean, sd).v[0];
}
template <class X, class Mean, class Sd, class Out>
GAMMUT_HOST_API void normal_logcdf(const X& x, const Mean& mean, const Sd& sd, Out&& out) {
  detail::map<detail::tail_op<detail::normal_law>>({"normal_logcdf", detail::tail::log_lower}, x, mean, sd, out);
}

/// ln P(X > x), likewise.
///
/// Error:    the bound of `normal_cdf`.
template <class X, class Mean, class Sd>
[[nodiscard]] GAMMUT_API detail::result_t<detail::tail_op<detail::normal_law>, X, Mean, Sd> normal_logsf(
    X x, Mean mean, Sd sd) noexcept {
  return detail::call(detail::tail_op<detail::normal_law>{detail::tail::log_upper}, x, mean, sd).v[0];
}
template <class X, class Mean, class Sd, class Out>
GAMMUT_HOST_API void normal_logsf(const X& x, const Mean& mean, const Sd& sd, Out&& out) {
  detail::map<detail::tail_op<detail::normal_law>>({"normal_logsf", detail::tail::log_upper}, x, mean, sd, out);
}

/// The x at which `normal_cdf` is q.
///
/// Domain:   0 <= q <= 1, and the same parameters; NaN elsewhere.
/// Special:  -inf at q = 0, and +inf at q = 1.
/// Error:    under 8 ULP of the result or its floor.
/// Floor:    the result crosses zero, and the floor is |mean|.
template <class Q, class Mean, class Sd>
[[nodiscard]] GAMMUT_API detail::result_t<detail::normal_quantile_op, Q, Mean, Sd> normal_ppf(Q q, Mean mean,
                                                                                              Sd sd) noexcept {
  return detail::call(detail::normal_quantile_op{detail::tail::lower}, q, mean, sd).v[0];
}
template <class Q, class Mean, class Sd, class Out>
GAMMUT_HOST_API void normal_ppf(const Q& q, const Mean& mean, const Sd& sd, Out&& out) {
  detail::map<detail::normal_quantile_op>({"normal_ppf", detail::tail::lower}, q, mean, sd, out);
}

/// The x at which `normal_sf` is q.
///
/// Error:    the bound of `normal_ppf`.
template <class Q, class Mean, class Sd>
[[nodiscard]] GAMMUT_API detail::result_t<detail::normal_quantile_op, Q, Mean, Sd> normal_isf(Q q, Mean mean,
                                                                                              Sd sd) noexcept {
  return detail::call(detail::normal_quantile_op{detail::tail::upper}, q, mean, sd).v[0];
}
template <class Q, class Mean, class Sd, class Out>
GAMMUT_HOST_API void normal_isf(const Q& q, const Mean& mean, const Sd& sd, Out&& out) {
  detail::map<detail::normal_quantile_op>({"normal_isf", detail::tail::upper}, q, mean, sd, out);
}

}  // namespace gammut
