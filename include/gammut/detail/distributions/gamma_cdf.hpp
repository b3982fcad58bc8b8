// The gamma distribution's tails and quantiles, and the chi-squared's, which has the shape df/2 and the rate 1/2. Near
// the mean of a large shape, rounding rate · x would move the tail by √shape ULP, so that product is exact.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_GAMMA_CDF)
#define GAMMUT_DETAIL_DISTRIBUTIONS_GAMMA_CDF

#include <gammut/detail/tails/gamma_root.hpp>
#include <gammut/detail/tails/quantile_op.hpp>
#include <gammut/detail/tails/tail_op.hpp>

namespace gammut::detail {
struct gamma_law : law<3> {};
struct chi2_law : law<2> {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/gamma_cdf.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class V>
GAMMUT_INLINE typename V::mask is_ordinary(gamma_law /*law*/, V x, V shape, V rate) {
  return is_moderate(shape) && is_moderate(rate) && is_ordinary_point(x) && is_ordinary_point(x * rate);
}

template <class V>
GAMMUT_INLINE gamma_point<V> point_of(gamma_law /*law*/, V x, V shape, V rate) {
  const auto z = two_product(x, rate);
  return {{shape, 0}, z, normalised(accumulate(two_sum(z.hi, -shape), z.lo))};
}

template <class V>
GAMMUT_INLINE V quantile_of(gamma_law /*law*/, bool is_upper, V p, V shape, V rate) {
  return gamma_quantile<1>(shape, rate, p, is_upper).v[0];
}

template <class V>
GAMMUT_INLINE V quantile_group(gamma_law /*law*/, V z, V shape, V /*rate*/) {
  return gamma_quantile_group(shape, z);
}

template <class V>
GAMMUT_INLINE typename V::mask is_ordinary(chi2_law /*law*/, V x, V df) {
  return is_moderate(df) && is_ordinary_point(x);
}

template <class V>
GAMMUT_INLINE gamma_point<V> point_of(chi2_law /*law*/, V x, V df) {
  return gamma_point_at(df * 0.5, x * 0.5);
}

template <class V>
GAMMUT_INLINE V quantile_of(chi2_law /*law*/, bool is_upper, V p, V df) {
  return gamma_quantile<1>(df * 0.5, V(0.5), p, is_upper).v[0];
}

template <class V>
GAMMUT_INLINE V quantile_group(chi2_law /*law*/, V z, V df) {
  return gamma_quantile_group(df * 0.5, z);
}

#endif
