#include <gammut/autodiff/boost.hpp>

#include "support/expect.hpp"

namespace test {
namespace {

namespace boost_autodiff = boost::math::differentiation;

TEST_BOTH_TYPES("autodiff: Boost's variables") {
  const auto x = boost_autodiff::make_fvar<T, 1>(1.25);
  const auto y = gammut::gamma_logpdf(0.75, 2 * x, x);
  const auto at = gammut::gamma_logpdf_grad(T(0.75), T(2.5), T(1.25));
  expect_same_bits<T>({y.derivative(0), y.derivative(1)}, {at.value, 2 * at.d_shape + at.d_rate});

  // Boost's own derivative of log, and a pole.
  CHECK(gammut::log(x).derivative(1) == log(x).derivative(1));
  const auto pole = gammut::log(x - T(1.25));
  expect_same_bits<T>({pole.derivative(0), pole.derivative(1)}, {-inf<T>, inf<T>});
}

TEST_CASE("autodiff: Boost's tuples of variables, whose types differ") {
  const auto [a, b] = boost_autodiff::make_ftuple<double, 1, 1>(2, 5);
  const auto y = gammut::beta_binomial_logpmf(1, 3, a, b);
  const auto at = gammut::beta_binomial_logpmf_hessian(1, 3, 2.0, 5.0);
  expect_same_bits<double>({y.derivative(0, 0), y.derivative(1, 0), y.derivative(0, 1), y.derivative(1, 1)},
                           {at.value, at.d_a, at.d_b, at.d_ab});

  // The second variable alone needs no second derivative.
  CHECK(gammut::lbeta(2, b).derivative(0, 1) == gammut::lbeta_grad(2.0, 5.0).d_b);
  CHECK(gammut::lgamma(a + b).derivative(1, 1) == gammut::trigamma(7.0));
}

}  // namespace
}  // namespace test
