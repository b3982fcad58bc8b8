// The beta-binomial log-pmf, P = C(n, k) B(a + k, b + m) / B(a, b), for k hits and m = n - k misses, with s = a + b.
//
//   n <= few_trials    product_logpmf: one logarithm of a short product
//   k = 0 or k = n     no_hits_logpmf: a mixed difference of lgamma, which stays accurate as P nears 1
//   the rest           table_logpmf: deviances, as in deviance.hpp
//
// Each is arranged to cancel little, so the value's error is relative. A derivative is the difference of two positive
// brackets, and its error is a few ULP of the larger.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_BETA_BINOMIAL)
#define GAMMUT_DETAIL_DISTRIBUTIONS_BETA_BINOMIAL

#include <gammut/detail/distributions/deviance.hpp>
#include <gammut/detail/drivers/domain.hpp>
#include <gammut/detail/drivers/masked_loop.hpp>

namespace gammut::detail {
template <int Outputs>
struct beta_binomial_op : tame_composite<4, Outputs, 2> {
  static constexpr bool is_grouped_on_gpu = true;
};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/beta_binomial.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// Up to this n, the pmf is a short product and its derivatives are short sums, whose roundings stay within a few ULP.
inline constexpr double few_trials = 8;

// P = C(n, k) / ∏(1 + t), with t = b/(a + j) for each hit j and t = (a + k)/(b + j) for each miss j.
// The product less 1 is a sum of positive terms, so a probability near 1 keeps its relative accuracy.
// Clears `wanted` where the product could overflow.
template <class V>
GAMMUT_INLINE V product_logpmf(V k, V n, V a, V b, typename V::mask& wanted) {
  const V trials = select(wanted, n, V(0)), after_hits = a + k;
  V less_one = 0, orders = 1, arrangements = 1;  // C(n, k) is arrangements / orders
  for (masked_loop<V> trial(0, trials); trial.any_left(); trial.next()) {
    const V j = trial.index();
    const auto hit = j < k;
    const V t = select(hit, b, after_hits) / select(hit, a + j, b + (j - k));
    trial.update(less_one, less_one * t + (less_one + t));
    orders = select(hit, orders * (j + 1), orders);
    arrangements = select(hit, arrangements * (n - j), arrangements);
  }
  constexpr double largest_product = 0x1p100;  // well inside the range of float
  wanted = wanted && less_one < largest_product;
  const V inverse = (less_one + 1) * (orders / arrangements);
  return 0 - one_word_log(reduce_log(select(orders == arrangements, less_one, inverse - 1), inverse));
}

// ln P(k = 0) = lgamma(b + n) - lgamma(b) - lgamma(s + n) + lgamma(s), term by term in the form of stirling.hpp.
// With b′ = b + 1 and s′ = s + 1, and less the mixed difference of S(b′) with the steps a and n, it is
//
//   (b + 1/2) ln(1 + n a/(b′ (s′ + n))) - n ln(1 + a/(b′ + n)) - a ln(1 + n/s′) - ln(1 + n a/(b (s + n))).
//
// Each term has the factor n·a, and their magnitudes sum to at most three times the result's.
template <class V>
GAMMUT_FN V no_hits_logpmf(V n, V a, V b) {
  const V s = a + b, b_next = b + 1, s_next = s + 1;
  const V of_gain = (n / (s_next + n)) * (a / b_next), of_rest = (n / (s + n)) * (a / b);
  const V of_n = a / (b_next + n), of_a = n / s_next;
  const auto gain = start_ratio(of_gain, of_gain + 1), rest = start_ratio(of_rest, of_rest + 1);
  const auto by_n = start_ratio(of_n, of_n + 1), by_a = start_ratio(of_a, of_a + 1);
  const V series = series_mixed_difference<stirling_series>(b, a, n);
  return (((b + 0.5) * finish(gain).log - n * finish(by_n).log) - a * finish(by_a).log) - (finish(rest).log + series);
}

// For 0 < k < n, given an accurate determinant D = k·b - m·a of the table (k, m; a, b). Its columns hold L = k + a and
// R = m + b, and all of it T = n + s. Stirling's formula turns the nine lgammas into the table's deviance from
// independence, a prefactor and nine remainders. It is taken at a + 1, b + 1 and s + 1, so that it holds however small
// these are. Then the ratios of the expected cells to the actual ones are
//
//   n L/(k T) = 1 - D/(k T)       w  = (s + 1) L/((a + 1) T) = 1 + (D - R)/((a + 1) T)
//   n R/(m T) = 1 + D/(m T)       w′ = (s + 1) R/((b + 1) T) = 1 - (D + L)/((b + 1) T).
//
// Each cell adds itself times the excess of its ratio to -ln P. Of the linear terms only (w - 1) + (w′ - 1) is left,
// which is at least -1. The prefactor's square is n T (s + 1) a² b² / (2π k m L R (a + 1)(b + 1) s²), which is below 1.
template <class V>
GAMMUT_FN V table_logpmf(V k, V m, V n, V a, V b, V determinant) {
  const V s = a + b, s_next = s + 1, total = n + s, left = k + a, right = m + b;
  const V per_k = 1 / (k * total), per_m = 1 / (m * total);
  const V per_a = 1 / ((a + 1) * total), per_b = 1 / ((b + 1) * total);

  // The prefactor's square is first · second. Each is in range, though their product need not be.
  constexpr auto inverse_2pi = constants<typename V::value_type>::inverse_2pi;
  const V first = ((n * inverse_2pi) * (a * b)) / ((k * m) * s);
  const V second = (((a * total) * per_a) * ((b * total) * per_b)) * ((s_next * total) / (s * (left * right)));

  const auto at_columns = series_variables(left - 1, right - 1, total - 1);
  const auto at_counts = series_variables(k - 1, m - 1, n - 1), at_parameters = series_variables(a, b, s);
  const auto of_k = start_ratio(-determinant * per_k, (n * left) * per_k);
  const auto of_m = start_ratio(determinant * per_m, (n * right) * per_m);
  const auto of_a = start_ratio((determinant - right) * per_a, (s_next * left) * per_a);
  const auto of_b = start_ratio(-(determinant + left) * per_b, (s_next * right) * per_b);
  const auto of_square = start_log(reduce_log_of_product(first, second));
  const V remainders =
      (stirling_of_parts(at_columns) - stirling_of_parts(at_counts)) - stirling_of_parts(at_parameters);

  const V of_counts = k * finish(of_k).excess + m * finish(of_m).excess;
  const V of_parameters = a * finish(of_a).excess + b * finish(of_b).excess;
  return (one_word_log(of_square) * 0.5 + (remainders - (of_a.delta + of_b.delta))) - (of_counts + of_parameters);
}

// The elements of `wanted`, for any n >= 1; y elsewhere.
template <class V>
GAMMUT_OUT_OF_LINE V general_logpmf(V k, V n, V a, V b, typename V::mask wanted, V y) {
  const auto no_hits = k == 0, at_end = wanted && (no_hits || k == n), inside = wanted && !at_end;
  if (any(at_end)) y = select(at_end, no_hits_logpmf(n, select(no_hits, a, b), select(no_hits, b, a)), y);
  if (!any(inside)) return y;
  const auto m = two_sum(n, -k);
  const V determinant = ((two_product(k, b) - two_product(m.hi, a)) - two_product(m.lo, a)).hi;
  return select(inside, table_logpmf(k, m.hi, n, a, b, determinant), y);
}

template <class V>
GAMMUT_INLINE V beta_binomial_logpmf(V k, V n, V a, V b) {
  auto done = n <= few_trials;
  const V y = any(done) ? product_logpmf(k, n, a, b, done) : n;
  return all(done) ? y : general_logpmf(k, n, a, b, !done, y);
}

// The derivative by the parameter `own` of the outcome that was seen `seen` times and missed `missed` times:
// [ψ(own + seen) - ψ(own) - ψ(s + seen) + ψ(s)] - [ψ(s + n) - ψ(s + seen)]. Neither bracket is negative.
template <class V>
GAMMUT_OUT_OF_LINE V general_slope(V seen, V missed, V n, V own, V other) {
  const V s = own + other;
  return digamma_mixed_difference(own, other, seen) - digamma_rise(s + seen, s + n, missed);
}

// The derivatives by a and by b. For few trials the brackets are short sums, by ψ(x + 1) = ψ(x) + 1/x (DLMF 5.5.2).
template <class V>
GAMMUT_INLINE values<V, 2> beta_binomial_slopes(V k, V n, V a, V b) {
  const auto few = n <= few_trials;
  const V m = n - k, s = a + b, trials = select(few, n, V(0));
  V d_a = 0, d_b = 0;
  for (masked_loop<V> trial(0, trials); trial.any_left(); trial.next()) {
    const V j = trial.index(), weight = trial.or_else(1 / (s + j), V(0));
    d_a = d_a + weight * select(j < k, b / (a + j), V(-1));
    d_b = d_b + weight * select(j < m, a / (b + j), V(-1));
  }
  if (all(few)) return {{d_a, d_b}};
  return {{select(few, d_a, general_slope(k, m, n, a, b)), select(few, d_b, general_slope(m, k, n, b, a))}};
}

template <int Outputs, class V>
GAMMUT_INLINE typename V::mask is_ordinary(beta_binomial_op<Outputs> /*op*/, V k, V n, V a, V b) {
  return is_moderate(a) && is_moderate(b) && is_moderate_count(n) && is_count_up_to(k, n);
}

// The three forms of the value. At n = 100, few elements are at an end, but half of all warps would have one.
template <int Outputs, class V>
GAMMUT_INLINE V group_of(beta_binomial_op<Outputs> /*op*/, V k, V n, V /*a*/, V /*b*/) {
  return select(n <= few_trials, V(0), select(k == 0 || k == n, V(1), V(2)));
}

template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(beta_binomial_op<Outputs> /*op*/, V k, V n, V a, V b) {
  const V value = beta_binomial_logpmf(k, n, a, b);
  if constexpr (Outputs == 1) {
    return {value};
  } else {
    const auto slopes = beta_binomial_slopes(k, n, a, b);
    return {{value, slopes.v[0], slopes.v[1]}};
  }
}

template <int Outputs, class V>
GAMMUT_FN special<V> special_value(beta_binomial_op<Outputs> /*op*/, V k, V n, V a, V b) {
  if (!is_positive_finite(a) || !is_positive_finite(b) || !is_count_up_to(n, n) || is_nan(k)) {
    return outside_domain<V>();
  }
  return is_count_up_to(k, n) ? not_special<V>() : outside_support<V>();
}

#endif
