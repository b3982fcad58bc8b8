// Fits a beta-binomial by maximum likelihood to the number of boys in 6,115 families of 12 children, tests it
// against the binomial and against the data, bounds the share of boys, and checks the model by simulation.
// The data are Arthur Geissler's (1889), from the birth records of Saxony.
#include <gammut/beta_binomial_hessian.hpp>
#include <gammut/beta_cdf.hpp>
#include <gammut/binomial.hpp>
#include <gammut/exp.hpp>
#include <gammut/gamma_cdf.hpp>
#include <gammut/isa.hpp>
#include <gammut/multinomial_sample.hpp>
#include <gammut/normal_sample.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

namespace {

constexpr int children = 12;
using column = std::array<double, children + 1>;
constexpr column boys = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
constexpr column observed = {3, 24, 104, 286, 670, 1033, 1343, 1112, 829, 478, 181, 45, 7};

struct evaluation {
  double log_likelihood = 0;
  column fitted{};
  double step_a = 0, step_b = 0;
};

// The step is Fisher scoring's: Newton's method with the expected information in place of the Hessian.
// That matrix is the covariance of the gradient, so first derivatives are all it needs.
evaluation evaluate(double a, double b) {
  column log_p{}, d_a{}, d_b{}, p{};
  gammut::beta_binomial_logpmf_grad(boys, children, a, b, log_p, d_a, d_b);
  gammut::exp(log_p, p);

  const double families = std::accumulate(observed.begin(), observed.end(), 0.0);
  evaluation result;
  double score_a = 0, score_b = 0, info_aa = 0, info_ab = 0, info_bb = 0;
  for (std::size_t k = 0; k < boys.size(); ++k) {
    result.log_likelihood += observed[k] * log_p[k];
    result.fitted[k] = families * p[k];
    score_a += observed[k] * d_a[k];
    score_b += observed[k] * d_b[k];
    info_aa += result.fitted[k] * d_a[k] * d_a[k];
    info_ab += result.fitted[k] * d_a[k] * d_b[k];
    info_bb += result.fitted[k] * d_b[k] * d_b[k];
  }
  const double determinant = info_aa * info_bb - info_ab * info_ab;
  result.step_a = (info_bb * score_a - info_ab * score_b) / determinant;
  result.step_b = (info_aa * score_b - info_ab * score_a) / determinant;
  return result;
}

bool is_near(double x, double known) { return std::abs(x / known - 1) < 1e-8; }

double pearson_statistic(const double* counts, const column& fitted) {
  double sum = 0;
  for (std::size_t k = 0; k < boys.size(); ++k) sum += (counts[k] - fitted[k]) * (counts[k] - fitted[k]) / fitted[k];
  return sum;
}

// Prints the tests and the interval, and returns whether they are the known ones.
bool report_inference(const evaluation& fit) {
  const double births = children * std::accumulate(observed.begin(), observed.end(), 0.0);
  const double hits = std::inner_product(boys.begin(), boys.end(), observed.begin(), 0.0);

  // The binomial is the edge of the beta-binomial family, so the statistic is 0 half of the time, and else chi-squared.
  column log_p{};
  gammut::binomial_logpmf(boys, children, hits / births, log_p);
  const double ratio = 2 * (fit.log_likelihood - std::inner_product(log_p.begin(), log_p.end(), observed.begin(), 0.0));
  const double ratio_p = gammut::chi2_sf(ratio, 1) / 2;
  std::printf("Against the binomial: likelihood-ratio statistic = %.2f, p = %.3g\n", ratio, ratio_p);

  // The 13 cells lose a degree of freedom to their total, and two to the fit.
  const double pearson = pearson_statistic(observed.data(), fit.fitted);
  const double pearson_p = gammut::chi2_sf(pearson, children - 2);
  std::printf("Goodness of fit: Pearson's statistic = %.2f, p = %.3g\n", pearson, pearson_p);

  // Clopper and Pearson's interval is exact for independent births. Families differ, so it is a little too narrow here.
  const double lower = gammut::beta_ppf(0.025, hits, births - hits + 1);
  const double upper = gammut::beta_isf(0.025, hits + 1, births - hits);
  std::printf("Share of boys: %.4f, with the exact binomial 95%% interval %.4f to %.4f\n\n", hits / births, lower,
              upper);

  return is_near(ratio_p, 5.018845035e-20) && is_near(pearson_p, 0.1526444028) && is_near(lower, 0.5155925312) &&
         is_near(upper, 0.5228360392);
}

// A posterior-predictive check. Each replicate draws a and b from the posterior, and then new families from those. It
// asks whether they fit their own parameters worse than the data do. With this many families, the posterior of ln a and
// ln b is nearly normal, and its precision is minus the Hessian.
//
// Replicate i takes draw i of each key. So no order of the work, and no number of threads, changes it.
bool report_predictive_check(double a, double b) {
  column log_p{}, d_a{}, d_b{}, d_aa{}, d_ab{}, d_bb{};
  gammut::beta_binomial_logpmf_hessian(boys, children, a, b, log_p, d_a, d_b, d_aa, d_ab, d_bb);
  const auto total = [](const column& x) { return std::inner_product(x.begin(), x.end(), observed.begin(), 0.0); };
  const double aa = -a * a * total(d_aa), ab = -a * b * total(d_ab), bb = -b * b * total(d_bb);

  constexpr std::size_t replicates = 1000, cells = boys.size();
  constexpr int families = 6115;
  const gammut::random_key key(1889);
  std::vector<column> fitted;
  std::vector<double> chances;
  for (std::size_t i = 0; i < replicates; ++i) {
    const double shift_a = gammut::normal_sample(key.split(0), i, 0, 1 / std::sqrt(aa - ab * ab / bb));
    const double shift_b = gammut::normal_sample(key.split(1), i, -shift_a * ab / bb, 1 / std::sqrt(bb));
    fitted.push_back(evaluate(a * gammut::exp(shift_a), b * gammut::exp(shift_b)).fitted);
    for (const double expected : fitted.back()) chances.push_back(expected / families);
  }
  std::vector<double> counts(chances.size());  // with -fopenmp, several threads draw them
  gammut::multinomial_sample(key.split(2), 0, families, gammut::rows(chances, cells), gammut::rows(counts, cells));

  int worse = 0;
  for (std::size_t i = 0; i < replicates; ++i) {
    worse += pearson_statistic(&counts[i * cells], fitted[i]) >= pearson_statistic(observed.data(), fitted[i]) ? 1 : 0;
  }
  std::printf("Posterior-predictive check: %d of 1000 simulated data sets fit worse than the real one\n\n", worse);
  return worse == 185;
}

}  // namespace

