// The draws that are a quantile of one uniform fraction u: the uniform and the normal. The normal takes u by its nearer
// end, so both tails reach a chance of 2^-65, in float too.
#if !defined(GAMMUT_DETAIL_RANDOM_INVERSION)
#define GAMMUT_DETAIL_RANDOM_INVERSION

#include <gammut/detail/drivers/draw_call.hpp>
#include <gammut/detail/special/ndtri.hpp>
#include <gammut/detail/tables/normal_sample.hpp>

namespace gammut::detail {
struct uniform_sampler : sampler<stream_of::uniform, 2> {};
struct normal_sampler : sampler<stream_of::normal, 2> {};
using uniform_draw = draw_op<uniform_sampler>;
using normal_draw = draw_op<normal_sampler>;
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/random/inversion.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// The distance of u from its nearer end, which is negative for the lower one.
template <class V>
GAMMUT_INLINE V signed_tail_of(random_bits<V> bits) {
  const auto u = folded(bits);
  return select(u.is_upper, u.tail, -u.tail);
}

// The size of the quantile whose two tails hold q, for q < 1/2. So no element is central: the mask is false.
template <class V>
GAMMUT_RARE V outer_normal_size(V q) {
  return normal_size(erf_root<V>(q > 1, {q, 0}, depth_of(q)));
}

// With y = |2u - 1|, the quantile over y is a smooth function of w = -ln(1 - y²) (Giles, "Approximating the erfinv
// function", 2011). One polynomial gives it to a few roundings for 99.9% of the draws, in a third of the time of ndtri.
template <class V>
GAMMUT_INLINE V standard_normal(V signed_tail) {
  constexpr double half_range = 3.125;
  const V q = abs(signed_tail) * 2, centred = -half_range - one_word_log(reduce_log(q * (2 - q)));
  V size = (1 - q) * polynomial<normal_draw_series>(centred);
  if (const auto is_outer = centred > half_range; any(is_outer)) {
    size = select(is_outer, outer_normal_size(select(is_outer, q, V(0.25))), size);
  }
  return select(sign_bit(signed_tail), -size, size);
}

template <class V>
GAMMUT_INLINE values<V, 2> fractions_of(uniform_variates /*tag*/, random_block<V> bits) {
  return {{fraction_of(bits.first), 0}};
}
template <class V>
GAMMUT_INLINE values<V, 2> variates_of(uniform_variates /*tag*/, values<V, 2> fractions) {
  return fractions;
}

template <class V>
GAMMUT_INLINE values<V, 2> fractions_of(normal_variates /*tag*/, random_block<V> bits) {
  return {{signed_tail_of(bits.first), 0}};
}
template <class V>
GAMMUT_INLINE values<V, 2> variates_of(normal_variates /*tag*/, values<V, 2> fractions) {
  return {{standard_normal(fractions.v[0]), 0}};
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
  const V x = (from + (high * scale - from) * source.variates(uniform_variates{}, low).v[0]) * select(fits, V(1), V(2));
  const V below = select(high > 0, V::from_bits(bits(high) - 1), -V::from_bits(bits(abs(high)) + 1));
  return {select(x < high, x, below)};
}

template <class V>
GAMMUT_INLINE typename V::mask are_parameters(normal_sampler /*tag*/, V mean, V sd) {
  return is_finite(mean) && is_positive_finite(sd);
}

// The terms are halved where the product may overflow though the sum does not.
template <class V>
GAMMUT_INLINE values<V, 1> drawn(normal_sampler /*tag*/, bit_source<V>& source, V mean, V sd) {
  const V z = source.variates(normal_variates{}, mean).v[0], x = mean + sd * z;
  const auto fits = is_finite(x);
  return {all(fits) ? x : select(fits, x, (mean * 0.5 + (sd * 0.5) * z) * 2)};
}

#endif
