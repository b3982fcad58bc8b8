// The expected logarithms under a Dirichlet distribution: E[ln x] = ψ(a) - ψ(A), with A = Σa.
//
// Its backward pass takes the weights g in q, and is g ψ′(a) - (Σg) ψ′(A). Where a is most of A those terms nearly
// cancel, so it is taken as g [ψ′(a) - ψ′(A)] - (the other g) ψ′(A), whose bracket is one drop.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_DIRICHLET_EXPECTED_LOG)
#define GAMMUT_DETAIL_DISTRIBUTIONS_DIRICHLET_EXPECTED_LOG

#include <gammut/detail/distributions/concentration_total.hpp>
#include <gammut/detail/special/polygamma_gaps.hpp>

namespace gammut::detail {
struct dirichlet_expected_log_op : concentrations_op {
  static constexpr bool has_value = false;
};
struct dirichlet_expected_log_backward_op : dirichlet_op {
  static constexpr const char* q_name = "d_out";
  static constexpr bool has_value = false;
};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/dirichlet_expected_log.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// ψ(a) - ψ(A) as one function, whose step is the sum of the other components. Where that is at least a, the result
// is not small against 1/a, so the absolute error of the cheaper digamma_rise_less_log will do.
template <class Rows, class V>
GAMMUT_FN V second_pass(dirichlet_expected_log_op /*op*/, Rows& rows, const concentration_total<V>& totals) {
  const V total = totals.alpha.hi, total_gap = shifted_digamma_gap(total);
  for (std::size_t i = 0; i < rows.steps(); ++i) {
    const V a = rows.p(i), others = without(totals.alpha, a), growth = others / (a + 1);
    V rise = log_of_ratio(growth, growth + 1) + digamma_rise_less_log(a, total, others, total_gap);
    if (const auto dominant = rows.without_padding(i, a) > abs(others); any(dominant)) {
      rise = select(dominant, digamma_rise(a, total, others), rise);
    }
    rows.set_d_p(i, 0 - rise);
  }
  return total;
}

template <class V>
struct backward_totals {
  double_word<V> alpha, d_out;
  typename V::mask moderate;
};

template <class Rows, class V = typename Rows::lane_type>
GAMMUT_FN backward_totals<V> first_pass(dirichlet_expected_log_backward_op /*op*/, const Rows& rows) {
  const concentration_total<V> total = first_pass(concentrations_op{}, rows);
  typename Rows::sum sum(rows);
  auto moderate = total.moderate;
  for (std::size_t i = 0; i < rows.steps(); ++i) {
    const V g = rows.without_padding(i, rows.q(i));
    moderate = moderate && is_not_huge(g);
    sum.add(i, g);
  }
  return {total.alpha, normalised(sum.total()), moderate};
}

template <class Rows, class V>
GAMMUT_FN V second_pass(dirichlet_expected_log_backward_op /*op*/, Rows& rows, const backward_totals<V>& totals) {
  const V total = totals.alpha.hi, at_total = trigamma_from_gap(total);
  for (std::size_t i = 0; i < rows.steps(); ++i) {
    const V a = rows.p(i), g = rows.q(i), drop = trigamma_drop(a, total, without(totals.alpha, a));
    rows.set_d_p(i, g * drop + (0 - without(totals.d_out, g)) * at_total);
  }
  return total;
}

template <class Rows, class V = typename Rows::lane_type>
GAMMUT_FN special<V> special_row(dirichlet_expected_log_backward_op /*op*/, const Rows& row) {
  bool valid = has_valid_concentrations(row);
  for (std::size_t i = 0; i < row.steps(); ++i) valid = valid && is_finite(row.q(i));
  return valid ? not_special<V>() : outside_domain<V>();
}

#endif
