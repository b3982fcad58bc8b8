// The evidential losses of K classes: a fit, plus kl_weight · KL(Dir(α̃) ‖ Dir(1)), where α̃ is α with 1 for each class
// that the label or a vote supports. Neither term is negative, so the loss has the larger of their relative errors.
//
// For a label, let a be the true class's concentration, R the sum of the others, Q that of their squares, and
// S = a + R. R is summed on its own, since S - a cancels for a confident row. The fits of Sensoy, Kaplan and Kandemir
// (2018) are then
//
//                    value                          by a                      by another concentration
//   log_likelihood   ln(1 + R/a)                    -R/(a S)                  1/S
//   cross_entropy    ψ(S) - ψ(a), as one rise       ψ′(S) - ψ′(a), one drop   ψ′(S)
//   squared_error    L = (R² + 2R + Q)/(S (S + 1))  -L (1/S + 1/(S + 1))      see squared_error_slope
//
// and each has a relative error of a few roundings. The fit of votes is that of dirichlet_multinomial.hpp, negated.
#if !defined(GAMMUT_DETAIL_LOSSES_MULTICLASS)
#define GAMMUT_DETAIL_LOSSES_MULTICLASS

#include <gammut/detail/distributions/dirichlet_kl.hpp>
#include <gammut/detail/distributions/dirichlet_multinomial.hpp>

namespace gammut::detail {

enum class fit_kind { log_likelihood, cross_entropy, squared_error, votes };

// The three fits of a label share a tag, and so the compiled code of the divergence. They have no q.
struct label_loss_op : dirichlet_op {};
struct votes_loss_op : dirichlet_op {
  static constexpr const char* q_name = "votes";
  static constexpr bool q_is_counts = true;
};

// A number for each row: the one column of `each`, or else `for_all`.
template <class T, class Column>
struct row_numbers {
  Column each;
  T for_all;
};

template <class Op, class T, class P = any_matrix<T>, class Q = any_matrix<T>, class Labels = any_matrix<T>,
          class Weights = any_matrix<T>>
struct multiclass_job : rows_job<Op, T, P, Q> {
  row_numbers<T, Labels> labels;
  row_numbers<T, Weights> kl_weights;
  fit_kind kind;
};

}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/losses/multiclass.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class Rows, class T, class Column, class V = typename Rows::lane_type>
GAMMUT_INLINE V number_of_row(const Rows& rows, const row_numbers<T, Column>& numbers) {
  if (numbers.each.cols() != 0) return rows.of_row(numbers.each);
  return V(convert<typename V::value_type>(numbers.for_all));
}

template <class V>
GAMMUT_INLINE typename V::mask is_ordinary_weight([[maybe_unused]] V kl_weight) {
  if constexpr (is_wide<V>) {
    return true;
  } else {
    return is_nonnegative_finite(kl_weight) && is_not_huge(kl_weight);
  }
}

template <class V>
GAMMUT_INLINE typename V::mask is_class([[maybe_unused]] V label, [[maybe_unused]] std::size_t classes) {
  if constexpr (is_wide<V>) {
    return true;
  } else {
    return is_count_up_to(label, V(convert<typename V::value_type>(classes - 1)));
  }
}

// A layout that reads as `rows` does, and wants no derivative.
template <class Rows, class V = typename Rows::lane_type>
struct rows_for_value {
  using lane_type = V;
  using sum = typename Rows::sum;
  static constexpr bool can_want_d_q = false;

  Rows& rows;

  GAMMUT_INLINE std::size_t width() const { return rows.width(); }
  GAMMUT_INLINE std::size_t steps() const { return rows.steps(); }
  GAMMUT_INLINE V p(std::size_t i) const { return rows.p(i); }
  GAMMUT_INLINE V q(std::size_t i) const { return rows.q(i); }
  GAMMUT_INLINE V without_padding(std::size_t i, V x) const { return rows.without_padding(i, x); }
  GAMMUT_INLINE bool wants_d_p() const { return false; }
  GAMMUT_INLINE bool wants_d_q() const { return false; }
  GAMMUT_INLINE void set_d_p(std::size_t /*i*/, V /*x*/) const {}
  GAMMUT_INLINE void set_d_q(std::size_t /*i*/, V /*x*/) const {}
};

