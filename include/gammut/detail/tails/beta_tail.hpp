// A tail of the beta distribution with the shapes a and b, at x. Let y = 1 - x and r = a + b. After a reflection to
// x <= 1/2:
//
//   a < 1 and (b + 3) x < 1          small_shape_tail.hpp
//   ab/r large, x near the mean      uniform_tail.hpp
//   any other                        a continued fraction, reflected once more so that x is below the mean
//
// The fraction is the even part of DLMF 8.17.22. As in DiDonato and Morris, "Algorithm 708", it is written in
// λ = ay - bx >= 0, so that nothing cancels near the mean. The lower tail is xᵃyᵇ (a + 1)/(a B(a, b)) over
//
//   λ + 1 + p₁/(q₁ + p₂/(q₂ + ...)),   with gₙ = (b - n)/(a + 2n - 1),   hₙ = (a + n)/(a + 2n + 1),   h₀ = 1,
//   pₙ = n (b - n) x² (gₙ + 1) hₙ₋₁,   qₙ = n + n x gₙ + hₙ (λ + 1 + n (1 + y)).
//
// xᵃyᵇ/B(a, b) is exp(-D) times Stirling's formulas, where D is the sum of the deviances of a from rx and of b from ry.
#if !defined(GAMMUT_DETAIL_TAILS_BETA_TAIL)
#define GAMMUT_DETAIL_TAILS_BETA_TAIL

#include <gammut/detail/tails/precise_deviance.hpp>
#include <gammut/detail/tails/recurrences.hpp>
#include <gammut/detail/tails/small_shape_tail.hpp>
#include <gammut/detail/tails/uniform_tail.hpp>

#define GAMMUT_KERNELS "gammut/detail/tails/beta_tail.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// Each member is normalised and has a small relative error, so a caller's change of variable costs nothing.
template <class V>
struct beta_point {
  double_word<V> a, b, x, y, surplus;  // surplus = bx - ay = rx - a
};

// rx - a from exact products, however much it cancels.
template <class V>
GAMMUT_INLINE double_word<V> beta_surplus(double_word<V> r, V a, V x) {
  const auto high = two_product(r.hi, x), low = two_product(r.lo, x), middle = two_sum(high.lo, low.hi);
  return normalised(accumulate(two_sum(high.hi, -a), double_word<V>{middle.hi, middle.lo + low.lo}));
}

template <class V>
GAMMUT_INLINE beta_point<V> beta_point_at(V a, V b, V x) {
  return {{a, 0}, {b, 0}, {x, 0}, fast_two_sum(V(1), -x), beta_surplus(two_sum(a, b), a, x)};
}

// The point whose odds x/y are `ratio` times the mean's, a/b. `excess` is that ratio less 1.
template <class V>
GAMMUT_FN beta_point<V> beta_point_by_odds(double_word<V> a, double_word<V> b, double_word<V> ratio,
                                           double_word<V> excess) {
  const auto weight = multiply(a, ratio), per_total = reciprocal(accumulate(weight, b)),
             y = product_words(b, per_total);
  return {a, b, product_words(weight, per_total), y, product_words(multiply(a, y), excess)};
}

// The derivative of x by ln(x/y).
template <class V>
GAMMUT_INLINE V stretch_at(beta_point<V> at) {
  return at.x.hi * at.y.hi;
}

// The terms that the fraction needs for one rounding: an envelope of sampled counts. It is at most 34 in float, and 113
// in double.
template <class V>
GAMMUT_INLINE V beta_terms(beta_point<V> below_mean) {
  const V a = below_mean.a.hi, b = below_mean.b.hi, x = below_mean.x.hi, y = below_mean.y.hi;
  const V spread = smaller((x * b) * (x * (a + b) / (a + 1)), by_format<V>(8, 20));
  return (x / (a * y + sqrt(y) * 6) * by_format<V>(29, 105) + sqrt(spread) * by_format<V>(1.7, 2.7)) +
         by_format<V>(3.3, 6);
}

template <int N, class V>
GAMMUT_FN dual<V, N> beta_fraction(beta_point<V> below_mean, V terms) {
  using D = dual<V, N>;
  using T = typename V::value_type;
  const V a = below_mean.a.hi, b = below_mean.b.hi, x = below_mean.x.hi, y = below_mean.y.hi;
  const D start{1 - below_mean.surplus.hi, y, -x};
  const V scale = split_binade(start.v + terms).inverse_scale, stride = y + 1, scaled_x = x * scale;
  int count = longest(terms);
  const V last = static_cast<T>(count + 1), per_last = 1 / (a + (last + last - 1));
  D h{1 - per_last * last, (per_last * last) * per_last, 0};
  fraction_tail<V, N> tail;
  for (; count > 0; --count) {
    const V n = static_cast<T>(count), inverse = 1 / (a + (n + n - 1)), part = inverse * n;
    const V ratio = (b - n) * inverse, weight = scaled_x * n;
    const D g{ratio, -ratio * inverse, inverse}, earlier_h{1 - part, part * inverse, 0};
    const D numerator = D{(b - n) * weight, 0, weight} * ((g + V(1)) * scaled_x);
    tail.climb(has_term(terms, n), count > 1 ? numerator * earlier_h : numerator,
               (h * ((start + stride * n) * scale) + scale * n) + g * weight);
    h = earlier_h;
  }
  return tail.top / (tail.bottom * scale) + D{-below_mean.surplus.hi, y, -x} + V(1);
}

