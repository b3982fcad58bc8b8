// The quantiles of a count: the least k whose lower tail reaches p, or whose upper tail has fallen to p. They search
// over the tail's own operation, so they agree with it exactly.
//
// The search starts from the normal law's quantile, corrected for skew (Cornish and Fisher). Its strides grow, as 1, 2,
// 8, 64 and so on, until the answer is bracketed. Then it halves the bracket: by the geometric mean while the ends are
// far apart. That is 2 or 3 tails for most, and at most about 45 strides and 65 halvings.
//
// The tag names a Law, which has three more overloads:
//   moments_of(law, parameters...)                for the start alone, so they may be anything
//   count_tail(law, is_upper, k, parameters...)   by default, from tail_op
//   count_group(law, k, parameters...)            that tail's group; likewise
#if !defined(GAMMUT_DETAIL_TAILS_COUNT_QUANTILE)
#define GAMMUT_DETAIL_TAILS_COUNT_QUANTILE

#include <gammut/detail/tails/first_guess.hpp>
#include <gammut/detail/tails/tail_op.hpp>

namespace gammut::detail {

// A law of counts, of (k, parameters...).
template <int Inputs, int Counts>
struct count_law : law<Inputs, Counts> {
  static constexpr bool is_reversed = true;
};

// The probability stands in the place of k, so an integer 0 or 1 there does not promote the result.
template <class Law>
struct count_quantile_op : on_tail<Law, operation<Law::inputs, 1, Law::counts>> {
  GAMMUT_MEMBER constexpr count_quantile_op(tail which)
      : count_quantile_op::on_tail(which) {}  // NOLINT(google-explicit-constructor)
  static constexpr bool is_grouped_on_gpu = true;
};

}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/tails/count_quantile.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class V>
struct moments {
  V mean, variance;
  V skew;  // the third cumulant over the variance
};

template <class Law, class V, class... More>
GAMMUT_INLINE V count_tail(Law /*law*/, bool is_upper, V k, More... parameters) {
  return evaluate(tail_op<Law>(is_upper ? tail::upper : tail::lower), k, parameters...).v[0];
}

template <class Law, class V, class... More>
GAMMUT_INLINE V count_group(Law of, V k, More... parameters) {
  return group_at(point_of(of, k, parameters...));
}

// Whether k >= 0, and its floor and the next count are moderate.
template <class V>
GAMMUT_INLINE typename V::mask is_moderate_index(V k) {
  return is_nonnegative_finite(k) && is_moderate(k + 2);
}

// For valid parameters, where the law's whole mass lies from `first` to `last`.
template <class V>
GAMMUT_INLINE place edge_of_count(V k, V first, V last) {
  return is_nan(k) ? place::invalid : k < first ? place::bottom : k >= last ? place::top : place::inside;
}

// The start of the search, from the normal's quantile z.
template <class V>
GAMMUT_INLINE V first_count(moments<V> m, V z) {
  const V start = (m.mean + sqrt(m.variance) * z) + m.skew * ((z * z - 1) / 6);
  return round_to_whole(select(is_positive_finite(start), start, V(0)));
}

// A search's work is a few tails near its start.
template <class Law, class V, class... More>
GAMMUT_INLINE V group_of(count_quantile_op<Law> op, V p, More... parameters) {
  const V k = first_count(moments_of(Law{}, parameters...), crude_normal_quantile(p, op.is_upper));
  return count_group(Law{}, smaller(k, support_of(Law{}, parameters...).highest - 1), parameters...);
}

template <class Law, class T, class... More>
GAMMUT_INLINE values<lane<T>, 1> formula(count_quantile_op<Law> op, lane<T> p, More... parameters) {
  using V = lane<T>;
  constexpr int most_passes = 128;
  const V largest_count = V::from_bits(V::pattern(format<T>::infinity - 1));
  const auto is_valid = is_chance(p) && are_valid(Law{}, parameters...);
  const auto is_inner = is_valid && is_positive_finite(p) && p < 1;
  const V last = select(is_valid, support_of(Law{}, parameters...).highest, V(0));

  const V z = rough_normal_quantile(chances_of(select(is_inner, larger(p, V(0x1p-100)), V(0.5)), op.is_upper));
  V k = first_count(moments_of(Law{}, parameters...), z);

  // The answer is above `below`, and at most `above`.
  V below = -1, above = last, stride = 1, growth = 2;
  auto is_open = is_inner && last > 0, is_known = is_valid;
  k = select(is_open, select(k < above, k, round_down(above * 0.5)), V(0));
  for (int pass = 0; pass < most_passes && any(is_open); ++pass) {
    const V reached = count_tail(Law{}, op.is_upper, k, parameters...);
    const auto is_lost = is_open && is_nan(reached), is_enough = op.is_upper ? reached <= p : reached >= p;
    is_known = is_known && !is_lost;
    is_open = is_open && !is_lost;
    above = select(is_open && is_enough, k, above);
    below = select(is_open && !is_enough, k, below);

    const V low = below + 1, high = smaller(above, largest_count);
    const V halfway =
        round_down(select(low * 4 + 4 < high, sqrt(low + 1) * sqrt(high), larger(below * 0.5 + high * 0.5, V(0))));
    // Between the two largest counts there is no other, but the largest itself may still be untried.
    const V middle = select(halfway > below && halfway < above, halfway, high);
    stride = larger(stride, round_down(k * by_format<V>(0x1p-23, 0x1p-52)));
    const V further = select(is_enough, k - stride, k + stride);
    const auto strides_on =
        further > below && further < above && (is_enough || further < middle) && (!is_enough || further > middle);
    const V next = select(strides_on, further, middle);
    is_open = is_open && next > below && next < above;
    k = select(is_open, next, k);
    stride = smaller(stride * growth, largest_count);
    growth = smaller(growth * 2, V(0x1p100));
  }
  // As in SciPy, a probability of 0 or 1 gives the end of the support, and the lower end is -1.
  const V at_end = select(op.is_upper ? is_zero(p) : !is_zero(p), last, V(-1));
  return {select(is_known, select(is_inner, above, at_end), quiet_nan<V>())};
}

#endif
