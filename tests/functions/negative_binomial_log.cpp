#include <gammut/negative_binomial_log.hpp>

#include "case.hpp"
#include "functions/link_scale.hpp"
#include "functions/negative_binomial.hpp"

namespace test::negative_binomial_log_case {

struct negative_binomial_log_logpmf : elementwise_arguments<3> {
  static constexpr std::size_t pinned_per_spread = 101;

  template <class T>
  static std::vector<T> draw(random_source<T>& random, spread kind) {
    std::vector<T> drawn = negative_binomial_logpmf::draw(random, kind);
    drawn[1] = predictor(random, kind);
    return drawn;
  }

  template <class T>
  static detail::argument_lists<T, 3> hard() {
    return detail::with_specials<T, 3>(
        {{3, 1, 0.25}, {3, 1, 1e-18}, {1, -20, 1e-6}, {0, -100, 2}, {3, 1000, 0.5}, {3, 1e30, 0.5}, {3, -1e30, 0}});
  }

  template <class N>
  static std::vector<N> floors(const N& epsilon, const N& k, const N& eta, const N& dispersion) {
    auto all = moved_by_predictor(epsilon, eta, [&](const N& at) { return by_log_mean(k, at, dispersion); });
    const auto plain = negative_binomial_logpmf::floors(epsilon, k, exp(smaller(eta, N(0))), dispersion);
    for (const std::size_t i : {2, 5}) all[i] = larger(all[i], plain[i]);
    return all;
  }
};

GAMMUT_FORM(negative_binomial_log_logpmf, negative_binomial_log_logpmf, 0x5ec4faf44d20970d, 0x4e6e7a3f74223398);
GAMMUT_FORM(negative_binomial_log_logpmf_grad, negative_binomial_log_logpmf, 0x99441ca3e236cc24, 0xb01222131b1257a9);
GAMMUT_FORM(negative_binomial_log_logpmf_hessian, negative_binomial_log_logpmf, 0xd0df0855edd7da0d, 0x121979a0a7383ef8);

#if defined(GAMMUT_TEST_CHECKS)

TEST_BOTH_TYPES("negative_binomial_log_logpmf at special values") {
  const auto f = with_hessian<T>("negative_binomial_log_logpmf");
  for (const T dispersion : {T{0}, T{2}}) {
    for (const T eta : {-inf<T>, T{0}, largest<T>}) f.expect_outside_support({0, eta, dispersion}, never_counts<T>);
    f.expect_outside_support({0, -inf<T>, dispersion}, {1, 1e30F});
    f.expect({0, -inf<T>, dispersion}, 0, 0);
  }
  for (const T k : any_counts<T>) {
    f.expect_nan({k, 0, 2}, 1, {inf<T>, nan<T>});
    f.expect_nan({k, 0, 2}, 2, negative_or_not_finite<T>);
  }
  f.expect_near({0, 0, 0}, {-1, -1, 0.5, -1, 1, -2.0 / 3});
  expect_one_likelihood<T>("negative_binomial_log_logpmf");
  f.expect_moments({0, 0, 0.5}, 1, 1.5);
}

TEST_ACCURACY("negative_binomial_log_logpmf and its derivatives keep their bounds") {
  for (const char* name : {"negative_binomial_log_logpmf_grad", "negative_binomial_log_logpmf_hessian"}) {
    bound_check<T> check(name);
    random_source<T>& random = check.random;
    check_predictors<T>(check, 48, [&](T eta) {
      const T dispersion = random.pick({T{0}, random.binades(-60, -8), random.binades(-8, 4), random.binades(-8, 30)});
      const double mean = usable_mean(eta);
      return std::vector<T>{count_with(random, mean, mean * (1 + mean * dispersion)), eta, dispersion};
    });
  }
}

#endif

}  // namespace test::negative_binomial_log_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(negative_binomial_log) {
  time_on({"negative_binomial_log_logpmf", "negative_binomial_log_logpmf_grad", "negative_binomial_log_logpmf_hessian"},
          "k<=100", {counts(15, 100), predictors(16), concentrations(17)});
  textbook_peers("negative_binomial_log_logpmf", [](auto lib, auto k, auto eta, auto dispersion) {
    const auto r = 1 / dispersion;
    return lib.lgamma(k + r) - lib.lgamma(r) - lib.lgamma(k + 1) + k * (eta + std::log(dispersion)) -
           (k + r) * std::log1p(std::exp(eta) * dispersion);
  });
}
#endif
