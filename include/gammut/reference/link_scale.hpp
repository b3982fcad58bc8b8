// The count distributions by a linear predictor: the logarithm of a mean, or the log-odds of a hit.
//
// exp(eta) can leave the range of any number type. So each definition is written in eta itself and in chances, which
// may round to 0 or 1 without harm.
#pragma once

#include <array>
#include <gammut/reference/count_hessians.hpp>
#include <gammut/reference/expit.hpp>

namespace gammut::reference {
namespace detail {

/// ln p, ln q, p and q, for the chances whose odds are exp(x).
template <class Real>
std::array<Real, 4> chances(const Real& x) {
  return {reference::log_expit<Real>(x), reference::log_expit<Real>(-x), reference::expit<Real>(x),
          reference::expit<Real>(-x)};
}

/// Whether these arguments have a constant log-probability, and no derivatives. If so, `value` is set to it.
template <class Real>
bool is_degenerate(bool is_valid, const Real& k, const Real& most, const Real& eta, Real& value) {
  if (!is_valid || is_nan(k) || is_nan(eta)) {
    value = not_a_number;
  } else if (!is_count(k) || k > most) {
    value = -infinity;
  } else if (!is_finite(eta)) {
    value = k == (eta < 0 ? Real(0) : most) ? 0 : -infinity;
  } else {
    return false;
  }
  return true;
}

/// The value, the gradient and the Hessian's upper triangle, by eta and an overdispersion.
template <class Real>
using six_results = std::array<Real, 6>;

template <class Real>
six_results<Real> without_slopes(const Real& value) {
  const Real slope = is_nan(value) ? not_a_number : 0;
  return {value, slope, slope, slope, slope, slope};
}

/// With r = 1/dispersion, the chances p and q have the odds mean/r, and P(k) = Γ(k + r) / (Γ(r) k!) · p^k q^r.
template <class Real>
six_results<Real> by_log_mean(const Real& k, const Real& eta, const Real& dispersion) {
  const bool is_valid = eta < infinity && dispersion >= 0 && is_finite(dispersion);
  if (Real value; is_degenerate(is_valid, k, k, eta, value)) return without_slopes(value);
  if (is_zero(dispersion)) {
    const Real mean = exponential(eta);
    const Real surplus = k - mean;
    return {k * eta - mean - ln_gamma(k + 1),     surplus, (surplus * surplus - k) / 2, -mean, -(surplus * mean),
            dispersion_curvature_at_zero(k, mean)};
  }
  const Real r = 1 / dispersion;
  const auto [ln_p, ln_q, p, q] = chances<Real>(eta + ln(dispersion));
  const Real d_eta = k * q - r * p;
  const Real d_eta_eta = -((k + r) * p * q);
  const Real d_r = psi_step(r, k) + ln_q;  // at fixed odds
  const Real mixed = -(r * p * d_eta);
  return {ln_gamma_step(r, k) - ln_gamma(k + 1) + k * ln_p + r * ln_q,
          d_eta,
          r * (d_eta - r * d_r),
          d_eta_eta,
          mixed,
          r * (mixed + r * (r * (2 * d_r + p + r * psi1_step(r, k)) - d_eta))};
}

/// ln of the rising factorial a (a + 1)...(a + k - 1), and its first two derivatives by ln a.
template <class Real>
std::array<Real, 3> ln_rising_by_log(const Real& a, const Real& ln_a, const Real& k) {
  if (is_zero(k)) return {0, 0, 0};
  const Real later = a * psi_step(a + 1, k - 1);
  return {ln_a + ln_gamma_step(a + 1, k - 1), 1 + later, later + a * a * psi1_step(a + 1, k - 1)};
}

/// ln a = ln p + t and ln b = ln q + t, where t = ln((1 - rho)/rho).
template <class Real>
six_results<Real> by_log_odds(const Real& k, const Real& n, const Real& eta, const Real& rho) {
  if (Real value; is_degenerate(is_count(n) && rho >= 0 && rho < 1, k, n, eta, value)) return without_slopes(value);
  const auto [ln_p, ln_q, p, q] = chances<Real>(eta);
  const Real m = n - k;
  const Real ways = reference::lchoose<Real>(n, k);
  if (is_zero(rho)) {
    const auto [d_rho, d_rho_rho] = rho_derivatives_at_zero(k, n, p, q);
    return {ways + k * ln_p + m * ln_q,
            k * q - m * p,
            d_rho,
            -(n * p * q),
            over(sum_below(m) * p, q) - over(sum_below(k) * q, p),
            d_rho_rho};
  }
  const Real s = (1 - rho) / rho;
  const Real t = ln(s);
  const Real t_slope = -1 / (rho * (1 - rho));
  const auto hits = ln_rising_by_log(p * s, ln_p + t, k);
  const auto misses = ln_rising_by_log(q * s, ln_q + t, m);
  const auto all = ln_rising_by_log(s, t, n);
  const auto by_t = [&](std::size_t order) { return hits[order] + misses[order] - all[order]; };
  return {ways + by_t(0),
          q * hits[1] - p * misses[1],
          by_t(1) * t_slope,
          q * q * hits[2] + p * p * misses[2] - p * q * (hits[1] + misses[1]),
          (q * hits[2] - p * misses[2]) * t_slope,
          (by_t(2) + (1 - 2 * rho) * by_t(1)) * t_slope * t_slope};
}

}  // namespace detail

template <class Real>
[[nodiscard]] Real poisson_log_logpmf(detail::scalar<Real> k, detail::scalar<Real> eta) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::poisson_log_logpmf<tracked>, k, eta);
  }
  return by_log_mean(k, eta, Real(0))[0];
}

template <class Real>
struct poisson_log_logpmf_grad_result {
  Real value, d_eta;
};

