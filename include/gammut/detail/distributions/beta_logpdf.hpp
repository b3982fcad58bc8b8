// The log-density of the beta distribution, as the Dirichlet's of two components: see dirichlet_component.hpp.
// The second is at 1 - x exactly, so its shortfall is that of the first, negated, and rounding 1 - x does not reach it.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_BETA_LOGPDF)
#define GAMMUT_DETAIL_DISTRIBUTIONS_BETA_LOGPDF

#include <gammut/detail/distributions/dirichlet_component.hpp>
#include <gammut/detail/drivers/domain.hpp>

namespace gammut::detail {
template <int Outputs>
struct beta_logpdf_op : tame_composite<3, Outputs> {
  GAMMUT_MEMBER static constexpr float filler(int input) { return input == 0 ? 0.5F : 1; }
};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/beta_logpdf.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class V>
GAMMUT_INLINE V beta_logpdf(V x, V a, V b) {
  const auto total = two_sum(a, b);
  const V rest = 1 - x, rate = total.hi + 1, shortfall = shortfall_from_mean(total, x, a);
  const V first = component_log_density(a, x, rest, rate, shortfall) - total_log_density(total.hi, rate);
  return select(a == 1 && b == 1, V(0), first + component_log_density(b, rest, x, rate, -shortfall));
}

// (a - 1)/x - (b - 1)/(1 - x) over one denominator. The numerator cancels near the mode, so it takes two words.
template <class V>
GAMMUT_INLINE V beta_point_slope(V x, V a, V b) {
  const auto rest = fast_two_sum(V(1), -x);
  if (is_on_boundary(x) || is_on_boundary(rest.hi)) return point_slope(a, x) - point_slope(b, rest.hi);
  const auto rising = multiply(two_sum(a, V(-1)), rest), falling = multiply(two_sum(b, V(-1)), x);
  return ((rising.hi - falling.hi) + (rising.lo - falling.lo)) / (x * rest.hi);
}

// (1 - a)/x² + (1 - b)/(1 - x)² = ((1 - a)/r + (1 - b) r)/(x (1 - x)), for the odds r = x/(1 - x). This form has no
// square that could leave the range. Its numerator can cancel, so it takes two words.
template <class V>
GAMMUT_INLINE V beta_point_curvature(V x, V a, V b) {
  const auto rest = fast_two_sum(V(1), -x);
  if (is_on_boundary(x) || is_on_boundary(rest.hi)) return (1 - a) + (1 - b);  // the term with the pole is 0
  const auto odds = double_word<V>{x, 0} / rest;
  const auto of_a = two_sum(V(1), -a) / odds, of_b = multiply(two_sum(V(1), -b), odds);
  return ((of_a.hi + of_b.hi) + (of_a.lo + of_b.lo)) / (x * rest.hi);
}

// The upper triangle over a, b and x.
template <class V>
GAMMUT_INLINE values<V, 6> beta_logpdf_curvatures(V x, V a, V b) {
  const V total = a + b;
  return {{-outlined_trigamma_drop(a, total, b), trigamma_from_gap(total), slope_of_log(x),
           -outlined_trigamma_drop(b, total, a), -slope_of_log(1 - x), beta_point_curvature(x, a, b)}};
}

template <int Outputs, class V>
GAMMUT_INLINE typename V::mask is_ordinary(beta_logpdf_op<Outputs> /*op*/, V x, V a, V b) {
  return is_moderate(a) && is_moderate(b) && is_ordinary_point(x) && x < 1;
}

template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(beta_logpdf_op<Outputs> /*op*/, V x, V a, V b) {
  const V value = beta_logpdf(x, a, b);
  if constexpr (Outputs == 1) {
    return {value};
  } else {
    const auto total = two_sum(a, b);
    const V rest = 1 - x, shortfall = shortfall_from_mean(total, x, a);
    const values<V, 4> first{{value, component_slope(a, x, total.hi, b, shortfall),
                              component_slope(b, rest, total.hi, a, -shortfall), beta_point_slope(x, a, b)}};
    if constexpr (Outputs == 4) {
      return first;
    } else {
      return with_curvatures(first, beta_logpdf_curvatures(x, a, b));
    }
  }
}

template <int Outputs, class V>
GAMMUT_FN special<V> special_value(beta_logpdf_op<Outputs> /*op*/, V x, V a, V b) {
  if (!all_positive_finite(a, b) || is_nan(x)) return outside_domain<V>();
  if (!is_nonnegative_finite(x) || x > 1) return outside_support<V>();
  if (is_zero(x)) return at_boundary(a);
  return x == 1 ? at_boundary(b) : not_special<V>();
}

#endif
