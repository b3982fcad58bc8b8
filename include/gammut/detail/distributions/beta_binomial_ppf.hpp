// The beta-binomial's quantiles, by the search of tails/count_quantile.hpp over its own tails.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_BETA_BINOMIAL_PPF)
#define GAMMUT_DETAIL_DISTRIBUTIONS_BETA_BINOMIAL_PPF

#include <gammut/detail/distributions/beta_binomial_tails.hpp>
#include <gammut/detail/tails/count_quantile.hpp>

namespace gammut::detail {
struct beta_binomial_law : count_law<4, 2> {
  GAMMUT_MEMBER static constexpr float filler(int /*input*/) { return 1; }
};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/beta_binomial_ppf.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class V>
GAMMUT_INLINE typename V::mask are_valid(beta_binomial_law /*law*/, V n, V a, V b) {
  return is_count_up_to(n, n) && all_positive_finite(a, b);
}

template <class V>
GAMMUT_INLINE support<V> support_of(beta_binomial_law /*law*/, V n, V /*a*/, V /*b*/) {
  return {0, abs(n)};
}

template <class V>
GAMMUT_INLINE V count_tail(beta_binomial_law /*law*/, bool is_upper, V k, V n, V a, V b) {
  if (is_upper) return evaluate(beta_binomial_tail_op<true, false>{}, k, n, a, b).v[0];
  return evaluate(beta_binomial_tail_op<false, false>{}, k, n, a, b).v[0];
}

template <class V>
GAMMUT_INLINE V count_group(beta_binomial_law /*law*/, V k, V n, V a, V b) {
  return group_of(beta_binomial_tail_op<false, false>{}, k, n, a, b);
}

template <class V>
GAMMUT_INLINE moments<V> moments_of(beta_binomial_law /*law*/, V n, V a, V b) {
  const V total = a + b, p = a / total;
  return {n * p, (n * p) * (1 - p) * ((total + n) / (total + 1)), (1 - (p + p)) * ((total + (n + n)) / (total + 2))};
}

#endif
