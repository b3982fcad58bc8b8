// Gamma draws, their logarithms, and gradients through them.
//
// A derivative is the implicit one: how the draw moves with a parameter while its `gamma_cdf` stays as it is. So its
// mean over draws is the derivative of the mean. It is not the slope of one index's draw, which jumps where a rejection
// changes.
//
// Family:   random
// Method:   Marsaglia and Tsang's rejection from a cubed normal. A shape below 1 is raised by 1, and its draw is
//           multiplied by exp(-E/shape) for an exponential E, which is kept as a logarithm. The derivative by the shape
//           is that of `gamma_shape_derivative`.
// Example:  const gammut::random_key key(2027);
//           auto at = gammut::gamma_sample_grad(key, 7, 2.5, 1.0);       // at.value = 1.76104, at.d_shape = 0.89167
//           float log_x = gammut::gamma_log_sample(key, 7, 1e-6F, 1.F);  // log_x = -1.5860e6
#pragma once

#include <gammut/detail/random/gamma.hpp>
#include <gammut/random_key.hpp>

namespace gammut {

/// A gamma draw, whose mean is shape/rate.
///
/// Domain:   finite shape > 0 and rate > 0; NaN elsewhere.
/// Special:  0 where the draw underflows, as a third of them do at a shape of 0.01 in float. `gamma_log_sample` has
///           them.
/// Error:    exact, but for rounding.
template <class Shape, class Rate>
[[nodiscard]] GAMMUT_API detail::result_t<detail::gamma_draw<1>, Shape, Rate> gamma_sample(random_key key,
                                                                                           std::uint64_t index,
                                                                                           Shape shape,
                                                                                           Rate rate) noexcept {
  return detail::draw_one<detail::gamma_draw<1>>(key.value(), index, shape, rate).v[0];
}
template <class Shape, class Rate, class Out>
GAMMUT_HOST_API void gamma_sample(random_key key, std::uint64_t first, const Shape& shape, const Rate& rate,
                                  Out&& out) {
  detail::draw<detail::gamma_draw<1>>("gamma_sample", key.value(), first, shape, rate, out);
}

template <class T>
struct gamma_sample_grad_result {
  T value, d_shape, d_rate;
};

/// gamma_sample with its derivatives, where d_rate = -value/rate.
///
/// Special:  both are 0 where the draw has underflowed to 0, and infinite where it has overflowed.
/// Error:    under 64 ULP of the derivatives at the draw. Each is the rounded draw times a derivative of its logarithm,
///           so a subnormal draw passes on its rounding.
/// Worst:    5.9 ULP in float and 5.3 in double. A rare draw can meet that of `gamma_shape_derivative`.
template <class Shape, class Rate>
[[nodiscard]] GAMMUT_API gamma_sample_grad_result<detail::result_t<detail::gamma_draw<3>, Shape, Rate>>
gamma_sample_grad(random_key key, std::uint64_t index, Shape shape, Rate rate) noexcept {
  const auto y = detail::draw_one<detail::gamma_draw<3>>(key.value(), index, shape, rate);
  return {y.v[0], y.v[1], y.v[2]};
}
template <class Shape, class Rate, class Value, class DShape, class DRate>
GAMMUT_HOST_API void gamma_sample_grad(random_key key, std::uint64_t first, const Shape& shape, const Rate& rate,
                                       Value&& value, DShape&& d_shape, DRate&& d_rate) {
  detail::draw<detail::gamma_draw<3>>("gamma_sample_grad", key.value(), first, shape, rate, value, d_shape, d_rate);
}

/// The logarithm of the same draw as gamma_sample's, also where that underflows.
///
/// Domain:   finite shape > 0 and rate > 0; NaN elsewhere.
/// Special:  -inf only where the logarithm itself overflows, which needs a shape below 50 divided by the type's
///           largest number.
/// Error:    exact, but for rounding.
template <class Shape, class Rate>
[[nodiscard]] GAMMUT_API detail::result_t<detail::gamma_log_draw<1>, Shape, Rate> gamma_log_sample(random_key key,
                                                                                                   std::uint64_t index,
                                                                                                   Shape shape,
                                                                                                   Rate rate) noexcept {
  return detail::draw_one<detail::gamma_log_draw<1>>(key.value(), index, shape, rate).v[0];
}
template <class Shape, class Rate, class Out>
GAMMUT_HOST_API void gamma_log_sample(random_key key, std::uint64_t first, const Shape& shape, const Rate& rate,
                                      Out&& out) {
  detail::draw<detail::gamma_log_draw<1>>("gamma_log_sample", key.value(), first, shape, rate, out);
}

template <class T>
struct gamma_log_sample_grad_result {
  T value, d_shape, d_rate;
};

/// gamma_log_sample with its derivatives, where d_rate = -1/rate.
///
/// Error:    under 64 ULP of the derivatives at the draw, as it is before its logarithm is rounded.
/// Worst:    4.1 ULP in float and 5.0 in double. A rare draw can meet that of `gamma_shape_derivative`.
template <class Shape, class Rate>
[[nodiscard]] GAMMUT_API gamma_log_sample_grad_result<detail::result_t<detail::gamma_log_draw<3>, Shape, Rate>>
gamma_log_sample_grad(random_key key, std::uint64_t index, Shape shape, Rate rate) noexcept {
  const auto y = detail::draw_one<detail::gamma_log_draw<3>>(key.value(), index, shape, rate);
  return {y.v[0], y.v[1], y.v[2]};
}
template <class Shape, class Rate, class Value, class DShape, class DRate>
GAMMUT_HOST_API void gamma_log_sample_grad(random_key key, std::uint64_t first, const Shape& shape, const Rate& rate,
                                           Value&& value, DShape&& d_shape, DRate&& d_rate) {
  detail::draw<detail::gamma_log_draw<3>>("gamma_log_sample_grad", key.value(), first, shape, rate, value, d_shape,
                                          d_rate);
}

}  // namespace gammut
