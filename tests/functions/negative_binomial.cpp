#include <gammut/negative_binomial.hpp>

#include "case.hpp"
#include "functions/negative_binomial.hpp"

namespace test::negative_binomial_case {

GAMMUT_FORM(negative_binomial_logpmf, negative_binomial_logpmf, 0xfa61d596a3bb5453, 0x06c200d6b780bd97);
GAMMUT_FORM(negative_binomial_logpmf_grad, negative_binomial_logpmf, 0x50f4c062cef67ac2, 0xc0637be7aac23ae5);

#if defined(GAMMUT_TEST_CHECKS)

static_assert(std::is_same_v<decltype(gammut::negative_binomial_logpmf(3, 2.F, 1.F)), float>);

TEST_BOTH_TYPES("negative_binomial_logpmf at special values") {
  const with_gradient<T> f("negative_binomial_logpmf");
  for (const T mean : {T{0}, T{2}, largest<T>}) {
    for (const T dispersion : {T{0}, T{2}}) f.expect_outside_support({0, mean, dispersion}, never_counts<T>);
  }
  f.expect_outside_support({0, 0, 2}, {1, 1e30F});
  for (const T k : any_counts<T>) {
    for (const std::size_t position : {1, 2}) f.expect_nan({k, 2, 3}, position, negative_or_not_finite<T>);
  }
  for (const T zero : {T{0}, -T{0}}) {
    for (const T dispersion : {zero, T{2}, largest<T>}) expect_exactly(f.grad, {{zero, zero, dispersion, 0, -1, 0}});
  }
}

TEST_BOTH_TYPES("negative_binomial_logpmf is never above 0, and has its stated moments") {
  const with_gradient<T> f("negative_binomial_logpmf");
  f.expect_consistent(1, 0);
  f.expect_moments({0, 12, 0.5}, 12, 12 + 0.5 * 144);
}

TEST_BOTH_TYPES("a dispersion of 0 gives the bits of the Poisson") {
  expect_results(form<T>("negative_binomial_logpmf_grad"), 0, [](std::vector<T>& x) {
    x[2] = 0;
    return members<T>(gammut::poisson_logpmf_grad(x[0], x[1]));
  });
}

TEST_ACCURACY("negative_binomial_logpmf and its gradient keep their bound") {
  bound_check<T> check("negative_binomial_logpmf_grad");
  random_source<T>& random = check.random;
  const auto draw = [&](T mean, T dispersion) {
    return std::vector<T>{count_with(random, mean, mean * (1 + double{mean} * dispersion)), mean, dispersion};
  };
  check_parameter_ranges<T>(check, "any count", 120, [&](const draw_one<T>& parameter) {
    const T mean = parameter();
    return draw(mean, parameter());
  });
  check.on("towards the Poisson limit, and at it", 100, [&] {
    const T mean = random.binades(-20, 24);
    return draw(mean, random.one_in(4) ? 0 : random.binades(-70, -8));
  });
  check.on("one count of a rare event", 40, [&] {
    return std::vector<T>{1, random.binades(-30, 3), random.one_in(4) ? 0 : random.binades(-20, 10)};
  });
  check.on("a mean of 0", {{0, 0, 0}, {0, 0, 3}, {0, 0, tiniest<T>}});
}

#endif

}  // namespace test::negative_binomial_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(negative_binomial) {
  time_on({"negative_binomial_logpmf", "negative_binomial_logpmf_grad"}, "k<=100",
          {counts(15, 100), concentrations(16), concentrations(17)});
  textbook_peers("negative_binomial_logpmf", [](auto lib, auto k, auto mean, auto dispersion) {
    return textbook::negative_binomial(lib, k, mean, dispersion);
  });
  textbook_peers("negative_binomial_logpmf_grad", [](auto lib, auto k, auto mean, auto dispersion) {
    return textbook::negative_binomial_grad(lib, k, mean, dispersion);
  });
}
#endif
