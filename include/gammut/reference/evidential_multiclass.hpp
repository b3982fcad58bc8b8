// The evidential losses for any number of classes, for one row at a time.
#pragma once

#include <cstddef>
#include <gammut/reference/dirichlet.hpp>
#include <vector>

namespace gammut::reference {
namespace detail {

/// A row that is 1 at the label and 0 elsewhere. A label that is no class gives NaN.
template <class Real>
std::vector<Real> one_hot(const Real& label, std::size_t classes) {
  std::vector<Real> y(classes, not_a_number);
  if (!is_count(label) || label >= Real(classes)) return y;
  for (std::size_t i = 0; i < classes; ++i) y[i] = label == Real(i) ? 1 : 0;
  return y;
}

/// `fit`, whose derivatives are in d_alpha, plus the weighted divergence of the classes whose target is 0.
template <class Real>
Real with_divergence(const Real& fit, const std::vector<Real>& alpha, const std::vector<Real>& targets,
                     const Real& kl_weight, std::vector<Real>& d_alpha) {
  if (!are_concentrations(alpha) || has_nan(targets) || !(kl_weight >= 0 && is_finite(kl_weight))) {
    d_alpha.assign(alpha.size(), not_a_number);
    return not_a_number;
  }
  if (!is_finite(fit) || is_zero(kl_weight)) return fit;
  std::vector<Real> unsupported = alpha, d_p;
  for (std::size_t i = 0; i < alpha.size(); ++i) {
    if (!is_zero(targets[i])) unsupported[i] = 1;
  }
  const Real kl = reference::dirichlet_kl_grad<Real>(unsupported, std::vector<Real>(alpha.size(), 1), d_p);
  for (std::size_t i = 0; i < alpha.size(); ++i) {
    if (is_zero(targets[i])) d_alpha[i] = d_alpha[i] + kl_weight * d_p[i];
  }
  return fit + kl_weight * kl;
}

/// `fit(y, total)` is the fit to the one-hot row y, for valid arguments and K > 1. It also writes to d_alpha.
template <class Real, class Fit>
Real label_loss(const char* function, const std::vector<Real>& alpha, const Real& label, const Real& kl_weight,
                std::vector<Real>& d_alpha, const Fit& fit) {
  require_rows(function, alpha.size(), alpha.size());
  const std::vector<Real> y = one_hot(label, alpha.size());
  d_alpha.assign(alpha.size(), 0);
  const bool has_fit = are_concentrations(alpha) && !has_nan(y) && alpha.size() > 1;
  return with_divergence(has_fit ? fit(y, total(alpha)) : Real(0), alpha, y, kl_weight, d_alpha);
}

}  // namespace detail

template <class Real>
Real evidential_log_loss_grad(detail::row<Real> alpha, detail::scalar<Real> label, detail::scalar<Real> kl_weight,
                              std::vector<Real>& d_alpha) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::evidential_log_loss_grad<tracked>, alpha, label, kl_weight, d_alpha);
  }
  const auto fit = [&](const std::vector<Real>& y, const Real& s) {
    Real loss = ln(s);
    for (std::size_t i = 0; i < y.size(); ++i) {
      if (y[i] == 1) loss = loss - ln(alpha[i]);
      d_alpha[i] = 1 / s - y[i] / alpha[i];
    }
    return loss;
  };
  return label_loss<Real>("evidential_log_loss", alpha, label, kl_weight, d_alpha, fit);
}

template <class Real>
[[nodiscard]] Real evidential_log_loss(detail::row<Real> alpha, detail::scalar<Real> label,
                                       detail::scalar<Real> kl_weight) {
  std::vector<Real> d_alpha;
  return reference::evidential_log_loss_grad<Real>(alpha, label, kl_weight, d_alpha);
}

template <class Real>
Real evidential_digamma_loss_grad(detail::row<Real> alpha, detail::scalar<Real> label, detail::scalar<Real> kl_weight,
                                  std::vector<Real>& d_alpha) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::evidential_digamma_loss_grad<tracked>, alpha, label, kl_weight, d_alpha);
  }
  const auto fit = [&](const std::vector<Real>& y, const Real& s) {
    Real loss = psi(s);
    d_alpha.assign(y.size(), psi1(s));
    for (std::size_t i = 0; i < y.size(); ++i) {
      if (y[i] == 1) loss = loss - psi(alpha[i]), d_alpha[i] = d_alpha[i] - psi1(alpha[i]);
    }
    return loss;
  };
  return label_loss<Real>("evidential_digamma_loss", alpha, label, kl_weight, d_alpha, fit);
}

template <class Real>
[[nodiscard]] Real evidential_digamma_loss(detail::row<Real> alpha, detail::scalar<Real> label,
                                           detail::scalar<Real> kl_weight) {
  std::vector<Real> d_alpha;
  return reference::evidential_digamma_loss_grad<Real>(alpha, label, kl_weight, d_alpha);
}

template <class Real>
Real evidential_mse_loss_grad(detail::row<Real> alpha, detail::scalar<Real> label, detail::scalar<Real> kl_weight,
                              std::vector<Real>& d_alpha) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::evidential_mse_loss_grad<tracked>, alpha, label, kl_weight, d_alpha);
  }
  const auto fit = [&](const std::vector<Real>& y, const Real& s) {
    // The chain rule goes through p, whose derivative by alpha[j] is (δ[i][j] - p[i])/s, and through s + 1.
    Real error = 0, spread = 0, along_p = 0;
    for (std::size_t i = 0; i < y.size(); ++i) {
      const Real p = alpha[i] / s;
      error = error + (y[i] - p) * (y[i] - p);
      spread = spread + p * (1 - p) / (s + 1);
      d_alpha[i] = 2 * (p - y[i]) + (1 - 2 * p) / (s + 1);
      along_p = along_p + p * d_alpha[i];
    }
    for (Real& d : d_alpha) d = (d - along_p) / s - spread / (s + 1);
    return error + spread;
  };
  return label_loss<Real>("evidential_mse_loss", alpha, label, kl_weight, d_alpha, fit);
}

template <class Real>
[[nodiscard]] Real evidential_mse_loss(detail::row<Real> alpha, detail::scalar<Real> label,
                                       detail::scalar<Real> kl_weight) {
  std::vector<Real> d_alpha;
  return reference::evidential_mse_loss_grad<Real>(alpha, label, kl_weight, d_alpha);
}

template <class Real>
Real evidential_votes_loss_grad(detail::row<Real> alpha, detail::row<Real> votes, detail::scalar<Real> kl_weight,
                                std::vector<Real>& d_alpha) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::evidential_votes_loss_grad<tracked>, alpha, votes, kl_weight, d_alpha);
  }
  const Real logpmf = reference::dirichlet_multinomial_logpmf_grad<Real>(votes, alpha, d_alpha);
  for (Real& d : d_alpha) d = 0 - d;
  return with_divergence<Real>(0 - logpmf, alpha, votes, kl_weight, d_alpha);
}

template <class Real>
[[nodiscard]] Real evidential_votes_loss(detail::row<Real> alpha, detail::row<Real> votes,
                                         detail::scalar<Real> kl_weight) {
  std::vector<Real> d_alpha;
  return reference::evidential_votes_loss_grad<Real>(alpha, votes, kl_weight, d_alpha);
}

}  // namespace gammut::reference
