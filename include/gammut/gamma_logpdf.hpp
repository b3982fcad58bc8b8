// The density of the gamma distribution.
//
// Family:   distributions
// Method:   The density's height near its mean, less its fall from there. In the derivatives, ψ is split into a
//           logarithm and a remainder, and the logarithms are combined on paper.
// Example:  double y = gammut::gamma_logpdf(1.0, 1e12, 1e12);  // y = 12.8966
#pragma once

#include <gammut/detail/distributions/gamma_logpdf.hpp>
#include <gammut/log.hpp>

namespace gammut {

/// The log-density at x of the gamma distribution whose mean is shape/rate. SciPy's scale is 1/rate.
///   ln(rate) + (shape - 1) ln(rate · x) - rate · x - lgamma(shape)
///
/// Domain:   finite shape > 0 and rate > 0; NaN elsewhere.
/// Special:  -inf for x < 0 and x = inf. At x = 0: +inf, ln(rate) or -inf, for a shape below, at or above 1.
/// Error:    under 16 ULP of the result or its floor.
/// Floor:    the result crosses zero where the density is 1, and the floor is the size of the positive terms that
///           cancel there: the largest of 1, ln(rate) and, for a shape below 1, (shape - 1) ln(rate · x).
template <class X, class Shape, class Rate>
[[nodiscard]] GAMMUT_API detail::result_t<detail::gamma_logpdf_op<1>, X, Shape, Rate> gamma_logpdf(X x, Shape shape,
                                                                                                   Rate rate) noexcept {
  return detail::call(detail::gamma_logpdf_op<1>{}, x, shape, rate).v[0];
}
template <class X, class Shape, class Rate, class Out>
GAMMUT_HOST_API void gamma_logpdf(const X& x, const Shape& shape, const Rate& rate, Out&& out) {
  detail::map<detail::gamma_logpdf_op<1>>("gamma_logpdf", x, shape, rate, out);
}

template <class T>
struct gamma_logpdf_grad_result {
  T value, d_shape, d_rate, d_x;
};

/// gamma_logpdf with its derivatives:
///   d_shape = ln(rate · x) - ψ(shape),   d_rate = shape/rate - x,   d_x = (shape - 1)/x - rate.
///
/// Special:  the derivatives are NaN where the value is NaN or +inf, and 0 where the density is 0. At x = 0 with a
///           shape of 1, d_shape is -inf and the others are finite.
/// Error:    under 16 ULP; for d_shape, of the result or its floor.
/// Floor:    d_shape crosses zero where x is a little below the mean. Its floor is its value at the mean,
///           ln(shape) - ψ(shape).
/// Worst:    8.0 ULP in float and in double, the value included.
template <class X, class Shape, class Rate>
[[nodiscard]] GAMMUT_API gamma_logpdf_grad_result<detail::result_t<detail::gamma_logpdf_op<4>, X, Shape, Rate>>
gamma_logpdf_grad(X x, Shape shape, Rate rate) noexcept {
  const auto y = detail::call(detail::gamma_logpdf_op<4>{}, x, shape, rate);
  return {y.v[0], y.v[1], y.v[2], y.v[3]};
}
template <class X, class Shape, class Rate, class Value, class DShape, class DRate, class DX>
GAMMUT_HOST_API void gamma_logpdf_grad(const X& x, const Shape& shape, const Rate& rate, Value&& value,
                                       DShape&& d_shape, DRate&& d_rate, DX&& d_x) {
  detail::map<detail::gamma_logpdf_op<4>>("gamma_logpdf_grad", x, shape, rate, value, d_shape, d_rate, d_x);
}

template <class T>
struct gamma_logpdf_hessian_result {
  T value, d_shape, d_rate, d_x, d_shape_shape, d_shape_rate, d_shape_x, d_rate_rate, d_rate_x, d_x_x;
};

/// `gamma_logpdf_grad`, and the second derivatives:
///   d_shape_shape = -ψ′(shape),   d_shape_rate = 1/rate,   d_shape_x = 1/x,
///   d_rate_rate = -shape/rate²,   d_rate_x = -1,   d_x_x = (1 - shape)/x².
///
/// Special:  the derivatives are NaN where the value is NaN or +inf, and 0 where the density is 0. At x = 0 with a
///           shape of 1, d_shape_x is +inf and d_x_x is 0.
/// Error:    the bound of `gamma_logpdf_grad`, with its floors. The second derivatives have none.
/// Worst:    3.8 ULP for the second derivatives, in float.
template <class X, class Shape, class Rate>
[[nodiscard]] GAMMUT_API gamma_logpdf_hessian_result<detail::result_t<detail::gamma_logpdf_op<10>, X, Shape, Rate>>
gamma_logpdf_hessian(X x, Shape shape, Rate rate) noexcept {
  const auto y = detail::call(detail::gamma_logpdf_op<10>{}, x, shape, rate);
  return {y.v[0], y.v[1], y.v[2], y.v[3], y.v[4], y.v[5], y.v[6], y.v[7], y.v[8], y.v[9]};
}
template <class X, class Shape, class Rate, class Value, class DShape, class DRate, class DX, class DShapeShape,
          class DShapeRate, class DShapeX, class DRateRate, class DRateX, class DXX>
GAMMUT_HOST_API void gamma_logpdf_hessian(const X& x, const Shape& shape, const Rate& rate, Value&& value,
                                          DShape&& d_shape, DRate&& d_rate, DX&& d_x, DShapeShape&& d_shape_shape,
                                          DShapeRate&& d_shape_rate, DShapeX&& d_shape_x, DRateRate&& d_rate_rate,
                                          DRateX&& d_rate_x, DXX&& d_x_x) {
  detail::map<detail::gamma_logpdf_op<10>>("gamma_logpdf_hessian", x, shape, rate, value, d_shape, d_rate, d_x,
                                           d_shape_shape, d_shape_rate, d_shape_x, d_rate_rate, d_rate_x, d_x_x);
}

}  // namespace gammut