template <class Real>
[[nodiscard]] poisson_log_logpmf_grad_result<Real> poisson_log_logpmf_grad(detail::scalar<Real> k,
                                                                           detail::scalar<Real> eta) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::poisson_log_logpmf_grad<tracked>, k, eta);
  }
  const auto y = by_log_mean(k, eta, Real(0));
  return {y[0], y[1]};
}

template <class Real>
struct poisson_log_logpmf_hessian_result {
  Real value, d_eta, d_eta_eta;
};

template <class Real>
[[nodiscard]] poisson_log_logpmf_hessian_result<Real> poisson_log_logpmf_hessian(detail::scalar<Real> k,
                                                                                 detail::scalar<Real> eta) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::poisson_log_logpmf_hessian<tracked>, k, eta);
  }
  const auto y = by_log_mean(k, eta, Real(0));
  return {y[0], y[1], y[3]};
}

template <class Real>
[[nodiscard]] Real binomial_logit_logpmf(detail::scalar<Real> k, detail::scalar<Real> n, detail::scalar<Real> eta) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::binomial_logit_logpmf<tracked>, k, n, eta);
  }
  return by_log_odds(k, n, eta, Real(0))[0];
}

template <class Real>
struct binomial_logit_logpmf_grad_result {
  Real value, d_eta;
};

template <class Real>
[[nodiscard]] binomial_logit_logpmf_grad_result<Real> binomial_logit_logpmf_grad(detail::scalar<Real> k,
                                                                                 detail::scalar<Real> n,
                                                                                 detail::scalar<Real> eta) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::binomial_logit_logpmf_grad<tracked>, k, n, eta);
  }
  const auto y = by_log_odds(k, n, eta, Real(0));
  return {y[0], y[1]};
}

template <class Real>
struct binomial_logit_logpmf_hessian_result {
  Real value, d_eta, d_eta_eta;
};

template <class Real>
[[nodiscard]] binomial_logit_logpmf_hessian_result<Real> binomial_logit_logpmf_hessian(detail::scalar<Real> k,
                                                                                       detail::scalar<Real> n,
                                                                                       detail::scalar<Real> eta) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::binomial_logit_logpmf_hessian<tracked>, k, n, eta);
  }
  const auto y = by_log_odds(k, n, eta, Real(0));
  return {y[0], y[1], y[3]};
}

template <class Real>
[[nodiscard]] Real negative_binomial_log_logpmf(detail::scalar<Real> k, detail::scalar<Real> eta,
                                                detail::scalar<Real> dispersion) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::negative_binomial_log_logpmf<tracked>, k, eta, dispersion);
  }
  return by_log_mean(k, eta, dispersion)[0];
}

template <class Real>
struct negative_binomial_log_logpmf_grad_result {
  Real value, d_eta, d_dispersion;
};

template <class Real>
[[nodiscard]] negative_binomial_log_logpmf_grad_result<Real> negative_binomial_log_logpmf_grad(
    detail::scalar<Real> k, detail::scalar<Real> eta, detail::scalar<Real> dispersion) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::negative_binomial_log_logpmf_grad<tracked>, k, eta, dispersion);
  }
  const auto y = by_log_mean(k, eta, dispersion);
  return {y[0], y[1], y[2]};
}

template <class Real>
struct negative_binomial_log_logpmf_hessian_result {
  Real value, d_eta, d_dispersion, d_eta_eta, d_eta_dispersion, d_dispersion_dispersion;
};

template <class Real>
[[nodiscard]] negative_binomial_log_logpmf_hessian_result<Real> negative_binomial_log_logpmf_hessian(
    detail::scalar<Real> k, detail::scalar<Real> eta, detail::scalar<Real> dispersion) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::negative_binomial_log_logpmf_hessian<tracked>, k, eta, dispersion);
  }
  const auto y = by_log_mean(k, eta, dispersion);
  return {y[0], y[1], y[2], y[3], y[4], y[5]};
}

template <class Real>
[[nodiscard]] Real beta_binomial_logit_logpmf(detail::scalar<Real> k, detail::scalar<Real> n, detail::scalar<Real> eta,
                                              detail::scalar<Real> rho) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::beta_binomial_logit_logpmf<tracked>, k, n, eta, rho);
  }
  return by_log_odds(k, n, eta, rho)[0];
}

template <class Real>
struct beta_binomial_logit_logpmf_grad_result {
  Real value, d_eta, d_rho;
};

template <class Real>
[[nodiscard]] beta_binomial_logit_logpmf_grad_result<Real> beta_binomial_logit_logpmf_grad(detail::scalar<Real> k,
                                                                                           detail::scalar<Real> n,
                                                                                           detail::scalar<Real> eta,
                                                                                           detail::scalar<Real> rho) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::beta_binomial_logit_logpmf_grad<tracked>, k, n, eta, rho);
  }
  const auto y = by_log_odds(k, n, eta, rho);
  return {y[0], y[1], y[2]};
}

template <class Real>
struct beta_binomial_logit_logpmf_hessian_result {
  Real value, d_eta, d_rho, d_eta_eta, d_eta_rho, d_rho_rho;
};

template <class Real>
[[nodiscard]] beta_binomial_logit_logpmf_hessian_result<Real> beta_binomial_logit_logpmf_hessian(
    detail::scalar<Real> k, detail::scalar<Real> n, detail::scalar<Real> eta, detail::scalar<Real> rho) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::beta_binomial_logit_logpmf_hessian<tracked>, k, n, eta, rho);
  }
  const auto y = by_log_odds(k, n, eta, rho);
  return {y[0], y[1], y[2], y[3], y[4], y[5]};
}

}  // namespace gammut::reference