// The layout of the divergence, with α̃ for p and ones for q. It adds the fit's derivative to each of the divergence's,
// so that an element of the gradient is written once, after its concentration was last read.
//
// A Fit has supports(rows, i), which says where α̃ is 1, and slope(rows, i).
template <class Rows, class Fit, class V = typename Rows::lane_type>
struct unsupported_evidence : rows_for_value<Rows> {
  using rows_for_value<Rows>::rows;

  const Fit& fitted;
  V kl_weight;

  GAMMUT_INLINE V p(std::size_t i) const { return select(fitted.supports(rows, i), V(1), rows.p(i)); }
  GAMMUT_INLINE V q(std::size_t /*i*/) const { return 1; }
  GAMMUT_INLINE bool wants_d_p() const { return rows.wants_d_p(); }
  GAMMUT_INLINE void set_d_p(std::size_t i, V of_divergence) const {
    const V slope = fitted.slope(rows, i);
    rows.set_d_p(i, select(kl_weight > 0 && !fitted.supports(rows, i), slope + kl_weight * of_divergence, slope));
  }
};

// The loss, given the value of its fit. It also sets the derivatives, if the rows want them.
template <class Rows, class Fit, class V>
GAMMUT_INLINE V with_divergence(Rows& rows, const Fit& fitted, V value, V kl_weight) {
  if (any(kl_weight > 0)) {
    unsupported_evidence<Rows, Fit> evidence{{rows}, fitted, kl_weight};
    return value + kl_weight * dirichlet_kl(evidence, sum_totals(evidence));
  }
  if (rows.wants_d_p()) {
    for (std::size_t i = 0; i < rows.steps(); ++i) rows.set_d_p(i, fitted.slope(rows, i));
  }
  return value;
}

template <class V>
struct label_totals {
  V label, kl_weight;
  V own;                         // a
  double_word<V> rest, squares;  // R, and for the squared error Q
  typename V::mask moderate;
};

// R may be this many binades above a moderate number. Then 4R² is in the range of float.
inline constexpr int rest_spare_binades = 22;

template <class Rows, class V = typename Rows::lane_type>
GAMMUT_FN label_totals<V> first_pass(label_loss_op /*op*/, const Rows& rows) {
  const V label = number_of_row(rows, rows.job().labels), kl_weight = number_of_row(rows, rows.job().kl_weights);
  const bool squared = rows.job().kind == fit_kind::squared_error;
  typename Rows::sum rest_sum(rows), square_sum(rows);
  V own = 0;
  auto moderate = is_class(label, rows.width()) && is_ordinary_weight(kl_weight);
  for (std::size_t i = 0; i < rows.steps(); ++i) {
    const V x = rows.p(i);
    const auto is_true = rows.position(i) == label;
    const V wrong = select(is_true, V(0), rows.without_padding(i, x));
    moderate = moderate && is_moderate(x);
    own = select(is_true, x, own);
    rest_sum.add(i, wrong);
    if (squared) square_sum.add(i, wrong * wrong);
  }
  const auto rest = normalised(rest_sum.total()), squares = squared ? normalised(square_sum.total()) : rest;
  return {label, kl_weight, rows.greatest(own), rest, squares, moderate && is_not_huge(rest.hi, rest_spare_binades)};
}

// The squared error's derivative by a wrong class's concentration x is [2 (R + x + 1) - L (2S + 1)]/(S (S + 1)). That
// cancels where x is most of S, and where S is small. With u = R - x and v = Q - x², expanding it leaves
//
//   2a [R² + x (R + u) + (a + 1)(R + x + 1)] + 2R x u - [u² + (2S + 1) v]   over   (S (S + 1))²,
//
// which cancels only where it changes sign. Each term is divided by S + 1 first, which keeps it in range. The first is
// then at least 2a, so a term that underflows is negligible.
template <class V>
GAMMUT_INLINE V squared_error_slope(V x, const label_totals<V>& totals, V per_total, V per_next) {
  const V a = totals.own, r = totals.rest.hi, u = without(totals.rest, x), v = without(totals.squares, x * x);
  const V by_own = (r * r + x * (r + u)) * per_next + ((a + 1) * per_next) * ((r + x) + 1);
  const V gain = a * by_own + (r * per_next) * (x * u), relief = (u * u) * per_next + (2 - per_next) * v;
  return (((gain + gain) - relief) * per_total) * (per_total * per_next);
}

template <class V>
struct label_fit {
  const label_totals<V>& totals;
  bool squared;
  V per_total, per_next;   // 1/S and 1/(S + 1)
  V own_fall, rest_slope;  // minus the derivative by a, and that by each other concentration if they are all alike

