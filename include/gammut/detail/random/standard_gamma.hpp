// A draw from Gamma(a, 1), by Marsaglia and Tsang, "A simple method for generating gamma variables" (2000).
//
// For a >= 1, let d = a - 1/3, and t = z/(3√d) for a normal z. Then d (1 + t)³ is accepted if t > -1 and, for a uniform
// v,
//
//   ln v < z²/2 + d (1 - (1 + t)³ + 3 ln(1 + t)) = 3d (t²/2 - t³/3 - excess(1 + t)).
//
// The terms of the second form are no larger than z², so its error is a few roundings of that for any d. At least 95%
// of the attempts succeed.
//
// For a < 1 the draw is one for a + 1, times the boost exp(-E/a) for an exponential E. That can be far below the range
// of any type, so the two are kept apart. The exponential has no memory, so the margin by which ln v passes its test is
// one, and is independent of the draw. It serves as E.
#if !defined(GAMMUT_DETAIL_RANDOM_STANDARD_GAMMA)
#define GAMMUT_DETAIL_RANDOM_STANDARD_GAMMA

#include <gammut/detail/drivers/domain.hpp>
#include <gammut/detail/random/inversion.hpp>
#include <gammut/detail/special/expit.hpp>

#define GAMMUT_KERNELS "gammut/detail/random/standard_gamma.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class V>
struct gamma_factors {
  V body;   // a normal number
  V depth;  // E, or 0 for a >= 1
};

template <class V>
GAMMUT_INLINE gamma_factors<V> select(typename V::mask m, gamma_factors<V> f, gamma_factors<V> g) {
  return {select(m, f.body, g.body), select(m, f.depth, g.depth)};
}

template <class V>
GAMMUT_INLINE values<V, 2> fractions_of(gamma_variates /*tag*/, random_block<V> bits) {
  return {{signed_tail_of(bits.first), fraction_of(bits.second)}};
}

// z and ln v.
template <class V>
GAMMUT_INLINE values<V, 2> variates_of(gamma_variates /*tag*/, values<V, 2> fractions) {
  return {{standard_normal(fractions.v[0]), one_word_log(reduce_log(fractions.v[1]))}};
}

template <class V>
struct cube_terms {
  V d, t;
};

template <class V>
GAMMUT_INLINE cube_terms<V> cube_terms_of(V z, V a) {
  using T = typename V::value_type;
  constexpr T third = static_cast<T>(1.0 / 3), two_thirds = static_cast<T>(2.0 / 3);
  const V d = a + select(a < 1, V(two_thirds), V(-third));
  return {d, z * (third / sqrt(d))};
}

// From z and ln v, the proposal and its margin, which is not positive if it is rejected. Near t = 0, the rounding of
// 1 + t would let the proposal reach only one number in three.
template <class V>
GAMMUT_INLINE values<V, 2> with_input(gamma_variates /*tag*/, values<V, 2> given, V a) {
  const auto [d, t] = cube_terms_of(given.v[0], a);
  const V root = t + 1, square = t * t;
  const V margin = d * ((square * (1.5 - t)) - log_excess(t, root) * 3) - given.v[1];
  return {{select(t > -0.25, d + d * (t * (t * 3 + (square + 3))), d * (root * (root * root))),
           select(root > 0, margin, V(0))}};
}

template <class V>
struct cubed_normal {
  V a;
  draw_part part;

  GAMMUT_INLINE proposal<V, gamma_factors<V>> propose(const bit_source<V>& source, std::uint32_t attempt) const {
    const auto y = source.variates(gamma_variates{}, a, part, attempt);
    return {{y.v[0], y.v[1]}, y.v[1] > 0};
  }
};

// The margin has an absolute error, and the rare large draws of a tiny shape come from a tiny E. So a margin below this
// is replaced by a fresh exponential that is cut off here, -ln(1 - u (1 - exp(-this))).
inline constexpr double coarse_depth = 0x1p-10;

// It takes a copy of the source, whose address would keep it out of a GPU's registers.
template <class V>
GAMMUT_RARE V small_depth(bit_source<V> source, draw_part part) {
  const draw_part boost = part == draw_part::first ? draw_part::first_boost : draw_part::second_boost;
  const V delta = fraction_of(source.block(boost).first) * formula(expm1_op{}, V(-coarse_depth)).v[0];
  return -log_of_ratio(delta, delta + 1);
}

// The method has the members of cubed_normal.
template <class Method, class V>
GAMMUT_INLINE gamma_factors<V> gamma_by(bit_source<V>& source, const Method& method) {
  const auto is_small = method.a < 1;
  auto g = first_accepted(source, method, gamma_factors<V>{1, 1});
  if (const auto is_coarse = is_small && g.depth < coarse_depth; any(is_coarse)) {
    g.depth = select(is_coarse, small_depth(source, method.part), g.depth);
  }
  return {g.body, select(is_small, g.depth, V(0))};
}

template <class V>
GAMMUT_INLINE gamma_factors<V> standard_gamma(bit_source<V>& source, draw_part part, V a) {
  return gamma_by(source, cubed_normal<V>{a, part});
}

// The draw itself, which may underflow. It has the bits of the body for a >= 1.
template <class V>
GAMMUT_INLINE V boosted(gamma_factors<V> g, V a) {
  const auto has_boost = a < 1;
  if (!any(has_boost)) return g.body;
  const auto boost = exp_of_minus_abs(g.depth / a);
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
GAMMUT_INLINE beta_shares<V> shares_of_gammas(gamma_factors<V> first, gamma_factors<V> second, V a, V b) {
  V of_first = first.body * 0.5, of_second = second.body * 0.5, log_boost = 0;
  if (const auto has_boost = a < 1 || b < 1; any(has_boost)) {
    const V lift = lift_of(larger(a, b));
    log_boost = (second.depth / (b * lift) - first.depth / (a * lift)) * lift;
    const auto boost = exp_words(double_word<V>{-abs(log_boost), 0});
    const auto is_first = log_boost < 0;
    const V digits = select(is_first, of_first, of_second) * boost.y.hi, other = select(is_first, of_second, of_first);
    // The power of two comes last, or a small total would magnify what underflow has taken.
    const V total = boost.scaled(digits) + other, share = boost.scaled(digits / total), rest = other / total;
    return {select(is_first, share, rest), select(is_first, rest, share), first.body, second.body, log_boost};
  }
  const V total = of_first + of_second;
  return {of_first / total, of_second / total, first.body, second.body, log_boost};
}

template <class V>
GAMMUT_LONG_SHARED_ON_HOST beta_shares<V> standard_beta(bit_source<V>& source, V a, V b) {
  const auto first = standard_gamma(source, draw_part::first, a), second = standard_gamma(source, draw_part::second, b);
  return shares_of_gammas(first, second, a, b);
}

#endif
