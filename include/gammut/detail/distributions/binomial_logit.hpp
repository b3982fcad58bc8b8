// The binomial log-pmf by η = ln(p/q), as predictor.hpp describes. Its derivatives are k - n p and -n p q.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_BINOMIAL_LOGIT)
#define GAMMUT_DETAIL_DISTRIBUTIONS_BINOMIAL_LOGIT

#include <gammut/detail/distributions/binomial.hpp>
#include <gammut/detail/distributions/predictor.hpp>

namespace gammut::detail {
template <int Outputs>
struct binomial_logit_op : composite<3, Outputs, 2> {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/binomial_logit.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// Nothing is divided by p, so it need not be moderate.
template <int Outputs, class V>
GAMMUT_INLINE typename V::mask is_ordinary(binomial_logit_op<Outputs> /*op*/, V k, V n, V eta) {
  return is_moderate_count(n) && is_count_up_to(k, n) && is_ordinary_predictor(eta);
}

template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(binomial_logit_op<Outputs> /*op*/, V k, V n, V eta) {
  const auto x = trials_of_predictor(k, n, eta);
  values<V, Outputs> y;
  y.v[0] = continued(binomial_logpmf(x.k, x.m, n, x.p), x.k, x.eta);
  if constexpr (Outputs > 1) y.v[1] = hits_over_mean(x.k, n, x.p) * x.sign + 0;  // the sum turns -0 into +0
  if constexpr (Outputs > 2) y.v[2] = 0 - n * (x.p * (1 - x.p));
  return y;
}

template <int Outputs, class V>
GAMMUT_FN special<V> special_value(binomial_logit_op<Outputs> /*op*/, V k, V n, V eta) {
  if (is_nan(k) || is_nan(eta) || !is_count_up_to(n, n)) return outside_domain<V>();
  if (!is_count_up_to(k, n)) return outside_support<V>();
  return is_finite(eta) ? not_special<V>() : at_infinite_predictor(k, sign_bit(eta) ? V(0) : n);
}

#endif
