// gammut's side of each comparison, compiled with plain -O2.
#include <gammut/distributions.hpp>
#include <gammut/gammut.hpp>

#include "workload.hpp"

namespace bench {
namespace {

#if defined(GAMMUT_BACKEND_X86)
// GAMMUT_ISA is read once per process, and all it does is set this variable. Setting it for the length of one call
// runs the same code, and lets the call be interleaved with the others.
template <class T>
void lgamma_sse2(workload<T>& w) {
  const int usual = gammut::detail::chosen_isa.exchange(static_cast<int>(gammut::isa::sse2));
  gammut::lgamma(w.in[0], w.out[0]);
  gammut::detail::chosen_isa = usual;
}
#endif

template <class T>
kernel_map<T> distribution_kernels() {
  using gammut::rows;
  using W = workload<T>;
  return {
      {"poisson_logpmf", [](W& w) { gammut::poisson_logpmf(w.in[0], w.in[1], w.out[0]); }},
      {"poisson_logpmf_grad", [](W& w) { gammut::poisson_logpmf_grad(w.in[0], w.in[1], w.out[0], w.out[1]); }},
      {"binomial_logpmf", [](W& w) { gammut::binomial_logpmf(w.in[0], w.in[1], w.in[2], w.out[0]); }},
      {"binomial_logpmf_grad",
       [](W& w) { gammut::binomial_logpmf_grad(w.in[0], w.in[1], w.in[2], w.out[0], w.out[1]); }},
      {"negative_binomial_logpmf", [](W& w) { gammut::negative_binomial_logpmf(w.in[0], w.in[1], w.in[2], w.out[0]); }},
      {"negative_binomial_logpmf_grad",
       [](W& w) { gammut::negative_binomial_logpmf_grad(w.in[0], w.in[1], w.in[2], w.out[0], w.out[1], w.out[2]); }},
      {"beta_binomial_rho_logpmf",
       [](W& w) { gammut::beta_binomial_rho_logpmf(w.in[0], w.in[1], w.in[2], w.in[3], w.out[0]); }},
      {"beta_binomial_rho_logpmf_grad",
       [](W& w) {
         gammut::beta_binomial_rho_logpmf_grad(w.in[0], w.in[1], w.in[2], w.in[3], w.out[0], w.out[1], w.out[2]);
       }},
      {"gamma_logpdf", [](W& w) { gammut::gamma_logpdf(w.in[0], w.in[1], w.in[2], w.out[0]); }},
      {"gamma_logpdf_grad",
       [](W& w) { gammut::gamma_logpdf_grad(w.in[0], w.in[1], w.in[2], w.out[0], w.out[1], w.out[2], w.out[3]); }},
      {"beta_logpdf", [](W& w) { gammut::beta_logpdf(w.in[0], w.in[1], w.in[2], w.out[0]); }},
      {"beta_logpdf_grad",
       [](W& w) { gammut::beta_logpdf_grad(w.in[0], w.in[1], w.in[2], w.out[0], w.out[1], w.out[2], w.out[3]); }},
      {"gamma_kl", [](W& w) { gammut::gamma_kl(w.in[0], w.in[1], w.in[2], w.in[3], w.out[0]); }},
      {"gamma_kl_grad",
       [](W& w) {
         gammut::gamma_kl_grad(w.in[0], w.in[1], w.in[2], w.in[3], w.out[0], w.out[1], w.out[2], w.out[3], w.out[4]);
       }},
      {"beta_kl", [](W& w) { gammut::beta_kl(w.in[0], w.in[1], w.in[2], w.in[3], w.out[0]); }},
      {"beta_kl_grad",
       [](W& w) {
         gammut::beta_kl_grad(w.in[0], w.in[1], w.in[2], w.in[3], w.out[0], w.out[1], w.out[2], w.out[3], w.out[4]);
       }},
      {"beta_binomial_logpmf_hessian",
       [](W& w) {
         gammut::beta_binomial_logpmf_hessian(w.in[0], w.in[1], w.in[2], w.in[3], w.out[0], w.out[1], w.out[2],
                                              w.out[3], w.out[4], w.out[5]);
       }},
      {"beta_binomial_cdf", [](W& w) { gammut::beta_binomial_cdf(w.in[0], w.in[1], w.in[2], w.in[3], w.out[0]); }},
      {"beta_binomial_sf", [](W& w) { gammut::beta_binomial_sf(w.in[0], w.in[1], w.in[2], w.in[3], w.out[0]); }},
      {"beta_binomial_logcdf",
       [](W& w) { gammut::beta_binomial_logcdf(w.in[0], w.in[1], w.in[2], w.in[3], w.out[0]); }},
      {"beta_binomial_logsf", [](W& w) { gammut::beta_binomial_logsf(w.in[0], w.in[1], w.in[2], w.in[3], w.out[0]); }},
      {"inverse_digamma", [](W& w) { gammut::inverse_digamma(w.in[0], w.out[0]); }},
      {"dirichlet_multinomial_logpmf",
       [](W& w) { gammut::dirichlet_multinomial_logpmf(rows(w.in[1], w.size), rows(w.in[0], w.size), w.out[0]); }},
      {"dirichlet_multinomial_logpmf_grad",
       [](W& w) {
         gammut::dirichlet_multinomial_logpmf_grad(rows(w.in[1], w.size), rows(w.in[0], w.size), w.out[0],
                                                   rows(w.out[1], w.size));
       }},
      {"dirichlet_logpdf",
       [](W& w) { gammut::dirichlet_logpdf(rows(w.in[1], w.size), rows(w.in[0], w.size), w.out[0]); }},
      {"dirichlet_logpdf_grad",
       [](W& w) {
         gammut::dirichlet_logpdf_grad(rows(w.in[1], w.size), rows(w.in[0], w.size), w.out[0], rows(w.out[1], w.size),
                                       rows(w.out[2], w.size));
       }},
      {"dirichlet_entropy", [](W& w) { gammut::dirichlet_entropy(rows(w.in[0], w.size), w.out[0]); }},
      {"dirichlet_entropy_grad",
       [](W& w) { gammut::dirichlet_entropy_grad(rows(w.in[0], w.size), w.out[0], rows(w.out[1], w.size)); }},
      {"dirichlet_expected_log",
       [](W& w) { gammut::dirichlet_expected_log(rows(w.in[0], w.size), rows(w.out[0], w.size)); }},
  };
}

}  // namespace

template <class T>
kernel_map<T> gammut_kernels() {
  using gammut::rows;
  using options = gammut::evidential_options<T>;
  using W = workload<T>;
  kernel_map<T> kernels = {
      {"log", [](W& w) { gammut::log(w.in[0], w.out[0]); }},
      {"log1p", [](W& w) { gammut::log1p(w.in[0], w.out[0]); }},
      {"exp", [](W& w) { gammut::exp(w.in[0], w.out[0]); }},
      {"expm1", [](W& w) { gammut::expm1(w.in[0], w.out[0]); }},
      {"lgamma", [](W& w) { gammut::lgamma(w.in[0], w.out[0]); }},
      {"lgamma_scalar_loop",
       [](W& w) {
         for (std::size_t i = 0; i < w.count; ++i) w.out[0][i] = gammut::lgamma(w.in[0][i]);
       }},
      {"lgamma_grad", [](W& w) { gammut::lgamma_grad(w.in[0], w.out[0], w.out[1]); }},
      {"gammasgn", [](W& w) { gammut::gammasgn(w.in[0], w.out[0]); }},
      {"digamma", [](W& w) { gammut::digamma(w.in[0], w.out[0]); }},
      {"trigamma", [](W& w) { gammut::trigamma(w.in[0], w.out[0]); }},
      {"lbeta", [](W& w) { gammut::lbeta(w.in[0], w.in[1], w.out[0]); }},
      {"lbeta_grad", [](W& w) { gammut::lbeta_grad(w.in[0], w.in[1], w.out[0], w.out[1], w.out[2]); }},
      {"lchoose", [](W& w) { gammut::lchoose(w.in[0], w.in[1], w.out[0]); }},
      {"log_rising_factorial", [](W& w) { gammut::log_rising_factorial(w.in[0], w.in[1], w.out[0]); }},
      {"digamma_difference", [](W& w) { gammut::digamma_difference(w.in[0], w.in[1], w.out[0]); }},
      {"beta_binomial_logpmf", [](W& w) { gammut::beta_binomial_logpmf(w.in[0], w.size, w.in[1], w.in[2], w.out[0]); }},
      {"beta_binomial_logpmf_grad",
       [](W& w) {
         gammut::beta_binomial_logpmf_grad(w.in[0], w.size, w.in[1], w.in[2], w.out[0], w.out[1], w.out[2]);
       }},
      {"dirichlet_kl", [](W& w) { gammut::dirichlet_kl(rows(w.in[0], w.size), rows(w.in[1], w.size), w.out[0]); }},
      {"dirichlet_kl_grad",
       [](W& w) {
         gammut::dirichlet_kl_grad(rows(w.in[0], w.size), rows(w.in[1], w.size), w.out[0], rows(w.out[1], w.size),
                                   rows(w.out[2], w.size));
       }},
      {"evidential_sample_loss",
       [](W& w) { gammut::evidential_sample_loss(rows(w.in[0], 2), w.in[1], options(), w.out[0]); }},
      {"evidential_sample_loss_grad",
       [](W& w) {
         gammut::evidential_sample_loss_grad(rows(w.in[0], 2), w.in[1], options(), w.out[0], rows(w.out[1], 2));
       }},
      {"evidential_loss", [](W& w) { w.out[0][0] = gammut::evidential_loss(rows(w.in[0], 2), w.in[1], options()); }},
      {"evidential_loss_grad",
       [](W& w) {
         w.out[0][0] = gammut::evidential_loss_grad(rows(w.in[0], 2), w.in[1], options(), rows(w.out[1], 2));
       }},
      {"evidential_multihead_loss",
       [](W& w) {
         w.out[0][0] = gammut::evidential_multihead_loss(rows(w.in[0], 2 * w.size), rows(w.in[1], w.size),
                                                         std::vector<options>(w.size));
       }},
      {"evidential_multihead_loss_grad",
       [](W& w) {
         w.out[0][0] = gammut::evidential_multihead_loss_grad(rows(w.in[0], 2 * w.size), rows(w.in[1], w.size),
                                                              std::vector<options>(w.size), rows(w.out[1], 2 * w.size));
       }},
  };
  kernels.merge(distribution_kernels<T>());
#if defined(GAMMUT_BACKEND_X86)
  kernels["lgamma_sse2"] = lgamma_sse2<T>;
#endif
  return kernels;
}

template kernel_map<float> gammut_kernels();
template kernel_map<double> gammut_kernels();

const char* gammut_isa() { return gammut::isa_name(gammut::active_isa()); }

}  // namespace bench