template <class V>
GAMMUT_INLINE beta_point<V> mirrored(typename V::mask m, beta_point<V> at) {
  return {select(m, at.b, at.a), select(m, at.a, at.b), select(m, at.y, at.x), select(m, at.x, at.y),
          select(m, -at.surplus, at.surplus)};
}

// For x <= 1/2.
template <class V>
GAMMUT_INLINE typename V::mask has_small_shape(beta_point<V> at) {
  return at.a.hi < 1 && at.x.hi * (at.b.hi + 3) < 1;
}

// By Stirling's formula, xᵃ Γ(r + 1)/Γ(b + 1) is exp(a ln(x (r + 1)) - loss), where every term of the loss is positive.
template <int N, class V>
GAMMUT_FN direct_tail<V> beta_small_shape_tail(beta_point<V> at, double_word<V> total) {
  const V a = at.a.hi, b = at.b.hi, r = total.hi, step = a / (b + 1);
  const auto log = log_of_words(multiply(accumulate(total, V(1)), at.x));
  const V loss = ((b + 0.5) * log_excess(step, step + 1) + step * 0.5) + series_drop<stirling_series>(b, r, a);
  const auto power = normalised(accumulate(multiply(log, at.a), -loss));
  small_shape_point<V> in_terms{a, b, at.x.hi, multiply(at.b, at.x), power, b / r, a / r, 0, 0};
  if constexpr (N > 0) {
    in_terms.rise_a = (log.hi - shifted_digamma_gap(r)) - 1 / r;
    in_terms.rise_b = digamma_rise(b, r, a);
  }
  return small_shape_tail<true, N>(in_terms);
}

// The lower tail, but for the factor exp(-D).
template <int N, class V>
GAMMUT_FN direct_tail<V> beta_fraction_tail(beta_point<V> below_mean, double_word<V> total,
                                            typename V::mask is_wanted) {
  const V a = below_mean.a.hi, b = below_mean.b.hi, r = total.hi;
  const auto fraction = beta_fraction<N>(below_mean, select(is_wanted, beta_terms(below_mean), V(0)));
  const auto of_a = stirling_split(a), of_b = stirling_split(b), of_r = stirling_split(r);
  const V height = sqrt(of_r.size / (of_a.size * of_b.size)), quotient = (a + 1) / fraction.v;
  // The exponent takes the constant, and the rounding of r, since it has a second word for them.
  auto exponent = accumulate(-words_of<half_log_two_pi, V>(), (of_a.whole + of_b.whole) - of_r.whole);
  exponent = accumulate(exponent, double_word<V>{(of_r.rest - of_a.rest) - of_b.rest, -total.lo / r});
  direct_tail<V> t{(height * quotient) * (b / r), exponent, a < 0, 1, a / quotient, 0, 0};
  if constexpr (N > 0) {
    t.by_a = (digamma_gap_drop(a, r, b) - 1 / (a * (a + 1))) - fraction.by_a / fraction.v;
    t.by_b = digamma_gap_drop(b, r, a) - fraction.by_b / fraction.v;
  }
  return t;
}

// N is 2 for the derivatives by the shapes, or 0.
template <int N, class V>
GAMMUT_SHARED_ON_HOST direct_tail<V> direct_tail_at(beta_point<V> given) {
  const auto is_reflected = given.x.hi > 0.5;
  const beta_point<V> at = mirrored(is_reflected, given);
  const auto total = accumulate(at.a, at.b);
  const V r = total.hi, q = at.b.hi / r, size = at.a.hi * q;
  const auto is_small = has_small_shape(at), is_central = is_uniform(size, at.surplus.hi),
             is_upper = at.surplus.hi >= 0;
  direct_tail<V> t = no_tail<V>(is_upper);
  if (any(is_small)) t = select(is_small, beta_small_shape_tail<N>(at, total), t);
  if (!all(is_small)) {
    const auto of_a = deviance_words(at.a, multiply(total, at.x), at.surplus);
    const auto of_b = deviance_words(at.b, multiply(total, at.y), -at.surplus);
    const auto deviance = accumulate(of_a.value, of_b.value);
    if (const auto is_plain = !is_small && !is_central; any(is_plain)) {
      direct_tail<V> plain = mirrored(is_upper, beta_fraction_tail<N>(mirrored(is_upper, at), total, is_plain));
      plain.exponent = accumulate(-deviance, plain.exponent);
      if constexpr (N > 0) plain.by_a = plain.by_a + of_a.log_ratio, plain.by_b = plain.by_b + of_b.log_ratio;
      t = select(is_plain, plain, t);
    }
    // It is last because it holds the most numbers, and a GPU has too few registers to keep the point beside them.
    if (any(is_central)) {
      const V p = at.a.hi / r, skew = (at.b.hi - at.a.hi) / r;
      const uniform_point<V, N> in_terms{{size, q * q, p * p},
                                         {p * q, q * skew / r, -p * skew / r},
                                         {skew, q * -2 / r, p * 2 / r},
                                         {0, -of_a.log_ratio, -of_b.log_ratio},
                                         {0, -q, p}};
      t = select(is_central, uniform_tail<true>(deviance, is_upper, in_terms), t);
    }
  }
  return mirrored(is_reflected, t);
}

// Elements with one method, and about as many terms, go together.
template <class V>
GAMMUT_INLINE V group_at(beta_point<V> at) {
  const V size = at.a.hi * (at.b.hi / (at.a.hi + at.b.hi)), by_terms = beta_terms(mirrored(at.surplus.hi >= 0, at));
  return select(has_small_shape(mirrored(at.x.hi > 0.5, at)), V(0),
                select(is_uniform(size, at.surplus.hi), V(1), by_terms));
}

#endif
