// The gradient by α through a draw x from Dirichlet(α), as in Jankowiak and Obermeyer, "Pathwise derivatives beyond the
// reparameterization trick" (2018).
//
// x_j is a draw from Beta(α_j, A - α_j), with A = Σα, and the other components share 1 - x_j in proportions that do not
// depend on α_j. So if S_j is the implicit derivative of that beta's logit by its first shape, ln x_i has the
// derivative S_j (1 - x_j) by α_j for i = j, and -S_j x_j for any other i. With g the gradient by ln x,
//
//   ∂/∂α_j = S_j (g_j Σ x_i - x_j Σ g_i), where both sums leave out i = j.
#if !defined(GAMMUT_DETAIL_RANDOM_DIRICHLET_BACKWARD)
#define GAMMUT_DETAIL_RANDOM_DIRICHLET_BACKWARD

#include <gammut/detail/random/implicit_slopes.hpp>
#include <gammut/detail/rows/row_draw_call.hpp>

namespace gammut::detail {
// It draws nothing, but has the shape of a sampler.
template <bool Logarithm>
struct dirichlet_backward : sampler<stream_of::dirichlet, 3> {
  static constexpr const char *first_name = "alpha", *second_name = Logarithm ? "log_x" : "x",
                              *third_name = Logarithm ? "d_log_x" : "d_x";
};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/random/dirichlet_backward.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// A sum from which any one term can be left out. The largest is kept apart, since it could hide all the others.
template <class V>
struct sum_of_others {
  V largest;
  double_word<V> rest;

  // An implicit constructor would lack the instruction set's attribute.
  GAMMUT_INLINE sum_of_others() : largest(0), rest{0, 0} {}
  GAMMUT_INLINE void add(V term) {
    const auto is_larger = abs(term) > abs(largest);
    rest = accumulate(rest, select(is_larger, largest, term));
    largest = select(is_larger, term, largest);
  }
  GAMMUT_INLINE V without(V term) const {
    return rounded(select(term == largest, rest, accumulate(accumulate(rest, -term), largest)));
  }
};

template <class V>
struct drawn_component {
  V x, log_x, gradient;  // that by ln x
};

template <bool Logarithm, class Rows, class V = typename Rows::V>
GAMMUT_INLINE drawn_component<V> component_of_draw(const Rows& rows, std::size_t j) {
  const V given = rows.second(j);
  if constexpr (Logarithm) {
    return {formula(exp_op{}, given).v[0], given, rows.third(j)};
  } else {
    return {given, log(given), slope_times(rows.third(j), given)};
  }
}

template <bool Logarithm, class Rows, class V>
GAMMUT_FN void draw_rows(dirichlet_backward<Logarithm> /*tag*/, const Rows& rows, bit_source<V>& /*source*/) {
  auto valid = V(1) > 0;
  sum_of_others<V> alphas, shares, gradients;
  for (std::size_t j = 0; j < rows.width(); ++j) {
    const V a = rows.first(j);
    const auto at = component_of_draw<Logarithm>(rows, j);
    valid = valid && is_positive_finite(a) && is_nonnegative_finite(at.x) && at.log_x <= 0;
    alphas.add(a), shares.add(at.x), gradients.add(at.gradient);
  }
  valid = valid && is_finite(alphas.without(0));
  for (std::size_t j = 0; j < rows.width(); ++j) {
    const V a = rows.first(j);
    const auto at = component_of_draw<Logarithm>(rows, j);
    const V rest = shares.without(at.x), pull = at.gradient * rest - at.x * gradients.without(at.gradient);
    // With one component nothing moves, and the beta has no second shape.
    const auto moves = valid && V(rows.width() > 1 ? 1 : 0) > 0;
    const V slope = beta_logit_slopes(select(moves, at.x, V(0.5)), select(moves, rest, V(0.5)), at.log_x,
                                      select(moves, a, V(1)), select(moves, alphas.without(a), V(1)))
                        .v[0];
    rows.write(j, select(valid, slope_times(slope, pull), quiet_nan<V>()));
  }
}

#endif
