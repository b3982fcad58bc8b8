// The tails and quantiles of the beta distribution, and of Fisher's F. An F with d₁ and d₂ degrees of freedom is the
// odds of a beta with the shapes d₁/2 and d₂/2, over the mean's odds. That is the ratio in which the kernels work, so
// neither the beta's x nor 1 - x is ever rounded.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_BETA_CDF)
#define GAMMUT_DETAIL_DISTRIBUTIONS_BETA_CDF

#include <gammut/detail/tails/beta_root.hpp>
#include <gammut/detail/tails/quantile_op.hpp>
#include <gammut/detail/tails/tail_op.hpp>

namespace gammut::detail {
struct beta_law : law<3> {};
struct f_law : law<3> {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/beta_cdf.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class V>
GAMMUT_INLINE typename V::mask is_ordinary(beta_law /*law*/, V x, V a, V b) {
  return is_moderate(a) && is_moderate(b) && is_ordinary_chance(x);
}

template <class V>
GAMMUT_INLINE support<V> support_of(beta_law /*law*/, V /*a*/, V /*b*/) {
  return {0, 1};
}

template <class V>
GAMMUT_INLINE beta_point<V> point_of(beta_law /*law*/, V x, V a, V b) {
  return beta_point_at(a, b, x);
}

template <class V>
GAMMUT_INLINE V quantile_of(beta_law /*law*/, bool is_upper, V p, V a, V b) {
  return beta_quantile<1>(a, b, p, is_upper).v[0];
}

template <class V>
GAMMUT_INLINE V quantile_group(beta_law /*law*/, V z, V a, V b) {
  return beta_quantile_group(a, b, z);
}

template <class V>
GAMMUT_INLINE typename V::mask is_ordinary(f_law /*law*/, V x, V dfn, V dfd) {
  return is_moderate(x) && is_moderate(dfn) && is_moderate(dfd);
}

template <class V>
GAMMUT_INLINE beta_point<V> point_of(f_law /*law*/, V x, V dfn, V dfd) {
  return point_by_ratio(halves_of(dfn, dfd), {x, 0});
}

template <class V>
GAMMUT_INLINE V quantile_of(f_law /*law*/, bool is_upper, V p, V dfn, V dfd) {
  const tail_root<V> root = find_root(halves_of(dfn, dfd), chances_of(p, is_upper));
  return shifted(root.ratio, root.shift);
}

template <class V>
GAMMUT_INLINE V quantile_group(f_law /*law*/, V z, V dfn, V dfd) {
  return beta_quantile_group(dfn * 0.5, dfd * 0.5, z);
}

#endif
