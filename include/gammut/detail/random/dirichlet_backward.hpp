// The gradient by α through a draw x from Dirichlet(α), as in Jankowiak and Obermeyer, "Pathwise derivatives beyond the
// reparameterization trick" (2018).
//
// x_j is a draw from Beta(α_j, A - α_j), with A = Σα, and the other components share 1 - x_j in proportions that do not
// depend on α_j. So if S_j is the implicit derivative of that beta's logit by its first shape, ln x_i has the
// derivative S_j (1 - x_j) by α_j for i = j, and -S_j x_j for any other i. With g the gradient by ln x,
//
//   ∂/∂α_j = S_j (g_j Σ x_i - x_j Σ g_i), where both sums leave out i = j.
//
// S_j is large for a small α_j, so it can bring back a bracket that has underflowed. So each x is *lifted* by 2⁶⁴, and
// the bracket is too, unless the gradient is so large that it might overflow.
#if !defined(GAMMUT_DETAIL_RANDOM_DIRICHLET_BACKWARD)
#define GAMMUT_DETAIL_RANDOM_DIRICHLET_BACKWARD

#include <gammut/detail/random/implicit_slopes.hpp>
#include <gammut/detail/rows/row_draw_call.hpp>
#include <gammut/detail/sums/row_sums.hpp>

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

// A sum without one of its terms. The sum keeps its largest apart, so that cannot have hidden the others.
template <class V>
GAMMUT_INLINE V sum_of_others(const slot_sum<V>& sum, V term) {
  return rounded(select(term == sum.largest, sum.rest, accumulate(accumulate(sum.rest, -term), sum.largest)));
}

template <class V>
struct drawn_component {
  V lifted;    // 2⁶⁴ x
  V gradient;  // that by ln x; if it comes from one by x, times the bracket's lift
};

template <bool Logarithm, class Rows, class V>
GAMMUT_INLINE drawn_component<V> component_of_draw(const Rows& rows, std::size_t j, V lift) {
  const V given = rows.second(j);
  if constexpr (Logarithm) {
    return {lifted_exp(double_word<V>{given, 0}), rows.third(j)};
  } else {
    return {given * 0x1p64, slope_times(rows.third(j), given * lift)};
  }
}

template <bool Logarithm, class Rows, class V>
GAMMUT_FN void draw_rows(dirichlet_backward<Logarithm> /*tag*/, const Rows& rows, bit_source<V>& /*source*/) {
  auto valid = V(1) > 0;
  slot_sum<V> alphas(rows), shares(rows), gradients(rows);
  V lift = 0x1p64;
  for (std::size_t j = 0; j < rows.width(); ++j) {
    const V a = rows.first(j), given = rows.second(j), gradient = rows.third(j);
    valid = valid && is_positive_finite(a) &&
            (Logarithm ? !is_nan(given) && given <= 0 : is_nonnegative_finite(given) && given <= 1);
    alphas.add(j, a);
    // Below this limit, a lifted sum of 2^23 terms stays in range.
    const V size = abs(Logarithm ? gradient : slope_times(gradient, given));
    lift = select(size < by_format<V>(0x1p40, 0x1p936), lift, V(1));
  }
  valid = valid && is_finite(rounded(alphas.total()));
  for (std::size_t j = 0; j < rows.width(); ++j) {
    const auto at = component_of_draw<Logarithm>(rows, j, lift);
    shares.add(j, at.lifted), gradients.add(j, at.gradient);
  }

  // With one component nothing moves, and the beta has no second shape.
  const auto moves = valid && V(rows.width() > 1 ? 1 : 0) > 0;
  const V drop = 1 / lift, of_share = Logarithm ? lift * 0x1p-64 : V(0x1p-64), half = 0x1p63;
  for (std::size_t j = 0; j < rows.width(); ++j) {
    const V a = rows.first(j), given = rows.second(j);
    const auto at = component_of_draw<Logarithm>(rows, j, lift);
    const V rest = sum_of_others(shares, at.lifted),
            lesser = select(moves, smaller(smaller(at.lifted, rest), half), half);
    const V bracket = at.gradient * (rest * of_share) - (at.lifted * of_share) * sum_of_others(gradients, at.gradient);
    // Where the rest is the lesser, the slope by α_j does not need its logarithm.
    const double_word<V> log_x{Logarithm ? given : log(given), 0};
    const V slope = beta_logit_slopes(at.lifted > rest, lesser, log_x, select(moves, a, V(1)),
                                      select(moves, sum_of_others(alphas, a), V(1)))
                        .v[0];
    const V product = select(abs(bracket) < 1, slope_times(slope, bracket) * drop, slope * (bracket * drop));
    rows.write(j, select(valid, product, quiet_nan<V>()));
  }
}

#endif
