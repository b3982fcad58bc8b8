// How a gamma draw moves with its shape.
//
// Family:   random
// Method:   The methods of `gammainc_grad` give both derivatives of a tail over that tail, so their quotient is right
//           where each of them underflows.
// Example:  double slope = gammut::gamma_shape_derivative(1000.0, 3.0);  // slope = 5.99796
#pragma once

#include <gammut/detail/drivers/array_call.hpp>
#include <gammut/detail/random/implicit_slopes.hpp>

namespace gammut {

/// dx/dshape = -(∂F/∂shape)/(∂F/∂x), where F is `gammainc`: the implicit derivative of a draw x from Gamma(shape, 1).
/// For another rate, it is this at rate · x, over the rate.
///
/// Domain:   x >= 0, and finite shape > 0; NaN elsewhere.
/// Special:  0 at x = 0, and +inf at x = +inf.
/// Error:    under 32 ULP.
/// Worst:    14.5 ULP in float and 13.3 in double, for a shape near 0.01 and x near 0.7.
template <class X, class Shape>
[[nodiscard]] GAMMUT_API detail::result_t<detail::gamma_slope_op<1>, X, Shape> gamma_shape_derivative(
    X x, Shape shape) noexcept {
  return detail::call(detail::gamma_slope_op<1>{}, x, shape).v[0];
}
template <class X, class Shape, class Out>
GAMMUT_HOST_API void gamma_shape_derivative(const X& x, const Shape& shape, Out&& out) {
  detail::map<detail::gamma_slope_op<1>>("gamma_shape_derivative", x, shape, out);
}

}  // namespace gammut
