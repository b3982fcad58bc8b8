// A draw from Dirichlet(α) or its logarithm: a gamma draw for each component, over their sum.
//
// The draws may all underflow, so the output first holds their logarithms, and the greatest is taken from each. Two
// things keep those in range and precise. The power of two in the largest α is left out of all, since a large logarithm
// would round away the digits of a narrow draw. And if every α is tiny, all are lifted, as in shares_of_gammas; the
// bodies are then far below a rounding of the boosts.
#if !defined(GAMMUT_DETAIL_RANDOM_DIRICHLET)
#define GAMMUT_DETAIL_RANDOM_DIRICHLET

#include <gammut/detail/random/standard_gamma.hpp>
#include <gammut/detail/rows/row_draw_call.hpp>

namespace gammut::detail {
template <bool Logarithm>
struct dirichlet_sampler : sampler<stream_of::dirichlet, 1> {
  static constexpr bool shares_rows = true;
  static constexpr const char *first_name = "alpha", *second_name = "", *third_name = "";
};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/random/dirichlet.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class Rows, class V>
GAMMUT_INLINE V greatest_of_members(const Rows& rows, V x) {
  V top = rows.of_member(x, 0);
  for (unsigned i = 1; i < rows.members(); ++i) top = larger(top, rows.of_member(x, i));
  return top;
}

template <bool Logarithm, class Rows, class V>
GAMMUT_FN void draw_rows(dirichlet_sampler<Logarithm> /*tag*/, const Rows& rows, bit_source<V>& source) {
  V top_alpha = 0;
  for (std::size_t j = rows.member(); j < rows.width(); j += rows.members()) {
    const V a = rows.first(j);
    top_alpha = larger(top_alpha, select(is_positive_finite(a), a, infinity<V>()));
  }
  top_alpha = greatest_of_members(rows, top_alpha);
  const auto valid = is_finite(top_alpha);
  top_alpha = select(valid, top_alpha, V(1));
  const V lift = lift_of(top_alpha), binades = split_binade(top_alpha + 1).exponent;

  V top = -infinity<V>();
  for (std::size_t j = rows.member(); j < rows.width();) {
    const V a = select(valid, rows.first(j), V(1));
    source.component = static_cast<std::uint32_t>(j);
    const auto g = standard_gamma(source, draw_part::first, a);
    const auto body = reduce_log(g.body);
    const V of_body = select(lift > 1, V(0), one_word_log(log_argument<V>{body.e - binades, body.f}));
    const V logarithm = of_body - g.depth / (a * lift);
    const bool is_finished = source.end_turn();
    if (is_finished) top = larger(top, logarithm), rows.write(j, logarithm);
    j += is_finished ? rows.members() : 0;
  }
  top = greatest_of_members(rows, top);

  // The weights add up to 1 + others. The 1 is left out, so that the logarithm of a dominant component keeps its
  // digits. Every member adds all the weights, in the order of the components.
  double_word<V> below{0, 0};
  V ties = -1;
  for (std::size_t first = 0; first < rows.width(); first += rows.members()) {
    V gap = -1, weight = 0;  // which add nothing, for a member beyond the row's end
    if (const std::size_t j = first + rows.member(); j < rows.width()) {
      gap = (rows.written(j) - top) * lift, weight = formula(exp_op{}, gap).v[0];
      rows.write(j, Logarithm ? gap : weight);
    }
    for (unsigned i = 0; i < rows.members(); ++i) {
      const auto is_less = rows.of_member(gap, i) < 0;
      below = accumulate(below, select(is_less, rows.of_member(weight, i), V(0)));
      ties = select(is_less, ties, ties + 1);
    }
  }
  const V others = rounded(accumulate(below, ties));
  const V total = select(valid, Logarithm ? nonnegative_log1p(others) : others + 1, quiet_nan<V>());
  for (std::size_t j = rows.member(); j < rows.width(); j += rows.members()) {
    rows.write(j, Logarithm ? rows.written(j) - total : rows.written(j) / total);
  }
}

#endif
