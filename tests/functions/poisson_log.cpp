#include <gammut/exp.hpp>
#include <gammut/poisson_log.hpp>

#include "case.hpp"
#include "functions/link_scale.hpp"

namespace test::poisson_log_case {

struct poisson_log_logpmf : elementwise_arguments<2> {
  static constexpr std::size_t pinned_per_spread = 101;

  template <class T>
  static std::vector<T> draw(random_source<T>& random, spread kind) {
    return {samples::count(random, kind), predictor(random, kind)};
  }

  template <class T>
  static detail::argument_lists<T, 2> hard() {
    return detail::with_specials<T, 2>({{3, 1}, {0, -100}, {2, -1000}, {1e7, 16.118}, {3, 88.5}, {3, -1e30}});
  }

  template <class N>
  static std::vector<N> floors(const N& epsilon, const N& k, const N& eta) {
    const auto moved = moved_by_predictor(epsilon, eta, [&](const N& at) { return by_log_mean(k, at, N(0)); });
    return {moved[0], moved[1]};
  }
};

GAMMUT_FORM(poisson_log_logpmf, poisson_log_logpmf, 0xecc02bb4bf9b4507, 0x48e568696da81c5f);
GAMMUT_FORM(poisson_log_logpmf_grad, poisson_log_logpmf, 0x2d5350b6dafec855, 0xd99504eb250b0e80);
GAMMUT_FORM(poisson_log_logpmf_hessian, poisson_log_logpmf, 0xbc3b7d51e3ba1c06, 0x02fed75041f535d8);

#if defined(GAMMUT_TEST_CHECKS)

TEST_BOTH_TYPES("poisson_log_logpmf at special values") {
  const auto f = with_hessian<T>("poisson_log_logpmf");
  for (const T eta : {-inf<T>, T{0}, largest<T>}) f.expect_outside_support({0, eta}, never_counts<T>);
  f.expect_outside_support({0, -inf<T>}, {1, 1e30F});
  f.expect({0, -inf<T>}, 0, 0);
  for (const T k : any_counts<T>) f.expect_nan({k, 0}, 1, {inf<T>, nan<T>});
  expect_exactly(f.grad, {{0, 0, -1, -1, -1}, {3, largest<T>, -inf<T>, -inf<T>, -inf<T>}});
  expect_one_likelihood<T>("poisson_log_logpmf");
}

TEST_BOTH_TYPES("poisson_log_logpmf has the bits of the Poisson at exp(eta), for a moderate mean") {
  expect_results(form<T>("poisson_log_logpmf"), 0, [](std::vector<T>& x) {
    x[1] = std::isfinite(x[1]) ? std::fmod(x[1], T{27}) : 0;
    if (x[0] > 1e12F) x[0] = 5;
    return std::vector<T>{gammut::poisson_logpmf(x[0], gammut::exp(x[1]))};
  });
}

TEST_ACCURACY("poisson_log_logpmf and its derivatives keep their bound") {
  bound_check<T> check("poisson_log_logpmf_hessian");
  check_predictors<T>(check, 120, [&](T eta) {
    return std::vector<T>{count_with(check.random, usable_mean(eta), usable_mean(eta)), eta};
  });
}

#endif

}  // namespace test::poisson_log_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(poisson_log) {
  time_on({"poisson_log_logpmf", "poisson_log_logpmf_grad", "poisson_log_logpmf_hessian"}, "k<=100",
          {counts(15, 100), predictors(16)});
  textbook_peers("poisson_log_logpmf",
                 [](auto lib, auto k, auto eta) { return k * eta - std::exp(eta) - lib.lgamma(k + 1); });
}
#endif
