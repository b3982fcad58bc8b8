// The log-density of the Dirichlet distribution, with the concentrations in p and the point in q.
// dirichlet_component.hpp has the formula. Its last term is why rounding x moves the result by about A·ε.
// The Hessian by the concentrations is diag(-ψ′(a)) + ψ′(A)·11ᵀ, whatever x is.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_DIRICHLET_LOGPDF)
#define GAMMUT_DETAIL_DISTRIBUTIONS_DIRICHLET_LOGPDF

#include <gammut/detail/distributions/dirichlet_component.hpp>
#include <gammut/detail/distributions/dirichlet_rows.hpp>
#include <gammut/detail/drivers/domain.hpp>

namespace gammut::detail {
struct dirichlet_logpdf_op : dirichlet_op {
  static constexpr const char* q_name = "x";
  static constexpr bool has_hessian = true;
};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/dirichlet_logpdf.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class V>
struct density_totals {
  double_word<V> alpha;
  V overshoot;  // Σx - 1
  typename V::mask moderate;
};

template <class Rows, class V = typename Rows::lane_type>
GAMMUT_FN density_totals<V> first_pass(dirichlet_logpdf_op /*op*/, const Rows& rows) {
  typename Rows::sum alpha_sum(rows), x_sum(rows);
  auto moderate = V(1) == V(1);
  for (std::size_t i = 0; i < rows.steps(); ++i) {
    const V a = rows.p(i), x = rows.q(i);
    moderate = moderate && is_moderate(a) && is_ordinary_point(x);
    alpha_sum.add(i, rows.without_padding(i, a));
    x_sum.add(i, rows.without_padding(i, x));
  }
  const auto alpha = normalised(alpha_sum.total());
  const V overshoot = without(x_sum.total(), V(1));
  return {alpha, overshoot, moderate && is_on_simplex(overshoot)};
}

// ψ′(a), as a sum of positive terms.
template <class V>
GAMMUT_OUT_OF_LINE V concentration_trigamma(V a) {
  return 1 / a + trigamma_gap(a);
}

template <class V>
GAMMUT_INLINE V common_curvature(dirichlet_logpdf_op /*op*/, const density_totals<V>& totals) {
  return concentration_trigamma(totals.alpha.hi);
}

template <class Rows, class V>
GAMMUT_FN V second_pass(dirichlet_logpdf_op /*op*/, Rows& rows, const density_totals<V>& totals) {
  const V total = totals.alpha.hi, rate = total + 1;
  typename Rows::sum sum(rows);
  for (std::size_t i = 0; i < rows.steps(); ++i) {
    const V a = rows.p(i), x = rows.q(i), shortfall = shortfall_from_mean(totals.alpha, x, a);
    sum.add(i, rows.without_padding(i, component_log_density(a, x, 1 - x, rate, shortfall)));
    if (rows.wants_d_p()) rows.set_d_p(i, component_slope(a, x, total, without(totals.alpha, a), shortfall));
    if (rows.wants_d_q()) rows.set_d_q(i, rows.wants_hessian() ? -concentration_trigamma(a) : point_slope(a, x));
  }
  // With one component the normalising constant is 1, and the terms above would only cancel.
  if (rows.width() == 1) return (total - 1) * log_of_ratio(totals.overshoot, totals.overshoot + 1) + 0;
  return without(sum.total(), total_log_density(total, rate)) + rate * totals.overshoot;
}

// The special values of a density whose rows hold x, or else ln x.
template <bool OfLog, class Op, class Rows, class V = typename Rows::lane_type>
GAMMUT_INLINE special<V> special_density(Op op, const Rows& row) {
  bool valid = has_valid_concentrations(row), inside = true, pole = false, root = false;
  for (std::size_t i = 0; i < row.steps(); ++i) {
    const V a = row.p(i), x = row.q(i);
    const bool vanishes = OfLog ? !is_finite(x) && sign_bit(x) : is_zero(x);
    valid = valid && !is_nan(x);
    inside = inside && (OfLog ? vanishes || is_finite(x) : is_nonnegative_finite(x));
    pole = pole || (vanishes && a < 1);
    root = root || (vanishes && a > 1);
  }
  if (!valid) return outside_domain<V>();
  if (!inside || !is_on_simplex(first_pass(op, row).overshoot)) return outside_support<V>();
  if (pole && root) return outside_domain<V>();  // the limit depends on the direction
  return at_boundary(V(pole ? 0.5 : root ? 2 : 1));
}

template <class Rows, class V = typename Rows::lane_type>
GAMMUT_FN special<V> special_row(dirichlet_logpdf_op op, const Rows& row) {
  return special_density<false>(op, row);
}

#endif
