// A draw from Dirichlet(α) or its logarithm: a gamma draw for each component, over their sum.
//
// The draws may all underflow, so the output first holds their logarithms, and the greatest is taken from each. Two
// things keep those in range and precise. The power of two in the largest α is left out of all, since a large logarithm
// would round away the digits of a narrow draw. And if every α is tiny, all are lifted, as in standard_beta; the bodies
// are then far below a rounding of the boosts.
#if !defined(GAMMUT_DETAIL_RANDOM_DIRICHLET)
#define GAMMUT_DETAIL_RANDOM_DIRICHLET

#include <gammut/detail/random/standard_gamma.hpp>
#include <gammut/detail/rows/row_draw_call.hpp>

namespace gammut::detail {
template <bool Logarithm>
struct dirichlet_sampler : sampler<stream_of::dirichlet, 1> {
  static constexpr const char *first_name = "alpha", *second_name = "", *third_name = "";
};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/random/dirichlet.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <bool Logarithm, class Rows, class V>
GAMMUT_FN void draw_rows(dirichlet_sampler<Logarithm> /*tag*/, const Rows& rows, bit_source<V>& source) {
  auto valid = V(1) > 0;
  V top_alpha = 0;
  for (std::size_t j = 0; j < rows.width(); ++j) {
    const V a = rows.first(j);
    valid = valid && is_positive_finite(a);
    top_alpha = larger(top_alpha, a);
  }
  top_alpha = select(valid, top_alpha, V(1));
  const V lift = lift_of(top_alpha), binades = split_binade(top_alpha + 1).exponent;

  V top = -infinity<V>();
  for (std::size_t j = 0; j < rows.width(); ++j) {
    const V a = select(valid, rows.first(j), V(1));
    source.component = static_cast<std::uint32_t>(j);
    const auto g = standard_gamma(source, draw_part::first, a);
    const auto body = reduce_log(g.body);
    const V of_body = select(lift > 1, V(0), one_word_log(log_argument<V>{body.e - binades, body.f}));
    const V logarithm = of_body - g.depth / (a * lift);
    top = larger(top, logarithm);
    rows.write(j, logarithm);
  }

  // The weights add up to 1 + others. The 1 is left out, so that the logarithm of a dominant component keeps its
  // digits.
  double_word<V> below{0, 0};
  V ties = -1;
  for (std::size_t j = 0; j < rows.width(); ++j) {
    const V gap = (rows.written(j) - top) * lift, weight = formula(exp_op{}, gap).v[0];
    below = accumulate(below, select(gap < 0, weight, V(0)));
    ties = select(gap < 0, ties, ties + 1);
    rows.write(j, Logarithm ? gap : weight);
  }
  const V others = rounded(accumulate(below, ties));
  const V total = select(valid, Logarithm ? nonnegative_log1p(others) : others + 1, quiet_nan<V>());
  for (std::size_t j = 0; j < rows.width(); ++j) {
    rows.write(j, Logarithm ? rows.written(j) - total : rows.written(j) / total);
  }
}

#endif
