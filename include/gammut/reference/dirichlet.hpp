// The Dirichlet distribution and the Dirichlet-multinomial, for one row at a time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gammut/reference/counts.hpp>
#include <vector>

namespace gammut::reference {
namespace detail {

/// How far from 1 the sum of a point or of chances may be.
inline constexpr double off_simplex = 0x1p-10;

template <class Real>
bool are_concentrations(const std::vector<Real>& alpha) {
  return std::all_of(alpha.begin(), alpha.end(), are_positive<Real>);
}

template <class Real>
bool has_nan(const std::vector<Real>& x) {
  return std::any_of(x.begin(), x.end(), is_nan<Real>);
}

/// ln B(alpha) = Σ ln Γ(alpha[i]) - ln Γ(Σalpha).
template <class Real>
Real ln_normaliser(const std::vector<Real>& alpha) {
  Real sum = -ln_gamma(total(alpha));
  for (const Real& a : alpha) sum = sum + ln_gamma(a);
  return sum;
}

}  // namespace detail

template <class Real>
void dirichlet_expected_log(detail::row<Real> alpha, std::vector<Real>& out) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::dirichlet_expected_log<tracked>, alpha, out);
  require_rows("dirichlet_expected_log", alpha.size(), alpha.size());
  out.assign(alpha.size(), not_a_number);
  if (!are_concentrations(alpha)) return;
  const Real of_total = psi(total(alpha));
  for (std::size_t i = 0; i < alpha.size(); ++i) out[i] = psi(alpha[i]) - of_total;
}

template <class Real>
void dirichlet_expected_log_backward(detail::row<Real> alpha, detail::row<Real> d_out, std::vector<Real>& d_alpha) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::dirichlet_expected_log_backward<tracked>, alpha, d_out, d_alpha);
  }
  require_rows("dirichlet_expected_log_backward", alpha.size(), d_out.size());
  d_alpha.assign(alpha.size(), not_a_number);
  if (!are_concentrations(alpha) || !std::all_of(d_out.begin(), d_out.end(), is_finite<Real>)) return;
  const Real shared = total(d_out) * psi1(total(alpha));
  for (std::size_t i = 0; i < alpha.size(); ++i) d_alpha[i] = d_out[i] * psi1(alpha[i]) - shared;
}

template <class Real>
[[nodiscard]] Real dirichlet_kl(detail::row<Real> p, detail::row<Real> q) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::dirichlet_kl<tracked>, p, q);
  require_rows("dirichlet_kl", p.size(), q.size());
  if (!are_concentrations(p) || !are_concentrations(q)) return not_a_number;
  if (p == q) return 0;
  std::vector<Real> expected_log;
  reference::dirichlet_expected_log<Real>(p, expected_log);
  Real kl = ln_normaliser(q) - ln_normaliser(p);
  for (std::size_t i = 0; i < p.size(); ++i) kl = kl + (p[i] - q[i]) * expected_log[i];
  return kl;
}

template <class Real>
Real dirichlet_kl_grad(detail::row<Real> p, detail::row<Real> q, std::vector<Real>& d_p) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>([](auto&... all) { return reference::dirichlet_kl_grad<tracked>(all...); }, p, q, d_p);
  }
  Real kl = reference::dirichlet_kl<Real>(p, q);
  d_p.assign(p.size(), not_a_number);
  if (is_nan(kl)) return kl;
  std::vector<Real> gaps;
  for (std::size_t i = 0; i < p.size(); ++i) gaps.push_back(p[i] - q[i]);
  const Real shared = total(gaps) * psi1(total(p));
  for (std::size_t i = 0; i < p.size(); ++i) d_p[i] = gaps[i] * psi1(p[i]) - shared;
  return kl;
}

template <class Real>
Real dirichlet_kl_grad(detail::row<Real> p, detail::row<Real> q, std::vector<Real>& d_p, std::vector<Real>& d_q) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>([](auto&... all) { return reference::dirichlet_kl_grad<tracked>(all...); }, p, q, d_p, d_q);
  }
  Real kl = reference::dirichlet_kl_grad<Real>(p, q, d_p);
  std::vector<Real> under_p;
  reference::dirichlet_expected_log<Real>(p, under_p);
  reference::dirichlet_expected_log<Real>(q, d_q);
  for (std::size_t i = 0; i < p.size(); ++i) d_q[i] = d_q[i] - under_p[i];
  return kl;
}

