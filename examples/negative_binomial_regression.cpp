// Fits a negative binomial regression by Newton's method, and gives standard errors, and Wald and likelihood-ratio
// tests and intervals. The response is the number of breaks in a length of warp on each of 54 looms, with two wools and
// three tensions. The data are L. H. C. Tippett's (Technological Applications of Statistics, 1950, p. 106), known in R
// as `warpbreaks`.
#include <gammut/dot.hpp>
#include <gammut/exp.hpp>
#include <gammut/gamma_cdf.hpp>
#include <gammut/ndtr.hpp>
#include <gammut/ndtri.hpp>
#include <gammut/negative_binomial_log.hpp>
#include <gammut/sum.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <cstdlib>

namespace {

constexpr std::size_t looms = 54;
constexpr std::array<int, looms> breaks = {
    26, 30, 54, 25, 70, 52, 51, 26, 67,  // wool A, low tension
    18, 21, 29, 17, 12, 18, 35, 30, 36,  // wool A, medium
    36, 21, 24, 18, 10, 43, 28, 15, 26,  // wool A, high
    27, 14, 29, 19, 29, 31, 41, 20, 44,  // wool B, low
    42, 26, 19, 16, 39, 28, 21, 39, 29,  // wool B, medium
    20, 21, 24, 17, 13, 15, 15, 16, 28,  // wool B, high
};

// The parameters are four coefficients and then the dispersion.
constexpr std::size_t dispersion = 4, parameters = 5, none = parameters;
constexpr std::array<const char*, parameters> names = {"intercept", "wool B", "medium tension", "high tension",
                                                       "dispersion"};
using vector = std::array<double, parameters>;
using matrix = std::array<vector, parameters>;

// The derivatives of a loom's eta by the parameters.
vector covariates(std::size_t loom) {
  const std::size_t wool = loom / 27, tension = loom / 9 % 3;
  return {1, wool == 1 ? 1.0 : 0.0, tension == 1 ? 1.0 : 0.0, tension == 2 ? 1.0 : 0.0, 0};
}

struct model {
  vector at{};
  double log_likelihood = 0;
  vector gradient{};
  matrix information{};  // minus the Hessian
};

model evaluate(const vector& at) {
  std::array<double, looms> eta{}, value{}, d_eta{}, d_dispersion{}, d_eta_eta{}, d_mixed{}, d_dispersion_dispersion{};
  for (std::size_t i = 0; i < looms; ++i) eta[i] = gammut::dot(covariates(i), at);
  gammut::negative_binomial_log_logpmf_hessian(breaks, eta, at[dispersion], value, d_eta, d_dispersion, d_eta_eta,
                                               d_mixed, d_dispersion_dispersion);

  model m{at, gammut::sum(value)};
  for (std::size_t i = 0; i < looms; ++i) {
    const vector x = covariates(i);
    for (std::size_t j = 0; j < dispersion; ++j) {
      m.gradient[j] += d_eta[i] * x[j];
      for (std::size_t k = 0; k < dispersion; ++k) m.information[j][k] -= d_eta_eta[i] * x[j] * x[k];
      m.information[j][dispersion] = m.information[dispersion][j] -= d_mixed[i] * x[j];
    }
  }
  m.gradient[dispersion] = gammut::sum(d_dispersion);
  m.information[dispersion][dispersion] = -gammut::sum(d_dispersion_dispersion);
  return m;
}

// Solves a x = b by Gauss-Jordan elimination, for a positive definite a. The unknown `held` is left out, and is 0.
vector solve(matrix a, vector b, std::size_t held = none) {
  if (held != none) a[held] = {}, a[held][held] = 1, b[held] = 0;
  for (std::size_t pivot = 0; pivot < parameters; ++pivot) {
    for (std::size_t row = 0; row < parameters; ++row) {
      const double factor = row == pivot ? 0 : a[row][pivot] / a[pivot][pivot];
      for (std::size_t column = 0; column < parameters; ++column) a[row][column] -= factor * a[pivot][column];
      b[row] -= factor * b[pivot];
    }
  }
  for (std::size_t i = 0; i < parameters; ++i) b[i] /= a[i][i];
  return b;
}

// Newton's method over all the parameters but `held`. Each step squares the error, so that a few are enough from a
// good start. The log-likelihood is concave in the coefficients, and in a dispersion that is not far too large.
model maximise(vector at, std::size_t held) {
  constexpr int most_steps = 100;
  constexpr double converged = 1e-24;  // twice the gain that a step promises
  model m = evaluate(at);
  for (int steps = 0; steps < most_steps; ++steps) {
    const vector step = solve(m.information, m.gradient, held);
    if (std::abs(gammut::dot(step, m.gradient)) < converged) break;
    for (std::size_t j = 0; j < parameters; ++j) at[j] += step[j];
    m = evaluate(at);
  }
  return m;
}

// The best model in which parameter j has this value.
model profile(const model& best, std::size_t j, double value) {
  vector start = best.at;
  start[j] = value;
  return maximise(start, j);
}

// Where the profile lies `drop` below the maximum, by Newton's method from `guess`. The profile's slope is the
// gradient's.
double profile_limit(const model& best, std::size_t j, double drop, double guess) {
  for (int steps = 0; steps < 10; ++steps) {
    const model m = profile(best, j, guess);
    guess -= (m.log_likelihood - best.log_likelihood + drop) / m.gradient[j];
  }
  return guess;
}

// The estimate and its standard error; then a p-value and a 95% interval by Wald's method, and by the likelihood ratio.
using inference = std::array<double, 8>;

inference infer(const model& best, std::size_t j) {
  vector unit{};
  unit[j] = 1;
  const double estimate = best.at[j], error = std::sqrt(solve(best.information, unit)[j]);
  const double z = gammut::ndtri(0.975), lower = estimate - z * error, upper = estimate + z * error, drop = z * z / 2;
  // A dispersion of 0 is the Poisson, at the edge of the family. So the statistic is 0 half of the time.
  const double ratio = 2 * (best.log_likelihood - profile(best, j, 0).log_likelihood);
  const double ratio_p = gammut::chi2_sf(ratio, 1) / (j == dispersion ? 2 : 1);
  return {estimate, error,   2 * gammut::ndtr(-std::abs(estimate / error)), lower,
          upper,    ratio_p, profile_limit(best, j, drop, lower),           profile_limit(best, j, drop, upper)};
}

// From the class NegativeBinomial of statsmodels 0.15, and from its fits with one parameter held. R's glm.nb gives the
// same estimates and log-likelihood.
constexpr double known_intercept = 3.673354567, known_log_likelihood = -199.381903889;
constexpr std::array<inference, parameters - 1> known = {{
    {-0.1862110524, 0.1014703699, 0.06648682034, -0.3850893228, 0.01266721808, 0.07107323421, -0.3883376976,
     0.01655877691},
    {-0.2992272386, 0.1223502374, 0.01445867638, -0.5390292974, -0.05942517986, 0.01761617648, -0.5431940307,
     -0.05441455347},
    {-0.5113955152, 0.1236984809, 3.561774564e-05, -0.7538400828, -0.2689509476, 0.0001157324818, -0.7582143957,
     -0.2646658982},
    {0.1005592559, 0.02590359494, 0.0001035761981, 0.04978914276, 0.1513293691, 7.761139583e-21, 0.06019356327,
     0.1666899962},
}};

bool is_near(double x, double want) { return std::abs(x / want - 1) < 5e-9; }

}  // namespace

