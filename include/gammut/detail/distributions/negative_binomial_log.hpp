// The negative binomial log-pmf by η = ln(mean), as predictor.hpp describes. With α the dispersion, and
// bottom = 1/(1 + mean α),
//
//   by η          (k - mean) bottom
//   by η twice    -mean (1 + k α) bottom²
//   by η and α    -mean (k - mean) bottom²
//
// and those by α alone are the plain function's.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_NEGATIVE_BINOMIAL_LOG)
#define GAMMUT_DETAIL_DISTRIBUTIONS_NEGATIVE_BINOMIAL_LOG

#include <gammut/detail/distributions/dispersion_curvature.hpp>
#include <gammut/detail/distributions/negative_binomial.hpp>
#include <gammut/detail/distributions/poisson_log.hpp>

namespace gammut::detail {
template <int Outputs>
struct negative_binomial_log_op : composite<3, Outputs, 1> {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/negative_binomial_log.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// The plain function's range has more than the factor of √2 to spare by which the rough mean can be off.
template <int Outputs, class V>
GAMMUT_INLINE typename V::mask is_ordinary(negative_binomial_log_op<Outputs> /*op*/, V k, V eta, V dispersion) {
  return is_ordinary_predictor(eta) && is_ordinary(negative_binomial_op<1>{}, k, rough_mean(eta), dispersion);
}

// For a huge mean the slope by η is -1/α. So the derivatives by α are straight lines too, with the slopes 1/α² and
// -2/α³. Each is a power of mean · bottom, which vanishes at the other end, as those slopes do.
template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(negative_binomial_log_op<Outputs> /*op*/, V k, V eta, V dispersion) {
  const V mean = mean_of_predictor(eta), bottom = 1 / (mean * dispersion + 1);
  const V slope = (k - mean) * bottom, expected = mean * bottom;
  values<V, Outputs> y;
  y.v[0] = continued(negative_binomial_logpmf(k, mean, dispersion), slope, eta);
  if constexpr (Outputs > 1) {
    y.v[1] = slope;
    y.v[2] = continued(dispersion_slope(k, mean, dispersion), expected * expected, eta);
  }
  if constexpr (Outputs > 3) {
    y.v[3] = -expected * ((k * dispersion + 1) * bottom);
    y.v[4] = 0 - expected * slope;
    y.v[5] = continued(dispersion_curvature(k, mean, dispersion), (expected * expected) * (expected * -2), eta);
  }
  return y;
}

template <int Outputs, class V>
GAMMUT_FN special<V> special_value(negative_binomial_log_op<Outputs> /*op*/, V k, V eta, V dispersion) {
  return is_nonnegative_finite(dispersion) ? special_value(poisson_log_op<1>{}, k, eta) : outside_domain<V>();
}

#endif
