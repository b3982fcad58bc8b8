// Generates overdispersed counts, and recovers their Dirichlet-multinomial parameters by Newton's method.
#include <gammut/dirichlet_multinomial.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <random>
#include <vector>

namespace {

constexpr std::size_t categories = 5, samples = 4000;
constexpr int draws = 60;
using parameters = std::array<double, categories>;
constexpr parameters truth = {0.3, 1.0, 2.5, 4.0, 0.7};

template <class Array>
double total(const Array& x) {
  return std::accumulate(x.begin(), x.end(), 0.0);
}

// Pólya's urn: each draw makes its own category likelier.
std::vector<int> generate() {
  std::mt19937_64 engine(1);
  std::vector<int> counts(samples * categories);
  for (std::size_t sample = 0; sample < samples; ++sample) {
    parameters urn = truth;
    for (int draw = 0; draw < draws; ++draw) {
      double position = std::ldexp(static_cast<double>(engine() >> 11U), -53) * total(urn);
      std::size_t j = 0;
      for (; j + 1 < categories && position >= urn[j]; ++j) position -= urn[j];
      urn[j] += 1;
      counts[sample * categories + j] += 1;
    }
  }
  return counts;
}

// The log-likelihood of all the samples, its gradient, and its Hessian, which is diag(diagonal) + common · 11ᵀ.
struct likelihood {
  double value = 0, common = 0;
  parameters score{}, diagonal{};
};

likelihood evaluate(const std::vector<int>& counts, const parameters& alpha) {
  std::vector<double> log_p(samples), d_alpha(counts.size()), diagonal(counts.size()), common(samples);
  const auto by_sample = [](auto& all) { return gammut::matrix(all, samples, categories); };
  gammut::dirichlet_multinomial_logpmf_hessian(by_sample(counts), alpha, log_p, by_sample(d_alpha), by_sample(diagonal),
                                               common);
  likelihood sum{total(log_p), total(common)};
  for (std::size_t i = 0; i < counts.size(); ++i) {
    sum.score[i % categories] += d_alpha[i];
    sum.diagonal[i % categories] += diagonal[i];
  }
  return sum;
}

// The x for which Hessian · x = y, by the Sherman–Morrison formula.
parameters solve(const likelihood& at, parameters y) {
  double numerator = 0, denominator = 1 / at.common;
  for (std::size_t j = 0; j < categories; ++j) {
    numerator += y[j] / at.diagonal[j];
    denominator += 1 / at.diagonal[j];
  }
  for (std::size_t j = 0; j < categories; ++j) y[j] = (y[j] - numerator / denominator) / at.diagonal[j];
  return y;
}

}  // namespace

int main() {
  const std::vector<int> counts = generate();
  // Start low: the log-likelihood levels off for large concentrations, and is not concave there.
  parameters alpha = {0.1, 0.1, 0.1, 0.1, 0.1};
  likelihood at = evaluate(counts, alpha);

  int steps = 0;
  double change = 1;
  for (; steps < 50 && change > 1e-9; ++steps) {
    const parameters step = solve(at, at.score);
    change = 0;
    for (std::size_t j = 0; j < categories; ++j) {
      alpha[j] = std::max(alpha[j] - step[j], alpha[j] / 2);  // it must stay positive
      change = std::max(change, std::abs(step[j] / alpha[j]));
    }
    at = evaluate(counts, alpha);
  }

  std::printf("Dirichlet-multinomial fit to %zu samples of %d draws\n\n  true  fitted  std. error\n", samples, draws);
  bool recovered = change <= 1e-9;
  for (std::size_t j = 0; j < categories; ++j) {
    parameters unit{};
    unit[j] = 1;
    const double error = std::sqrt(-solve(at, unit)[j]);
    std::printf("%6.3f  %6.3f  %10.3f\n", truth[j], alpha[j], error);
    recovered = recovered && std::abs(alpha[j] - truth[j]) < 3 * error;
  }
  std::printf("\nlog-likelihood = %.4f, after %d Newton steps\n", at.value, steps);
  std::puts(recovered ? "Every parameter is within 3 standard errors of the truth."
                      : "FAILED: the parameters were not recovered.");
  return recovered ? EXIT_SUCCESS : EXIT_FAILURE;
}
