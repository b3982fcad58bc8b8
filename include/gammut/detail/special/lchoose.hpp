// ln C(n, k), from the two parts a <= b of n = k + (n - k), by the form of Stirling's formula in stirling.hpp.
//
//   a = 0        0
//   0 < a < 1    small_log_binomial, whose terms all vanish with a; only an n that is not whole has such a part
//   a >= 1       log_binomial, whose small terms have an absolute error, against a result of at least ln 2
#if !defined(GAMMUT_DETAIL_SPECIAL_LCHOOSE)
#define GAMMUT_DETAIL_SPECIAL_LCHOOSE

#include <gammut/detail/drivers/domain.hpp>
#include <gammut/detail/special/stirling.hpp>

namespace gammut::detail {
struct lchoose_op : tame_composite<2, 1, 2> {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/special/lchoose.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// Beyond this, a ratio of two arguments could be subnormal, or a double-word product overflow.
template <class V>
GAMMUT_INLINE typename V::mask is_ordinary_factorial_argument(V x) {
  constexpr int limit = format<typename V::value_type>::single ? 102 : 900;
  return in_binades(x, -limit, limit);
}

// ln((a+b)! / (a! b!)) for 0 <= a <= b, as two words that are not normalised. By Stirling's formula it is
//   a ln(1 + b/(a+1)) + b ln(1 + a/(b+1)) - ln((a+1)(b+1)/(a+b+1))/2 + 1 - ln(2π)/2 + S(a+b+1) - S(a+1) - S(b+1).
// The first term cancels against -ln a in lbeta, so it is exact to a fraction of an ULP.
template <class V>
GAMMUT_FN double_word<V> log_binomial(V a, V b) {
  constexpr auto constant = 1 - constants<typename V::value_type>::half_ln_2pi;
  const V a_next = a + 1, greater = b / a_next, lesser = a / (b + 1);
  const V at_total = series_variable(a + b), at_b = series_variable(b), at_a = series_variable(a);
  const auto of_greater = start_log(reduce_log(greater, greater + 1));
  const auto of_lesser = start_ratio(lesser, lesser + 1), of_a = start_ratio(a, a_next);
  const V remainders =
      (stirling_at_variable(at_total) - stirling_at_variable(at_b)) + (constant - stirling_at_variable(at_a));
  const auto leading = normalised(log_words(of_greater)) * a;
  const V rest = (b + 0.5) * finish(of_lesser).log + (remainders - finish(of_a).log * 0.5);
  return accumulate(leading, rest);
}

// M(g, h) = lgamma(2 + g + h) - lgamma(2 + g) - lgamma(2 + h), for g, h >= -1/4. It is slower than log_binomial, but
// has a small relative error, since every term has the factor g h. With t = 2 + g + h, it is
//   g ln(t/(2 + g)) + h ln(t/(2 + h)) - 3/2 ln(1 + g h/(2t)) + S(t) - S(2 + g) - S(2 + h) + S(2).
template <class V>
GAMMUT_OUT_OF_LINE V lgamma_mixed_difference(V g, V h) {
  const V u = h / (g + 2), v = g / (h + 2), w = (g * 0.5) * (h / ((g + 2) + h));
  const V rest = series_mixed_difference<stirling_series>(V(1), g, h) - log_of_ratio(w, w + 1) * 1.5;
  return g * log_of_ratio(u, u + 1) + (h * log_of_ratio(v, v + 1) + rest);
}

// log_binomial for a < 1, where it vanishes with a, as M(a, b) + ln(1 + a b/(1 + a + b)).
template <class V>
GAMMUT_INLINE V small_log_binomial(V a, V b) {
  const V delta = a * (b / ((a + 1) + b));
  return lgamma_mixed_difference(a, b) + log_of_ratio(delta, delta + 1);
}

template <class V>
GAMMUT_INLINE typename V::mask is_ordinary(lchoose_op /*op*/, V n, V k) {
  return (is_ordinary_factorial_argument(n) || is_zero(n)) && is_count_up_to(k, n);
}

template <class V>
GAMMUT_INLINE values<V, 1> formula(lchoose_op /*op*/, V n, V k) {
  const V others = n - k;
  const auto swapped = others < k;
  const V fewer = select(swapped, others, k), more = select(swapped, k, others);
  const V y = select(fewer == 0, V(0), rounded(log_binomial(fewer, more)));
  const auto vanishing = fewer < 1 && fewer > 0;
  return {any(vanishing) ? select(vanishing, small_log_binomial(fewer, more), y) : y};
}

template <class V>
GAMMUT_FN special<V> special_value(lchoose_op /*op*/, V n, V k) {
  if (!is_nonnegative_finite(n) || is_nan(k)) return outside_domain<V>();
  return is_count_up_to(k, n) ? not_special<V>() : outside_support<V>();
}

#endif
