// A draw from Gamma(a, 1), by Marsaglia and Tsang, "A simple method for generating gamma variables" (2000).
//
// For a >= 1, let d = a - 1/3, and t = z/(3√d) for a normal z. Then d (1 + t)³ is accepted if t > -1 and, for a uniform
// u,
//
//   ln u < z²/2 + d (1 - (1 + t)³ + 3 ln(1 + t)) = 3d (t²/2 - t³/3 - excess(1 + t)).
//
// The terms of the second form are no larger than z², so its error is a few roundings of that for any d. At least 95%
// of the attempts succeed.
//
// For a < 1 the draw is one for a + 1, times the boost exp(-E/a) for an exponential E. That can be far below the range
// of any type, so the two are kept apart.
#if !defined(GAMMUT_DETAIL_RANDOM_STANDARD_GAMMA)
#define GAMMUT_DETAIL_RANDOM_STANDARD_GAMMA

#include <gammut/detail/drivers/domain.hpp>
#include <gammut/detail/random/inversion.hpp>

#define GAMMUT_KERNELS "gammut/detail/random/standard_gamma.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class V>
struct cubed_normal {
  V d, step;  // step is t/z

  // Near t = 0, the rounding of 1 + t would let the result reach only one number in three.
  GAMMUT_INLINE proposal<V> propose(random_block<V> bits) const {
    const V t = standard_normal(bits.first) * step, root = t + 1, square = t * t;
    const V bound = d * ((square * (1.5 - t)) - log_excess(t, root) * 3);
    const V x = select(t > -0.25, d + d * (t * (t * 3 + (square + 3))), d * (root * (root * root)));
    return {x, root > 0 && one_word_log(reduce_log(fraction_of(bits.second))) < bound};
  }
};

template <class V>
struct gamma_factors {
  V body;   // a normal number
  V depth;  // E, or 0 for a >= 1
};

template <class V>
GAMMUT_OUT_OF_LINE gamma_factors<V> standard_gamma(bit_source<V>& source, draw_part part, V a) {
  using T = typename V::value_type;
  constexpr T third = static_cast<T>(1.0 / 3), two_thirds = static_cast<T>(2.0 / 3);
  const auto is_small = a < 1;
  const V d = a + select(is_small, V(two_thirds), V(-third));
  const V body = first_accepted(source, part, cubed_normal<V>{d, third / sqrt(d)}, d);
  if (!any(is_small)) return {body, 0};
  const draw_part boost = part == draw_part::first ? draw_part::first_boost : draw_part::second_boost;
  return {body, select(is_small, standard_exponential(source.block(boost).first), V(0))};
}

// The draw itself, which may underflow. It has the bits of the body where the depth is 0.
template <class V>
GAMMUT_INLINE V boosted(gamma_factors<V> g, V a) {
  const auto has_boost = g.depth > 0;
  if (!any(has_boost)) return g.body;
  const auto boost = exp_words(double_word<V>{-g.depth / a, 0});
  return select(has_boost, boost.scaled(g.body * boost.y.hi), g.body);
}

// Two draws as the shares x and y = 1 - x of their sum, which is a draw from Beta(a, b).
template <class V>
struct beta_shares {
  V x, y;
  V first_body, second_body, log_boost;  // x/y is the quotient of the bodies, times exp(log_boost)
};

// Both shapes are lifted where both boosts' logarithms could overflow. The lesser boost is taken relative to the
// greater, so that the sum cannot underflow; and halves are added, so that it cannot overflow.
template <class V>
GAMMUT_OUT_OF_LINE beta_shares<V> standard_beta(bit_source<V>& source, V a, V b) {
  const auto first = standard_gamma(source, draw_part::first, a), second = standard_gamma(source, draw_part::second, b);
  V of_first = first.body * 0.5, of_second = second.body * 0.5, log_boost = 0;
  if (const auto has_boost = a < 1 || b < 1; any(has_boost)) {
    const V lift = lift_of(larger(a, b));
    log_boost = (second.depth / (b * lift) - first.depth / (a * lift)) * lift;
    const auto boost = exp_words(double_word<V>{-abs(log_boost), 0});
    of_first = select(log_boost < 0, boost.scaled(of_first * boost.y.hi), of_first);
    of_second = select(log_boost > 0, boost.scaled(of_second * boost.y.hi), of_second);
  }
  const V total = of_first + of_second;
  return {of_first / total, of_second / total, first.body, second.body, log_boost};
}

#endif
