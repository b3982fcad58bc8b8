// The logarithm of the beta function, B(a, b) = Γ(a) Γ(b) / Γ(a + b) = (a + b)/(a b) · a! b! / (a + b)!.
//
// The logarithms of the two factors are added in two words. They cancel along the curve where B = 1, and there the
// error is absolute. About (1, 1), which lies on it, a second form keeps the error relative to (a - 1)(b - 1) or the
// result. The derivative by a is ψ(a) - ψ(a + b), which is one digamma_rise.
#if !defined(GAMMUT_DETAIL_SPECIAL_LBETA)
#define GAMMUT_DETAIL_SPECIAL_LBETA

#include <gammut/detail/drivers/domain.hpp>
#include <gammut/detail/special/lchoose.hpp>

namespace gammut::detail {
struct lbeta_op : tame_composite<2> {};
struct lbeta_slopes_op : tame_composite<2, 2> {};
struct lbeta_grad_op : operation<2, 3> {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/special/lbeta.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// ln B = -ln(a b) - M(g, h), with g = a - 1, h = b - 1 and the M of lchoose.hpp. Near (1, 1), g, h and their sum are
// exact, and all else has the factor g h.
template <class V>
GAMMUT_INLINE V lbeta_near_ones(V a, V b) {
  const V g = a - 1, h = b - 1;
  return (0 - log_of_ratio((g + h) + g * h, a * b)) - lgamma_mixed_difference(g, h);
}

template <class V>
GAMMUT_INLINE V lbeta(V a, V b) {
  const auto swapped = b < a;
  const V lesser = select(swapped, b, a), greater = select(swapped, a, b);
  // ln(a b / (a + b)), with the ratio taken first so that nothing overflows.
  const auto harmonic = start_log(reduce_log(lesser / (lesser / greater + 1)));
  const auto of_factorials = log_binomial(lesser, greater);
  const V y = -rounded(accumulate(of_factorials, log_words(harmonic)));
  // Beyond this square, y has ln B(1, b) = -ln b to about 8 ULP. A larger one would slow more vectors.
  constexpr double reach = 0.25;
  const auto near_ones = lesser >= 1 - reach && greater <= 1 + reach;
  return any(near_ones) ? select(near_ones, lbeta_near_ones(lesser, greater), y) : y;
}

template <class V>
GAMMUT_INLINE typename V::mask is_ordinary(lbeta_op /*op*/, V a, V b) {
  return is_ordinary_factorial_argument(a) && is_ordinary_factorial_argument(b);
}

template <class V>
GAMMUT_INLINE values<V, 1> formula(lbeta_op /*op*/, V a, V b) {
  return {lbeta(a, b)};
}

template <class V>
GAMMUT_INLINE typename V::mask is_ordinary(lbeta_slopes_op /*op*/, V a, V b) {
  return is_moderate(a) && is_moderate(b);
}

template <class V>
GAMMUT_INLINE values<V, 2> formula(lbeta_slopes_op /*op*/, V a, V b) {
  return {{-digamma_rise(a, a + b, b), -digamma_rise(b, a + b, a)}};
}

// The value and the slopes have different ordinary ranges, and the value must have the bits of lbeta.
template <class V>
GAMMUT_INLINE values<V, 3> formula(lbeta_grad_op /*op*/, V a, V b) {
  const auto slopes = evaluate(lbeta_slopes_op{}, a, b);
  return {{evaluate(lbeta_op{}, a, b).v[0], slopes.v[0], slopes.v[1]}};
}

template <class V>
GAMMUT_FN special<V> special_value(lbeta_op /*op*/, V a, V b) {
  const bool zero = is_zero(a) || is_zero(b), infinite = !is_finite(a) || !is_finite(b);
  if (is_nan(a) || is_nan(b) || a < 0 || b < 0 || (zero && infinite)) return outside_domain<V>();
  if (!zero && !infinite) return not_special<V>();
  return {true, zero ? infinity<V>() : -infinity<V>(), quiet_nan<V>()};
}

template <class V>
GAMMUT_FN special<V> special_value(lbeta_slopes_op /*op*/, V a, V b) {
  return is_positive_finite(a) && is_positive_finite(b) ? not_special<V>() : outside_domain<V>();
}

#endif
