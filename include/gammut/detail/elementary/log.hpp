// Logarithms. Each reduces its argument to 2^e (1 + f), and sums ln(1 + f) = 2 atanh(s) with s = f/(2 + f) and
// |s| <= 1/5 (DLMF 4.6.4). As 2s = f - f²/2 + s f²/2, that is
//
//   ln(1 + f) = f - f²/2 + s (f²/2 + s² P(s²))
//
// for a fitted P. The division's rounding reaches only the last term, which is under a twelfth of the sum.
// Only `log` and the two formulas take any argument. The rest, for other kernels, assume a positive normal one.
#if !defined(GAMMUT_DETAIL_ELEMENTARY_LOG)
#define GAMMUT_DETAIL_ELEMENTARY_LOG

#include <gammut/detail/drivers/operation.hpp>
#include <gammut/detail/tables/elementary.hpp>

namespace gammut::detail {
struct log_op : operation<1> {};
struct log1p_op : operation<1> {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/elementary/log.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>

// Each operation on wide is a call already. One copy of these keeps the code for outliers small.
namespace gammut::detail {
namespace {
namespace scalar {
template <int = 0>
GAMMUT_HOST_DEVICE GAMMUT_NEVER_INLINE log_argument<wide> reduce_log(wide delta, wide ratio) {
  return reduce_log<wide>(delta, ratio);
}
template <int = 0>
GAMMUT_HOST_DEVICE GAMMUT_NEVER_INLINE wide one_word_log(log_argument<wide> x) {
  return one_word_log<wide>(x);
}
template <int = 0>
GAMMUT_HOST_DEVICE GAMMUT_NEVER_INLINE log_and_excess<wide> log_with_excess(wide delta, wide ratio) {
  return log_with_excess<wide>(delta, ratio);
}
}  // namespace scalar
}  // namespace
}  // namespace gammut::detail

#elif defined(GAMMUT_TARGET)

template <class V>
struct log_argument {
  V e, f;  // -1/4 <= f < 1/2
};

// e ln 2 in two parts, of which the head is exact.
template <class V>
GAMMUT_INLINE V ln2_head_times(V e) {
  constexpr auto head = constants<typename V::value_type>::ln2_head;
  return e * head;
}
template <class V>
GAMMUT_INLINE V ln2_tail_times(V e) {
  constexpr auto tail = constants<typename V::value_type>::ln2_tail;
  return e * tail;
}

// A positive normal x.
template <class V>
GAMMUT_INLINE log_argument<V> reduce_log(V x) {
  const auto parts = split_binade(x);
  return {parts.exponent, parts.mantissa - 1};
}

// A positive normal ratio = 1 + delta, where each of the two has a small relative error.
template <class V>
GAMMUT_INLINE log_argument<V> reduce_log(V delta, V ratio) {
  // Between these, f is exact in delta. Outside them, an error in the ratio is small against its logarithm.
  constexpr double lowest = 0.375, highest = 0x1p20;
  const auto parts = split_binade(ratio);
  const V from_delta = multiply_add(delta, parts.inverse_scale, parts.inverse_scale - 1);
  return {parts.exponent, select(ratio > lowest && ratio < highest, from_delta, parts.mantissa - 1)};
}

// x·y, which need not be in range, though y must be a factor of 2 clear of its ends.
template <class V>
GAMMUT_INLINE log_argument<V> reduce_log_of_product(V x, V y) {
  const auto parts = split_binade(x);
  const auto rest = reduce_log(parts.mantissa * y);
  return {parts.exponent + rest.e, rest.f};
}

// The steps after a logarithm's division wait for it, and fill the CPU's queue meanwhile. So a formula with several
// logarithms starts them all, does other work, and only then finishes them.
template <class V>
struct started_log {
  V e, f, s;
};
template <class V>
GAMMUT_INLINE started_log<V> start_log(log_argument<V> x) {
  return {x.e, x.f, x.f / (x.f + 2)};
}

// ln(1 + f) - f + f²/2, given s and f²/2.
template <class V>
GAMMUT_INLINE V log_cubic_tail(V s, V half_square) {
  const V z = s * s;
  return s * (half_square + z * polynomial<log_series>(z));
}

// excess(1 + f) = f - ln(1 + f), less the tail of e ln 2.
template <class V>
GAMMUT_INLINE V reduced_excess(started_log<V> x) {
  const V half_square = (x.f * 0.5) * x.f;
  return (half_square - log_cubic_tail(x.s, half_square)) - ln2_tail_times(x.e);
}

// The logarithm to about 1 ULP.
template <class V>
GAMMUT_INLINE V one_word_log(started_log<V> x) {
  return ln2_head_times(x.e) + (x.f - reduced_excess(x));
}
template <class V>
GAMMUT_INLINE V one_word_log(log_argument<V> x) {
  return one_word_log(start_log(x));
}

// ln(1 + delta) to about 1 ULP, for delta >= 0. There the rounded sum will do as the ratio.
template <class V>
GAMMUT_FN V nonnegative_log1p(V delta) {
  return one_word_log(reduce_log(delta, delta + 1));
}

// The logarithm to about 1/4 ULP, as two words that are not normalised. Its three largest terms are exact.
template <class V>
GAMMUT_INLINE double_word<V> log_words(started_log<V> x) {
  const V f_head = leading_half(x.f);
  const V square_head = (f_head * 0.5) * f_head, square_tail = ((x.f - f_head) * 0.5) * (x.f + f_head);
  const auto linear = fast_two_sum(ln2_head_times(x.e), x.f), quadratic = fast_two_sum(linear.hi, -square_head);
  const V errors = ((linear.lo + quadratic.lo) - square_tail) + ln2_tail_times(x.e);
  return {quadratic.hi, errors + log_cubic_tail(x.s, square_head + square_tail)};
}
template <class V>
GAMMUT_INLINE double_word<V> log_words(log_argument<V> x) {
  return log_words(start_log(x));
}

template <class V>
struct log_and_excess {
  V log, excess;
};

// ln(ratio), and excess(ratio) = ratio - 1 - ln(ratio) >= 0 to a small relative error: its first terms cancel exactly.
template <class V>
GAMMUT_INLINE log_and_excess<V> log_with_excess(V delta, started_log<V> x) {
  constexpr auto head = constants<typename V::value_type>::ln2_head;
  const V excess = reduced_excess(x);
  return {multiply_add(x.e, V(head), x.f - excess), (multiply_add(x.e, V(-head), delta) - x.f) + excess};
}
template <class V>
GAMMUT_INLINE log_and_excess<V> log_with_excess(V delta, V ratio) {
  return log_with_excess(delta, start_log(reduce_log(delta, ratio)));
}

// The same in two steps. A `wide` only keeps the ratio for the second, since all of it is one call.
template <class V>
struct started_ratio {
  V delta;
  std::conditional_t<is_wide<V>, V, started_log<V>> rest;
};
template <class V>
GAMMUT_INLINE started_ratio<V> start_ratio(V delta, V ratio) {
  if constexpr (is_wide<V>) {
    return {delta, ratio};
  } else {
    return {delta, start_log(reduce_log(delta, ratio))};
  }
}
template <class V>
GAMMUT_INLINE log_and_excess<V> finish(const started_ratio<V>& x) {
  return log_with_excess(x.delta, x.rest);
}

template <class V>
GAMMUT_INLINE V log_excess(V delta, V ratio) {
  return log_with_excess(delta, ratio).excess;
}

// ln(ratio) to about 1 ULP, for ratio = 1 + delta. It and the next are calls, which cost little against the time to
// compile them again.
template <class V>
GAMMUT_OUT_OF_LINE V log_of_ratio(V delta, V ratio) {
  return one_word_log(reduce_log(delta, ratio));
}
template <class V>
GAMMUT_OUT_OF_LINE V outlined_log_excess(V delta, V ratio) {
  return log_excess(delta, ratio);
}

// The logarithm of anything that is not a positive normal number. 2^64 times a subnormal number is normal.
template <class V>
GAMMUT_RARE V unusual_log(V x) {
  auto reduced = reduce_log(x * 0x1p64);
  reduced.e = reduced.e - 64;
  const V y = select(is_positive_finite(x), rounded(log_words(reduced)), select(sign_bit(x), quiet_nan<V>(), x));
  return select(is_zero(x), -infinity<V>(), y);
}

template <class V>
GAMMUT_INLINE V log(V x) {
  using F = format<typename V::value_type>;
  const V y = rounded(log_words(reduce_log(x)));
  const auto normal = bits_within(x, F::fraction + 1, F::infinity);
  return all(normal) ? y : select(normal, y, unusual_log(x));
}

template <class V>
GAMMUT_INLINE values<V, 1> formula(log_op /*op*/, V x) {
  return {log(x)};
}

// The sum 1 + x rounds, but x itself is the exact delta.
template <class V>
GAMMUT_INLINE values<V, 1> formula(log1p_op /*op*/, V x) {
  const V ratio = x + 1, y = rounded(log_words(reduce_log(x, ratio)));
  const auto regular = is_positive_finite(ratio) && !is_zero(x);
  if (all(regular)) return {y};
  return {select(regular, y, select(is_zero(x), x, unusual_log(ratio)))};
}

#endif
