// The second derivatives of the negative binomial and the beta-binomial, by a mean and an overdispersion.
#pragma once

#include <gammut/reference/counts.hpp>

namespace gammut::reference {
namespace detail {

/// The sums of j and of j² over 0 <= j < k.
template <class Real>
Real sum_below(const Real& k) {
  return k * (k - 1) / 2;
}
template <class Real>
Real sum_of_squares_below(const Real& k) {
  return k * (k - 1) * (2 * k - 1) / 6;
}

/// The negative binomial's second derivative by the dispersion, where that is 0.
template <class Real>
Real dispersion_curvature_at_zero(const Real& k, const Real& mean) {
  return mean * mean * (k - 2 * mean / 3) - sum_of_squares_below(k);
}

/// The beta-binomial's first and second derivatives by rho, where that is 0. Each of k outcomes of the chance p has the
/// factor p + j θ in the pmf, and θ = rho/(1 - rho) = rho + rho² + ...
template <class Real>
std::pair<Real, Real> rho_derivatives_at_zero(const Real& k, const Real& n, const Real& p, const Real& q) {
  const auto second = [](const Real& count, const Real& chance) {
    return over(2 * chance * sum_below(count) - sum_of_squares_below(count), chance * chance);
  };
  return {over(sum_below(k), p) + over(sum_below(n - k), q) - sum_below(n),
          second(k, p) + second(n - k, q) - second(n, 1)};
}

}  // namespace detail

template <class Real>
struct negative_binomial_logpmf_hessian_result {
  Real value, d_mean, d_dispersion, d_mean_mean, d_mean_dispersion, d_dispersion_dispersion;
};

template <class Real>
[[nodiscard]] negative_binomial_logpmf_hessian_result<Real> negative_binomial_logpmf_hessian(
    detail::scalar<Real> k, detail::scalar<Real> mean, detail::scalar<Real> dispersion) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::negative_binomial_logpmf_hessian<tracked>, k, mean, dispersion);
  }
  const auto [value, d_mean, d_dispersion] = reference::negative_binomial_logpmf_grad<Real>(k, mean, dispersion);
  if (!is_finite(value)) return {value, d_mean, d_mean, d_mean, d_mean, d_mean};
  const Real spread = 1 + mean * dispersion;
  const Real d_mean_mean = dispersion * (1 + k * dispersion) / (spread * spread) - over(k, mean * mean);
  const Real mixed = (mean - k) / (spread * spread);
  if (is_zero(dispersion))
    return {value, d_mean, d_dispersion, d_mean_mean, mixed, dispersion_curvature_at_zero(k, mean)};
  const Real r = 1 / dispersion;
  const Real d_r_r = psi1_step(r, k) + mean / (r * (r + mean)) + (k - mean) / ((r + mean) * (r + mean));
  return {value, d_mean, d_dispersion, d_mean_mean, mixed, (d_r_r * r * r * r - 2 * d_dispersion) * r};
}

template <class Real>
struct beta_binomial_rho_logpmf_hessian_result {
  Real value, d_p, d_rho, d_p_p, d_p_rho, d_rho_rho;
};

template <class Real>
[[nodiscard]] beta_binomial_rho_logpmf_hessian_result<Real> beta_binomial_rho_logpmf_hessian(detail::scalar<Real> k,
                                                                                             detail::scalar<Real> n,
                                                                                             detail::scalar<Real> p,
                                                                                             detail::scalar<Real> rho) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::beta_binomial_rho_logpmf_hessian<tracked>, k, n, p, rho);
  }
  const auto [value, d_p, d_rho] = reference::beta_binomial_rho_logpmf_grad<Real>(k, n, p, rho);
  if (!is_finite(value)) return {value, d_p, d_p, d_p, d_p, d_p};
  const Real m = n - k;
  const Real q = 1 - p;
  if (is_zero(rho)) {
    return {value,
            d_p,
            d_rho,
            -(over(k, p * p) + over(m, q * q)),
            over(sum_below(m), q * q) - over(sum_below(k), p * p),
            rho_derivatives_at_zero(k, n, p, q).second};
  }
  const Real s = (1 - rho) / rho;
  const Real of_hits = psi1_step(p * s, k);
  const Real of_misses = psi1_step(q * s, m);
  const Real d_p_s = d_p / s + s * (p * of_hits - q * of_misses);
  const Real d_s_s = is_zero(p) || is_zero(q) ? Real(0) : p * p * of_hits + q * q * of_misses - psi1_step(s, n);
  return {value,
          d_p,
          d_rho,
          s * s * (of_hits + of_misses),
          -d_p_s / (rho * rho),
          (d_s_s / (rho * rho * rho) - 2 * d_rho) / rho};
}

}  // namespace gammut::reference
