// The composites as people usually write them, over a library `L` with lgamma, digamma and trigamma.
// These formulas cancel, which the table's errors show.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>

#include "workload.hpp"

namespace bench::textbook {

template <class L, class T>
T lbeta(T a, T b) {
  return L::lgamma(a) + L::lgamma(b) - L::lgamma(a + b);
}

template <class L, class T>
std::array<T, 3> lbeta_grad(T a, T b) {
  const T of_total = L::digamma(a + b);
  return {lbeta<L>(a, b), L::digamma(a) - of_total, L::digamma(b) - of_total};
}

template <class L, class T>
T lchoose(T n, T k) {
  return L::lgamma(n + 1) - L::lgamma(k + 1) - L::lgamma(n - k + 1);
}

template <class L, class T>
T beta_binomial(T k, T n, T a, T b) {
  return lchoose<L>(n, k) + lbeta<L>(k + a, n - k + b) - lbeta<L>(a, b);
}

template <class L, class T>
std::array<T, 3> beta_binomial_grad(T k, T n, T a, T b) {
  const T shared = L::digamma(a + b) - L::digamma(a + b + n);
  return {beta_binomial<L>(k, n, a, b), L::digamma(a + k) - L::digamma(a) + shared,
          L::digamma(n - k + b) - L::digamma(b) + shared};
}

template <class L, bool WithGradient, class T>
T dirichlet_kl(const T* p, const T* q, std::size_t size, T* d_p, T* d_q) {
  T total_p = 0, total_q = 0;
  for (std::size_t i = 0; i < size; ++i) {
    total_p += p[i];
    total_q += q[i];
  }
  const T digamma_total_p = L::digamma(total_p);
  const T shared_p = WithGradient ? (total_p - total_q) * L::trigamma(total_p) : 0;
  const T shared_q = WithGradient ? L::digamma(total_q) : 0;
  T kl = L::lgamma(total_p) - L::lgamma(total_q);
  for (std::size_t i = 0; i < size; ++i) {
    const T mean_log = L::digamma(p[i]) - digamma_total_p;
    kl += L::lgamma(q[i]) - L::lgamma(p[i]) + (p[i] - q[i]) * mean_log;
    if constexpr (WithGradient) {
      d_p[i] = (p[i] - q[i]) * L::trigamma(p[i]) - shared_p;
      d_q[i] = L::digamma(q[i]) - shared_q - mean_log;
    }
  }
  return kl;
}

/// One sample's loss. The prior is uniform, so its terms in the KL vanish and are left out.
template <class L, bool WithGradient, class T>
T evidential(const T* alpha, T label, T gradient_scale, T* d_alpha) {
  const T k = std::nearbyint(label * raters), total = alpha[0] + alpha[1], weight = T(kl_weight);
  const std::array<T, 2> counts = {raters - k, k}, psi = {L::digamma(alpha[0]), L::digamma(alpha[1])};
  const T psi_total = L::digamma(total), log_normaliser = lbeta<L>(alpha[0], alpha[1]);
  if constexpr (WithGradient) {
    const T shared = L::digamma(total + raters) - psi_total - weight * (total - 2) * L::trigamma(total);
    for (std::size_t j = 0; j < 2; ++j) {
      const T own = psi[j] - L::digamma(alpha[j] + counts[j]) + weight * (alpha[j] - 1) * L::trigamma(alpha[j]);
      d_alpha[j] = gradient_scale * (own + shared);
    }
  }
  const T log_pmf = lchoose<L>(T(raters), k) + lbeta<L>(alpha[0] + counts[0], alpha[1] + counts[1]) - log_normaliser;
  const T kl = (alpha[0] - 1) * psi[0] + (alpha[1] - 1) * psi[1] - (total - 2) * psi_total - log_normaliser;
  return weight * kl - log_pmf;
}

}  // namespace bench::textbook
