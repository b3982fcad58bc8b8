// The beta distribution's part in the search of root.hpp. Its ratio is the odds x/(1 - x) over a/b.
#if !defined(GAMMUT_DETAIL_TAILS_BETA_ROOT)
#define GAMMUT_DETAIL_TAILS_BETA_ROOT

#include <gammut/detail/tails/beta_tail.hpp>
#include <gammut/detail/tails/root.hpp>

#define GAMMUT_KERNELS "gammut/detail/tails/beta_root.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class V>
struct beta_shapes {
  double_word<V> a, b;

  GAMMUT_INLINE V size() const { return a.hi * (b.hi / (a.hi + b.hi)); }
  GAMMUT_INLINE V lowest() const { return power_law_from<V>() * (b.hi / (b.hi + 1)) / a.hi; }
  GAMMUT_INLINE V highest() const { return b.hi / (power_law_from<V>() * (a.hi / (a.hi + 1))); }
};

// The shapes for two numbers of degrees of freedom.
template <class V>
GAMMUT_INLINE beta_shapes<V> halves_of(V first, V second) {
  return {{first * 0.5, 0}, {second * 0.5, 0}};
}

template <class V>
GAMMUT_INLINE beta_point<V> point_by_ratio(beta_shapes<V> shapes, double_word<V> ratio) {
  return beta_point_by_odds(shapes.a, shapes.b, ratio, accumulate(two_sum(ratio.hi, V(-1)), ratio.lo));
}

template <class V>
GAMMUT_INLINE values<V, 3> surplus_slopes(beta_point<V> at) {
  const V stretch = stretch_at(at), first = (at.a.hi + at.b.hi) * stretch;
  return {{first, first * (at.y.hi - at.x.hi), first * (1 - stretch * 6)}};
}

// Exchanging the shapes and the tails turns a ratio into its reciprocal.
template <class V>
GAMMUT_FN double_word<V> first_guess(beta_shapes<V> shapes, chances<V> target) {
  using W = double_word<V>;
  const V a = shapes.a.hi, b = shapes.b.hi, per_a = 1 / a, per_b = 1 / b;
  const V skew = (b - a) / (a + b), transformed = normal_transform(shapes.size(), skew, target);
  W ratio =
      exp_words<V>({transformed * log1p_over(larger(transformed * (skew * 0.33333333), V(least_power))), 0}).words();
  if (const auto is_small = smaller(a, b) < least_normal_shape; any(is_small)) {
    const V either = guess_for_small_shape(smaller(a, b), smaller(per_a, per_b),
                                           select(a < b, target.log_upper.hi, target.log_lower.hi));
    ratio = select(is_small, W{select(a < b, either, 1 / either), 0}, ratio);
  }
  const auto low = guess_near_end(a, per_b, target.log_lower.hi), high = guess_near_end(b, per_a, target.log_upper.hi);
  const V from_end = select(low.applies, low.ratio, 1 / larger(high.ratio, 0.5 / shapes.highest()));
  return select(low.applies || high.applies, W{from_end, 0}, ratio);
}

// With more outputs, they are the derivatives by a, b and p.
template <int Outputs, class V>
GAMMUT_FN values<V, Outputs> beta_quantile(V a, V b, V p, bool is_upper) {
  const beta_shapes<V> shapes{{a, 0}, {b, 0}};
  const chances<V> target = chances_of(p, is_upper);
  const tail_root<V> root = find_root(shapes, target);
  const beta_point<V> at = point_by_ratio(shapes, root.ratio);
  // At the top, x rounds to 1 already.
  const V x = shifted(at.x, select(root.shift.hi < 0, root.shift, double_word<V>{0, 0}));
  if constexpr (Outputs == 1) {
    return {x};
  } else {
    const auto slopes = root_slopes<2>(at, root.shift, target, is_upper);
    return {{x, slopes.v[0], slopes.v[1], slopes.v[2]}};
  }
}

// As gamma_quantile_group. A beta is g/(g + h) for gammas with the shapes a and b. Their logarithms have about the
// variances 1/a and 1/b, so the likeliest pair gives g the share b/(a + b) of z², and h the rest.
template <class V>
GAMMUT_INLINE V beta_quantile_group(V a, V b, V z) {
  const V share = b / (a + b);
  const V g = a * crude_gamma_ratio(a, z * sqrt(share)), h = b * crude_gamma_ratio(b, -z * sqrt(1 - share));
  return group_at(beta_point_at(a, b, g / (g + h)));
}

#endif