  template <class Rows>
  GAMMUT_INLINE typename V::mask supports(const Rows& rows, std::size_t i) const {
    return rows.position(i) == totals.label;
  }
  template <class Rows>
  GAMMUT_INLINE V slope(const Rows& rows, std::size_t i) const {
    V of_wrong = rest_slope;
    if (squared) of_wrong = squared_error_slope(rows.p(i), totals, per_total, per_next);
    return select(supports(rows, i), 0 - own_fall, of_wrong);
  }
};

template <class Rows, class V>
GAMMUT_FN V second_pass(label_loss_op /*op*/, Rows& rows, const label_totals<V>& totals) {
  const fit_kind kind = rows.job().kind;
  const V a = totals.own, r = totals.rest.hi, total = rounded(accumulate(totals.rest, a));
  const V per_total = 1 / total, per_next = 1 / (total + 1);
  V value = 0, own_fall = 0, rest_slope = per_total;
  if (kind == fit_kind::log_likelihood) {
    value = log_of_ratio(r / a, r / a + 1);
    own_fall = (r / total) / a;
  } else if (kind == fit_kind::cross_entropy) {
    value = digamma_rise(a, total, r);
    if (rows.wants_d_p()) own_fall = outlined_trigamma_drop(a, total, r), rest_slope = trigamma_from_gap(total);
  } else {
    value = ((r * (r + 2) + totals.squares.hi) / total) / (total + 1);
    own_fall = value * (per_total + per_next);
  }
  const label_fit<V> fitted{totals, kind == fit_kind::squared_error, per_total, per_next, own_fall, rest_slope};
  return with_divergence(rows, fitted, value, totals.kl_weight);
}

template <class Rows, class V = typename Rows::lane_type>
GAMMUT_FN special<V> special_row(label_loss_op /*op*/, const Rows& row) {
  const bool valid = has_valid_concentrations(row) && is_class(number_of_row(row, row.job().labels), row.width()) &&
                     is_nonnegative_finite(number_of_row(row, row.job().kl_weights));
  return valid ? not_special<V>() : outside_domain<V>();
}

template <class V>
struct votes_totals {
  multinomial_totals<V> table;
  V kl_weight;
  typename V::mask moderate;
};

template <class Rows, class V = typename Rows::lane_type>
GAMMUT_INLINE votes_totals<V> first_pass(votes_loss_op /*op*/, const Rows& rows) {
  const V kl_weight = number_of_row(rows, rows.job().kl_weights);
  const multinomial_totals<V> table = first_pass(dirichlet_multinomial_op{}, rows);
  return {table, kl_weight, table.moderate && is_ordinary_weight(kl_weight)};
}

template <class V>
struct votes_fit {
  const multinomial_totals<V>& table;
  V total_rise;

  template <class Rows>
  GAMMUT_INLINE typename V::mask supports(const Rows& rows, std::size_t i) const {
    return rows.q(i) > 0;
  }
  template <class Rows>
  GAMMUT_INLINE V slope(const Rows& rows, std::size_t i) const {
    return 0 - multinomial_slope(rows.without_padding(i, rows.q(i)), rows.p(i), table, total_rise);
  }
};

template <class Rows, class V>
GAMMUT_FN V second_pass(votes_loss_op /*op*/, Rows& rows, const votes_totals<V>& totals) {
  const multinomial_totals<V>& table = totals.table;
  rows_for_value<Rows> only_value_wanted{rows};
  const V value = 0 - second_pass(dirichlet_multinomial_op{}, only_value_wanted, table);
  const votes_fit<V> fitted{table, rows.wants_d_p() ? rest_rise_by_count(table.alpha.hi, table.counts.hi) : V(0)};
  return with_divergence(rows, fitted, value, totals.kl_weight);
}

template <class Rows, class V = typename Rows::lane_type>
GAMMUT_FN special<V> special_row(votes_loss_op /*op*/, const Rows& row) {
  if (!is_nonnegative_finite(number_of_row(row, row.job().kl_weights))) return outside_domain<V>();
  const special<V> of_logpmf = special_row(dirichlet_multinomial_op{}, row);
  return {of_logpmf.found, -of_logpmf.value, of_logpmf.gradient};
}

template <class Op, class T, class P, class Q, class Labels, class Weights>
GAMMUT_FN void run(target /*isa*/, const multiclass_job<Op, T, P, Q, Labels, Weights>& job) {
  run_dirichlet_rows(job);
}

#endif
