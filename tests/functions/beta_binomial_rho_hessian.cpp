#include <gammut/beta_binomial_rho_hessian.hpp>

#include "case.hpp"
#include "functions/beta_binomial_rho.hpp"
#include "functions/reported.hpp"

namespace test::beta_binomial_rho_hessian_case {

GAMMUT_FORM(beta_binomial_rho_logpmf_hessian, beta_binomial_rho_logpmf, 0xf0174882f8b5eedb, 0x20d654f1483b2345);

#if defined(GAMMUT_TEST_CHECKS)

TEST_BOTH_TYPES("beta_binomial_rho_logpmf_hessian begins with the bits of beta_binomial_rho_logpmf_grad") {
  const auto hessian = form<T>("beta_binomial_rho_logpmf_hessian");
  expect_results(hessian, 0, [](const std::vector<T>& x) {
    return members<T>(gammut::beta_binomial_rho_logpmf_grad(x[0], x[1], x[2], x[3]));
  });
  const with_gradient<T> alone(hessian, hessian);
  alone.expect_outside_support({0, 5, 0.25, 0.5}, joined<T>({never_counts<T>, {6}}));
  for (const std::size_t position : {1, 2, 3}) alone.expect_nan({1, 3, 0.5, 0.5}, position, negative_or_not_finite<T>);
  alone.expect_consistent(1, 0);
  CHECK(hessian.results({0, 0, 0.25, 0.5}) == std::vector<T>(6, 0));
  CHECK(hessian.results({0, 5, 0, 0}) == std::vector<T>{0, -5, 0, -5, 10, 0});
}

TEST_BOTH_TYPES("one hit in three trials has a second derivative by rho that vanishes with rho and p") {
  const double rho = 0x1p-12, p = 0x1p-20, root = p / (1 - p + p * rho), rest = 1 - rho * rho;
  const double want = -4 * rho / (rest * rest) - root * root;
  expect_known<T>("beta_binomial_rho_logpmf_hessian", {1, 3, T(p), T(rho)}, want, 5);
  expect_known<T>("beta_binomial_rho_logpmf_hessian", {2, 3, T(1 - p), T(rho)}, want, 5);
}

TEST_ACCURACY("beta_binomial_rho_logpmf_hessian keeps its bound") {
  bound_check<T> check("beta_binomial_rho_logpmf_hessian");
  random_source<T>& random = check.random;
  const auto draw = [&](T p, T rho) {
    const T n = trials(random);
    return std::vector<T>{count_of(random, n, p, rho), n, p, rho};
  };
  const auto any_rho = [&] {
    return random.pick({T{0}, random.binades(-50, -8), random.binades(-8, 0), 1 - random.binades(-23, -1)});
  };
  check_parameter_ranges<T>(check, "any count", 60, [&](const draw_one<T>& parameter) {
    const T p = chance_from(random, parameter());
    return draw(p, chance_from(random, parameter()));
  });
  check.on("towards the binomial limit, and at it", 60, [&] {
    const T p = chance_from(random, random.binades(-20, 0));
    return draw(p, random.one_in(3) ? 0 : random.binades(-70, -8));
  });
  check.on("a few hits, where the terms cancel most", 60, [&] {
    const auto n = static_cast<T>(3 + random.count(8));
    return std::vector<T>{static_cast<T>(random.between(1, 3)), n, random.binades(-3, 1) / n, any_rho()};
  });
  check.on("one outcome only, on both sides of the short sum's end", 100, [&] {
    const T n = random.one_in(2) ? static_cast<T>(random.between(2, 12)) : trials(random);
    const T p = chance_from(random, random.binades(-30, 0));
    return std::vector<T>{random.one_in(2) ? 0 : n, n, p, any_rho()};
  });
  check.on("a mean of 0 or 1", 12, [&] {
    const T n = trials(random);
    const auto p = static_cast<T>(random.below(2));
    return std::vector<T>{n * p, n, p, any_rho()};
  });
}

#endif

}  // namespace test::beta_binomial_rho_hessian_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(beta_binomial_rho_hessian) {
  time_on({"beta_binomial_rho_logpmf_hessian"}, "n=100",
          {counts(15, 100), constant(100), uniform(18, 0, 1), log_uniform(19, 1e-4, 0.5)});
  textbook_peers("beta_binomial_rho_logpmf_hessian", [](auto lib, auto k, auto n, auto p, auto rho) {
    const auto s = (1 - rho) / rho, q = 1 - p, square = rho * rho;
    const auto [value, d_a, d_b] = textbook::beta_binomial_grad(lib, k, n, p * s, q * s);
    const auto of_hits = lib.trigamma(p * s + k) - lib.trigamma(p * s);
    const auto of_misses = lib.trigamma(q * s + (n - k)) - lib.trigamma(q * s);
    const auto d_s_s = p * p * of_hits + q * q * of_misses + lib.trigamma(s) - lib.trigamma(s + n);
    const auto d_rho = -(p * d_a + q * d_b) / square;
    return std::array{value,
                      s * (d_a - d_b),
                      d_rho,
                      s * s * (of_hits + of_misses),
                      (d_b - d_a - s * (p * of_hits - q * of_misses)) / square,
                      (d_s_s / (square * rho) - 2 * d_rho) / rho};
  });
}
#endif
