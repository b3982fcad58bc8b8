// The deviance D = surplus - cell · ln(mean/cell) >= 0, where mean = cell + surplus. A tail has the factor exp(-D), so
// D needs an absolute error near one rounding up to where that underflows: about 10 bits more than one word holds.
// The cell is a shape, and the surplus is that of the point over it: what distributions/deviance.hpp calls a shortfall.
//
// One division gives mean/cell = 2^e (1 + s)/(1 - s) with |s| <= 0.172, whose logarithm is e ln 2 + 2 atanh(s) (DLMF
// 4.6.4). The terms in s and s³ have two words, and the rest has one. For e = 0, s is surplus/(mean + cell), and the
// leading terms cancel on paper: surplus - 2 cell s = surplus · s.
#if !defined(GAMMUT_DETAIL_TAILS_PRECISE_DEVIANCE)
#define GAMMUT_DETAIL_TAILS_PRECISE_DEVIANCE

#include <gammut/detail/special/precise_log.hpp>
#include <gammut/detail/special/scaled_words.hpp>
#include <gammut/detail/tables/tails.hpp>

#define GAMMUT_KERNELS "gammut/detail/tails/precise_deviance.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class V>
struct precise_deviance {
  double_word<V> value;
  V log_ratio;  // ln(mean/cell)
};

// Whether e is 0.
template <class V>
GAMMUT_INLINE typename V::mask is_near_cell(V cell, V mean, V surplus) {
  return abs(surplus) <= (mean + cell) * 0.1715;
}

// Each argument has a small relative error in two words.
template <class V>
GAMMUT_FN precise_deviance<V> deviance_words(double_word<V> cell, double_word<V> mean, double_word<V> surplus) {
  using W = double_word<V>;
  const auto is_central = is_near_cell(cell.hi, mean.hi, surplus.hi);
  const bool is_reduced = !all(is_central);
  W gap = surplus, sum = accumulate(mean, cell);
  V e = 0;
  if (is_reduced) {
    constexpr float root_two = 1.4142F;
    const auto m = split_binade(mean.hi), c = split_binade(cell.hi);
    const V doublings =
        select(m.mantissa > c.mantissa * root_two, V(1), select(m.mantissa * root_two < c.mantissa, V(-1), V(0)));
    // The mean and the cell, scaled to within √2 of each other. The quadratic is 2^doublings.
    const W top{m.mantissa, mean.lo * m.inverse_scale};
    const W bottom = times_power_of_two(cell, c.inverse_scale * ((doublings * 0.25 + 0.75) * doublings + 1));
    e = select(is_central, e, (m.exponent - c.exponent) + doublings);
    gap = select(is_central, gap, W{top.hi - bottom.hi, top.lo - bottom.lo});
    sum = select(is_central, sum, accumulate(top, bottom));
  }
  const V inverse = 1 / sum.hi, head = gap.hi * inverse;
  const W back = two_product(head, sum.hi);
  const W s{head, ((((gap.hi - back.hi) - back.lo) + gap.lo) - head * sum.lo) * inverse};

  const W square = multiply(s, s), weighted = multiply(cell, s), leading = words_of<two_thirds, V>();
  const W series = fast_two_sum(leading.hi, rounded(square) * polynomial<deviance_series>(square.hi));
  const W cubic = multiply(multiply(square, weighted), W{series.hi, series.lo + leading.lo});
  const W whole = fast_two_sum(ln2_head_times(e), ln2_tail_times(e));
  W first = multiply(surplus, s);
  if (is_reduced) {
    const W linear = accumulate(multiply(whole, cell), times_power_of_two(weighted, V(2)));
    first = select(is_central, first, accumulate(surplus, -linear));
  }
  const W value = accumulate(first, -cubic);
  return {fast_two_sum(value.hi, value.lo), whole.hi + rounded(s) * (square.hi * series.hi + 2)};
}

#endif
