// The gamma and beta densities and divergences.
#include <cmath>
#include <cstddef>
#include <vector>

#include "support/compiled_dirichlet.hpp"
#include "support/distribution_checks.hpp"

namespace test {
namespace {

TEST_BOTH_TYPES("the densities are -inf with a zero gradient outside the support") {
  for (const T a : {tiniest<T>, T{1}, T{3}}) {
    GAMMUT_TEST_WITH_GRADIENT(gamma_logpdf).expect_outside_support({1, a, 2}, {-tiniest<T>, -1, inf<T>, -inf<T>});
    GAMMUT_TEST_WITH_GRADIENT(beta_logpdf)
        .expect_outside_support({1, a, 2}, {-tiniest<T>, stepped(T{1}, 1), inf<T>, -inf<T>});
  }
}

TEST_BOTH_TYPES("the densities and divergences are NaN for a parameter that is not positive and finite") {
  for (const std::size_t position : {1, 2}) {
    for (const T x : {T{0}, T{0.5}, T{-1}}) {
      GAMMUT_TEST_WITH_GRADIENT(gamma_logpdf).expect_positive_parameter({x, 2, 3}, position);
      GAMMUT_TEST_WITH_GRADIENT(beta_logpdf).expect_positive_parameter({x, 2, 3}, position);
    }
  }
  for (const std::size_t position : {0, 1, 2, 3}) {
    GAMMUT_TEST_WITH_GRADIENT(gamma_kl).expect_positive_parameter({1, 2, 3, 4}, position);
    GAMMUT_TEST_WITH_GRADIENT(beta_kl).expect_positive_parameter({1, 2, 3, 4}, position);
  }
}

TEST_BOTH_TYPES("a density at an end of its support is its limit there") {
  const auto gamma = GAMMUT_TEST_WITH_GRADIENT(gamma_logpdf);
  const auto beta = GAMMUT_TEST_WITH_GRADIENT(beta_logpdf);
  const auto expect_results = [](const std::vector<T>& got, const std::vector<double>& want) {
    for (std::size_t i = 0; i < want.size(); ++i) {
      if (std::isinf(want[i])) {
        CHECK(got[i] == want[i]);
      } else {
        expect_close<T>(got[i], want[i], 16, {want[i], 1});
      }
    }
  };
  for (const T zero : {T{0}, -T{0}}) {
    for (const T a : {tiniest<T>, stepped(T{1}, -1)}) {
      gamma.expect({zero, a, 4}, inf<T>, nan<T>);
      beta.expect({zero, a, 4}, inf<T>, nan<T>);
      beta.expect({1, 4, a}, inf<T>, nan<T>);
    }
    for (const T a : {stepped(T{1}, 1), largest<T>}) {
      gamma.expect({zero, a, 4}, -inf<T>, 0);
      beta.expect({zero, a, 0.5}, -inf<T>, 0);
      beta.expect({1, 0.5, a}, -inf<T>, 0);
    }
    expect_results(gamma.grad.results({zero, 1, 4}), {std::log(4.0), -inf<double>, 0.25, -4});
    expect_results(beta.grad.results({zero, 1, 4}), {std::log(4.0), -inf<double>, 0.25, -3});
  }
  expect_results(beta.grad.results({1, 4, 1}), {std::log(4.0), 0.25, -inf<double>, 3});
}

TEST_BOTH_TYPES("the uniform density's logarithm is 0") {
  for (const T x : {T{0}, tiniest<T>, T{0.3F}, T{1}}) expect_exactly(compiled::beta_logpdf<T>(), {{x, 1, 1, 0}});
}

TEST_BOTH_TYPES("the gradient forms have the bits of the densities and divergences, and no divergence is below 0") {
  GAMMUT_TEST_WITH_GRADIENT(gamma_logpdf).expect_consistent(1, inf<T>);
  GAMMUT_TEST_WITH_GRADIENT(beta_logpdf).expect_consistent(1, inf<T>);
  GAMMUT_TEST_WITH_GRADIENT(gamma_kl).expect_consistent(-1, 0);
  GAMMUT_TEST_WITH_GRADIENT(beta_kl).expect_consistent(-1, 0);
}

TEST_BOTH_TYPES("a distribution does not diverge from itself") {
  random_source<T> random;
  for (int i = 0; i < 100; ++i) {
    const T a = i % 2 == 0 ? random.any_positive() : random.binades(-20, 38);
    const T b = random.binades(-20, 38);
    CHECK(compiled::gamma_kl_grad<T>().results({a, b, a, b}) == std::vector<T>(5, 0));
    CHECK(compiled::beta_kl_grad<T>().results({a, b, a, b}) == std::vector<T>(5, 0));
  }
}

TEST_BOTH_TYPES("beta_kl_grad has the bits of dirichlet_kl_grad") {
  const auto f = compiled::beta_kl_grad<T>();
  random_source<T> random;
  for (int i = 0; i < 600; ++i) {
    const std::vector<T> x = f.sample(random, all_spreads[i % all_spreads.size()]);
    expect_same_bits(f.results(x), compiled::dirichlet<T>::results(slice(x, 0, 2), slice(x, 2, 2)));
  }
}

TEST_BOTH_TYPES("the gamma functions take a rate, not a scale") {
  // The exponential distribution with rate 4 has the density 4 exp(-4x).
  expect_close<T>(compiled::gamma_logpdf<T>()(3, 1, 4), std::log(4.0) - 12, 16, {12});
  expect_close<T>(compiled::gamma_kl<T>()(1, 4, 1, 1), std::log(4.0) - 0.75, 16, {1});
}

TEST_SUITE("arrays") {
  TEST_BOTH_TYPES("the densities and divergences on arrays") {
    GAMMUT_TEST_WITH_GRADIENT(gamma_logpdf).expect_arrays();
    GAMMUT_TEST_WITH_GRADIENT(beta_logpdf).expect_arrays();
    GAMMUT_TEST_WITH_GRADIENT(gamma_kl).expect_arrays();
    GAMMUT_TEST_WITH_GRADIENT(beta_kl).expect_arrays();
  }
}

}  // namespace
}  // namespace test
