// The inverses of the regularised incomplete beta functions, of (a, b, p).
#if !defined(GAMMUT_DETAIL_TAILS_BETAINCINV)
#define GAMMUT_DETAIL_TAILS_BETAINCINV

#include <gammut/detail/tails/beta_root.hpp>
#include <gammut/detail/tails/quantile_op.hpp>

namespace gammut::detail {
template <int Outputs>
struct betaincinv_op : on_tail<law<3>, composite<3, Outputs>> {
  GAMMUT_MEMBER constexpr betaincinv_op(tail which)
      : betaincinv_op::on_tail(which) {}  // NOLINT(google-explicit-constructor)
  static constexpr bool is_grouped = true;
};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/tails/betaincinv.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <int Outputs, class V>
GAMMUT_INLINE typename V::mask is_ordinary(betaincinv_op<Outputs> /*op*/, V a, V b, V p) {
  return is_moderate(a) && is_moderate(b) && is_inner_chance(p);
}

template <int Outputs, class V>
GAMMUT_INLINE V group_of(betaincinv_op<Outputs> op, V a, V b, V p) {
  return beta_quantile_group(a, b, crude_normal_quantile(p, op.is_upper));
}

template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(betaincinv_op<Outputs> op, V a, V b, V p) {
  return beta_quantile<Outputs>(a, b, p, op.is_upper);
}

template <int Outputs, class V>
GAMMUT_FN special_outputs<V, Outputs> special_value(betaincinv_op<Outputs> op, V a, V b, V p) {
  special<V> x = special_quantile(law<3>{}, op.is_upper, p, a, b);
  if (!x.found || is_nan(x.value)) return x;
  const bool at_zero = is_zero(x.value);
  x.value = at_zero ? 0 : 1;
  special_outputs<V, Outputs> y = x;
  if constexpr (Outputs > 1) y.outputs.v[3] = quantile_slope_at_end(op.is_upper, at_zero ? a : b, at_zero ? b : a);
  return y;
}

#endif
