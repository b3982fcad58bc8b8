// The error function and its complement, DLMF 7.2, in two regions of a = |x|.
//
//   a < 1/2    erf(x) = x + x P(x²), for a fitted P. The second term is at most 0.13 of the first, so its roundings
//              count for little.
//   a >= 1/2   erfc(a) = exp(-a²) erfcx(a), with the table of erfcx.hpp. An absolute error in a² would be a relative
//              one in the result, so a² is kept exactly.
//
// The rest follows from erf + erfc = 1 and from erf being odd. At 1/2 both are near 1/2, so on either side the one that
// is found by subtraction is about the larger, and nothing cancels. Terms stay in two words until the last addition.
// The error is that addition's, and under 1/2 ULP from the exponential.
#if !defined(GAMMUT_DETAIL_SPECIAL_ERF)
#define GAMMUT_DETAIL_SPECIAL_ERF

#include <gammut/detail/special/erfcx.hpp>
#include <gammut/detail/tables/erf.hpp>

namespace gammut::detail {
template <int Outputs>
struct erf_op : operation<1, Outputs> {};
template <int Outputs>
struct erfc_op : operation<1, Outputs> {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/special/erf.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// From here erfc is under 2^-55, and is lost beside 1 in either type. Stopping here spares erf all subnormal numbers.
inline constexpr int erf_saturates = 6;

template <class V>
GAMMUT_INLINE typename V::mask has_erf_series(V x) {
  return bits_within(abs(x), 0, format<typename V::value_type>::power_of_two(-1));
}

// erf(x) - x, where x has the series.
template <class V>
GAMMUT_INLINE V erf_less_x(V x) {
  return x * polynomial<erf_series>(x * x);
}

// erfc(min(|x|, limit)), for a limit within the table. NaN counts as the limit, and an x with the series as 1.
template <class V>
GAMMUT_INLINE scaled_words<V> erfc_of_size(V x, V limit) {
  const auto has_piece = in_binades(abs(x), -1, end_erfcx_binade);
  const V a = smaller(select(has_piece, abs(x), select(has_erf_series(x), V(1), limit)), limit);
  const auto erfcx = erfcx_piece<erfcx_pieces>(a);
  return exp_words(-two_product(a, a)).times(fast_two_sum(erfcx.hi, erfcx.lo));
}

// whole - part, rounded once, for a part that is below the whole.
template <class V>
GAMMUT_INLINE V rounded_rest(V whole, double_word<V> part) {
  const auto leading = fast_two_sum(whole, -part.hi);
  return leading.hi + (leading.lo - part.lo);
}

// 2/√π exp(-x²).
template <class T>
GAMMUT_INLINE lane<T> erf_slope(lane<T> x) {
  using V = lane<T>;
  const V a = smaller(abs(x), V(+erfc_vanishes<T>));
  return select(is_nan(x), x, exp_words(-two_product(a, a)).times(words_of<two_over_root_pi, V>()).value());
}

template <class V>
GAMMUT_INLINE values<V, 1> formula(erf_op<1> /*op*/, V x) {
  const auto is_small = has_erf_series(x);
  V y = x;
  if (any(is_small)) y = x + erf_less_x(x);
  if (all(is_small)) return {y};
  const V size = rounded_rest(V(1), erfc_of_size(x, V(erf_saturates)).words());
  return {select(is_small, y, select(is_nan(x), x, select(sign_bit(x), -size, size)))};
}

template <class T>
GAMMUT_INLINE values<lane<T>, 1> formula(erfc_op<1> /*op*/, lane<T> x) {
  using V = lane<T>;
  const auto is_small = has_erf_series(x), is_negative = sign_bit(x);
  V y = x;
  if (any(is_small)) y = rounded_rest(V(1), {x, erf_less_x(x)});
  if (all(is_small)) return {y};
  const auto erfc = erfc_of_size(x, select(is_negative, V(erf_saturates), V(+erfc_vanishes<T>)));
  V beyond = erfc.value();
  if (any(is_negative)) beyond = select(is_negative, rounded_rest(V(2), erfc.words()), beyond);
  return {select(is_small, y, select(is_nan(x), x, beyond))};
}

template <class V>
GAMMUT_INLINE values<V, 2> formula(erf_op<2> /*op*/, V x) {
  return {{formula(erf_op<1>{}, x).v[0], erf_slope(x)}};
}

template <class V>
GAMMUT_INLINE values<V, 2> formula(erfc_op<2> /*op*/, V x) {
  return {{formula(erfc_op<1>{}, x).v[0], -erf_slope(x)}};
}

#endif
