#include <gammut/autodiff/eigen.hpp>
#include <type_traits>

#include "support/expect.hpp"

namespace test {
namespace {

TEST_CASE("autodiff: Eigen's scalars of fixed size, and their expressions") {
  using S = Eigen::AutoDiffScalar<Eigen::Vector2d>;
  const S a(1.5, 2, 0), b(4, 2, 1);
  const auto y = gammut::lbeta(2 * a, b - a + 1);
  static_assert(std::is_same_v<decltype(y), const S>);
  const auto at = gammut::lbeta_grad(3.0, 3.5);
  expect_same_bits<double>({y.value(), y.derivatives()[0], y.derivatives()[1]},
                           {at.value, 2 * at.d_a - at.d_b, at.d_b});

  // Eigen's own arithmetic takes the result back to 3a + 1.
  const S same = exp(gammut::log(3 * a + 1));
  CHECK(same.derivatives().isApprox(Eigen::Vector2d(3, 0), 1e-15));
}

TEST_CASE("autodiff: Eigen's scalars of dynamic size, whose constants have no derivatives") {
  using S = Eigen::AutoDiffScalar<Eigen::VectorXf>;
  const S mean(2.5F, 3, 1), constant(0.25F);
  const auto at = gammut::negative_binomial_logpmf_grad(3, 2.5F, 0.5F);
  const S y = gammut::negative_binomial_logpmf(3, mean, 2 * constant);
  CHECK(y.value() == at.value);
  expect_same_bits<float>({y.derivatives().begin(), y.derivatives().end()}, {0, at.d_mean, 0});

  const S fixed = gammut::negative_binomial_logpmf(3, S(2.5F), 2 * constant);
  CHECK(fixed.value() == at.value);
  CHECK(fixed.derivatives().size() == 0);
  CHECK(S(fixed + mean).derivatives() == mean.derivatives());
}

TEST_CASE("autodiff: Eigen's scalars nest") {
  using inner = Eigen::AutoDiffScalar<Eigen::VectorXd>;
  using S = Eigen::AutoDiffScalar<Eigen::Matrix<inner, Eigen::Dynamic, 1>>;
  const S a(inner(2, 2, 0), 2, 0), b(inner(5, 2, 1), 2, 1);
  const auto at = gammut::beta_binomial_logpmf_hessian(1, 3, 2.0, 5.0);
  const S y = gammut::beta_binomial_logpmf(1, 3, a, b);
  const inner &d_a = y.derivatives()[0], &d_b = y.derivatives()[1];
  expect_same_bits<double>({y.value().value(), d_a.value(), d_b.value()}, {at.value, at.d_a, at.d_b});
  expect_same_bits<double>({d_a.derivatives()[0], d_a.derivatives()[1], d_b.derivatives()[0], d_b.derivatives()[1]},
                           {at.d_aa, at.d_ab, at.d_ab, at.d_bb});

  const S curve = gammut::lgamma(a + b);
  CHECK(curve.derivatives()[0].derivatives()[1] == gammut::trigamma(7.0));
}

}  // namespace
}  // namespace test
