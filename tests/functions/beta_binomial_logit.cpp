#include <gammut/beta_binomial_logit.hpp>

#include "case.hpp"
#include "functions/beta_binomial_rho.hpp"
#include "functions/link_scale.hpp"

namespace test::beta_binomial_logit_case {

struct beta_binomial_logit_logpmf : elementwise_arguments<4> {
  static constexpr std::size_t pinned_per_spread = 101;

  template <class T>
  static std::vector<T> draw(random_source<T>& random, spread kind) {
    std::vector<T> drawn = beta_binomial_rho_logpmf::draw(random, kind);
    drawn[2] = predictor(random, kind);
    return drawn;
  }

  template <class T>
  static detail::argument_lists<T, 4> hard() {
    return detail::with_specials<T, 4>({{3, 7, -1, 0.125},
                                        {3, 7, 1, 1e-18},
                                        {9, 10, 17, 0.25},
                                        {20, 20, 80, 0.25},
                                        {0, 20, -10, 1e-11},
                                        {3, 1e20, 1, 0.5},
                                        {3, 7, -1e30, 0.5}});
  }

  template <class N>
  static std::vector<N> floors(const N& epsilon, const N& k, const N& n, const N& eta, const N& rho) {
    auto all = moved_by_predictor(epsilon, eta, [&](const N& at) { return by_log_odds(k, n, at, rho); });
    const N p = 1 / (1 + exp(-eta)), q = 1 / (1 + exp(eta));
    const auto plain = beta_binomial_rho_logpmf::floors_by_chances(k, n, p, q, rho);
    for (const std::size_t i : {2, 4, 5}) all[i] = larger(all[i], i == 4 ? plain[i] * p * q : plain[i]);
    all[3] = larger(all[3], p * q * n / (1 + (n - 1) * rho));
    return all;
  }
};

GAMMUT_FORM(beta_binomial_logit_logpmf, beta_binomial_logit_logpmf, 0xdea899962d68467a, 0x30de2e995ee50e50);
GAMMUT_FORM(beta_binomial_logit_logpmf_grad, beta_binomial_logit_logpmf, 0x52ca52537816043a, 0xfc17b60b4c4b2c7b);
GAMMUT_FORM(beta_binomial_logit_logpmf_hessian, beta_binomial_logit_logpmf, 0xd71f4289c4dd8156, 0xa3c7a1d3accf751f);

#if defined(GAMMUT_TEST_CHECKS)

TEST_BOTH_TYPES("beta_binomial_logit_logpmf at special values") {
  const auto f = with_hessian<T>("beta_binomial_logit_logpmf");
  for (const T rho : {T{0}, T{0.5}}) {
    for (const auto& [eta, also] : {std::array<T, 2>{1, 6}, {-inf<T>, 1}, {inf<T>, 4}}) {
      f.expect_outside_support({0, 5, eta, rho}, joined<T>({never_counts<T>, {also}}));
    }
    f.expect({0, 5, -inf<T>, rho}, 0, 0);
    f.expect({5, 5, inf<T>, rho}, 0, 0);
  }
  for (const T k : any_counts<T>) {
    for (const std::size_t position : {1, 3}) f.expect_nan({k, 3, 0, 0.5}, position, negative_or_not_finite<T>);
    f.expect_nan({k, 3, 0, 0.5}, 2, {nan<T>});
    f.expect_nan({k, 3, 0, 0.5}, 3, {1});
  }
  expect_one_likelihood<T>("beta_binomial_logit_logpmf");
  f.expect_moments({0, 40, 0, 0.125}, 20, 10 * (1 + 39 * 0.125));
}

TEST_ACCURACY("beta_binomial_logit_logpmf and its derivatives keep their bounds") {
  for (const char* name :
       {"beta_binomial_logit_logpmf", "beta_binomial_logit_logpmf_grad", "beta_binomial_logit_logpmf_hessian"}) {
    bound_check<T> check(name);
    random_source<T>& random = check.random;
    check_predictors<T>(check, 32, [&](T eta) {
      const T n = trials(random);
      const T rho = random.pick({T{0}, random.binades(-50, -8), random.binades(-8, 0), 1 - random.binades(-23, -1)});
      return std::vector<T>{count_of(random, n, 1 / (1 + usable_mean(-eta)), rho), n, eta, rho};
    });
  }
}

#endif

}  // namespace test::beta_binomial_logit_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(beta_binomial_logit) {
  time_on({"beta_binomial_logit_logpmf", "beta_binomial_logit_logpmf_grad", "beta_binomial_logit_logpmf_hessian"},
          "n=100", {counts(15, 100), constant(100), predictors(16), log_uniform(19, 1e-4, 0.5)});
  textbook_peers("beta_binomial_logit_logpmf", [](auto lib, auto k, auto n, auto eta, auto rho) {
    const auto odds = std::exp(eta), b = (1 - rho) / (rho * (1 + odds));
    return textbook::beta_binomial(lib, k, n, odds * b, b);
  });
}
#endif
