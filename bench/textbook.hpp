// The textbook formulas that several cases, or the GPU's benchmark, share. `lib` has lgamma, digamma and trigamma.
// These formulas cancel, which the table's errors show.
#pragma once

#include <array>
#include <cstddef>
#include <gammut/detail/lanes/config.hpp>
#include <numeric>

namespace bench::textbook {

template <class Library, class T>
GAMMUT_HOST_DEVICE T lbeta(Library lib, T a, T b) {
  return lib.lgamma(a) + lib.lgamma(b) - lib.lgamma(a + b);
}

template <class Library, class T>
std::array<T, 3> lbeta_grad(Library lib, T a, T b) {
  const T of_total = lib.digamma(a + b);
  return {lbeta(lib, a, b), lib.digamma(a) - of_total, lib.digamma(b) - of_total};
}

template <class Library, class T>
GAMMUT_HOST_DEVICE T lchoose(Library lib, T n, T k) {
  return lib.lgamma(n + 1) - lib.lgamma(k + 1) - lib.lgamma(n - k + 1);
}

template <class Library, class T>
GAMMUT_HOST_DEVICE T beta_binomial(Library lib, T k, T n, T a, T b) {
  return lchoose(lib, n, k) + lbeta(lib, k + a, n - k + b) - lbeta(lib, a, b);
}

template <class Library, class T>
std::array<T, 3> beta_binomial_grad(Library lib, T k, T n, T a, T b) {
  const T shared = lib.digamma(a + b) - lib.digamma(a + b + n);
  return {beta_binomial(lib, k, n, a, b), lib.digamma(a + k) - lib.digamma(a) + shared,
          lib.digamma(n - k + b) - lib.digamma(b) + shared};
}

template <class Library, class T>
T negative_binomial(Library lib, T k, T mean, T dispersion) {
  const T r = 1 / dispersion;
  return lib.lgamma(k + r) - lib.lgamma(r) - lib.lgamma(k + 1) + r * std::log(r / (r + mean)) +
         k * std::log(mean / (r + mean));
}

template <class Library, class T>
std::array<T, 3> negative_binomial_grad(Library lib, T k, T mean, T dispersion) {
  const T r = 1 / dispersion;
  const T by_r = lib.digamma(k + r) - lib.digamma(r) + std::log(r / (r + mean)) + (mean - k) / (r + mean);
  return {negative_binomial(lib, k, mean, dispersion), k / mean - (k + r) / (r + mean), -by_r * r * r};
}

/// One row of a Dirichlet function's arrays. A formula writes the derivatives only if `WithGradient`.
template <class T, bool WithGradient = false>
struct row {
  static constexpr bool with_gradient = WithGradient;
  const T *alpha, *other;
  std::size_t size;
  T *d_alpha = nullptr, *d_other = nullptr;

  T total(const T* x) const { return std::accumulate(x, x + size, T{0}); }
};

/// A component's part of a Dirichlet's divergence, where `mean_log` is the mean of its logarithm under p.
template <class Library, class T>
GAMMUT_HOST_DEVICE T kl_term(Library lib, T p, T q, T mean_log) {
  return lib.lgamma(q) - lib.lgamma(p) + (p - q) * mean_log;
}

template <class Library, class T, bool WithGradient>
T dirichlet_kl(Library lib, const row<T, WithGradient>& r) {
  const T *p = r.alpha, *q = r.other;
  T total_p = 0, total_q = 0;
  for (std::size_t i = 0; i < r.size; ++i) {
    total_p += p[i];
    total_q += q[i];
  }
  const T digamma_total_p = lib.digamma(total_p);
  const T shared_p = WithGradient ? (total_p - total_q) * lib.trigamma(total_p) : 0;
  const T shared_q = WithGradient ? lib.digamma(total_q) : 0;
  T kl = lib.lgamma(total_p) - lib.lgamma(total_q);
  for (std::size_t i = 0; i < r.size; ++i) {
    const T mean_log = lib.digamma(p[i]) - digamma_total_p;
    kl += kl_term(lib, p[i], q[i], mean_log);
    if constexpr (WithGradient) {
      r.d_alpha[i] = (p[i] - q[i]) * lib.trigamma(p[i]) - shared_p;
      r.d_other[i] = lib.digamma(q[i]) - shared_q - mean_log;
    }
  }
  return kl;
}

}  // namespace bench::textbook
