// The beta-binomial log-pmf by η = ln(p/q) and ρ, as predictor.hpp describes. As dp/dη = p q, a derivative by η is
// p q times that by p.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_BETA_BINOMIAL_LOGIT)
#define GAMMUT_DETAIL_DISTRIBUTIONS_BETA_BINOMIAL_LOGIT

#include <gammut/detail/distributions/beta_binomial_rho_hessian.hpp>
#include <gammut/detail/distributions/binomial_logit.hpp>

namespace gammut::detail {
template <int Outputs>
struct beta_binomial_logit_op : composite<4, Outputs, 2> {
  GAMMUT_MEMBER static constexpr float filler(int input) { return input < 3 ? 1 : 0.5F; }
};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/beta_binomial_logit.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// The rarer chance is at least half of its odds, and so more than a quarter of the rough odds.
template <int Outputs, class V>
GAMMUT_INLINE typename V::mask is_ordinary(beta_binomial_logit_op<Outputs> /*op*/, V k, V n, V eta, V rho) {
  return is_ordinary_predictor(eta) && is_ordinary(beta_binomial_rho_op<1>{}, k, n, rough_mean(-abs(eta)) * 0.25, rho);
}

// As p vanishes, only the first hit's chance vanishes with it, unless ρ is 0.
template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(beta_binomial_logit_op<Outputs> /*op*/, V k, V n, V eta, V rho) {
  const auto x = trials_of_predictor(k, n, eta);
  values<V, Outputs> y;
  y.v[0] = continued(beta_binomial_rho_logpmf(x.k, x.m, n, x.p, rho), select(rho == 0, x.k, smaller(x.k, V(1))), x.eta);
  if constexpr (Outputs > 1) {
    const auto slopes = beta_binomial_rho_slopes(x.k, x.m, n, x.p, rho);
    y.v[1] = (slopes.v[0] * (x.p * (1 - x.p))) * x.sign + 0;  // the sum turns -0 into +0
    y.v[2] = slopes.v[1];
    if constexpr (Outputs > 3) {
      const auto second = rho_curvatures(true, x.k, x.m, n, x.p, rho, slopes.v[1]);
      y.v[3] = second.v[0];
      y.v[4] = second.v[1] * x.sign + 0;
      y.v[5] = second.v[2];
    }
  }
  return y;
}

template <int Outputs, class V>
GAMMUT_FN special<V> special_value(beta_binomial_logit_op<Outputs> /*op*/, V k, V n, V eta, V rho) {
  return is_nonnegative_finite(rho) && rho < 1 ? special_value(binomial_logit_op<1>{}, k, n, eta) : outside_domain<V>();
}

#endif
