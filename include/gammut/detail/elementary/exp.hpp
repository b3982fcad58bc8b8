// Exponentials. With x = k ln 2 + r and |r| <= 0.35, exp(x) = 2^k exp(r), and exp(r) = 1 + r + r²/2 + r³ P(r) for a
// fitted P. The leading terms are added exactly. So the error is that of the last addition, and about 1/4 ULP from the
// smaller terms.
#if !defined(GAMMUT_DETAIL_ELEMENTARY_EXP)
#define GAMMUT_DETAIL_ELEMENTARY_EXP

#include <gammut/detail/drivers/operation.hpp>
#include <gammut/detail/tables/elementary.hpp>

namespace gammut::detail {
struct exp_op : operation<1> {};
struct expm1_op : operation<1> {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/elementary/exp.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>

namespace gammut::detail {
namespace {
namespace scalar {
// As for a lane, but the scale is 2^k itself.
template <int = 0>
GAMMUT_HOST_DEVICE GAMMUT_NEVER_INLINE exp_argument<wide> reduce_exp(double_word<wide> x) {
  constexpr double limit = 5000;  // leaves room for a factor of 2^6000, and keeps k times the head of ln 2 exact
  const bool is_beyond = abs(x.hi) > limit, vanishes = is_beyond && x.hi < 0;
  const wide within = is_beyond ? wide(limit) : x.hi;
  const wide size = round_to_whole(abs(within) * +constants<double>::inverse_ln2), k = within < 0 ? -size : size;
  return {k, within - k * +constants<double>::ln2_head, k * -constants<double>::ln2_tail + (is_beyond ? wide(0) : x.lo),
          vanishes ? wide(0) : halved(wide(1), -k), 1};
}
}  // namespace scalar
}  // namespace
}  // namespace gammut::detail

#elif defined(GAMMUT_TARGET)

template <class V>
struct exp_argument {
  V k;
  V head, tail;           // r = head + tail, and the head is exact
  V scale, second_scale;  // their product is 2^k, which need not be representable
};

// For |x| up to exp_limit and a little more, which keeps both scales normal.
template <class T>
GAMMUT_INLINE exp_argument<lane<T>> reduce_exp(lane<T> x) {
  using V = lane<T>;
  using F = format<T>;
  constexpr T inverse_ln2 = constants<T>::inverse_ln2, head = constants<T>::ln2_head, tail = constants<T>::ln2_tail;
  // Adding this rounds to a whole number, and leaves k + 2·bias in the low bits.
  constexpr T shifter = T(std::uint64_t{1} << F::fraction_bits) + 2 * F::bias;
  const V shifted = x * inverse_ln2 + shifter, k = shifted - shifter;
  const auto both = bits(shifted) & V::pattern(F::fraction), first = both >> 1;
  return {k, multiply_add(k, V(-head), x), k * -tail, V::from_bits(first << F::fraction_bits),
          V::from_bits((both - first) << F::fraction_bits)};
}

// Beyond this, exp is zero or infinite: half of the least subnormal is exp(-104) in float, and exp(-745.1) in double.
template <class T>
inline constexpr T exp_limit = format<T>::single ? 110 : 750;

template <class V>
GAMMUT_INLINE V clamped(V x, V low, V high) {
  return select(x < low, low, select(x > high, high, x));
}

// exp(r) to about 1/4 ULP, as two words that are not normalised.
template <class V>
GAMMUT_INLINE double_word<V> reduced_exp(const exp_argument<V>& a) {
  const V r = a.head + a.tail;
  const auto leading = fast_two_sum(V(1), a.head);
  return {leading.hi, (leading.lo + a.tail) + (r * r) * (r * polynomial<exp_series>(r) + 0.5)};
}

// exp of the number that was reduced.
template <class V>
GAMMUT_INLINE V exp_from(const exp_argument<V>& a) {
  return (rounded(reduced_exp(a)) * a.scale) * a.second_scale;
}

template <class T>
GAMMUT_INLINE values<lane<T>, 1> formula(exp_op /*op*/, lane<T> x) {
  return {select(is_nan(x), x, exp_from(reduce_exp(clamped<lane<T>>(x, -exp_limit<T>, +exp_limit<T>))))};
}

// The same limit for an exponential that a factor of up to 2^43 may still bring into range.
template <class T>
inline constexpr T roomy_exp_limit = exp_limit<T> + 30;

// The reduction of x.hi + x.lo, for an x.hi that is not NaN. Its scale is zero far below the range of exp.
template <class T>
GAMMUT_INLINE exp_argument<lane<T>> reduce_exp(double_word<lane<T>> x) {
  using V = lane<T>;
  constexpr T limit = roomy_exp_limit<T>;
  const auto vanishes = x.hi < -limit;
  auto a = reduce_exp(larger(V(-limit), smaller(x.hi, V(limit))));
  a.tail = a.tail + select(abs(x.hi) > limit, V(0), x.lo);
  a.scale = select(vanishes, V(0), a.scale);
  return a;
}

// exp(x.hi + x.lo). An absolute error in x is a relative one in the result, which is why x has two words.
template <class V>
GAMMUT_INLINE V exp_of_words(double_word<V> x) {
  return exp_from(reduce_exp(x));
}

// exp(x) - 1 = 2^k ((1 - 2^-k) + r + r²/2 + r³ P(r)). The first three terms can cancel, so they are summed exactly.
template <class T>
GAMMUT_INLINE values<lane<T>, 1> formula(expm1_op /*op*/, lane<T> x) {
  using V = lane<T>;
  using F = format<T>;
  constexpr T lowest = -F::digits;  // exp(x) is far below an ULP of 1
  const auto a = reduce_exp(clamped<V>(x, lowest, +exp_limit<T>));
  const V r = a.head + a.tail, r_head = leading_half(a.head), r_rest = (a.head - r_head) + a.tail;
  const V inverse = V::from_bits(V::pattern(2 * F::power_of_two(0)) - bits(a.scale * a.second_scale));
  constexpr T negligible_from = 2 * F::digits;  // 2^-k is lost beside 1, even in two words
  const auto constant = two_sum(V(1), -select(a.k > negligible_from, V(0), inverse));
  const auto linear = fast_two_sum(constant.hi, a.head), quadratic = fast_two_sum(linear.hi, (r_head * 0.5) * r_head);
  const V errors = ((constant.lo + linear.lo) + quadratic.lo) + (a.tail + (r_rest * 0.5) * (r + r_head));
  const V y = quadratic.hi + (errors + (r * r) * (r * polynomial<exp_series>(r)));
  return {select(is_nan(x) || is_zero(x), x, (y * a.scale) * a.second_scale)};
}

#endif
