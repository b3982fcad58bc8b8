// The log-density of the Dirichlet distribution, with the concentrations in p and ln x in q.
//
// It is the formula of dirichlet_component.hpp at x = exp(ln x). A relative error δ in x moves the result by (a - 1) δ.
// So x has two words, whose δ is less than what rounding ln x does, also where ln x is near 0.
//
// That formula holds off the simplex too, and is a straight line in each ln x, of slope a - 1. So a logarithm whose x
// would not be an ordinary point is raised until it is, and (a - 1) times the difference is added. That term has the
// sign of the rest of its component, so nothing cancels.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_DIRICHLET_LOGPDF_OF_LOG)
#define GAMMUT_DETAIL_DISTRIBUTIONS_DIRICHLET_LOGPDF_OF_LOG

#include <gammut/detail/distributions/dirichlet_logpdf.hpp>
#include <gammut/detail/special/scaled_words.hpp>

namespace gammut::detail {
struct dirichlet_logpdf_of_log_op : dirichlet_op {
  static constexpr const char* q_name = "log_x";
};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/dirichlet_logpdf_of_log.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// Its exponential is an ordinary point, and far below any a/A. On `wide`, that quotient can be exp(-1500).
template <class V>
GAMMUT_INLINE V raised_log(V log_x) {
  return larger(log_x, V(is_wide<V> ? -3000 : format<typename V::value_type>::single ? -55 : -550));
}

template <class V>
GAMMUT_OUT_OF_LINE double_word<V> point_of_log(V log_x) {
  return exp_words(double_word<V>{raised_log(log_x), 0}).words();
}

// A draw's logarithm is above -45/a. The limit admits that for any moderate a, and keeps (a - 1) ln x in range.
template <class V>
GAMMUT_INLINE typename V::mask is_moderate_log([[maybe_unused]] V log_x) {
  if constexpr (is_wide<V>) {
    return true;
  } else {
    using T = typename V::value_type;
    return bits_within(abs(log_x), 0, format<T>::power_of_two(moderate_binades<T> + 8));
  }
}

template <class Rows, class V = typename Rows::lane_type>
GAMMUT_FN density_totals<V> first_pass(dirichlet_logpdf_of_log_op /*op*/, const Rows& rows) {
  typename Rows::sum alpha_sum(rows), x_sum(rows);
  auto moderate = V(1) == V(1);
  for (std::size_t i = 0; i < rows.steps(); ++i) {
    const V a = rows.p(i), log_x = rows.q(i);
    const auto x = point_of_log(log_x);
    moderate = moderate && is_moderate(a) && is_moderate_log(log_x);
    alpha_sum.add(i, rows.without_padding(i, a));
    x_sum.add(i, double_word<V>{rows.without_padding(i, x.hi), rows.without_padding(i, x.lo)});
  }
  const auto alpha = normalised(alpha_sum.total());
  const V overshoot = without(x_sum.total(), V(1));
  return {alpha, overshoot, moderate && is_on_simplex(overshoot)};
}

template <class Rows, class V>
GAMMUT_FN V second_pass(dirichlet_logpdf_of_log_op /*op*/, Rows& rows, const density_totals<V>& totals) {
  const V total = totals.alpha.hi, rate = total + 1;
  const bool is_alone = rows.width() == 1;  // the normalising constant is 1, and the other terms would only cancel
  typename Rows::sum sum(rows);
  for (std::size_t i = 0; i < rows.steps(); ++i) {
    const V a = rows.p(i), log_x = rows.q(i), below = log_x - raised_log(log_x);
    const auto x = point_of_log(log_x);
    const V shortfall = shortfall_from_mean(totals.alpha, x.hi, a) + total * x.lo;
    const V term = component_log_density(a, x.hi, (1 - x.hi) - x.lo, rate, shortfall) + (a - 1) * below;
    sum.add(i, rows.without_padding(i, is_alone ? (a - 1) * log_x : term));
    if (rows.wants_d_p()) {
      rows.set_d_p(i, component_slope(a, x.hi, total, without(totals.alpha, a), shortfall) + below);
    }
    if (rows.wants_d_q()) rows.set_d_q(i, a - 1);
  }
  if (is_alone) return rounded(sum.total());
  return without(sum.total(), total_log_density(total, rate)) + rate * totals.overshoot;
}

template <class Rows, class V = typename Rows::lane_type>
GAMMUT_FN special<V> special_row(dirichlet_logpdf_of_log_op op, const Rows& row) {
  return special_density<true>(op, row);
}

#endif
