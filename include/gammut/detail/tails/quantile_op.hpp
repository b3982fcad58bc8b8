// The operation for the two quantiles of a continuous law, of (p, parameters...). The law has two more overloads:
//
//   quantile_of(law, is_upper, p, parameters...)   the quantile, for 0 < p < 1
//   quantile_group(law, z, parameters...)          as `group_of` in grouping.hpp, where the normal's quantile is z
//
// The parameters are ordinary if they are moderate.
#if !defined(GAMMUT_DETAIL_TAILS_QUANTILE_OP)
#define GAMMUT_DETAIL_TAILS_QUANTILE_OP

#include <gammut/detail/drivers/grouping.hpp>
#include <gammut/detail/tails/first_guess.hpp>
#include <gammut/detail/tails/law.hpp>

namespace gammut::detail {
template <class Law, int Outputs = 1>
struct quantile_op : on_tail<Law, composite<Law::inputs, Outputs>> {
  GAMMUT_MEMBER constexpr quantile_op(tail which)
      : quantile_op::on_tail(which) {}  // NOLINT(google-explicit-constructor)
  static constexpr bool is_grouped = true;
};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/tails/quantile_op.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// Whether p is a normal number below 1.
template <class T>
GAMMUT_INLINE mask_of<T> is_inner_chance(lane<T> p) {
  return in_binades(p, 1 - format<T>::bias, 0);
}

template <class Law, class V, class... More>
GAMMUT_INLINE typename V::mask is_ordinary(quantile_op<Law> /*op*/, V p, More... parameters) {
  return (is_inner_chance(p) && ... && is_moderate(parameters));
}

template <class Law, class V, class... More>
GAMMUT_INLINE V group_of(quantile_op<Law> op, V p, More... parameters) {
  return quantile_group(Law{}, crude_normal_quantile(p, op.is_upper), parameters...);
}

template <class Law, class V, class... More>
GAMMUT_INLINE values<V, 1> formula(quantile_op<Law> op, V p, More... parameters) {
  return {quantile_of(Law{}, op.is_upper, p, parameters...)};
}

template <class Law, class V, class... More>
GAMMUT_INLINE special<V> special_quantile(Law of, bool is_upper, V p, More... parameters) {
  if (!is_chance(p) || !are_valid(of, parameters...)) return outside_domain<V>();
  if (p > 0 && p < 1) return not_special<V>();
  const support<V> ends = support_of(of, parameters...);
  return {true, is_zero(p) == is_upper ? ends.highest : ends.lowest, 0};
}

template <class Law, class V, class... More>
GAMMUT_FN special<V> special_value(quantile_op<Law> op, V p, More... parameters) {
  return special_quantile(Law{}, op.is_upper, p, parameters...);
}

// The derivative of a quantile by its tail, at the end of the support that `shape` governs: 1 over the density there,
// which is `at_one` for a shape of 1.
template <class V>
GAMMUT_INLINE V quantile_slope_at_end(bool is_upper, V shape, V at_one) {
  const V slope = shape < 1 ? V(0) : shape == 1 ? 1 / at_one : infinity<V>();
  return is_upper ? -slope : slope;
}

#endif
