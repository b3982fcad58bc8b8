// The multinomial log-pmf, with the logits z in p and the counts k in q. multinomial.hpp has the formula. A class has
// the *weight* w = exp(z - top), where `top` is the largest logit, and the chance w/W, where W = Σw. The chances add up
// to 1, so the formula's last term is the sum of the means N w/W of the classes without a count.
//
// All else follows from the surplus k - N w/W = (k W - N w)/W, which is also the derivative. It cancels in two ways:
//
//   - A count near its mean has a surplus of about √k, so half the digits of k cancel. The weights have that many more.
//   - At the top w = 1, and W may be within 1e-40 of 1. There the numerator is k (W - 1) - (N - k), and both brackets
//     are summed from the other classes.
//
// If one class has all the counts, the result is -N (top - z + ln(1 + (W - 1))), in which nothing cancels.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_MULTINOMIAL_LOGIT)
#define GAMMUT_DETAIL_DISTRIBUTIONS_MULTINOMIAL_LOGIT

#include <gammut/detail/distributions/multinomial.hpp>
#include <gammut/detail/elementary/exp.hpp>
#include <gammut/detail/tables/multinomial.hpp>

namespace gammut::detail {
struct multinomial_logit_op : dirichlet_op {
  static constexpr const char *p_name = "logits", *q_name = "counts";
  static constexpr bool q_is_counts = true;
};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/multinomial_logit.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// Weights are held in these units, since N w can be normal where w underflows. `one` is above any moderate count, and
// their product is in range. In double, a product that is too small for two_product is lost in the division by W.
template <class T>
struct weight_units {
  static constexpr int binades = format<T>::single ? 48 : 256;
  static constexpr T one = static_cast<T>(format<T>::single ? 0x1p48 : 0x1p256);
};
template <class V>
GAMMUT_INLINE V unit_weight() {
  constexpr auto one = weight_units<typename V::value_type>::one;
  return one;
}

// A ratio below this is lost beside 1 in any type, and a chance that is this over a moderate count is still normal.
inline constexpr double negligible_ratio = 0x1p-60;

// Lanes take a row whose top and seen logits lie within ± this, so that k (top - z) is in range.
inline constexpr double moderate_logit = 0x1p40;

// A logit that has no weight beside the top. To `wide`, -inf is the finite -2^1024, and this is the same.
template <class V>
GAMMUT_INLINE V weightless_logit() {
  return is_wide<V> ? V(-0x1p512) * 0x1p512 : V(-2 * moderate_logit);
}

// Step i of the logits. Padding and -inf become weightless, so that every difference is finite.
template <class Rows, class V = typename Rows::lane_type>
GAMMUT_INLINE V logit_at(const Rows& rows, std::size_t i) {
  const V z = rows.p(i), least = weightless_logit<V>();
  return select(rows.without_padding(i, V(1)) == 1 && z > least, z, least);
}

// exp(z - top) in weight units, for z <= top. As in elementary/exp.hpp it is 2^e exp(r), but r has two words.
template <class V>
GAMMUT_OUT_OF_LINE double_word<V> class_weight(V z, V top) {
  using T = typename V::value_type;
  constexpr T binades = weight_units<T>::binades, log_of_unit = binades * constants<T>::ln2;
  const auto drop = two_sum(z, -top);
  const auto power = reduce_exp(double_word<V>{drop.hi + log_of_unit, 0});
  const auto vanishes = power.scale == 0;
  if (all(vanishes)) return {0, 0};
  const V e = power.k - binades;
  const auto r =
      select(vanishes, double_word<V>{0, 0}, two_sum(drop.hi - ln2_head_times(e), drop.lo - ln2_tail_times(e)));
  const auto y = accumulate(multiply(r, precise_polynomial<weight_series>(r)), V(1));
  return {(y.hi * power.scale) * power.second_scale, (y.lo * power.scale) * power.second_scale};
}

template <class V>
struct logit_totals {
  V top, largest_seen;
  double_word<V> counts, counts_at_top, counts_below;  // of all classes, of those whose logit is the top, and the rest
  double_word<V> weights, other_weights;               // W and W - 1
  typename V::mask one_class, moderate;
};

template <class Rows, class V = typename Rows::lane_type>
GAMMUT_FN logit_totals<V> first_pass(multinomial_logit_op /*op*/, const Rows& rows) {
  V top = weightless_logit<V>(), largest_seen = top, largest_count = 0;
  auto moderate = V(1) == V(1);
  for (std::size_t i = 0; i < rows.steps(); ++i) {
    const V z = logit_at(rows, i), k = rows.without_padding(i, rows.q(i));
    const auto none = k == 0;
    if constexpr (!is_wide<V>) {
      moderate = moderate && is_moderate_count(k) && !is_nan(rows.p(i)) && (none || z > -moderate_logit);
    }
    top = larger(top, z);
    largest_seen = select(none, largest_seen, larger(largest_seen, z));
    largest_count = larger(largest_count, k);
  }
  top = rows.greatest(top);

  typename Rows::sum at_top_sum(rows), below_sum(rows), weight_sum(rows), tie_sum(rows);
  for (std::size_t i = 0; i < rows.steps(); ++i) {
    const V z = logit_at(rows, i), k = rows.without_padding(i, rows.q(i));
    const auto at_top = z == top;
    at_top_sum.add(i, select(at_top, k, V(0)));
    below_sum.add(i, select(at_top, V(0), k));
    tie_sum.add(i, select(at_top, V(1), V(0)));
    weight_sum.add(i, class_weight(select(at_top, weightless_logit<V>(), z), top));
  }
  const auto counts_at_top = at_top_sum.total(), counts_below = below_sum.total();
  const auto counts = normalised(accumulate(counts_at_top, counts_below));
  const auto ties = times_power_of_two(accumulate(tie_sum.total(), V(-1)), unit_weight<V>());
  const auto other_weights = normalised(accumulate(weight_sum.total(), ties));
  if constexpr (!is_wide<V>) {
    moderate = moderate && is_moderate_count(counts.hi) && is_finite(top) && abs(top) < moderate_logit;
  }
  return {top,           rows.greatest(largest_seen),
          counts,        counts_at_top,
          counts_below,  normalised(accumulate(other_weights, unit_weight<V>())),
          other_weights, is_all_in_one_class(counts, rows.greatest(largest_count)),
          moderate};
}

// k - N w/W.
template <class V>
GAMMUT_OUT_OF_LINE V class_surplus(V k, V z, double_word<V> weight, const logit_totals<V>& totals) {
  const auto at_top = z == totals.top;
  const auto other_counts = normalised(accumulate(accumulate(totals.counts_at_top, -k), totals.counts_below));
  const auto found = multiply(select(at_top, totals.other_weights, totals.weights), k);
  const auto expected = multiply(select(at_top, other_counts, totals.counts), weight);
  // The difference of the leading products is exact where it cancels.
  return ((found.hi - expected.hi) + (found.lo - expected.lo)) / totals.weights.hi;
}

// excess(N w/(k W)), where that ratio is negligible and w may have underflowed: -1 - (z - top) - ln(N/(k W)).
template <class V>
GAMMUT_RARE V far_class_excess(V k, V z, const logit_totals<V>& totals) {
  const V factor = (totals.counts.hi / k) * (unit_weight<V>() / totals.weights.hi);
  return -1 - rounded(accumulate(two_sum(z, -totals.top), log_words(reduce_log(factor))));
}

// F(k) and the deviance, or the mean of a class without a count.
template <class V>
GAMMUT_OUT_OF_LINE double_word<V> logit_class_term(V k, V z, V weight, V surplus, const logit_totals<V>& totals) {
  const auto none = k == 0;
  const double_word<V> mean{-surplus, 0};
  if (all(none)) return mean;
  const V count = select(none, V(1), k), ratio = (weight * (totals.counts.hi / count)) / totals.weights.hi;
  const auto is_far = !none && ratio < negligible_ratio;
  V excess = log_excess(-surplus / count, ratio);
  if (any(is_far)) excess = select(is_far, far_class_excess(count, z, totals), excess);
  return select(none, mean, accumulate(factorial_remainder(count), count * excess));
}

// N ln p, for the class that has all the counts. A negligible W - 1 is its own logarithm, and leaves its units last.
template <class V>
GAMMUT_INLINE V one_class_logpmf(const logit_totals<V>& totals) {
  const V n = totals.counts.hi, per_unit = 1 / unit_weight<V>(), others = totals.other_weights.hi * per_unit;
  const V of_weights =
      select(others < negligible_ratio, (n * totals.other_weights.hi) * per_unit, n * log_of_ratio(others, others + 1));
  return 0 - (n * (totals.top - totals.largest_seen) + of_weights);
}

template <class Rows, class V>
GAMMUT_FN V second_pass(multinomial_logit_op /*op*/, Rows& rows, const logit_totals<V>& totals) {
  const V closed = any(totals.one_class) ? one_class_logpmf(totals) : V(0);
  const bool is_closed = all(totals.one_class);
  if (is_closed && !rows.wants_d_p()) return closed;
  typename Rows::sum sum(rows);
  for (std::size_t i = 0; i < rows.steps(); ++i) {
    const V z = logit_at(rows, i), k = rows.without_padding(i, rows.q(i));
    const auto weight = class_weight(z, totals.top);
    const V surplus = class_surplus(k, z, weight, totals);
    if (!is_closed) sum.add(i, logit_class_term(k, z, rounded(weight), surplus, totals));
    if (rows.wants_d_p()) rows.set_d_p(i, surplus);
  }
  if (is_closed) return closed;
  return select(totals.one_class, closed, rounded(accumulate(factorial_remainder(totals.counts.hi), -sum.total())));
}

template <class Rows, class V = typename Rows::lane_type>
GAMMUT_FN special<V> special_row(multinomial_logit_op /*op*/, const Rows& row) {
  bool valid = true, inside = true, has_finite = false;
  for (std::size_t i = 0; i < row.steps(); ++i) {
    const V z = row.p(i), k = row.q(i);
    valid = valid && !is_nan(z) && (is_finite(z) || sign_bit(z)) && !is_nan(k);
    inside = inside && is_count_up_to(k, k) && (is_zero(k) || is_finite(z));
    has_finite = has_finite || is_finite(z);
  }
  return !valid || !has_finite ? outside_domain<V>() : inside ? not_special<V>() : outside_support<V>();
}

#endif
