// The definitions against known values, and their derivatives against differences of their values.
#include <cmath>
#include <cstddef>
#include <vector>

#include "support/expect.hpp"
#include "support/records.hpp"

namespace test {
namespace {

TEST_SUITE_BEGIN("accuracy");

/// truth - subtrahend, without rounding the truth first.
double value_less(const test::truth& truth, double subtrahend) {
  return (std::ldexp(truth.head, truth.exponent) - subtrahend) + std::ldexp(truth.tail, truth.exponent);
}

TEST_CASE("the oracle agrees with mpmath to 70 bits") {
  struct known {
    const char* f;
    std::vector<double> arguments;
    double head, tail;  // from mpmath at 1000 digits
  };
  const std::vector<known> values{
      {"lgamma", {2.0000100135803223}, 0x1.1c1cfd7fff8d0p-18, 0x1.9c1bdf4673747p-75},
      {"lgamma", {-2.4570247382208006}, 0x1.0323b6d1fe86dp-54, -0x1.5e9249f814074p-109},
      {"lgamma", {1e27}, 0x1.8b4cf0ef2ccecp+95, 0x1.751d89610ead4p+40},
      {"digamma", {-1.9999998807907104}, -0x1.fffffc4f11886p+22, -0x1.48e4cc2bc76d4p-32},
      {"digamma", {1.4616321449683622}, -0x1.aa2d9b3ce29e0p-54, -0x1.ae75b51935d5bp-109},
      {"trigamma", {-14.5}, 0x1.39b1de2d4836fp+3, -0x1.2fb0fbab3af9dp-51},
      {"expm1", {1e-200}, 0x1.87e92154ef7acp-665, 0x0.0p+0},
      {"lbeta_grad", {9999991, 11}, -0x1.4463a739299f5p+7, -0x1.58cfb7f3dc683p-49},
      {"digamma_difference", {1e100, 1e-100}, 0x1.87e92154ef7acp-665, 0x1.367b8dcb05d8dp-720},
      {"beta_binomial_logpmf_grad", {500, 1000, 5e12, 5e12}, -0x1.d70795e5981acp+1, -0x1.9bc20886b82ecp-56},
      {"beta_binomial_logpmf_grad", {0, 3, 1e-10, 1e280}, -0x1.2b6044942f855p-962, -0x1.3dbeaa4951aefp-1017},
      {"dirichlet_kl_grad", {1e4, 1e4, 10001, 1e4}, 0x1.a370dde3a06a7p-16, 0x1.42cc61f83d018p-71},
      {"dirichlet_kl_grad", {1e8, 1, 1, 1}, 0x1.16bb1bbe04833p+4, 0x1.1cf98d3a12bf3p-50},
  };
  for (const known& value : values) {
    INFO(show(value.arguments));
    const test::truth truth = true_results(value.f, value.arguments)[0];
    CHECK(std::abs(value_less(truth, value.head) - value.tail) <= std::ldexp(1.0, truth.exponent - 70));
  }
}

/// The central difference of result 0 of `f` in one argument. Its truncation error is near 2^-60, relative.
double slope_of(const char* f, std::vector<double> arguments, std::size_t position) {
  constexpr double step = 0x1p-30;
  arguments[position] -= step;
  const test::truth below = true_results(f, arguments)[0];
  arguments[position] += 2 * step;
  const test::truth above = true_results(f, arguments)[0];
  const double origin = std::ldexp(below.head, below.exponent);
  return (value_less(above, origin) - value_less(below, origin)) / (2 * step);
}

/// Results 1, 2, ... of `f` are the derivatives of result 0 in the arguments at `positions`.
void expect_gradient(const char* f, const std::vector<double>& arguments, const std::vector<std::size_t>& positions) {
  const auto truths = true_results(f, arguments);
  REQUIRE(truths.size() == 1 + positions.size());
  for (std::size_t i = 0; i < positions.size(); ++i) {
    CHECK(ulp_error(slope_of(f, arguments, positions[i]), truths[1 + i]) <= 2);
  }
}

TEST_CASE("the oracle's gradients are the derivatives of its values") {
  expect_gradient("lbeta_grad", {0.75, 12.5}, {0, 1});
  expect_gradient("beta_binomial_logpmf_grad", {2, 7, 0.75, 12.5}, {2, 3});
  expect_gradient("beta_binomial_logpmf_grad", {0, 3, 4.25, 1.5}, {2, 3});
  expect_gradient("dirichlet_kl_grad", {0.75, 12.5, 3, 2.25, 1.5, 7}, {0, 1, 2, 3, 4, 5});
  expect_gradient("evidential_sample_loss_grad", {5, 1.75, 0.25, 1.5, 0.5, 2.25, 6.5, 4}, {5, 6});
  CHECK(ulp_error(slope_of("lgamma", {-2.25}, 0), true_results("digamma", {-2.25})[0]) <= 2);
  CHECK(ulp_error(slope_of("digamma", {-2.25}, 0), true_results("trigamma", {-2.25})[0]) <= 2);
}

/// Result `derivative` is the slope of result `of` in argument `by`.
void expect_slope(const char* f, const std::vector<double>& arguments, std::size_t derivative, std::size_t by,
                  std::size_t of = 0) {
  INFO("result ", derivative, " at ", show(arguments));
  constexpr double step = 0x1p-24;
  const auto moved = [&](double distance) {
    std::vector<double> x = arguments;
    x[by] += distance;
    return true_results(f, x)[of];
  };
  const auto head = [](const test::truth& y) { return std::ldexp(y.head, y.exponent); };
  const auto tail = [](const test::truth& y) { return std::ldexp(y.tail, y.exponent); };
  const auto after = moved(step), before = moved(-step);
  const double slope = ((head(after) - head(before)) + (tail(after) - tail(before))) / (2 * step);
  CHECK(std::abs(head(true_results(f, arguments)[derivative]) / slope - 1) < 1e-11);
}

/// The results after the value are its derivatives by these arguments.
void expect_slopes(const char* f, const std::vector<double>& arguments, const std::vector<std::size_t>& by) {
  for (std::size_t i = 0; i < by.size(); ++i) expect_slope(f, arguments, i + 1, by[i]);
}

TEST_CASE("the oracle's gradients of the distributions are the slopes of their values") {
  expect_slopes("poisson_logpmf_grad", {7, 3.25}, {1});
  expect_slopes("binomial_logpmf_grad", {7, 12, 0.25}, {2});
  expect_slopes("negative_binomial_logpmf_grad", {7, 3.25, 0.75}, {1, 2});
  expect_slopes("beta_binomial_rho_logpmf_grad", {7, 12, 0.25, 0.125}, {2, 3});
  expect_slopes("gamma_logpdf_grad", {1.75, 3.25, 0.75}, {1, 2, 0});
  expect_slopes("beta_logpdf_grad", {0.25, 3.25, 0.75}, {1, 2, 0});
  expect_slopes("gamma_kl_grad", {3.25, 0.75, 1.5, 2.25}, {0, 1, 2, 3});
  expect_slopes("dirichlet_multinomial_logpmf_grad", {3.25, 0.75, 1.5, 4, 0, 9}, {0, 1, 2});
  expect_slopes("dirichlet_logpdf_grad", {3.25, 0.75, 1.5, 0.125, 0.5, 0.375}, {0, 1, 2, 3, 4, 5});
  expect_slopes("dirichlet_entropy_grad", {3.25, 0.75, 1.5}, {0, 1, 2});
}

TEST_CASE("the oracle's Hessian is the slope of its gradient") {
  const std::vector<double> x{7, 12, 3.25, 0.75};
  expect_slopes("beta_binomial_logpmf_hessian", x, {2, 3});
  expect_slope("beta_binomial_logpmf_hessian", x, 3, 2, 1);
  expect_slope("beta_binomial_logpmf_hessian", x, 4, 3, 1);
  expect_slope("beta_binomial_logpmf_hessian", x, 5, 3, 2);
}

TEST_CASE("the oracle's Hessians of the densities are the slopes of their gradients") {
  const std::vector<std::size_t> by{1, 2, 0};
  for (const char* f : {"gamma_logpdf_hessian", "beta_logpdf_hessian"}) {
    std::size_t result = 4;
    for (std::size_t row = 0; row < 3; ++row) {
      for (std::size_t column = row; column < 3; ++column) {
        expect_slope(f, {0.25, 3.25, 0.75}, result++, by[column], 1 + row);
      }
    }
  }
}

TEST_CASE("the oracle's derivatives of the logistic functions are the slopes of their values") {
  for (const char* f : {"expit_grad", "log_expit_grad", "softplus_grad", "log1mexp_grad"}) {
    for (const double x : {-0.75, -3.25}) expect_slopes(f, {x}, {0});
  }
  expect_slopes("logit_grad", {0.25}, {0});
  expect_slopes("logaddexp_grad", {0.75, -1.5}, {0, 1});
}

TEST_CASE("the oracle's forms for no overdispersion are the limits of its general ones") {
  const auto expect_limit = [](const char* f, std::vector<double> x) {
    const auto limit = true_results(f, x);
    x.back() = 0x1p-80;
    const auto beside = true_results(f, x);
    for (std::size_t i = 0; i < limit.size(); ++i) {
      CHECK(std::ldexp(beside[i].head, beside[i].exponent) == std::ldexp(limit[i].head, limit[i].exponent));
    }
  };
  expect_limit("negative_binomial_logpmf_grad", {7, 3.25, 0});
  expect_limit("beta_binomial_rho_logpmf_grad", {7, 12, 0.25, 0});
}

}  // namespace
}  // namespace test
