// glibc and Boost.Math, which take one number at a time. Compiled with -O3 -march=native.
#include <array>
#include <cmath>
#include <cstddef>

#include "scalar_libraries.hpp"
#include "textbook.hpp"
#include "textbook_distributions.hpp"
#include "workload.hpp"

namespace bench {
namespace {

template <class T>
void store(workload<T>& w, std::size_t i, T value) {
  w.out[0][i] = value;
}

template <class T, std::size_t N>
void store(workload<T>& w, std::size_t i, const std::array<T, N>& values) {
  for (std::size_t j = 0; j < N; ++j) w.out[j][i] = values[j];
}

/// Applies `f` to each element of the inputs numbered `Inputs`.
template <std::size_t... Inputs, class T, class F>
void each(workload<T>& w, F f) {
  for (std::size_t i = 0; i < w.count; ++i) store(w, i, f(w.in[Inputs][i]...));
}

template <class L, bool WithGradient, class T>
void dirichlet_rows(workload<T>& w) {
  for (std::size_t row = 0, i = 0; i < w.count; ++row, i += w.size) {
    T* const d_p = WithGradient ? &w.out[1][i] : nullptr;
    T* const d_q = WithGradient ? &w.out[2][i] : nullptr;
    w.out[0][row] = textbook::dirichlet_kl<L, WithGradient>(&w.in[0][i], &w.in[1][i], w.size, d_p, d_q);
  }
}

template <class L, bool WithGradient, class T>
T evidential_sample(workload<T>& w, std::size_t i, T gradient_scale) {
  T* const d_alpha = WithGradient ? &w.out[1][2 * i] : nullptr;
  return textbook::evidential<L, WithGradient>(&w.in[0][2 * i], w.in[1][i], gradient_scale, d_alpha);
}

template <class L, bool WithGradient, class T>
void evidential_samples(workload<T>& w) {
  for (std::size_t i = 0; i < w.count; ++i) w.out[0][i] = evidential_sample<L, WithGradient>(w, i, T(1));
}

// All heads have the same options, so the sum of their means is one scaled sum.
template <class L, bool WithGradient, class T>
void evidential_mean(workload<T>& w) {
  const T scale = T(w.size) / T(w.count);
  T sum = 0;
  for (std::size_t i = 0; i < w.count; ++i) sum += evidential_sample<L, WithGradient>(w, i, scale);
  w.out[0][0] = scale * sum;
}

template <auto F, class T>
void each_row(workload<T>& w) {
  for (std::size_t row = 0; row * w.size < w.count; ++row) w.out[0][row] = F(w, row * w.size);
}

template <class L, class T>
kernel_map<T> distribution_kernels() {
  using W = workload<T>;
  return {
      {"poisson_logpmf", [](W& w) { each<0, 1>(w, textbook::poisson_logpmf<L, T>); }},
      {"poisson_logpmf_grad", [](W& w) { each<0, 1>(w, textbook::poisson_logpmf_grad<L, T>); }},
      {"binomial_logpmf", [](W& w) { each<0, 1, 2>(w, textbook::binomial_logpmf<L, T>); }},
      {"binomial_logpmf_grad", [](W& w) { each<0, 1, 2>(w, textbook::binomial_logpmf_grad<L, T>); }},
      {"negative_binomial_logpmf", [](W& w) { each<0, 1, 2>(w, textbook::negative_binomial_logpmf<L, T>); }},
      {"negative_binomial_logpmf_grad", [](W& w) { each<0, 1, 2>(w, textbook::negative_binomial_logpmf_grad<L, T>); }},
      {"beta_binomial_rho_logpmf", [](W& w) { each<0, 1, 2, 3>(w, textbook::beta_binomial_rho_logpmf<L, T>); }},
      {"beta_binomial_rho_logpmf_grad",
       [](W& w) { each<0, 1, 2, 3>(w, textbook::beta_binomial_rho_logpmf_grad<L, T>); }},
      {"gamma_logpdf", [](W& w) { each<0, 1, 2>(w, textbook::gamma_logpdf<L, T>); }},
      {"gamma_logpdf_grad", [](W& w) { each<0, 1, 2>(w, textbook::gamma_logpdf_grad<L, T>); }},
      {"beta_logpdf", [](W& w) { each<0, 1, 2>(w, textbook::beta_logpdf<L, T>); }},
      {"beta_logpdf_grad", [](W& w) { each<0, 1, 2>(w, textbook::beta_logpdf_grad<L, T>); }},
      {"gamma_kl", [](W& w) { each<0, 1, 2, 3>(w, textbook::gamma_kl<L, T>); }},
      {"gamma_kl_grad", [](W& w) { each<0, 1, 2, 3>(w, textbook::gamma_kl_grad<L, T>); }},
      {"beta_kl", [](W& w) { each<0, 1, 2, 3>(w, textbook::beta_kl<L, T>); }},
      {"beta_kl_grad", [](W& w) { each<0, 1, 2, 3>(w, textbook::beta_kl_grad<L, T>); }},
      {"beta_binomial_logpmf_hessian", [](W& w) { each<0, 1, 2, 3>(w, textbook::beta_binomial_hessian<L, T>); }},
      {"beta_binomial_cdf", [](W& w) { each<0, 1, 2, 3>(w, textbook::beta_binomial_tail<L, false, false, T>); }},
      {"beta_binomial_sf", [](W& w) { each<0, 1, 2, 3>(w, textbook::beta_binomial_tail<L, true, false, T>); }},
      {"beta_binomial_logcdf", [](W& w) { each<0, 1, 2, 3>(w, textbook::beta_binomial_tail<L, false, true, T>); }},
      {"beta_binomial_logsf", [](W& w) { each<0, 1, 2, 3>(w, textbook::beta_binomial_tail<L, true, true, T>); }},
      {"dirichlet_multinomial_logpmf", each_row<textbook::dirichlet_multinomial_logpmf<L, false, T>, T>},
      {"dirichlet_multinomial_logpmf_grad", each_row<textbook::dirichlet_multinomial_logpmf<L, true, T>, T>},
      {"dirichlet_logpdf", each_row<textbook::dirichlet_logpdf<L, false, T>, T>},
      {"dirichlet_logpdf_grad", each_row<textbook::dirichlet_logpdf<L, true, T>, T>},
      {"dirichlet_entropy", each_row<textbook::dirichlet_entropy<L, false, T>, T>},
      {"dirichlet_entropy_grad", each_row<textbook::dirichlet_entropy<L, true, T>, T>},
  };
}

template <class L, class T>
kernel_map<T> kernels_of_both() {
  using W = workload<T>;
  const kernel<T> lgamma = [](W& w) { each<0>(w, [](T x) { return L::lgamma(x); }); };
  kernel_map<T> kernels = {
      {"log1p", [](W& w) { each<0>(w, [](T x) { return L::log1p(x); }); }},
      {"expm1", [](W& w) { each<0>(w, [](T x) { return L::expm1(x); }); }},
      {"lgamma", lgamma},
      {"lgamma_scalar_loop", lgamma},
      {"lgamma_grad", [](W& w) { each<0>(w, [](T x) {
                                   return std::array{L::lgamma(x), L::digamma(x)};
                                 }); }},
      // Both libraries give the sign only as a by-product of lgamma.
      {"gammasgn",
       [](W& w) {
         each<0>(w, [](T x) {
           int sign = 0;
           L::lgamma(x, &sign);
           return T(sign);
         });
       }},
      {"lbeta", [](W& w) { each<0, 1>(w, [](T a, T b) { return textbook::lbeta<L>(a, b); }); }},
      {"lbeta_grad", [](W& w) { each<0, 1>(w, [](T a, T b) { return textbook::lbeta_grad<L>(a, b); }); }},
      {"lchoose", [](W& w) { each<0, 1>(w, [](T n, T k) { return textbook::lchoose<L>(n, k); }); }},
      {"log_rising_factorial", [](W& w) { each<0, 1>(w, [](T x, T d) { return L::lgamma(x + d) - L::lgamma(x); }); }},
      {"beta_binomial_logpmf",
       [](W& w) {
         each<0, 1, 2>(w, [n = T(w.size)](T k, T a, T b) { return textbook::beta_binomial<L>(k, n, a, b); });
       }},
      {"beta_binomial_logpmf_grad",
       [](W& w) {
         each<0, 1, 2>(w, [n = T(w.size)](T k, T a, T b) { return textbook::beta_binomial_grad<L>(k, n, a, b); });
       }},
      {"dirichlet_kl", dirichlet_rows<L, false, T>},
      {"dirichlet_kl_grad", dirichlet_rows<L, true, T>},
      {"evidential_sample_loss", evidential_samples<L, false, T>},
      {"evidential_sample_loss_grad", evidential_samples<L, true, T>},
      {"evidential_loss", evidential_mean<L, false, T>},
      {"evidential_loss_grad", evidential_mean<L, true, T>},
      {"evidential_multihead_loss", evidential_mean<L, false, T>},
      {"evidential_multihead_loss_grad", evidential_mean<L, true, T>},
  };
  kernels.merge(distribution_kernels<L, T>());
  return kernels;
}

}  // namespace

template <class T>
kernel_map<T> glibc_kernels() {
  kernel_map<T> kernels = kernels_of_both<glibc<T>, T>();
  kernels["lgamma_sse2"] = kernels["lgamma"];
  kernels["log"] = [](workload<T>& w) { each<0>(w, [](T x) { return std::log(x); }); };
  kernels["exp"] = [](workload<T>& w) { each<0>(w, [](T x) { return std::exp(x); }); };
  return kernels;
}

template <class T>
kernel_map<T> boost_kernels() {
  using L = boost_math<T>;
  kernel_map<T> kernels = kernels_of_both<L, T>();
  kernels["digamma"] = [](workload<T>& w) { each<0>(w, [](T x) { return L::digamma(x); }); };
  kernels["trigamma"] = [](workload<T>& w) { each<0>(w, [](T x) { return L::trigamma(x); }); };
  kernels["inverse_digamma"] = [](workload<T>& w) { each<0>(w, textbook::inverse_digamma<L, T>); };
  kernels["dirichlet_expected_log"] = textbook::dirichlet_expected_log<L, T>;
  kernels["digamma_difference"] = [](workload<T>& w) {
    each<0, 1>(w, [](T x, T d) { return L::digamma(x + d) - L::digamma(x); });
  };
  return kernels;
}

template kernel_map<float> glibc_kernels();
template kernel_map<double> glibc_kernels();
template kernel_map<float> boost_kernels();
template kernel_map<double> boost_kernels();

}  // namespace bench
