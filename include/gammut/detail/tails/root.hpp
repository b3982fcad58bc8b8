// The quantile of a gamma or a beta distribution, as the ratio w of first_guess.hpp, in two words. So it resolves even
// a distribution that is narrower than an ULP of x, and both x and 1 - x follow from it without cancellation.
//
// Let u = ln w, k the density of u, and d the surplus, which is -k′/k. Near the root, one step of sixth order ends the
// search: the Taylor series of the inverse function, from du/dP = 1/k. From most guesses, that is the only step in
// float.
//
// Farther away, the search solves g = ln(tail/target) = 0 on the smaller tail. k is log-concave, and so g is concave.
// With g′ = ±k/tail and c = g″/g′ = -d - g′, a step of
//
//   ln(1 + v)/c,   with v = -gc/g′,
//
// converges at third order, and is exact where g is linear or exponential in u, as it is in the far tails.
//
// Close to an end of the support the tail is a power of x, or of 1 - x, to within a rounding. The search stops there,
// and a root beyond is that point with an exact shift of u. So a root may underflow while the search stays in range.
//
// An error in the tail moves u by that over g′: the condition number.
#if !defined(GAMMUT_DETAIL_TAILS_ROOT)
#define GAMMUT_DETAIL_TAILS_ROOT

#include <gammut/detail/tails/direct_tail.hpp>
#include <gammut/detail/tails/first_guess.hpp>
#include <gammut/detail/tails/law.hpp>

#define GAMMUT_KERNELS "gammut/detail/tails/root.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// A type of shapes overloads these, and has the members `a`, `b`, `size()`, `lowest()` and `highest()`.
template <int>
void point_by_ratio() = delete;
template <int>
void first_guess() = delete;
template <int>
void surplus_slopes() = delete;  // of a point: the first three derivatives of d by u

// The tail is a power of x once (b + 1) x is below this.
template <class V>
GAMMUT_INLINE V power_law_from() {
  return by_format<V>(0x1p-26, 0x1p-55);
}

// The root is ratio · exp(shift).
template <class V>
struct tail_root {
  double_word<V> ratio, shift;
};

// x · exp(shift), for a normalised x.
template <class V>
GAMMUT_INLINE V shifted(double_word<V> x, double_word<V> shift) {
  const auto is_within = shift.hi == 0;
  return all(is_within) ? x.hi : select(is_within, x.hi, times_exp(x, shift));
}

template <class V>
struct root_step {
  V change;  // of u
  typename V::mask is_last;
};

// With h = (target - P)/k, each derivative of u by P is Dₙ/kⁿ, where D₁ = 1 and Dₙ₊₁ = Dₙ′ + n d Dₙ. The terms of the
// series are products of dh, d′h², d″h³ and d‴h⁴, so they fall as the powers of the largest of |dh|, |h|√d′ and |h|.
template <class Point, class V>
GAMMUT_FN root_step<V> series_step(Point at, direct_tail<V> t, chances<V> target) {
  // The target over the direct tail, less 1. It takes no exponential that could underflow.
  V excess = exp_of_words(normalised(accumulate(select(t.is_upper, target.log_upper, target.log_lower), -t.exponent))) /
                 t.factor -
             1;
  if (const auto is_larger = t.complement < 0.5; any(is_larger)) {
    excess =
        select(is_larger, (t.complement - select(t.is_upper, target.lower, target.upper)) / (1 - t.complement), excess);
  }
  // An h at this limit is never the last step.
  const V size = smaller(abs(excess) / t.rate, V(1)), h = select(differ(t.is_upper, excess < 0), -size, size);
  const values<V, 3> slopes = surplus_slopes(at);
  const V square = h * h, a = at.surplus.hi * h, a2 = a * a, b = slopes.v[0] * square, c = slopes.v[1] * (square * h);
  const V fourth = c + a * (b * 7 + a2 * 6),
          fifth = (slopes.v[2] * (square * square) + (a * c) * 11) + (b * (b * 7 + a2 * 46) + (a2 * a2) * 24);
  const V series = (a * 0.5 + (b + a2 * 2) * (1.0 / 6)) + (fourth * (1.0 / 24) + fifth * (1.0 / 120));
  // The cube of this limit is about a rounding.
  return {h + h * series, (a2 + b) + square < by_format<V>(0x1p-8, 0x1.6p-18)};
}