template <class Real>
[[nodiscard]] Real dirichlet_entropy(detail::row<Real> alpha) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::dirichlet_entropy<tracked>, alpha);
  require_rows("dirichlet_entropy", alpha.size(), alpha.size());
  if (!are_concentrations(alpha)) return not_a_number;
  std::vector<Real> expected_log;
  reference::dirichlet_expected_log<Real>(alpha, expected_log);
  Real entropy = ln_normaliser(alpha);
  for (std::size_t i = 0; i < alpha.size(); ++i) entropy = entropy - (alpha[i] - 1) * expected_log[i];
  return entropy;
}

template <class Real>
Real dirichlet_entropy_grad(detail::row<Real> alpha, std::vector<Real>& d_alpha) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::dirichlet_entropy_grad<tracked>, alpha, d_alpha);
  Real entropy = reference::dirichlet_entropy<Real>(alpha);
  d_alpha.assign(alpha.size(), not_a_number);
  if (is_nan(entropy)) return entropy;
  const Real sum = total(alpha);
  const Real shared = (sum - alpha.size()) * psi1(sum);
  for (std::size_t i = 0; i < alpha.size(); ++i) d_alpha[i] = shared - (alpha[i] - 1) * psi1(alpha[i]);
  return entropy;
}

template <class Real>
[[nodiscard]] Real dirichlet_logpdf(detail::row<Real> x, detail::row<Real> alpha) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::dirichlet_logpdf<tracked>, x, alpha);
  require_rows("dirichlet_logpdf", x.size(), alpha.size());
  if (!are_concentrations(alpha) || has_nan(x)) return not_a_number;
  if (*std::min_element(x.begin(), x.end()) < 0 || magnitude(total(x) - 1) > off_simplex) return -infinity;
  Real density = -ln_normaliser(alpha);
  for (std::size_t i = 0; i < x.size(); ++i) density = density + times_ln(alpha[i] - 1, x[i]);
  return density;
}

template <class Real>
Real dirichlet_logpdf_grad(detail::row<Real> x, detail::row<Real> alpha, std::vector<Real>& d_alpha,
                           std::vector<Real>& d_x) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>([](auto&... all) { return reference::dirichlet_logpdf_grad<tracked>(all...); }, x, alpha,
                            d_alpha, d_x);
  }
  Real density = reference::dirichlet_logpdf<Real>(x, alpha);
  d_alpha = d_x = std::vector<Real>(x.size(), slope_of_special(density));
  if (!is_finite(density)) return density;
  reference::dirichlet_expected_log<Real>(alpha, d_alpha);
  for (std::size_t i = 0; i < x.size(); ++i) {
    d_alpha[i] = ln(x[i]) - d_alpha[i];
    d_x[i] = over(alpha[i] - 1, x[i]);
  }
  return density;
}

template <class Real>
Real dirichlet_logpdf_grad(detail::row<Real> x, detail::row<Real> alpha, std::vector<Real>& d_alpha) {
  std::vector<Real> d_x;
  return reference::dirichlet_logpdf_grad<Real>(x, alpha, d_alpha, d_x);
}

template <class Real>
[[nodiscard]] Real dirichlet_logpdf_of_log(detail::row<Real> log_x, detail::row<Real> alpha) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::dirichlet_logpdf_of_log<tracked>, log_x, alpha);
  require_rows("dirichlet_logpdf_of_log", log_x.size(), alpha.size());
  if (!are_concentrations(alpha) || has_nan(log_x)) return not_a_number;
  Real overshoot = -1, density = -ln_normaliser(alpha);
  for (std::size_t i = 0; i < log_x.size(); ++i) {
    if (log_x[i] > 1) return -infinity;
    overshoot = overshoot + exponential(log_x[i]);
    if (alpha[i] != 1) density = density + (alpha[i] - 1) * log_x[i];
  }
  return magnitude(overshoot) > off_simplex ? -infinity : density;
}

