// The second derivatives of the beta-binomial log-pmf. The domain, the value and the gradient are beta_binomial.hpp's.
// The mixed one is ψ′(s) - ψ′(s + n), a single drop. Each of the others is the difference of two positive brackets, and
// its error is a few ULP of the larger.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_BETA_BINOMIAL_HESSIAN)
#define GAMMUT_DETAIL_DISTRIBUTIONS_BETA_BINOMIAL_HESSIAN

#include <gammut/detail/distributions/beta_binomial.hpp>
#include <gammut/detail/special/polygamma_gaps.hpp>

namespace gammut::detail {
struct beta_binomial_hessian_op : beta_binomial_op<6> {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/beta_binomial_hessian.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// The derivative of general_slope by `own`, bracket by bracket.
template <class V>
GAMMUT_INLINE V general_curvature(V seen, V missed, V n, V own, V other) {
  const V s = own + other;
  return outlined_trigamma_drop(s + seen, s + n, missed) - trigamma_mixed_difference(own, other, seen);
}

template <class V>
GAMMUT_INLINE values<V, 6> formula(beta_binomial_hessian_op /*op*/, V k, V n, V a, V b) {
  const auto first = formula(beta_binomial_op<3>{}, k, n, a, b);
  const V m = n - k, s = a + b;
  return {{first.v[0], first.v[1], first.v[2], general_curvature(k, m, n, a, b), outlined_trigamma_drop(s, s + n, n),
           general_curvature(m, k, n, b, a)}};
}

#endif
