// The laws of the draws, from the library's own tails in double. Each takes a column of every parameter.
#pragma once

#include <gammut/beta_binomial_cdf.hpp>
#include <gammut/beta_cdf.hpp>
#include <gammut/negative_binomial_cdf.hpp>
#include <gammut/poisson_cdf.hpp>

#include "families/random/fit.hpp"

namespace test::fit {

// Below this logarithm, the lower tail of a gamma or a beta is a constant times x^a, for any shapes in the tests.
constexpr double power_law_start = -80;

template <class T>
column in_double(const std::vector<T>& x) {
  return {x.begin(), x.end()};
}

inline law uniform_law(double low, double high, cell kind) {
  return {[=](column x) {
            for (double& each : x) each = std::clamp((each / 2 - low / 2) / (high / 2 - low / 2), 0.0, 1.0);
            return x;
          },
          kind};
}

inline law normal_law(double mean, const column& sd, cell kind) {
  return {[=](column x) {
            for (std::size_t i = 0; i < x.size(); ++i) x[i] = (x[i] - mean) / sd[i];
            gammut::ndtr(x, x);
            return x;
          },
          kind};
}

template <class T>
law gamma_law(const column& shape, const column& rate) {
  return {[=](column x) {
            gammut::gamma_cdf(x, shape, rate, x);
            return x;
          },
          cell_of<T>, limits<T>::min(), largest<T>};
}

template <class T>
law log_gamma_law(const column& shape, const column& rate) {
  return {[=](column log_x) {
            column u(log_x.size());
            for (std::size_t i = 0; i < u.size(); ++i) {
              log_x[i] += std::log(rate[i]);
              u[i] = std::exp(std::max(log_x[i], power_law_start));
            }
            gammut::gamma_cdf(u, shape, 1, u);
            for (std::size_t i = 0; i < u.size(); ++i) {
              if (log_x[i] < power_law_start) u[i] *= std::exp(shape[i] * (log_x[i] - power_law_start));
            }
            return u;
          },
          cell_of<T>, -largest<T>};
}

/// Beside 1, a draw's few roundings are more than its distance from there.
template <class T>
law beta_law(const column& a, const column& b, cell kind = cell_of<T>) {
  return {[=](column x) {
            gammut::beta_cdf(x, a, b, x);
            return x;
          },
          kind, limits<T>::min(), 1 - 1024 * limits<T>::epsilon()};
}

/// It takes the tail of the lesser of x and 1 - x.
template <class T>
law logit_beta_law(const column& a, const column& b, cell kind = cell_of<T>) {
  return {[=](const column& logit) {
            column u(logit.size()), own = a, other = b;
            for (std::size_t i = 0; i < u.size(); ++i) {
              if (logit[i] > 0) std::swap(own[i], other[i]);
              u[i] = 1 / (1 + std::exp(std::min(std::abs(logit[i]), -power_law_start)));
            }
            gammut::beta_cdf(u, own, other, u);
            for (std::size_t i = 0; i < u.size(); ++i) {
              const double beyond = -std::abs(logit[i]) - power_law_start;
              if (beyond < 0) u[i] *= std::exp(own[i] * beyond);
              if (logit[i] > 0) u[i] = 1 - u[i];
            }
            return u;
          },
          kind, -largest<T>, largest<T>};
}

inline law poisson_law(const column& mean) {
  return {[=](column k) {
            gammut::poisson_cdf(k, mean, k);
            return k;
          },
          cell::count};
}

inline law binomial_law(const column& n, const column& p) {
  return {[=](column k) {
            gammut::binomial_cdf(k, n, p, k);
            return k;
          },
          cell::count};
}

inline law negative_binomial_law(const column& mean, const column& dispersion) {
  return {[=](column k) {
            gammut::negative_binomial_cdf(k, mean, dispersion, k);
            return k;
          },
          cell::count};
}

/// For a small n, since the tail's work grows with it.
inline law beta_binomial_law(const column& n, const column& a, const column& b) {
  return {[=](column k) {
            gammut::beta_binomial_cdf(k, n, a, b, k);
            return k;
          },
          cell::count};
}

/// For n beyond 1e12, and shapes that are not tiny. k/n then follows the beta of the same mean and variance: if the
/// shapes are far below n it is that beta draw, and otherwise both are normal, far more nearly than a test can tell.
inline law huge_beta_binomial_law(const column& n, column a, column b) {
  for (std::size_t i = 0; i < n.size(); ++i) {
    const double shrink = (n[i] - 1) / (n[i] + a[i] + b[i]);
    a[i] *= shrink, b[i] *= shrink;
  }
  return {[=](column k) {
            for (std::size_t i = 0; i < k.size(); ++i) k[i] = (k[i] + 1) / (n[i] + 1);
            gammut::beta_cdf(k, a, b, k);
            return k;
          },
          cell::count};
}

}  // namespace test::fit