template <class Real>
Real dirichlet_logpdf_of_log_grad(detail::row<Real> log_x, detail::row<Real> alpha, std::vector<Real>& d_alpha,
                                  std::vector<Real>& d_log_x) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>([](auto&... all) { return reference::dirichlet_logpdf_of_log_grad<tracked>(all...); },
                            log_x, alpha, d_alpha, d_log_x);
  }
  Real density = reference::dirichlet_logpdf_of_log<Real>(log_x, alpha);
  d_alpha = d_log_x = std::vector<Real>(log_x.size(), slope_of_special(density));
  if (!is_finite(density)) return density;
  reference::dirichlet_expected_log<Real>(alpha, d_alpha);
  for (std::size_t i = 0; i < log_x.size(); ++i) {
    d_alpha[i] = log_x[i] - d_alpha[i];
    d_log_x[i] = alpha[i] - 1;
  }
  return density;
}

template <class Real>
Real dirichlet_logpdf_of_log_grad(detail::row<Real> log_x, detail::row<Real> alpha, std::vector<Real>& d_alpha) {
  std::vector<Real> d_log_x;
  return reference::dirichlet_logpdf_of_log_grad<Real>(log_x, alpha, d_alpha, d_log_x);
}

template <class Real>
struct dirichlet_logpdf_hessian_result {
  Real value, common;
};

template <class Real>
[[nodiscard]] dirichlet_logpdf_hessian_result<Real> dirichlet_logpdf_hessian(detail::row<Real> x,
                                                                             detail::row<Real> alpha,
                                                                             std::vector<Real>& d_alpha,
                                                                             std::vector<Real>& diagonal) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::dirichlet_logpdf_hessian<tracked>, x, alpha, d_alpha, diagonal);
  }
  const Real value = reference::dirichlet_logpdf_grad<Real>(x, alpha, d_alpha);
  diagonal.assign(alpha.size(), slope_of_special(value));
  if (!is_finite(value)) return {value, slope_of_special(value)};
  for (std::size_t i = 0; i < alpha.size(); ++i) diagonal[i] = -psi1(alpha[i]);
  return {value, psi1(total(alpha))};
}

template <class Real>
[[nodiscard]] Real dirichlet_multinomial_logpmf(detail::row<Real> counts, detail::row<Real> alpha) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::dirichlet_multinomial_logpmf<tracked>, counts, alpha);
  }
  require_rows("dirichlet_multinomial_logpmf", counts.size(), alpha.size());
  if (!are_concentrations(alpha) || has_nan(counts)) return not_a_number;
  if (!std::all_of(counts.begin(), counts.end(), is_count<Real>)) return -infinity;
  const Real n = total(counts);
  Real sum = ln_gamma(n + 1) - ln_gamma_step(total(alpha), n);
  for (std::size_t i = 0; i < alpha.size(); ++i)
    sum = sum + ln_gamma_step(alpha[i], counts[i]) - ln_gamma(counts[i] + 1);
  return sum;
}

template <class Real>
Real dirichlet_multinomial_logpmf_grad(detail::row<Real> counts, detail::row<Real> alpha, std::vector<Real>& d_alpha) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::dirichlet_multinomial_logpmf_grad<tracked>, counts, alpha, d_alpha);
  }
  Real value = reference::dirichlet_multinomial_logpmf<Real>(counts, alpha);
  d_alpha.assign(alpha.size(), slope_of_special(value));
  if (!is_finite(value)) return value;
  const Real shared = psi_step(total(alpha), total(counts));
  for (std::size_t i = 0; i < alpha.size(); ++i) d_alpha[i] = psi_step(alpha[i], counts[i]) - shared;
  return value;
}

template <class Real>
struct dirichlet_multinomial_logpmf_hessian_result {
  Real value, common;
};

template <class Real>
[[nodiscard]] dirichlet_multinomial_logpmf_hessian_result<Real> dirichlet_multinomial_logpmf_hessian(
    detail::row<Real> counts, detail::row<Real> alpha, std::vector<Real>& d_alpha, std::vector<Real>& diagonal) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::dirichlet_multinomial_logpmf_hessian<tracked>, counts, alpha, d_alpha, diagonal);
  }
  const Real value = reference::dirichlet_multinomial_logpmf_grad<Real>(counts, alpha, d_alpha);
  diagonal.assign(alpha.size(), slope_of_special(value));
  if (!is_finite(value)) return {value, slope_of_special(value)};
  for (std::size_t i = 0; i < alpha.size(); ++i) diagonal[i] = psi1_step(alpha[i], counts[i]);
  return {value, -psi1_step(total(alpha), total(counts))};
}

}  // namespace gammut::reference
