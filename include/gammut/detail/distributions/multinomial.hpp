// The multinomial log-pmf, with the chances in p and the counts k in q, whose total is N. Call a class *seen* if it has
// a count. With F(k) = ln k! - (k ln k - k) = ln(2π k)/2 + S(k), and as in deviance.hpp,
//
//   ln N! - Σ ln k! + Σ k ln p = F(N) - Σ [F(k) + k·excess(N p/k)] - N (1 - Σp),
//
// where each sum is over the seen classes. That holds whatever the chances add up to. F(N) can cancel against the F of
// a count that is nearly N, so those terms have two words. If one class has all the counts the result is N ln p, which
// can be near 0. Otherwise P is at most 1/2, and an absolute error of a few roundings is enough.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_MULTINOMIAL)
#define GAMMUT_DETAIL_DISTRIBUTIONS_MULTINOMIAL

#include <gammut/detail/distributions/density.hpp>
#include <gammut/detail/distributions/deviance.hpp>
#include <gammut/detail/distributions/dirichlet_rows.hpp>

namespace gammut::detail {
struct multinomial_op : dirichlet_op {
  static constexpr const char *p_name = "p", *q_name = "counts";
  static constexpr bool q_is_counts = true;
};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/multinomial.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// F(k), for k >= 1.
template <class V>
GAMMUT_OUT_OF_LINE double_word<V> factorial_remainder(V k) {
  constexpr auto half_ln_2pi = constants<typename V::value_type>::half_ln_2pi;
  const auto logarithm = log_words(reduce_log(k));
  return accumulate(double_word<V>{logarithm.hi * 0.5, logarithm.lo * 0.5 + shifted_stirling(k - 1)}, V(half_ln_2pi));
}

// Whether the largest count is the total, as it is in a row of zeros too.
template <class V>
GAMMUT_INLINE typename V::mask is_all_in_one_class(double_word<V> total, V largest_count) {
  return without(total, largest_count) == 0;
}

template <class V>
struct chance_totals {
  double_word<V> counts;
  double_word<V> seen;  // the chances of the seen classes
  V overshoot;          // Σp - 1, over all classes
  typename V::mask one_class, moderate;
};

template <class Rows, class V = typename Rows::lane_type>
GAMMUT_FN chance_totals<V> first_pass(multinomial_op /*op*/, const Rows& rows) {
  typename Rows::sum count_sum(rows), seen_sum(rows), unseen_sum(rows);
  V largest_count = 0;
  auto moderate = V(1) == V(1);
  for (std::size_t i = 0; i < rows.steps(); ++i) {
    const V p = rows.p(i), k = rows.without_padding(i, rows.q(i));
    const auto none = k == 0;
    if constexpr (!is_wide<V>) {
      moderate =
          moderate && is_moderate_count(k) && is_nonnegative_finite(p) && p <= 1 && (none || is_ordinary_point(p));
    }
    largest_count = larger(largest_count, k);
    count_sum.add(i, k);
    seen_sum.add(i, select(none, V(0), p));
    unseen_sum.add(i, select(none, rows.without_padding(i, p), V(0)));
  }
  const auto counts = normalised(count_sum.total()), seen = normalised(seen_sum.total());
  const V overshoot = without(accumulate(seen, unseen_sum.total()), V(1));
  return {counts, seen, overshoot, is_all_in_one_class(counts, rows.greatest(largest_count)),
          moderate && is_on_simplex(overshoot)};
}

// F(k) and the deviance, or 0 for a class without a count. The total comes in two arguments, because g++ copies a
// struct in pieces that the next load must wait for.
template <class V>
GAMMUT_OUT_OF_LINE double_word<V> seen_class_term(V k, V p, V total_hi, V total_lo) {
  const double_word<V> total{total_hi, total_lo};
  const auto none = k == 0;
  if (all(none)) return {0, 0};
  const V count = select(none, V(1), k);
  const V deviance = cell_deviance(count, shortfall_from_mean(total, p, count), p, total.hi);
  return select(none, double_word<V>{0, 0}, accumulate(factorial_remainder(count), deviance));
}

template <class Rows, class V>
GAMMUT_FN V second_pass(multinomial_op /*op*/, Rows& rows, const chance_totals<V>& totals) {
  const V n = totals.counts.hi, seen = select(n == 0, V(1), totals.seen.hi);
  const bool is_closed = all(totals.one_class);
  typename Rows::sum sum(rows);
  for (std::size_t i = 0; i < rows.steps(); ++i) {
    const V p = rows.p(i), k = rows.without_padding(i, rows.q(i));
    if (!is_closed) sum.add(i, seen_class_term(k, p, totals.counts.hi, totals.counts.lo));
    if (rows.wants_d_p()) rows.set_d_p(i, select(k == 0, V(0), k / p));
  }
  const V closed = any(totals.one_class) ? n * log_of_ratio(seen - 1, seen) + 0 : n;  // the sum turns -0 into +0
  if (is_closed) return closed;
  const V y = rounded(accumulate(accumulate(factorial_remainder(n), -sum.total()), n * without(totals.seen, V(1))));
  return select(totals.one_class, closed, select(y < 0, y, V(0)));
}

template <class Rows, class V = typename Rows::lane_type>
GAMMUT_FN special<V> special_row(multinomial_op op, const Rows& row) {
  bool valid = true, inside = true;
  for (std::size_t i = 0; i < row.steps(); ++i) {
    const V p = row.p(i), k = row.q(i);
    valid = valid && is_nonnegative_finite(p) && p <= 1 && !is_nan(k);
    inside = inside && is_count_up_to(k, k) && (is_zero(k) || !is_zero(p));
  }
  if (!valid || !is_on_simplex(first_pass(op, row).overshoot)) return outside_domain<V>();
  return inside ? not_special<V>() : outside_support<V>();
}

#endif