int main() {
  std::printf("Beta-binomial fit to Geissler's Saxony data, on %s\n\n", gammut::isa_name(gammut::active_isa()));

  double a = 1, b = 1;
  evaluation fit = evaluate(a, b);
  int steps = 0;
  for (; steps < 100 && std::hypot(fit.step_a, fit.step_b) > 1e-11; ++steps) {
    a += fit.step_a;
    b += fit.step_b;
    fit = evaluate(a, b);
  }

  std::puts("boys  observed    fitted");
  for (std::size_t k = 0; k < boys.size(); ++k) std::printf("%4zu  %8.0f  %8.1f\n", k, observed[k], fit.fitted[k]);
  std::printf("\nalpha = %.10f, beta = %.10f, log-likelihood = %.8f, after %d steps\n", a, b, fit.log_likelihood,
              steps);

  const bool at_optimum = std::abs(a - 34.1028576158) < 0.5e-10 && std::abs(b - 31.5782341550) < 0.5e-10 &&
                          std::abs(fit.log_likelihood + 12492.87135855) < 0.5e-8;
  const bool as_known = report_inference(fit) && report_predictive_check(a, b) && at_optimum;
  std::puts(as_known ? "These are the known results, to every digit shown."
                     : "FAILED: these are not the known results.");
  return as_known ? EXIT_SUCCESS : EXIT_FAILURE;
}