// `steepness` is |g′|.
template <class V>
GAMMUT_INLINE V log_step(V g, V steepness, typename V::mask is_upper, V surplus) {
  const V slope = select(is_upper, -steepness, steepness), newton = -g / slope;
  // At v = -1 the step would be infinite. This limit keeps it under twice Newton's.
  return newton * log1p_over(larger(newton * -(surplus + slope), V(-0.75)));
}

template <class Shapes, class V>
GAMMUT_LONG_SHARED_ON_HOST tail_root<V> find_root(Shapes shapes, chances<V> target) {
  using W = double_word<V>;
  constexpr int most_passes = 12;  // sampled searches of every kind need at most 3
  const V lowest = shapes.lowest(), highest = shapes.highest();
  tail_root<V> root{first_guess(shapes, target), {0, 0}};
  auto is_open = lowest > 0;
  for (int pass = 0; pass < most_passes && any(is_open); ++pass) {
    const auto at_bottom = is_open && root.ratio.hi <= lowest, at_top = is_open && root.ratio.hi >= highest;
    const auto at_end = at_bottom || at_top;
    root.ratio = select(at_end, W{select(at_top, highest, lowest), 0}, root.ratio);

    const auto at = point_by_ratio(shapes, root.ratio);
    const direct_tail<V> t = direct_tail_at<0>(at);
    root_step<V> step = series_step(at, t, target);
    if (const auto is_remote = is_open && !step.is_last; any(is_remote)) {
      const both_tails<V> tails = tails_of(t);
      const auto is_upper = at_top || (target.upper < target.lower && !at_bottom),
                 is_direct = !differ(is_upper, t.is_upper);
      const W g = normalised(
          accumulate(log_of_tail(t, tails, is_direct), -select(is_upper, target.log_upper, target.log_lower)));

      const auto is_beyond = is_remote && at_end && g.hi > 0;
      if (any(is_beyond)) root.shift = select(is_beyond, g / select(at_top, shapes.b, -shapes.a), root.shift);
      is_open = is_open && !is_beyond;

      // The slope at a root is above a fraction of ν or 1, but far from it can underflow.
      const V steepness =
          larger(t.rate * select(is_direct, V(1), tails.direct / tails.other), smaller(shapes.size(), V(1)) * 0x1p-20);
      // A g within the tail's own error cannot be improved, and its step stays short. No step leaves the range of exp.
      const auto is_noise = abs(g.hi) < by_format<V>(0x1p-21, 0x1p-50) && !at_end;
      const V reach = select(is_noise, V(1), V(80)), change = log_step(g.hi, steepness, is_upper, at.surplus.hi);
      step = {select(is_remote, larger(smaller(change, reach), -reach), step.change), step.is_last || is_noise};
    }
    const W factor = exp_words<V>({select(is_open, step.change, V(0)), 0}).words();
    const W moved = select(root.ratio.hi * factor.hi < highest * 4, product_words(root.ratio, factor), W{highest, 0});
    root.ratio = select(is_open, moved, root.ratio);
    is_open = is_open && !step.is_last;
  }
  return root;
}

// The derivatives of a quantile x by the shapes and by the given tail, where dx/du is stretch · exp(exponent). Each is
// the tail's own derivative over -k, and k is the direct tail times its rate.
template <int N, class Point, class V>
GAMMUT_FN values<V, N + 1> root_slopes(Point at, double_word<V> shift, chances<V> target, bool is_upper) {
  const V stretch = stretch_at(at);
  const direct_tail<V> t = direct_tail_at<N>(at);
  // Beyond an end, x or 1 - x is exp(-|shift|) times that of the point, and its logarithm is in one derivative.
  const auto is_below = shift.hi < 0;
  const double_word<V> exponent = select(is_below, shift, -shift);
  const V per_rate = stretch / t.rate, signed_per_rate = select(t.is_upper, per_rate, -per_rate);
  values<V, N + 1> y;
  y.v[0] = times_exp<V>({signed_per_rate * (t.by_a + select(is_below, exponent.hi, V(0))), 0}, exponent);
  if constexpr (N > 1)
    y.v[1] = times_exp<V>({signed_per_rate * (t.by_b + select(is_below, V(0), exponent.hi)), 0}, exponent);
  const auto log_direct = select(t.is_upper, target.log_upper, target.log_lower);
  y.v[N] = times_exp<V>({is_upper ? -per_rate : per_rate, 0}, normalised(accumulate(exponent, -log_direct)));
  return y;
}

#endif
