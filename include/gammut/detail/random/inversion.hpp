// The draws that are a quantile of one uniform fraction u: the uniform, the normal and the exponential. The last two
// take u by its nearer end, so both tails reach a chance of 2^-65, in float too.
#if !defined(GAMMUT_DETAIL_RANDOM_INVERSION)
#define GAMMUT_DETAIL_RANDOM_INVERSION

#include <gammut/detail/drivers/draw_call.hpp>
#include <gammut/detail/special/ndtri.hpp>

namespace gammut::detail {
struct uniform_sampler : sampler<stream_of::uniform, 2> {};
struct normal_sampler : sampler<stream_of::normal, 2> {};
using uniform_draw = draw_op<uniform_sampler>;
using normal_draw = draw_op<normal_sampler>;
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/random/inversion.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class V>
GAMMUT_INLINE V standard_normal(random_bits<V> bits) {
  const auto u = folded(bits);
  const V q = u.tail + u.tail, y = 1 - q;
  const V size = normal_size(erf_root<V>(y <= 0.5, {y, 0}, depth_of(q)));
  return select(u.is_upper, size, -size);
}

// -ln u.
template <class V>
GAMMUT_INLINE V standard_exponential(random_bits<V> bits) {
  const auto u = folded(bits);
  const V other = 1 - u.tail;
  return -one_word_log(reduce_log(-select(u.is_upper, u.tail, other), select(u.is_upper, other, u.tail)));
}

template <class V>
GAMMUT_INLINE typename V::mask are_parameters(uniform_sampler /*tag*/, V low, V high) {
  return is_finite(low) && is_finite(high) && low < high;
}

// The ends are halved where their distance would overflow. A result that rounds to `high` becomes the number below it.
template <class V>
GAMMUT_INLINE values<V, 1> drawn(uniform_sampler /*tag*/, bit_source<V>& source, V low, V high) {
  const auto fits = is_finite(high - low);
  const V scale = select(fits, V(1), V(0.5)), from = low * scale;
  const V x =
      (from + (high * scale - from) * fraction_of(source.block(draw_part::first).first)) * select(fits, V(1), V(2));
  const V below = select(high > 0, V::from_bits(bits(high) - 1), -V::from_bits(bits(abs(high)) + 1));
  return {select(x < high, x, below)};
}

template <class V>
GAMMUT_INLINE typename V::mask are_parameters(normal_sampler /*tag*/, V mean, V sd) {
  return is_finite(mean) && is_positive_finite(sd);
}

template <class V>
GAMMUT_INLINE values<V, 1> drawn(normal_sampler /*tag*/, bit_source<V>& source, V mean, V sd) {
  return {mean + sd * standard_normal(source.block(draw_part::first).first)};
}

#endif
