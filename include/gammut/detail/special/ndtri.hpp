// The normal quantile, x = -√2 erfcinv(2p), with the root of erfinv.hpp scaled in two words.
//
// Given ln p instead, let d = ln 2p, in two words since it cancels at the median. The root's arguments are then
//
//   p < 1/4    -ln q = -d, with no exponential. Beyond the table, z² = -d + ln erfcx(z) is solved by repetition.
//   up to 3/4  y = |expm1(d)|
//   beyond     q = -2 expm1(ln p)
//
// The rounding of expm1 adds up to 1 ULP. The derivative by ln p is p √(2π) exp(z²) = √(π/2) erfcx(z) 2p/q, where 2p is
// q below the median, and 2 - q above it.
#if !defined(GAMMUT_DETAIL_SPECIAL_NDTRI)
#define GAMMUT_DETAIL_SPECIAL_NDTRI

#include <gammut/detail/special/erfinv.hpp>

namespace gammut::detail {
template <int Outputs>
struct ndtri_op : erf_root_op<Outputs> {};
template <int Outputs>
struct ndtri_exp_op : operation<1, Outputs> {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/special/ndtri.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class V>
GAMMUT_INLINE V normal_size(double_word<V> z) {
  return rounded(multiply(z, words_of<inverse_root_two, V>())) * 2;
}

template <int Outputs, class V>
GAMMUT_INLINE V group_of(ndtri_op<Outputs> /*op*/, V p) {
  return group_of(erfcinv_op<Outputs>{}, p + p);
}

template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(ndtri_op<Outputs> /*op*/, V p) {
  const auto inverse = invert_erfc<Outputs>(p + p, words_of<root_two_pi, V>());
  return inverse.template outputs<Outputs>(normal_size(inverse.z), p < 0.5, 1);
}

// z for a depth from about 1024 on. The first guess at z² is off by 4, and each pass divides that by 2z².
template <class V>
GAMMUT_RARE double_word<V> remote_erf_root(double_word<V> depth) {
  constexpr int passes = format<typename V::value_type>::single ? 2 : 5;
  auto z = root_words(depth);
  for (int pass = 0; pass < passes; ++pass) {
    z = root_words(normalised(accumulate(depth, one_word_log(reduce_log(erfcx_words(z).hi)))));
  }
  return z;
}

template <int Outputs, class T>
GAMMUT_INLINE values<lane<T>, Outputs> formula(ndtri_exp_op<Outputs> /*op*/, lane<T> log_p) {
  using V = lane<T>;
  constexpr T ln2 = constants<T>::ln2, ln2_low = constants<T>::ln2_low;
  constexpr float ln_three_halves = 0.405F;  // rounded down, so that y stays within 1/2
  // Within the table's end by more than a rounding, so that the root of a lesser depth has a piece.
  constexpr double least_remote = (1 << 2 * end_root_binade) - 1;
  const auto d = normalised(accumulate(double_word<V>{ln2, ln2_low}, log_p));
  const auto is_low = d.hi<-ln2, is_high = d.hi> ln_three_halves, is_central = !is_low && !is_high;
  const V less_one = formula(expm1_op{}, select(is_high, log_p, d.hi)).v[0];
  const double_word<V> signed_y{less_one, d.lo * (less_one + 1)};
  const auto is_negative = d.hi < 0;
  const auto y = select(is_negative, -signed_y, signed_y);
  const V high_q = less_one * -2;
  auto z = erf_root(is_central, y, any(is_high) ? select(is_high, depth_of(high_q), -d) : -d);
  if (const auto is_remote = d.hi <= -least_remote; any(is_remote)) z = select(is_remote, remote_erf_root(-d), z);

  // Like q, -ln p is positive within the domain, and 0 at its upper end.
  const auto is_impossible = !is_finite(log_p) && sign_bit(log_p) && !is_nan(log_p);
  auto inverse = inverse_at(z, select(is_impossible, V(0), -log_p));
  if constexpr (Outputs > 1) {
    const auto above = select(is_high, double_word<V>{high_q, 0}, normalised(accumulate(-y, V(1))));
    const auto q = select(is_negative, double_word<V>{1, 0}, above);
    const auto factor =
        multiply(words_of<root_two_pi, V>(), accumulate(double_word<V>{q.hi * -0.5, q.lo * -0.5}, V(1)));
    inverse.slope = root_slope(z, factor, q);
  }
  auto results = inverse.template outputs<Outputs>(normal_size(z), is_negative || is_impossible, 1);
  if constexpr (Outputs > 1) results.v[1] = select(is_impossible, V(0), results.v[1]);
  return results;
}

#endif
