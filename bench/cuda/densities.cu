// Log-densities and their gradients, beside the textbook formulas in one kernel.
#include <gammut/gpu/beta_binomial.cuh>
#include <gammut/gpu/gamma_logpdf.cuh>
#include <gammut/gpu/negative_binomial.cuh>
#include <gammut/gpu/poisson_log.cuh>

#include "peers.cuh"
#include "table.cuh"

namespace bench {

template <class T>
void densities(table<T>& t) {
  using peers::digamma;
  const device_array<T> a(t.log_uniform(0.01, 100)), b(t.log_uniform(0.01, 100));

  const auto beta_binomial = BENCH_FORMULA((T k, T n, T a, T b), peers::beta_binomial(k, n, a, b));
  const auto beta_binomial_grad = [] __device__(T k, T n, T a, T b) {
    const T shared = digamma(a + b) - digamma(a + b + n);
    return results<T, 3>{{peers::beta_binomial(k, n, a, b), digamma(a + k) - digamma(a) + shared,
                          digamma(n - k + b) - digamma(b) + shared}};
  };
  for (const int trials : {3, 100}) {
    const std::string inputs = "n = " + std::to_string(trials);
    const device_array<T> k(t.whole(0, trials)), n(t.whole(trials, trials));
    t.elementwise(BENCH_CALL(beta_binomial_logpmf), inputs, "textbook", beta_binomial, k, n, a, b);
    t.template elementwise<3>(BENCH_CALL(beta_binomial_logpmf_grad), inputs, "textbook", beta_binomial_grad, k, n, a,
                              b);
  }

  const device_array<T> k(t.whole(0, 100)), eta(t.uniform(-2, 5)), x(t.log_uniform(0.01, 100));
  const auto negative_binomial_grad = [] __device__(T k, T mean, T dispersion) {
    const T r = 1 / dispersion, total = r + mean, log_share = std::log(r / total);
    return results<T, 3>{
        {std::lgamma(k + r) - std::lgamma(r) - std::lgamma(k + 1) + r * log_share + k * std::log(mean / total),
         k / mean - (k + r) / total, -r * r * (digamma(k + r) - digamma(r) + log_share + (mean - k) / total)}};
  };
  t.template elementwise<3>(BENCH_CALL(negative_binomial_logpmf_grad), "k ≤ 100", "textbook", negative_binomial_grad, k,
                            a, b);

  const auto poisson_log_grad = [] __device__(T k, T eta) {
    const T mean = std::exp(eta);
    return results<T, 2>{{k * eta - mean - std::lgamma(k + 1), k - mean}};
  };
  t.template elementwise<2>(BENCH_CALL(poisson_log_logpmf_grad), "k ≤ 100", "textbook", poisson_log_grad, k, eta);

  const auto gamma_grad = [] __device__(T x, T shape, T rate) {
    const T log_x = std::log(x), log_scaled = log_x + std::log(rate);
    return results<T, 4>{{shape * log_scaled - log_x - rate * x - std::lgamma(shape), log_scaled - digamma(shape),
                          shape / rate - x, (shape - 1) / x - rate}};
  };
  t.template elementwise<4>(BENCH_CALL(gamma_logpdf_grad), "0.01 to 100", "textbook", gamma_grad, x, a, b);
}

BENCH_FAMILY(densities);

}  // namespace bench
