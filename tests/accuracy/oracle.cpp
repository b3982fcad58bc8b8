#include <cmath>
#include <cstddef>
#include <vector>

#include "support/bound_check.hpp"
#include "support/oracle.hpp"

namespace test {
namespace {

using oracle::formula;

/// truth - subtrahend, without rounding the truth first.
double value_less(const oracle::reference& truth, double subtrahend) {
  return (std::ldexp(truth.head, truth.exponent) - subtrahend) + std::ldexp(truth.tail, truth.exponent);
}

TEST_CASE("the oracle agrees with mpmath to 70 bits") {
  struct known {
    formula f;
    std::vector<double> arguments;
    double head, tail;  // from mpmath at 1000 digits
  };
  const std::vector<known> values{
      {formula::lgamma, {2.0000100135803223}, 0x1.1c1cfd7fff8d0p-18, 0x1.9c1bdf4673747p-75},
      {formula::lgamma, {-2.4570247382208006}, 0x1.0323b6d1fe86dp-54, -0x1.5e9249f814074p-109},
      {formula::lgamma, {1e27}, 0x1.8b4cf0ef2ccecp+95, 0x1.751d89610ead4p+40},
      {formula::digamma, {-1.9999998807907104}, -0x1.fffffc4f11886p+22, -0x1.48e4cc2bc76d4p-32},
      {formula::digamma, {1.4616321449683622}, -0x1.aa2d9b3ce29e0p-54, -0x1.ae75b51935d5bp-109},
      {formula::trigamma, {-14.5}, 0x1.39b1de2d4836fp+3, -0x1.2fb0fbab3af9dp-51},
      {formula::expm1, {1e-200}, 0x1.87e92154ef7acp-665, 0x0.0p+0},
      {formula::lbeta_grad, {9999991, 11}, -0x1.4463a739299f5p+7, -0x1.58cfb7f3dc683p-49},
      {formula::digamma_difference, {1e100, 1e-100}, 0x1.87e92154ef7acp-665, 0x1.367b8dcb05d8dp-720},
      {formula::beta_binomial_logpmf_grad, {500, 1000, 5e12, 5e12}, -0x1.d70795e5981acp+1, -0x1.9bc20886b82ecp-56},
      {formula::beta_binomial_logpmf_grad, {0, 3, 1e-10, 1e280}, -0x1.2b6044942f855p-962, -0x1.3dbeaa4951aefp-1017},
      {formula::dirichlet_kl_grad, {1e4, 1e4, 10001, 1e4}, 0x1.a370dde3a06a7p-16, 0x1.42cc61f83d018p-71},
      {formula::dirichlet_kl_grad, {1e8, 1, 1, 1}, 0x1.16bb1bbe04833p+4, 0x1.1cf98d3a12bf3p-50},
  };
  for (const known& value : values) {
    INFO(show(value.arguments));
    const oracle::reference truth = oracle::evaluate(value.f, value.arguments)[0];
    CHECK(std::abs(value_less(truth, value.head) - value.tail) <= std::ldexp(1.0, truth.exponent - 70));
  }
}

/// The central difference of result 0 of `f` in one argument. Its truncation error is near 2^-60, relative.
double slope_of(formula f, std::vector<double> arguments, std::size_t position) {
  constexpr double step = 0x1p-30;
  arguments[position] -= step;
  const oracle::reference below = oracle::evaluate(f, arguments)[0];
  arguments[position] += 2 * step;
  const oracle::reference above = oracle::evaluate(f, arguments)[0];
  const double origin = std::ldexp(below.head, below.exponent);
  return (value_less(above, origin) - value_less(below, origin)) / (2 * step);
}

/// Results 1, 2, ... of `f` are the derivatives of result 0 in the arguments at `positions`.
void expect_gradient(formula f, const std::vector<double>& arguments, const std::vector<std::size_t>& positions) {
  const auto truths = oracle::evaluate(f, arguments);
  REQUIRE(truths.size() == 1 + positions.size());
  for (std::size_t i = 0; i < positions.size(); ++i) {
    CHECK(ulp_error(slope_of(f, arguments, positions[i]), truths[1 + i]) <= 2);
  }
}

TEST_CASE("the oracle's gradients are the derivatives of its values") {
  expect_gradient(formula::lbeta_grad, {0.75, 12.5}, {0, 1});
  expect_gradient(formula::beta_binomial_logpmf_grad, {2, 7, 0.75, 12.5}, {2, 3});
  expect_gradient(formula::beta_binomial_logpmf_grad, {0, 3, 4.25, 1.5}, {2, 3});
  expect_gradient(formula::dirichlet_kl_grad, {0.75, 12.5, 3, 2.25, 1.5, 7}, {0, 1, 2, 3, 4, 5});
  expect_gradient(formula::evidential_sample_loss_grad, {5, 1.75, 0.25, 1.5, 0.5, 2.25, 6.5, 4}, {5, 6});
  CHECK(ulp_error(slope_of(formula::lgamma, {-2.25}, 0), oracle::evaluate(formula::digamma, {-2.25})[0]) <= 2);
  CHECK(ulp_error(slope_of(formula::digamma, {-2.25}, 0), oracle::evaluate(formula::trigamma, {-2.25})[0]) <= 2);
}

}  // namespace
}  // namespace test
