// Uniform and normal draws.
//
// Family:   random
// Method:   Each is a quantile of one uniform fraction of 64 bits. The normal takes that fraction by its nearer end, so
//           its tails reach 9.1 standard deviations in float too.
// Example:  const gammut::random_key key(2027);
//           double u = gammut::uniform_sample(key, 0, 0, 1);  // u = 0.164133
//           std::vector<float> z(3);
//           gammut::normal_sample(key, 0, 0, 1, z);  // z = {-0.20371, 0.38320, -0.76826}
#pragma once

#include <gammut/detail/random/inversion.hpp>
#include <gammut/random_key.hpp>

namespace gammut {

/// A uniform draw from [low, high).
///
/// Domain:   finite low < high; NaN elsewhere.
/// Special:  from [0, 1) it is at least 2^-65, so its logarithm is finite. The 16-bit outputs of gammut::gpu are this
///           draw in float rounded to nearest, and so can equal high.
/// Error:    exact, but for rounding.
template <class Low, class High>
[[nodiscard]] GAMMUT_API detail::result_t<detail::uniform_draw, Low, High> uniform_sample(random_key key,
                                                                                          std::uint64_t index, Low low,
                                                                                          High high) noexcept {
  return detail::draw_one<detail::uniform_draw>(key.value(), index, low, high).v[0];
}
template <class Low, class High, class Out>
GAMMUT_HOST_API void uniform_sample(random_key key, std::uint64_t first, const Low& low, const High& high, Out&& out) {
  detail::draw<detail::uniform_draw>("uniform_sample", key.value(), first, low, high, out);
}

/// A normal draw. It is mean + sd · z, where z depends on the key and the index alone.
///
/// Domain:   finite mean, and finite sd > 0; NaN elsewhere.
/// Error:    exact, but for rounding.
template <class Mean, class Sd>
[[nodiscard]] GAMMUT_API detail::result_t<detail::normal_draw, Mean, Sd> normal_sample(random_key key,
                                                                                       std::uint64_t index, Mean mean,
                                                                                       Sd sd) noexcept {
  return detail::draw_one<detail::normal_draw>(key.value(), index, mean, sd).v[0];
}
template <class Mean, class Sd, class Out>
GAMMUT_HOST_API void normal_sample(random_key key, std::uint64_t first, const Mean& mean, const Sd& sd, Out&& out) {
  detail::draw<detail::normal_draw>("normal_sample", key.value(), first, mean, sd, out);
}

}  // namespace gammut
