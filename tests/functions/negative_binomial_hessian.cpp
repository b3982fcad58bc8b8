#include <gammut/negative_binomial_hessian.hpp>

#include "case.hpp"
#include "functions/negative_binomial.hpp"
#include "functions/reported.hpp"

namespace test::negative_binomial_hessian_case {

GAMMUT_FORM(negative_binomial_logpmf_hessian, negative_binomial_logpmf, 0xb78a53d6c53b1e95, 0xf38a02483c16a92b);

#if defined(GAMMUT_TEST_CHECKS)

TEST_BOTH_TYPES("negative_binomial_logpmf_hessian begins with the bits of negative_binomial_logpmf_grad") {
  const auto hessian = form<T>("negative_binomial_logpmf_hessian");
  expect_results(hessian, 0, [](const std::vector<T>& x) {
    return members<T>(gammut::negative_binomial_logpmf_grad(x[0], x[1], x[2]));
  });
  const with_gradient<T> alone(hessian, hessian);
  alone.expect_outside_support({0, 2, 3}, never_counts<T>);
  for (const std::size_t position : {1, 2}) alone.expect_nan({1, 2, 3}, position, negative_or_not_finite<T>);
  alone.expect_consistent(1, 0);
  CHECK(hessian.results({0, 0, 2}) == std::vector<T>{0, -1, 0, 2, 0, 0});
}

TEST_CASE("negative_binomial_logpmf_hessian at the Poisson limit") {
  expect_known("negative_binomial_logpmf_hessian", {7, 3, 0}, -46, 5);
}

TEST_ACCURACY("negative_binomial_logpmf_hessian keeps its bound") {
  bound_check<T> check("negative_binomial_logpmf_hessian");
  random_source<T>& random = check.random;
  const auto draw = [&](T mean, T dispersion) {
    return std::vector<T>{count_with(random, mean, mean * (1 + double{mean} * dispersion)), mean, dispersion};
  };
  check_parameter_ranges<T>(check, "any count", 80, [&](const draw_one<T>& parameter) {
    const T mean = parameter();
    return draw(mean, parameter());
  });
  check.on("towards the Poisson limit, and at it", 80, [&] {
    const T mean = random.binades(-20, 24);
    return draw(mean, random.one_in(4) ? 0 : random.binades(-70, -8));
  });
  check.on("a few counts, where the terms cancel most", 80, [&] {
    return std::vector<T>{static_cast<T>(random.below(5)), random.binades(-4, 4), random.binades(-8, 4)};
  });
}

#endif

}  // namespace test::negative_binomial_hessian_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(negative_binomial_hessian) {
  time_on({"negative_binomial_logpmf_hessian"}, "k<=100", {counts(15, 100), concentrations(16), concentrations(17)});
  textbook_peers("negative_binomial_logpmf_hessian", [](auto lib, auto k, auto mean, auto dispersion) {
    const auto [value, d_mean, d_dispersion] = textbook::negative_binomial_grad(lib, k, mean, dispersion);
    const auto r = 1 / dispersion, square = (r + mean) * (r + mean);
    const auto d_r_r = lib.trigamma(k + r) - lib.trigamma(r) + mean / (r * (r + mean)) + (k - mean) / square;
    return std::array{value,
                      d_mean,
                      d_dispersion,
                      (k + r) / square - k / (mean * mean),
                      (mean - k) * r * r / square,
                      (d_r_r * r * r * r - 2 * d_dispersion) * r};
  });
}
#endif
