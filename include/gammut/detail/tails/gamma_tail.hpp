// A tail of the gamma distribution with the shape a, at x.
//
//   a < 1 and x < 1       small_shape_tail.hpp
//   a large, x near it    uniform_tail.hpp
//   any other x < a       the lower tail, K Σ xⁿ/((a + 1)...(a + n)), over n >= 0 (DLMF 8.7.1)
//   any other x >= a      the upper tail, K a/(d + 1 + 1(a - 1)/(d + 3 + 2(a - 2)/(d + 5 + ...))), with d = x - a. That
//                         is the even part of DLMF 8.9.2.
//
// K = xᵃ exp(-x)/Γ(a + 1) is exp(-D) times Stirling's formula, for the deviance D. The derivative of ln K by a is
// ln(x/a) + G(a) - 1/a, in which nothing cancels at the mean as ln x - ψ(a + 1) does.
#if !defined(GAMMUT_DETAIL_TAILS_GAMMA_TAIL)
#define GAMMUT_DETAIL_TAILS_GAMMA_TAIL

#include <gammut/detail/tails/precise_deviance.hpp>
#include <gammut/detail/tails/recurrences.hpp>
#include <gammut/detail/tails/small_shape_tail.hpp>
#include <gammut/detail/tails/uniform_tail.hpp>

#define GAMMUT_KERNELS "gammut/detail/tails/gamma_tail.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// Each member is normalised and has a small relative error, so a caller's change of variable costs nothing.
template <class V>
struct gamma_point {
  double_word<V> a, x, surplus;  // surplus = x - a
};

template <class V>
GAMMUT_INLINE gamma_point<V> gamma_point_at(V a, V x) {
  return {{a, 0}, {x, 0}, two_sum(x, -a)};
}

// The derivative of x by ln x.
template <class V>
GAMMUT_INLINE V stretch_at(gamma_point<V> at) {
  return at.x.hi;
}

// The terms that the series or the fraction needs for one rounding: an envelope of sampled counts. It is at most 20 or
// 27 in float, and 48 or 106 in double.
template <class V>
GAMMUT_INLINE V gamma_terms(V a, V x, typename V::mask is_upper) {
  const V ratio = select(is_upper, V(1), x) / select(is_upper, x, a + 1);
  const V root = sqrt(smaller(smaller(a, x), by_format<V>(8, 20)));
  return select(is_upper, (ratio * by_format<V>(22.7, 97.3) + root * by_format<V>(1.15, 1.75)) + by_format<V>(3.7, 7),
                (ratio * by_format<V>(3.3, 3.6) + root * by_format<V>(5, 8.4)) + by_format<V>(3.5, 7.5));
}

template <int N, class V>
GAMMUT_FN dual<V, N> gamma_series(V a, V x, V terms) {
  dual<V, N> sum = constant<N>(V(1));
  for (int count = longest(terms); count > 0; --count) {
    const V n = static_cast<typename V::value_type>(count), ratio = select(has_term(terms, n), x, V(0)) / (a + n);
    sum = sum * dual<V, N>{ratio, -ratio / (a + n), 0} + V(1);
  }
  return sum;
}

template <int N, class V>
GAMMUT_FN dual<V, N> gamma_fraction(V a, V surplus, V terms) {
  using D = dual<V, N>;
  const V scale = split_binade(abs(surplus) + (terms + 1)).inverse_scale;
  fraction_tail<V, N> tail;
  for (int count = longest(terms); count > 0; --count) {
    const V n = static_cast<typename V::value_type>(count), weight = (scale * scale) * n;
    tail.climb(has_term(terms, n), D{(a - n) * weight, weight, 0}, D{(surplus + (n + n + 1)) * scale, -scale, 0});
  }
  return tail.top / (tail.bottom * scale) + D{surplus + 1, -1, 0};
}

template <class V>
GAMMUT_INLINE typename V::mask has_small_shape(gamma_point<V> at) {
  return at.a.hi < 1 && at.x.hi < 1;
}

// N is 1 for the derivative by the shape, or 0.
template <int N, class V>
GAMMUT_SHARED_ON_HOST direct_tail<V> direct_tail_at(gamma_point<V> at) {
  using D = dual<V, N>;
  const V a = at.a.hi, x = at.x.hi;
  const auto is_small = has_small_shape(at), is_central = is_uniform(a, at.surplus.hi), is_upper = at.surplus.hi >= 0;
  direct_tail<V> t = no_tail<V>(is_upper);
  if (!all(is_small)) {
    const auto deviance = deviance_words(at.a, at.x, at.surplus);
    if (const auto is_plain = !is_small && !is_central; any(is_plain)) {
      const V terms = select(is_plain, gamma_terms(a, x, is_upper), V(0));
      D either = constant<N>(V(1));
      if (any(is_plain && !is_upper)) either = gamma_series<N>(a, x, select(is_upper, V(0), terms));
      if (any(is_plain && is_upper)) {
        either = select(is_upper, gamma_fraction<N>(a, at.surplus.hi, select(is_upper, terms, V(0))), either);
      }
      const V quotient = a / either.v;
      const auto parts = stirling_split(a);
      t.factor = select(is_upper, quotient, either.v) * (words_of<inverse_root_two_pi, V>().hi / sqrt(parts.size));
      t.exponent = -accumulate(deviance.value, parts.rest - parts.whole);
      t.rate = select(is_upper, either.v, quotient);
      if constexpr (N > 0) {
        const V gap = digamma_gap(a), slope = either.by_a / either.v;
        t.by_a = deviance.log_ratio + select(is_upper, gap - slope, (gap - 1 / a) + slope);
      }
    }
    if (any(is_central)) {
      const uniform_point<V, N> in_terms{{a, 1, 0}, {0, 0, 0}, {1, 0, 0}, {0, -deviance.log_ratio, 0}, {0, -1, 0}};
      t = select(is_central, uniform_tail<false>(deviance.value, is_upper, in_terms), t);
    }
  }
  if (any(is_small)) {
    const auto log_x = log_of_words(at.x);
    t = select(is_small, small_shape_tail<false, N, V>({a, 0, x, at.x, multiply(log_x, at.a), 1, 0, log_x.hi, 0}), t);
  }
  return t;
}

// Elements with one method, and about as many terms, go together.
template <class V>
GAMMUT_INLINE V group_at(gamma_point<V> at) {
  const auto is_upper = at.surplus.hi >= 0;
  const V by_terms = gamma_terms(at.a.hi, at.x.hi, is_upper) + select(is_upper, V(64), V(0));
  const V by_deviance = select(is_near_cell(at.a.hi, at.x.hi, at.surplus.hi), V(1), V(2));
  return select(has_small_shape(at), V(0), select(is_uniform(at.a.hi, at.surplus.hi), by_deviance, by_terms));
}

#endif
