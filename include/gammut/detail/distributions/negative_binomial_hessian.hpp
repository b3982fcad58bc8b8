// The second derivatives of the negative binomial log-pmf. The domain, the value and the gradient are
// negative_binomial.hpp's. With odds = mean · dispersion,
//
//   by the mean twice   (odds (mean - 2k) - k) / (mean (1 + odds))²
//   by both             (mean - k) / (1 + odds)²
//
// and dispersion_curvature.hpp has the last.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_NEGATIVE_BINOMIAL_HESSIAN)
#define GAMMUT_DETAIL_DISTRIBUTIONS_NEGATIVE_BINOMIAL_HESSIAN

#include <gammut/detail/distributions/dispersion_curvature.hpp>
#include <gammut/detail/distributions/negative_binomial.hpp>

namespace gammut::detail {
struct negative_binomial_hessian_op : negative_binomial_op<6> {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/negative_binomial_hessian.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// For k = 0 the mean may be 0, and is cancelled on paper.
template <class V>
GAMMUT_INLINE values<V, 6> formula(negative_binomial_hessian_op /*op*/, V k, V mean, V dispersion) {
  const auto first = formula(negative_binomial_op<3>{}, k, mean, dispersion);
  const V bottom = 1 / (mean * dispersion + 1), per_spread = select(k == 0, V(0), bottom / mean);
  const V of_odds = (dispersion * bottom) * select(k == 0, bottom, (mean - k * 2) * per_spread);
  return {{first.v[0], first.v[1], first.v[2], of_odds - (k * per_spread) * per_spread, ((mean - k) * bottom) * bottom,
           dispersion_curvature(k, mean, dispersion)}};
}

#endif
