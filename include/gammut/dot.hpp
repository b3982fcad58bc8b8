// The dot product, rounded only once.
//
// Inputs hold float, double or integers, and each element is first converted to the result's type.
//
// Family:   reductions
// Method:   That of `sum`, on exact products.
// Example:  std::vector<double> x{1e8 + 1, 1e8}, y{1e8 - 1, -1e8};
//           double product = gammut::dot(x, y);  // product = -1
#pragma once

#include <gammut/detail/rows/sum_call.hpp>

namespace gammut {

/// The exact Σ x[i]·y[i] of two arrays, rounded to nearest with ties to even; in a CUDA kernel, of two views.
/// Two matrices of one shape are paired by row and column. It is a float if both hold float, and otherwise a double.
///
/// Special:  infinities and NaN follow IEEE 754, so inf - inf and inf · 0 are NaN. Only the result can overflow or
///           underflow. An exact zero is +0.
/// Error:    correctly rounded.
template <class X, class Y>
[[nodiscard]] GAMMUT_API detail::real_for<X, Y> dot(const X& x, const Y& y) {
  return detail::sum_of_arrays("dot", x, y);
}

}  // namespace gammut
