// The Poisson log-pmf by η = ln(mean), as predictor.hpp describes. Its derivatives are k - mean and -mean.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_POISSON_LOG)
#define GAMMUT_DETAIL_DISTRIBUTIONS_POISSON_LOG

#include <gammut/detail/distributions/poisson.hpp>
#include <gammut/detail/distributions/predictor.hpp>

namespace gammut::detail {
template <int Outputs>
struct poisson_log_op : composite<2, Outputs, 1> {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/poisson_log.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// Only the mean's quotient with k is formed, so the mean need not be moderate.
template <int Outputs, class V>
GAMMUT_INLINE typename V::mask is_ordinary(poisson_log_op<Outputs> /*op*/, V k, V eta) {
  return is_moderate_count(k) && is_ordinary_predictor(eta);
}

template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(poisson_log_op<Outputs> /*op*/, V k, V eta) {
  const V mean = mean_of_predictor(eta), slope = k - mean;
  values<V, Outputs> y;
  y.v[0] = continued(poisson_logpmf(k, mean), slope, eta);
  if constexpr (Outputs > 1) y.v[1] = slope;
  if constexpr (Outputs > 2) y.v[2] = -mean;
  return y;
}

// As for the plain function, a mean of 0 is valid and an infinite one is not.
template <int Outputs, class V>
GAMMUT_FN special<V> special_value(poisson_log_op<Outputs> /*op*/, V k, V eta) {
  if (is_nan(k) || is_nan(eta) || (!is_finite(eta) && !sign_bit(eta))) return outside_domain<V>();
  if (!is_count_up_to(k, k)) return outside_support<V>();
  return is_finite(eta) ? not_special<V>() : at_infinite_predictor(k, V(0));
}

#endif