int main() {
  std::puts("Negative binomial regression of Tippett's warp breaks on wool and tension\n");
  // The Poisson regression, from a mean of e³ breaks, is the start.
  const model best = maximise(maximise({3, 0, 0, 0, 0}, dispersion).at, none);
  std::printf("log-likelihood = %.6f; the mean at low tension with wool A is %.2f\n\n", best.log_likelihood,
              gammut::exp(best.at[0]));
  bool as_known = is_near(best.at[0], known_intercept) && is_near(best.log_likelihood, known_log_likelihood);

  std::puts("                estimate  std. error    Wald p      95% interval    ratio's p      95% interval");
  for (std::size_t j = 1; j < parameters; ++j) {
    const inference y = infer(best, j);
    std::printf("%-14s  %8.4f  %10.4f  %8.2g  %7.4f, %7.4f  %11.2g  %7.4f, %7.4f\n", names[j], y[0], y[1], y[2], y[3],
                y[4], y[5], y[6], y[7]);
    for (std::size_t i = 0; i < y.size(); ++i) as_known = as_known && is_near(y[i], known[j - 1][i]);
  }
  std::puts(as_known ? "\nThese are statsmodels' results, to 8 digits."
                     : "\nFAILED: these are not statsmodels' results.");
  return as_known ? EXIT_SUCCESS : EXIT_FAILURE;
}
