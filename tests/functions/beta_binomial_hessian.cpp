#include <gammut/beta_binomial_hessian.hpp>

#include "case.hpp"
#include "functions/beta_binomial.hpp"

namespace test::beta_binomial_hessian_case {

struct with_floors : beta_binomial_logpmf {
  static constexpr std::size_t pinned_per_spread = 101;

  template <class N>
  static std::vector<N> floors(const N& /*epsilon*/, const N& k, const N& n, const N& a, const N& b) {
    const N s = a + b, m = n - k;
    return {0, brackets<1>(a, k, s, n), brackets<1>(b, m, s, n), brackets<2>(a, k, s, n), 0, brackets<2>(b, m, s, n)};
  }
};

GAMMUT_FORM(beta_binomial_logpmf_hessian, with_floors, 0xe6a46dbfa25d8980, 0xae89a19a5bfa880d);

#if defined(GAMMUT_TEST_CHECKS)

TEST_BOTH_TYPES("beta_binomial_logpmf_hessian begins with the bits of beta_binomial_logpmf_grad") {
  const auto hessian = form<T>("beta_binomial_logpmf_hessian");
  expect_results(hessian, 0, [](const std::vector<T>& x) {
    return members<T>(gammut::beta_binomial_logpmf_grad(x[0], x[1], x[2], x[3]));
  });
  const with_gradient<T> alone(hessian, hessian);
  alone.expect_outside_support({0, 5, 2, 3}, {-1, 0.5, 6, inf<T>});
  for (const std::size_t position : {2, 3}) alone.expect_positive_parameter({1, 5, 2, 3}, position);
  CHECK(hessian.results({0, 0, 2, 3}) == std::vector<T>(6, 0));
}

TEST_ACCURACY("beta_binomial_logpmf_hessian keeps its bound") {
  bound_check<T> check("beta_binomial_logpmf_hessian");
  check_parameter_ranges<T>(check, "any count", 60, [&](const draw_one<T>& parameter) {
    const T n = trials(check.random);
    const T a = parameter();
    const T b = parameter();
    return std::vector<T>{count_of(check.random, n, 1 / (1 + double{b} / a)), n, a, b};
  });
}

#endif

}  // namespace test::beta_binomial_hessian_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(beta_binomial_hessian) {
  time_on({"beta_binomial_logpmf_hessian"}, "n=100",
          {counts(15, 100), constant(100), concentrations(16), concentrations(17)});
  textbook_peers("beta_binomial_logpmf_hessian", [](auto lib, auto k, auto n, auto a, auto b) {
    const auto [value, d_a, d_b] = textbook::beta_binomial_grad(lib, k, n, a, b);
    const auto d_ab = lib.trigamma(a + b) - lib.trigamma(a + b + n);
    const auto d_aa = lib.trigamma(a + k) - lib.trigamma(a) + d_ab;
    return std::array{value, d_a, d_b, d_aa, d_ab, lib.trigamma(n - k + b) - lib.trigamma(b) + d_ab};
  });
}
#endif
