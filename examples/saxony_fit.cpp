// Fits a beta-binomial by maximum likelihood to the number of boys in 6,115 families of 12 children.
// The data are Arthur Geissler's (1889), from the birth records of Saxony.
#include <gammut/beta_binomial.hpp>
#include <gammut/exp.hpp>
#include <gammut/isa.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <numeric>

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
  std::puts(at_optimum ? "This is the known optimum, to every digit shown." : "FAILED: this is not the known optimum.");
  return at_optimum ? EXIT_SUCCESS : EXIT_FAILURE;
}
