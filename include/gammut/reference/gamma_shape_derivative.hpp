// The implicit derivative of a gamma draw by its shape.
#pragma once

#include <gammut/reference/incomplete.hpp>

namespace gammut::reference {
namespace detail {

/// Either tail's logarithm has the same quotient of derivatives. Those of the tail beyond x cannot underflow.
inline tracked gamma_draw_slope(const tracked& x, const tracked& shape) {
  if (!are_positive(shape) || !(x >= 0)) return not_a_number;
  if (!are_positive(x)) return magnitude(x);
  const auto y = gammainc_slopes(shape, x, x > shape, true);
  return -y.d_a / y.d_x;
}

}  // namespace detail

template <class Real>
[[nodiscard]] Real gamma_shape_derivative(detail::scalar<Real> x, detail::scalar<Real> shape) {
  return detail::from_tracked<Real>(detail::gamma_draw_slope, x, shape);
}

}  // namespace gammut::reference
