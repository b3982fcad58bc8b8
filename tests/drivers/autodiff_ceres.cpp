#include <gammut/autodiff/ceres.hpp>

#include "support/expect.hpp"

namespace test {
namespace {

TEST_BOTH_TYPES("autodiff: Ceres's jets") {
  using S = ceres::Jet<T, 3>;
  const S mean(1.25, 0), dispersion(0.5, 2);
  const S y = gammut::negative_binomial_logpmf(3, T(2) * mean, dispersion);
  const auto at = gammut::negative_binomial_logpmf_grad(3, T(2.5), T(0.5));
  expect_same_bits<T>({y.a, y.v[0], y.v[1], y.v[2]}, {at.value, 2 * at.d_mean, 0, at.d_dispersion});

  // Ceres's own derivative of erf.
  expect_close<T>(gammut::erf(mean).v[0], ceres::erf(mean).v[0], 16, {0.25});
}

TEST_CASE("autodiff: Ceres's jets nest") {
  using inner = ceres::Jet<double, 2>;
  using S = ceres::Jet<inner, 2>;
  S a(inner(2, 0)), b(inner(5, 1));
  a.v[0] = b.v[1] = inner(1);
  const S y = gammut::beta_binomial_logpmf(1, 3, a, b);
  const auto at = gammut::beta_binomial_logpmf_hessian(1, 3, 2.0, 5.0);
  expect_same_bits<double>({y.a.a, y.a.v[0], y.a.v[1], y.v[0].v[0], y.v[0].v[1], y.v[1].v[0], y.v[1].v[1]},
                           {at.value, at.d_a, at.d_b, at.d_aa, at.d_ab, at.d_ab, at.d_bb});
}

}  // namespace
}  // namespace test
