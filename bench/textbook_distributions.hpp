// The distributions as people usually write them, as in textbook.hpp.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <numeric>

#include "textbook.hpp"
#include "workload.hpp"

namespace bench::textbook {

template <class L, class T>
T poisson_logpmf(T k, T mean) {
  return k * std::log(mean) - mean - L::lgamma(k + 1);
}
template <class L, class T>
std::array<T, 2> poisson_logpmf_grad(T k, T mean) {
  return {poisson_logpmf<L>(k, mean), k / mean - 1};
}

template <class L, class T>
T binomial_logpmf(T k, T n, T p) {
  return lchoose<L>(n, k) + k * std::log(p) + (n - k) * L::log1p(-p);
}
template <class L, class T>
std::array<T, 2> binomial_logpmf_grad(T k, T n, T p) {
  return {binomial_logpmf<L>(k, n, p), k / p - (n - k) / (1 - p)};
}

template <class L, class T>
T negative_binomial_logpmf(T k, T mean, T dispersion) {
  const T r = 1 / dispersion;
  return L::lgamma(k + r) - L::lgamma(r) - L::lgamma(k + 1) + r * std::log(r / (r + mean)) +
         k * std::log(mean / (r + mean));
}
template <class L, class T>
std::array<T, 3> negative_binomial_logpmf_grad(T k, T mean, T dispersion) {
  const T r = 1 / dispersion;
  const T by_r = L::digamma(k + r) - L::digamma(r) + std::log(r / (r + mean)) + (mean - k) / (r + mean);
  return {negative_binomial_logpmf<L>(k, mean, dispersion), k / mean - (k + r) / (r + mean), -by_r * r * r};
}

template <class L, class T>
T beta_binomial_rho_logpmf(T k, T n, T p, T rho) {
  const T s = (1 - rho) / rho;
  return beta_binomial<L>(k, n, p * s, (1 - p) * s);
}
template <class L, class T>
std::array<T, 3> beta_binomial_rho_logpmf_grad(T k, T n, T p, T rho) {
  const T s = (1 - rho) / rho;
  const auto [value, d_a, d_b] = beta_binomial_grad<L>(k, n, p * s, (1 - p) * s);
  return {value, s * (d_a - d_b), -(p * d_a + (1 - p) * d_b) / (rho * rho)};
}

template <class L, class T>
std::array<T, 6> beta_binomial_hessian(T k, T n, T a, T b) {
  const auto [value, d_a, d_b] = beta_binomial_grad<L>(k, n, a, b);
  const T d_ab = L::trigamma(a + b) - L::trigamma(a + b + n);
  return {value, d_a,
          d_b,   L::trigamma(a + k) - L::trigamma(a) + d_ab,
          d_ab,  L::trigamma(n - k + b) - L::trigamma(b) + d_ab};
}

/// The lower tail sums the pmf, and the upper is its complement.
template <class L, bool Upper, bool Log, class T>
T beta_binomial_tail(T k, T n, T a, T b) {
  const T shared = L::lgamma(n + 1) - L::lgamma(a + b + n) - lbeta<L>(a, b);
  T tail = 0;
  for (int hits = 0; T(hits) <= k; ++hits) {
    const T j = T(hits);
    tail += std::exp(shared + L::lgamma(a + j) + L::lgamma(b + n - j) - L::lgamma(j + 1) - L::lgamma(n - j + 1));
  }
  if (Upper) tail = 1 - tail;
  return Log ? std::log(tail) : tail;
}

/// Five steps of Newton's method, as in Minka, "Estimating a Dirichlet distribution".
template <class L, class T>
T inverse_digamma(T y) {
  T x = y < T(-2.22) ? -1 / (y + T(0.5772156649015329)) : std::exp(y) + T(0.5);
  for (int step = 0; step < 5; ++step) x -= (L::digamma(x) - y) / L::trigamma(x);
  return x;
}

template <class L, class T>
T gamma_logpdf(T x, T a, T rate) {
  return a * std::log(rate) + (a - 1) * std::log(x) - rate * x - L::lgamma(a);
}
template <class L, class T>
std::array<T, 4> gamma_logpdf_grad(T x, T a, T rate) {
  return {gamma_logpdf<L>(x, a, rate), std::log(rate) + std::log(x) - L::digamma(a), a / rate - x, (a - 1) / x - rate};
}

template <class L, class T>
T beta_logpdf(T x, T a, T b) {
  return (a - 1) * std::log(x) + (b - 1) * L::log1p(-x) - lbeta<L>(a, b);
}
template <class L, class T>
std::array<T, 4> beta_logpdf_grad(T x, T a, T b) {
  const auto [normaliser, by_a, by_b] = lbeta_grad<L>(a, b);
  const T ln_x = std::log(x), ln_rest = L::log1p(-x);
  return {(a - 1) * ln_x + (b - 1) * ln_rest - normaliser, ln_x - by_a, ln_rest - by_b,
          (a - 1) / x - (b - 1) / (1 - x)};
}

template <class L, class T>
T gamma_kl(T p, T rate_p, T q, T rate_q) {
  return (p - q) * L::digamma(p) - L::lgamma(p) + L::lgamma(q) + q * std::log(rate_p / rate_q) +
         p * (rate_q - rate_p) / rate_p;
}
template <class L, class T>
std::array<T, 5> gamma_kl_grad(T p, T rate_p, T q, T rate_q) {
  const T psi = L::digamma(p), ln_rates = std::log(rate_p / rate_q), ratio = rate_q / rate_p;
  return {(p - q) * psi - L::lgamma(p) + L::lgamma(q) + q * ln_rates + p * (ratio - 1),
          (p - q) * L::trigamma(p) + ratio - 1, (q - p * ratio) / rate_p, L::digamma(q) - psi + ln_rates,
          p / rate_p - q / rate_q};
}

template <class L, class T>
T beta_kl(T a_p, T b_p, T a_q, T b_q) {
  const T p[] = {a_p, b_p}, q[] = {a_q, b_q};
  return dirichlet_kl<L, false, T>(p, q, 2, nullptr, nullptr);
}
template <class L, class T>
std::array<T, 5> beta_kl_grad(T a_p, T b_p, T a_q, T b_q) {
  const T p[] = {a_p, b_p}, q[] = {a_q, b_q};
  std::array<T, 5> y{};
  y[0] = dirichlet_kl<L, true>(p, q, 2, &y[1], &y[3]);
  return y;
}

// The functions of rows take the one that starts at `first`. Input 0 is alpha.

template <class T>
T row_total(const workload<T>& w, std::size_t input, std::size_t first) {
  return std::accumulate(&w.in[input][first], &w.in[input][first] + w.size, T(0));
}

template <class L, bool WithGradient, class T>
T dirichlet_multinomial_logpmf(workload<T>& w, std::size_t first) {
  const T total = row_total(w, 0, first), n = row_total(w, 1, first);
  const T shared = WithGradient ? L::digamma(total) - L::digamma(total + n) : 0;
  T y = L::lgamma(n + 1) + L::lgamma(total) - L::lgamma(total + n);
  for (std::size_t i = first; i < first + w.size; ++i) {
    const T a = w.in[0][i], k = w.in[1][i];
    y += L::lgamma(a + k) - L::lgamma(a) - L::lgamma(k + 1);
    if constexpr (WithGradient) w.out[1][i] = L::digamma(a + k) - L::digamma(a) + shared;
  }
  return y;
}

template <class L, bool WithGradient, class T>
T dirichlet_logpdf(workload<T>& w, std::size_t first) {
  const T total = row_total(w, 0, first), shared = WithGradient ? L::digamma(total) : 0;
  T y = L::lgamma(total);
  for (std::size_t i = first; i < first + w.size; ++i) {
    const T a = w.in[0][i], x = w.in[1][i], ln_x = std::log(x);
    y += (a - 1) * ln_x - L::lgamma(a);
    if constexpr (WithGradient) w.out[1][i] = ln_x - L::digamma(a) + shared, w.out[2][i] = (a - 1) / x;
  }
  return y;
}

template <class L, bool WithGradient, class T>
T dirichlet_entropy(workload<T>& w, std::size_t first) {
  const T total = row_total(w, 0, first), beyond_uniform = total - T(w.size);
  const T shared = WithGradient ? beyond_uniform * L::trigamma(total) : 0;
  T y = beyond_uniform * L::digamma(total) - L::lgamma(total);
  for (std::size_t i = first; i < first + w.size; ++i) {
    const T a = w.in[0][i];
    y += L::lgamma(a) - (a - 1) * L::digamma(a);
    if constexpr (WithGradient) w.out[1][i] = shared - (a - 1) * L::trigamma(a);
  }
  return y;
}

template <class L, class T>
void dirichlet_expected_log(workload<T>& w) {
  for (std::size_t first = 0; first < w.count; first += w.size) {
    const T shared = L::digamma(row_total(w, 0, first));
    for (std::size_t i = first; i < first + w.size; ++i) w.out[0][i] = L::digamma(w.in[0][i]) - shared;
  }
}

}  // namespace bench::textbook
