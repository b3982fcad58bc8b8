// The two tails of the beta-binomial, split after the whole number k, for 0 <= k < n.
//
// Up to most_trials_in_full, each tail is summed in units of P(k), from the ratios of neighbouring terms. The tails add
// up to 1, so the odds between them are all that is needed: no gamma function, and no exponential to magnify a
// logarithm's error. The sums have two words, which leaves the few roundings of the odds and of what follows from them.
//
// For more trials, special_value sums the series of beta_binomial_series.hpp.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_BETA_BINOMIAL_TAILS)
#define GAMMUT_DETAIL_DISTRIBUTIONS_BETA_BINOMIAL_TAILS

#include <gammut/detail/distributions/beta_binomial_series.hpp>
#include <gammut/detail/drivers/domain.hpp>
#include <gammut/detail/drivers/grouping.hpp>
#include <gammut/detail/drivers/masked_loop.hpp>

namespace gammut::detail {
template <bool Upper, bool Log>
struct beta_binomial_tail_op : composite<4, 1, 2> {
  static constexpr bool is_grouped = true;
  GAMMUT_MEMBER static constexpr float filler(int input) { return input == 0 ? 0 : 1; }
};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/beta_binomial_tails.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// Up to this n, all the terms in vector lanes cost about as much as beta_binomial_series.hpp for one element, or less.
inline constexpr double most_trials_in_full = 2048;

// digits · 2^exponent, for a range that no format has. `unit` is 2^-exponent, or 0 if that underflows.
template <class V>
struct scaled_sum {
  double_word<V> digits, exponent;
  V unit;
};

// Σ P(j)/P(k) over j < k, by Horner's rule on P(j)/P(j + 1) = (j + 1)(b + n - j - 1) / ((n - j)(a + j)).
// Every term is positive, and in two words the roundings of all the steps stay far under an ULP.
template <class V>
GAMMUT_OUT_OF_LINE scaled_sum<V> mass_below(V k, V n, V a, V b) {
  constexpr double rescale_above = 0x1p32;  // leaves room in float for a ratio of moderate parameters
  scaled_sum<V> sum{{0, 0}, {0, 0}, 1};
  for (masked_loop<V> step(0, k); step.any_left(); step.next()) {
    const V j = step.index(), left = n - j;
    const auto ratio = multiply(multiply(two_sum(b, left - 1), j + 1), reciprocal(multiply(two_sum(a, j), left)));
    const auto next = multiply(accumulate(sum.digits, sum.unit), ratio);
    step.update(sum.digits, fast_two_sum(next.hi, next.lo));
    if (const auto large = sum.digits.hi > rescale_above; any(large)) {
      const auto parts = split_binade(select(large, sum.digits.hi, V(1)));
      sum = {{sum.digits.hi * parts.inverse_scale, sum.digits.lo * parts.inverse_scale},
             accumulate(sum.exponent, parts.exponent),
             sum.unit * parts.inverse_scale};
    }
  }
  return sum;
}

// x · 2^-halvings, for x below 4 and whole halvings >= 0. It rounds only where it underflows.
template <class T>
GAMMUT_INLINE lane<T> halved(lane<T> x, lane<T> halvings) {
  using V = lane<T>;
  using F = format<T>;
  constexpr T all_gone = F::bias + F::digits + 2, shifter = T(std::uint64_t{1} << F::fraction_bits) + 2 * F::bias;
  const auto both = bits(shifter - select(halvings < all_gone, halvings, V(all_gone))) & V::pattern(F::fraction);
  return (x * V::from_bits(both >> 1 << F::fraction_bits)) * V::from_bits((both - (both >> 1)) << F::fraction_bits);
}

// The upper or the lower tail, and its logarithm. k need not be whole. The mass above k is that below n - k, with the
// outcomes exchanged. The lesser tail is odds/(1 + odds), and the greater 1/(1 + odds).
template <class V>
GAMMUT_OUT_OF_LINE values<V, 2> beta_binomial_tail(V k, V n, V a, V b, bool upper) {
  const V whole = round_down(k);
  const auto below = mass_below(whole, n, a, b), above = mass_below(n - whole, n, b, a);
  const auto lower_parts = split_binade(rounded(accumulate(below.digits, below.unit)));
  const auto upper_parts = split_binade(above.digits.hi);
  const V exponent =
      rounded(accumulate(accumulate(above.exponent, -below.exponent), upper_parts.exponent - lower_parts.exponent));

  // The lesser tail is mantissa · 2^-halvings times the greater.
  const auto upper_is_less = exponent < 0 || (exponent == 0 && upper_parts.mantissa < lower_parts.mantissa);
  const V mantissa = select(upper_is_less, upper_parts.mantissa, lower_parts.mantissa) /
                     select(upper_is_less, lower_parts.mantissa, upper_parts.mantissa);
  const V halvings = abs(exponent), odds = halved(mantissa, halvings), total = odds + 1;
  const V log_total = log_of_ratio(odds, total);
  const V log_odds = (log_of_ratio(mantissa - 1, mantissa) - ln2_tail_times(halvings)) - ln2_head_times(halvings);
  const auto lesser = upper ? upper_is_less : !upper_is_less;
  return {{select(lesser, odds, V(1)) / total, select(lesser, log_odds, V(0)) - log_total}};
}

template <bool Upper, bool Log, class V>
GAMMUT_INLINE typename V::mask is_ordinary(beta_binomial_tail_op<Upper, Log> /*op*/, V k, V n, V a, V b) {
  return is_moderate(a) && is_moderate(b) && is_count_up_to(n, V(most_trials_in_full)) && is_nonnegative_finite(k) &&
         k < n;
}

// 0 to 15 for up to about most_trials_in_full steps: two levels a binade, and none narrower than four steps.
template <class V>
GAMMUT_INLINE V level_of_steps(V steps) {
  const auto parts = split_binade(steps + 8);
  return parts.exponent * 2 - select(parts.mantissa < 1, V(7), V(6));
}

// A vector takes as many steps as its largest k and its largest n - k together: nearly 2n if k is scattered.
template <bool Upper, bool Log, class V>
GAMMUT_INLINE V group_of(beta_binomial_tail_op<Upper, Log> /*op*/, V k, V n, V /*a*/, V /*b*/) {
  // With fewer, sorting can cost more than the steps that it saves. A wider vector shares a step among more elements.
  constexpr double least_trials = 2 * V::size + 4;
  return select(n < least_trials, V(0), level_of_steps(k) * 16 + level_of_steps(n - k));
}

template <bool Upper, bool Log, class V>
GAMMUT_INLINE values<V, 1> formula(beta_binomial_tail_op<Upper, Log> /*op*/, V k, V n, V a, V b) {
  return {beta_binomial_tail(k, n, a, b, Upper).v[Log ? 1 : 0]};
}

template <bool Upper, bool Log, class V>
GAMMUT_FN special<V> special_value(beta_binomial_tail_op<Upper, Log> /*op*/, V k, V n, V a, V b) {
  if (!is_positive_finite(a) || !is_positive_finite(b) || !is_count_up_to(n, n) || is_nan(k)) {
    return outside_domain<V>();
  }
  const bool before = sign_bit(k) && !is_zero(k);
  if (!before && is_finite(k) && k < n) {
    if (n <= most_trials_in_full) return not_special<V>();
    const auto y = scalar::tail_by_series<scalar::doubles>(convert<double>(round_down(k).r), convert<double>(n.r),
                                                           convert<double>(a.r), convert<double>(b.r), Upper, Log);
    return {true, convert<typename V::value_type>(y.r), 0};
  }
  if (before == Upper) return {true, Log ? 0 : 1, 0};
  return {true, Log ? -infinity<V>() : V(0), 0};
}

#endif
