// The streams as docs/guide/random.md and the comments on the methods define them, written plainly and with nothing of
// the library's. It suits moderate parameters only.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

namespace test::plain_draws {

using words = std::array<std::uint32_t, 4>;

inline std::uint32_t low_half(std::uint64_t x) { return static_cast<std::uint32_t>(x); }
inline std::uint32_t high_half(std::uint64_t x) { return static_cast<std::uint32_t>(x >> 32U); }
inline std::uint64_t joined(std::uint64_t high, std::uint64_t low) { return high << 32U | low; }

inline words philox(std::uint64_t key, words x) {
  for (std::uint32_t round = 0; round < 10; ++round) {
    const std::uint64_t a = std::uint64_t{0xd2511f53} * x[0], b = std::uint64_t{0xcd9e8d57} * x[2];
    x = {high_half(b) ^ x[1] ^ (low_half(key) + round * 0x9e3779b9U), low_half(b),
         high_half(a) ^ x[3] ^ (high_half(key) + round * 0xbb67ae85U), low_half(a)};
  }
  return x;
}

inline std::uint64_t split(std::uint64_t key, std::uint64_t i) {
  const words x = philox(key, {low_half(i), high_half(i), 0, 0});
  return joined(x[0], x[1]);
}

inline double fraction(std::uint64_t m) { return (static_cast<double>(m) + 0.5) * 0x1p-64; }

// Newton's method on ln Φ, which is concave, so that it converges from anywhere.
inline double normal_quantile(std::uint64_t m) {
  if (~m < m) return -normal_quantile(~m);  // whose fraction is 1 - u
  const double u = fraction(m);
  double z = 0;
  for (int step = 0; step < 12; ++step) {
    const double tail = std::erfc(-z / std::sqrt(2.0)) / 2, density = std::exp(-z * z / 2) / 2.5066282746310002;
    z -= std::log(tail / u) * tail / density;
  }
  return z;
}

/// One draw of the distribution that has this number in the guide.
class draw {
 public:
  draw(std::uint64_t key, std::uint64_t index, std::uint32_t distribution)
      : key_(key), index_(index), distribution_(distribution) {}

  double uniform() const { return fraction(numbers(0, 0).u); }
  double normal() const { return normal_quantile(numbers(0, 0).u); }

  double log_gamma(double shape, std::uint32_t part = 0) {
    const double d = (shape < 1 ? shape + 1 : shape) - 1.0 / 3;
    for (std::uint32_t attempt = 0;; ++attempt) {
      ++attempts;
      const auto [u, v] = numbers(part, attempt);
      const double z = normal_quantile(u), cube = std::pow(1 + z / (3 * std::sqrt(d)), 3);
      if (cube <= 0) continue;
      double margin = z * z / 2 + d * (1 - cube + std::log(cube)) - std::log(fraction(v));
      if (margin <= 0) continue;
      if (shape >= 1) return std::log(d * cube);
      if (margin < 0x1p-10) margin = -std::log1p(fraction(numbers(part + 1, 0).u) * std::expm1(-0x1p-10));
      return std::log(d * cube) - margin / shape;
    }
  }

  double logit_beta(double a, double b) { return log_gamma(a, 0) - log_gamma(b, 2); }
  double beta(double a, double b) { return 1 / (1 + std::exp(-logit_beta(a, b))); }

  std::vector<double> dirichlet(std::vector<double> x) {
    double sum = 0;
    for (component_ = 0; component_ < x.size(); ++component_) sum += x[component_] = std::exp(log_gamma(x[component_]));
    for (double& each : x) each /= sum;
    return x;
  }

  double poisson(double mean) {
    return count(mean, 0, HUGE_VAL, [=](double k) { return k * std::log(mean) - mean - std::lgamma(k + 1); });
  }

  double binomial(double n, double p) {
    if (p > 0.5) return n - binomial(n, 1 - p);
    if (p == 0) return 0;
    return count(n * p, p, n, [=](double k) {
      return std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1) + k * std::log(p) +
             (n - k) * std::log1p(-p);
    });
  }

  double negative_binomial(double mean, double dispersion) {
    return poisson(mean * dispersion * std::exp(log_gamma(1 / dispersion)));
  }
  double beta_binomial(double n, double a, double b) { return binomial(n, beta(a, b)); }

  /// A multinomial or a Dirichlet-multinomial.
  std::vector<double> classes(double n, std::vector<double> x, bool is_dirichlet) {
    for (component_ = 0; component_ + 1 < x.size(); ++component_) {
      double &own = x[component_], later = 0;
      for (std::size_t j = component_ + 1; j < x.size(); ++j) later += x[j];
      own = is_dirichlet ? beta_binomial(n, own, later) : binomial(n, own / (own + later));
      n -= own;
    }
    x.back() = n;
    return x;
  }

  int attempts = 0;

 private:
  struct pair {
    std::uint64_t u, v;  // the numbers m of those fractions
  };

  pair numbers(std::uint32_t part, std::uint32_t attempt) const {
    const std::uint32_t last = (distribution_ << 24U) + (part << 16U) + attempt;
    const words x = philox(key_, {low_half(index_), high_half(index_), component_, last});
    return {joined(x[0], x[1]), joined(x[2], x[3])};
  }

  double count(double mean, double p, double most, const std::function<double(double)>& log_pmf) {
    constexpr std::uint32_t part = 4;
    if (mean < 10) {
      const double u = fraction(numbers(part, 0).u);
      double k = 0, beyond = 1 - std::exp(log_pmf(0));
      while (beyond > u) beyond -= std::exp(log_pmf(++k));
      return k;
    }
    const double sd = std::sqrt(mean * (1 - p)), b = 1.15 + 2.53 * sd, a = 0.0248 * b - 0.0873 + 0.01 * p;
    const double height = 1.13 + 0.7 / sd;
    for (std::uint32_t attempt = 0;; ++attempt) {
      ++attempts;
      const auto [u, v] = numbers(part, attempt);
      const double centred = fraction(u) - 0.5, t = 0.5 - std::abs(centred);
      const double k = std::floor(mean + 0.5 + (2 * a / t + b) * centred);
      if (k >= 0 && k <= most && fraction(v) * height / (a / (t * t) + b) <= std::exp(log_pmf(k))) return k;
    }
  }

  std::uint64_t key_, index_;
  std::uint32_t distribution_, component_ = 0;
};

}  // namespace test::plain_draws
