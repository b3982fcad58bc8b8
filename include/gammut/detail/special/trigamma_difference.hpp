// ψ′(x + d) - ψ′(x), as minus trigamma_drop of stirling.hpp. Its two terms have one sign, so it does not cancel.
#if !defined(GAMMUT_DETAIL_SPECIAL_TRIGAMMA_DIFFERENCE)
#define GAMMUT_DETAIL_SPECIAL_TRIGAMMA_DIFFERENCE

#include <gammut/detail/special/gamma_steps.hpp>
#include <gammut/detail/special/stirling.hpp>
#include <gammut/detail/special/trigamma.hpp>

namespace gammut::detail {
struct trigamma_difference_op : step_op {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/special/trigamma_difference.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class V>
GAMMUT_INLINE values<V, 1> formula(trigamma_difference_op /*op*/, V x, V d) {
  return {-trigamma_drop(x, x + d, d) + 0};  // the sum turns -0 into +0
}

// Unlike the other steps, this has a finite limit at d = inf, since ψ′ vanishes there.
template <class V>
GAMMUT_FN special<V> special_value(trigamma_difference_op /*op*/, V x, V d) {
  const special<V> step = special_value(step_op{}, x, d);
  if (!step.found || is_nan(step.value)) return step;
  return {true, -evaluate(trigamma_op{}, x).v[0], 0};
}

#endif
