#include <gammut/beta_binomial_rho.hpp>

#include "case.hpp"
#include "functions/beta_binomial_rho.hpp"

namespace test::beta_binomial_rho_case {

GAMMUT_FORM(beta_binomial_rho_logpmf, beta_binomial_rho_logpmf, 0x07ff458b0165ec59, 0xf163cf5198fac772);
GAMMUT_FORM(beta_binomial_rho_logpmf_grad, beta_binomial_rho_logpmf, 0x8251e644169cb21f, 0x3c74ccb70a9ffde0);

#if defined(GAMMUT_TEST_CHECKS)

static_assert(std::is_same_v<decltype(gammut::beta_binomial_rho_logpmf(1, 3, 0.5F, 0.F)), float>);

TEST_BOTH_TYPES("beta_binomial_rho_logpmf at special values") {
  const with_gradient<T> f("beta_binomial_rho_logpmf");
  for (const auto& [p, also] : {std::array<T, 2>{0.25, 6}, {0, 1}, {0, 5}, {1, 0}, {1, 4}}) {
    for (const T rho : {T{0}, T{0.5}}) f.expect_outside_support({0, 5, p, rho}, joined<T>({never_counts<T>, {also}}));
  }
  for (const T k : any_counts<T>) {
    for (const std::size_t position : {1, 2, 3}) {
      f.expect_nan({k, 3, 0.5, 0.5}, position, joined<T>({negative_or_not_finite<T>, {stepped(T{1}, 1)}}));
    }
    f.expect_nan({k, 3, 0.5, 0.5}, 3, {1});
  }
  for (const T zero : {T{0}, -T{0}}) expect_exactly(f.grad, {{zero, 5, zero, zero, 0, -5, 0}});
  expect_exactly(f.plain, {{0, 5, 0, 0.25, 0}, {5, 5, 1, 0.25, 0}, {5, 5, 1, tiniest<T>, 0}});
  for (const T p : {T{0}, tiniest<T>, T{0.75}, T{1}}) {
    for (const T rho : {T{0}, tiniest<T>, T{0.5}}) f.expect({0, 0, p, rho}, 0, 0);
  }
}

TEST_BOTH_TYPES("beta_binomial_rho_logpmf is never above 0, and has its stated moments") {
  const with_gradient<T> f("beta_binomial_rho_logpmf");
  f.expect_consistent(1, 0);
  f.expect_moments({0, 40, 0.25, 0.125}, 10, 7.5 * (1 + 39 * 0.125));
}

TEST_BOTH_TYPES("a rho of 0 gives the bits of the binomial") {
  expect_results(form<T>("beta_binomial_rho_logpmf_grad"), 0, [](std::vector<T>& x) {
    x[3] = 0;
    return members<T>(gammut::binomial_logpmf_grad(x[0], x[1], x[2]));
  });
}

TEST_ACCURACY("beta_binomial_rho_logpmf and its gradient keep their bound") {
  bound_check<T> check("beta_binomial_rho_logpmf_grad");
  random_source<T>& random = check.random;
  const auto draw = [&](T p, T rho) {
    const T n = trials(random);
    return std::vector<T>{count_of(random, n, p, rho), n, p, rho};
  };
  check_parameter_ranges<T>(check, "any count", 100, [&](const draw_one<T>& parameter) {
    const T p = chance_from(random, parameter());
    return draw(p, chance_from(random, parameter()));
  });
  check.on("towards the binomial limit, and at it", 100, [&] {
    const T p = chance_from(random, random.binades(-20, 0));
    return draw(p, random.one_in(3) ? 0 : random.binades(-70, -8));
  });
  check.on("two or three rare hits, where the derivative by rho cancels most", 60, [&] {
    const auto n = static_cast<T>(3 + random.count(10));
    return std::vector<T>{static_cast<T>(random.between(2, 3)), n, random.binades(-2, 1) / n, random.binades(-30, -2)};
  });
  check.on("only the likelier outcome, where the derivative by rho vanishes with the other's chance", 80, [&] {
    const T n = 2 + trials(random), p = random.binades(-22, -1);
    const T rho = random.one_in(8) ? 0 : 1 / (1 + random.binades(-18, 24));
    return random.one_in(2) ? std::vector<T>{0, n, p, rho} : std::vector<T>{n, n, 1 - p, rho};
  });
  check.on("one outcome only, towards a rho of 1", 60, [&] {
    const T n = 2 + trials(random), p = chance_from(random, random.binades(-20, 0));
    return std::vector<T>{random.one_in(2) ? 0 : n, n, p, 1 - random.binades(-23, -1)};
  });
  check.on("no hit, though hits are likelier", {{0, 4, 0.6F, 0.999999F}});
  check.on("a mean of 0 or 1", 20, [&] {
    const T n = trials(random);
    const auto p = static_cast<T>(random.below(2));
    return std::vector<T>{n * p, n, p, random.one_in(4) ? 0 : random.binades(-50, 0)};
  });
}

#endif

}  // namespace test::beta_binomial_rho_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(beta_binomial_rho) {
  time_on({"beta_binomial_rho_logpmf", "beta_binomial_rho_logpmf_grad"}, "n=100",
          {counts(15, 100), constant(100), uniform(18, 0, 1), log_uniform(19, 1e-4, 0.5)});
  textbook_peers("beta_binomial_rho_logpmf", [](auto lib, auto k, auto n, auto p, auto rho) {
    const auto s = (1 - rho) / rho;
    return textbook::beta_binomial(lib, k, n, p * s, (1 - p) * s);
  });
  textbook_peers("beta_binomial_rho_logpmf_grad", [](auto lib, auto k, auto n, auto p, auto rho) {
    const auto s = (1 - rho) / rho;
    const auto [value, d_a, d_b] = textbook::beta_binomial_grad(lib, k, n, p * s, (1 - p) * s);
    return std::array{value, s * (d_a - d_b), -(p * d_a + (1 - p) * d_b) / (rho * rho)};
  });
}
#endif
