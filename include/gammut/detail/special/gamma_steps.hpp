// The domain that the differences of lgamma, ψ and ψ′ share: a point x and a step d from it.
#if !defined(GAMMUT_DETAIL_SPECIAL_GAMMA_STEPS)
#define GAMMUT_DETAIL_SPECIAL_GAMMA_STEPS

#include <gammut/detail/drivers/domain.hpp>
#include <gammut/detail/drivers/operation.hpp>

namespace gammut::detail {
struct step_op : tame_composite<2> {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/special/gamma_steps.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class V>
GAMMUT_INLINE typename V::mask is_ordinary(step_op /*op*/, V x, V d) {
  return is_moderate(x) && is_moderate(x + d) && (is_moderate(abs(d)) || is_zero(d));
}

template <class V>
GAMMUT_FN special<V> special_value(step_op /*op*/, V x, V d) {
  if (!is_positive_finite(x) || is_nan(d) || d <= -x) return outside_domain<V>();
  return is_finite(d) ? not_special<V>() : special<V>{true, d, d};
}

#endif
