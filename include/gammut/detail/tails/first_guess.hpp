// Where the search for a quantile starts. Its unknown is a ratio w: x/a for the gamma, and for the beta the odds
// x/(1 - x) over the mean's, a/b. With P and Q the two tails, the first of these that applies gives it.
//
//   near an end    P ≈ xᵃ/(a B(a, b)), with its first correction; or the same for Q and 1 - x
//   a small shape  Q ≈ a exp(-x)/x^(1 - a), the leading term of the gamma's fraction
//   otherwise      w^(δ/3) is nearly normal, which for the gamma is Wilson and Hilferty's cube root
//
// ν and δ are those of uniform_tail.hpp. A poor guess costs the search more steps, but changes the root only in its
// rounding.
#if !defined(GAMMUT_DETAIL_TAILS_FIRST_GUESS)
#define GAMMUT_DETAIL_TAILS_FIRST_GUESS

#include <gammut/detail/special/scaled_words.hpp>
#include <gammut/detail/tables/tails.hpp>

#define GAMMUT_KERNELS "gammut/detail/tails/first_guess.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// The two tails at a quantile, with their logarithms in two words.
template <class V>
struct chances {
  V lower, upper;
  double_word<V> log_lower, log_upper;
};

template <class V>
GAMMUT_FN chances<V> chances_of(V p, bool is_upper) {
  const V rest = 1 - p;
  const auto log = normalised(log_words(reduce_log(p))), log_rest = normalised(log_words(reduce_log(-p, rest)));
  return is_upper ? chances<V>{rest, p, log_rest, log} : chances<V>{p, rest, log, log_rest};
}

// The standard normal quantile, to four decimals.
template <class V>
GAMMUT_INLINE V rough_normal_quantile(chances<V> target) {
  const V t = sqrt(smaller(target.log_lower.hi, target.log_upper.hi) * -2);
  const V z = t - polynomial<normal_shortfall_series>(1 / (t + 2));
  return select(target.lower < target.upper, -z, z);
}

// The same for sorting, where a few percent are enough: Pólya's z² = -(π/2) ln 4p(1 - p), with two terms of the series
// for the logarithm of the mantissa.
template <class V>
GAMMUT_INLINE V crude_normal_quantile(V p, bool is_upper) {
  const auto parts = split_binade((p * 4) * (1 - p));
  const V excess = parts.mantissa - 1, log = parts.exponent * 0.693 + excess * (1 - excess * 0.5);
  const V size = sqrt(abs(log) * 1.571);
  return select(is_upper ? p > 0.5 : p < 0.5, -size, size);
}

// ln(1 + v)/v for v > -1.
template <class V>
GAMMUT_INLINE V log1p_over(V v) {
  const V nonzero = select(abs(v) < 0x1p-60, V(0x1p-60), v);
  return log_of_ratio(nonzero, nonzero + 1) / nonzero;
}

template <class V>
struct end_guess {
  V ratio;
  typename V::mask applies;
};

// For the end that the shape a governs. `per_partner` is 1/b, or 0 for the gamma.
//
// Γ(1 + a)^(1/a) is near m = 0.5615 + 0.44 a, and (Γ(1 + a + b)/Γ(1 + b))^(1/a) is near m + b. So the power law gives
// x = (P (1 + a/b))^(1/a) m/(m + b). The correction divides the odds by 1 - τ, with τ = x (a + b)/(a + 1).
template <class V>
GAMMUT_SHARED_ON_HOST end_guess<V> guess_near_end(V a, V per_partner, V log_tail) {
  // For a shape above 1, τ is too large unless the tail is this small.
  const auto may_apply = a < 1 || log_tail < a * -0.55;
  if (!any(may_apply)) return {1, may_apply};
  const V m = a * 0.44 + 0.5615, odds = a * per_partner;
  const V exponent = smaller((any(odds > 0) ? log_tail + nonnegative_log1p(odds) : log_tail) / a, V(1));
  const V bx = exp_of_words<V>({exponent, 0}) * (m / (m * per_partner + 1)), tau = bx * ((odds + 1) / (a + 1));
  // Beyond this τ, which falls from 0.45 to 0.2 as the shape grows, the other guesses are better.
  const auto applies = may_apply && (tau - 0.2) * (a * 4 + 1) < 0.25 && bx * per_partner < 1;
  return {bx / (a * (1 - smaller(tau, V(0.5)))), applies};
}

inline constexpr double least_normal_shape = 0.25;  // below it, the cube root is too far from normal

// For a small shape a, away from its own end. With L = ln(a/Q), the gamma's x is near L - (1 - a) ln L.
template <class V>
GAMMUT_INLINE V guess_for_small_shape(V a, V per_partner, V log_tail) {
  const V depth = larger(log_of_ratio(a - 1, a) - log_tail, V(0.5));
  const V x = (depth - (1 - a) * log_of_ratio(depth - 0.8, depth + 0.2)) / (per_partner * 0.5 + 1);
  return x * (x * per_partner + 1) / a;
}

// (w^λ - 1)/λ for λ = δ/3. ln w has about the mean -δ/(2ν), the variance 1/ν and the third cumulant -δ/ν², and that
// power removes its skew. The next term of Cornish and Fisher's series is (z/ν) [s (z² + 3)/12 + δ² (3 - z²)/108],
// where s = (1 - δ²)/4. It is held back in the far tails, where the series fails.
template <class V>
GAMMUT_INLINE V normal_transform(V size, V skew, chances<V> target) {
  size = larger(size, V(least_normal_shape / 2));
  const V inverse = 1 / size, z = rough_normal_quantile(target), square = smaller(z * z, size * 2 + 2),
          skew_squared = skew * skew;
  const V bend = (square + 3) * ((1 - skew_squared) * 0.020833333) + (3 - square) * (skew_squared * 0.0092592593);
  return (z + z * (bend * inverse)) * sqrt(inverse) - (skew * 0.33333333) * inverse;
}

inline constexpr double least_power = -0.8;  // of w^λ - 1, which keeps w positive

// The gamma's ratio at the normal quantile z, for sorting: Wilson and Hilferty's (1 + z/√(9a) - 1/(9a))³.
template <class V>
GAMMUT_INLINE V crude_gamma_ratio(V a, V z) {
  const V spread = 1 / sqrt(a * 9), root = larger((z - spread) * spread, V(least_power)) + 1;
  return (root * root) * root;
}

#endif
