// The inverses of the regularised incomplete gamma functions, of (a, p).
#if !defined(GAMMUT_DETAIL_TAILS_GAMMAINCINV)
#define GAMMUT_DETAIL_TAILS_GAMMAINCINV

#include <gammut/detail/tails/gamma_root.hpp>
#include <gammut/detail/tails/quantile_op.hpp>

namespace gammut::detail {
template <int Outputs>
struct gammaincinv_op : on_tail<law<2>, composite<2, Outputs>> {
  GAMMUT_MEMBER constexpr gammaincinv_op(tail which)
      : gammaincinv_op::on_tail(which) {}  // NOLINT(google-explicit-constructor)
  static constexpr bool is_grouped = true;
};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/tails/gammaincinv.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <int Outputs, class V>
GAMMUT_INLINE typename V::mask is_ordinary(gammaincinv_op<Outputs> /*op*/, V a, V p) {
  return is_moderate(a) && is_inner_chance(p);
}

template <int Outputs, class V>
GAMMUT_INLINE V group_of(gammaincinv_op<Outputs> op, V a, V p) {
  return gamma_quantile_group(a, crude_normal_quantile(p, op.is_upper));
}

template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(gammaincinv_op<Outputs> op, V a, V p) {
  return gamma_quantile<Outputs>(a, V(1), p, op.is_upper);
}

template <int Outputs, class V>
GAMMUT_FN special_outputs<V, Outputs> special_value(gammaincinv_op<Outputs> op, V a, V p) {
  const special<V> x = special_quantile(law<2>{}, op.is_upper, p, a);
  special_outputs<V, Outputs> y = x;
  if constexpr (Outputs > 1) {
    // At infinity the density is 0, as it is at 0 for a large shape.
    if (x.found && !is_nan(x.value))
      y.outputs.v[2] = quantile_slope_at_end(op.is_upper, is_zero(x.value) ? a : V(2), V(1));
  }
  return y;
}

#endif
