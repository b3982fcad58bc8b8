// The Dirichlet-multinomial log-pmf, with the concentrations a in p and the counts k in q, whose totals are A and N:
//
//   P = N! Γ(A) / Γ(N + A) · Π Γ(k + a) / (k! Γ(a)).
//
// As for the beta-binomial, counts and concentrations make a table. The log-pmf is the column_term of the totals, less
// that of each column. The columns without a count act as one, whose term is its concentration times ln(1 + N/A).
// The prefactors' logarithms can cancel between the columns and the totals, so the terms are summed in two words.
//
// The Hessian by the concentrations is diag(ψ′(a + k) - ψ′(a)) + [ψ′(A) - ψ′(A + N)]·11ᵀ. Each difference is one drop.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_DIRICHLET_MULTINOMIAL)
#define GAMMUT_DETAIL_DISTRIBUTIONS_DIRICHLET_MULTINOMIAL

#include <gammut/detail/distributions/beta_binomial.hpp>
#include <gammut/detail/distributions/dirichlet_rows.hpp>
#include <gammut/detail/drivers/domain.hpp>
#include <gammut/detail/special/polygamma_gaps.hpp>

namespace gammut::detail {
struct dirichlet_multinomial_op : dirichlet_op {
  static constexpr const char* q_name = "counts";
  static constexpr bool q_is_counts = true;
  static constexpr bool has_hessian = true;
};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/dirichlet_multinomial.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class V>
struct multinomial_totals {
  double_word<V> counts, alpha;
  V seen, unseen;  // the concentrations of the columns with and without a count
  V columns_seen;
  typename V::mask moderate;
};

template <class Rows, class V = typename Rows::lane_type>
GAMMUT_FN multinomial_totals<V> first_pass(dirichlet_multinomial_op /*op*/, const Rows& rows) {
  typename Rows::sum count_sum(rows), seen_sum(rows), unseen_sum(rows), column_sum(rows);
  auto moderate = V(1) == V(1);
  for (std::size_t i = 0; i < rows.steps(); ++i) {
    const V a = rows.p(i), k = rows.without_padding(i, rows.q(i));
    moderate = moderate && is_moderate(a) && is_moderate_count(k);
    const auto none = k == 0;
    count_sum.add(i, k);
    seen_sum.add(i, select(none, V(0), a));
    unseen_sum.add(i, select(none, rows.without_padding(i, a), V(0)));
    column_sum.add(i, select(none, V(0), V(1)));
  }
  const auto seen = seen_sum.total(), unseen = unseen_sum.total();
  return {normalised(count_sum.total()),
          normalised(accumulate(seen, unseen)),
          rounded(seen),
          rounded(unseen),
          column_sum.total().hi,
          moderate};
}

// The term of a column, or 0 if it has no count.
template <class V>
GAMMUT_OUT_OF_LINE double_word<V> seen_column_term(V k, V a, const multinomial_totals<V>& totals, V per_total) {
  const auto none = k == 0;
  if (all(none)) return {0, 0};
  // k A - N a. The difference of the leading products is exact where it cancels.
  const auto from_count = multiply(totals.alpha, k), from_concentration = multiply(totals.counts, a);
  const V determinant = (from_count.hi - from_concentration.hi) + (from_count.lo - from_concentration.lo);
  const auto term = column_term(select(none, V(1), k), a, determinant * per_total, totals.counts.hi * per_total,
                                totals.alpha.hi * per_total);
  return select(none, double_word<V>{0, 0}, term);
}

template <class V>
GAMMUT_INLINE V rest_rise_by_count(V a, V k) {
  return digamma_rise_less_log(a, a + k, k, shifted_digamma_gap(a + k));
}

// [ψ(a + k) - ψ(a)] - [ψ(A + N) - ψ(A)], with the four logarithms as one. Where a is over half of A the two brackets
// can be nearly equal, and the beta-binomial's form takes over.
template <class V>
GAMMUT_OUT_OF_LINE V multinomial_slope(V k, V a, const multinomial_totals<V>& totals, V total_rise) {
  const V n = totals.counts.hi, others = without(totals.alpha, a);
  const V own = k / (a + 1), overall = n / (totals.alpha.hi + 1), per_overall = 1 / (overall + 1);
  const V y =
      log_of_ratio((own - overall) * per_overall, (own + 1) * per_overall) + (rest_rise_by_count(a, k) - total_rise);
  const auto dominant = a > others;
  return any(dominant) ? select(dominant, general_slope(k, without(totals.counts, k), n, a, others), y) : y;
}

template <class V>
GAMMUT_INLINE V common_curvature(dirichlet_multinomial_op /*op*/, const multinomial_totals<V>& totals) {
  const V n = totals.counts.hi, alpha = totals.alpha.hi;
  return outlined_trigamma_drop(alpha, alpha + n, n);
}

template <class Rows, class V>
GAMMUT_FN V second_pass(dirichlet_multinomial_op /*op*/, Rows& rows, const multinomial_totals<V>& totals) {
  const V n = totals.counts.hi, alpha = totals.alpha.hi, per_total = 1 / (n + alpha);
  const V total_rise = rows.wants_d_p() ? rest_rise_by_count(alpha, n) : n;
  typename Rows::sum sum(rows);
  for (std::size_t i = 0; i < rows.steps(); ++i) {
    const V a = rows.p(i), k = rows.without_padding(i, rows.q(i));
    sum.add(i, seen_column_term(k, a, totals, per_total));
    if (rows.wants_d_p()) rows.set_d_p(i, multinomial_slope(k, a, totals, total_rise));
    if (rows.wants_d_q()) rows.set_d_q(i, 0 - outlined_trigamma_drop(a, a + k, k));
  }
  auto negated = accumulate(sum.total(), -column_term(n, alpha, V(0), n * per_total, alpha * per_total));
  if (any(totals.unseen > 0)) negated = accumulate(negated, totals.unseen * log_of_ratio(n / alpha, n / alpha + 1));

  // With all the counts in one column the result can be near 0. With none, it is 0 for any positive `seen`.
  const auto one_column = totals.columns_seen <= 1;
  const V y = select(rounded(negated) > 0, -rounded(negated), V(0));
  if (!any(one_column)) return y;
  return select(one_column, no_hits_logpmf(n, totals.unseen, select(n == 0, V(1), totals.seen)) + 0, y);
}

template <class Rows, class V = typename Rows::lane_type>
GAMMUT_FN special<V> special_row(dirichlet_multinomial_op /*op*/, const Rows& row) {
  bool valid = has_valid_concentrations(row), inside = true;
  for (std::size_t i = 0; i < row.steps(); ++i) {
    const V k = row.q(i);
    valid = valid && !is_nan(k);
    inside = inside && is_count_up_to(k, k);
  }
  return !valid ? outside_domain<V>() : inside ? not_special<V>() : outside_support<V>();
}

#endif
