#include <gammut/binomial_logit.hpp>

#include "case.hpp"
#include "functions/link_scale.hpp"

namespace test::binomial_logit_case {

struct binomial_logit_logpmf : elementwise_arguments<3> {
  static constexpr std::size_t pinned_per_spread = 101;

  template <class T>
  static std::vector<T> draw(random_source<T>& random, spread kind) {
    const auto [k, n] = samples::successes_and_trials(random, kind);
    return {k, n, predictor(random, kind)};
  }

  template <class T>
  static detail::argument_lists<T, 3> hard() {
    return detail::with_specials<T, 3>(
        {{9, 10, 17}, {1, 1, 15}, {1, 1, 90.5}, {0, 1, 90.5}, {3, 1e20, 0.5}, {3, 7, -1e30}});
  }

  template <class N>
  static std::vector<N> floors(const N& epsilon, const N& k, const N& n, const N& eta) {
    const auto moved = moved_by_predictor(epsilon, eta, [&](const N& at) { return by_log_odds(k, n, at, N(0)); });
    return {moved[0], moved[1]};
  }
};

GAMMUT_FORM(binomial_logit_logpmf, binomial_logit_logpmf, 0xadf65d943dbfcab9, 0xbaa25012d4284d84);
GAMMUT_FORM(binomial_logit_logpmf_grad, binomial_logit_logpmf, 0x5e8b5492ba5d0b51, 0x21e399cb310b6119);
GAMMUT_FORM(binomial_logit_logpmf_hessian, binomial_logit_logpmf, 0x77a3dd487424b122, 0xc7b6c7765a459aea);

#if defined(GAMMUT_TEST_CHECKS)

TEST_BOTH_TYPES("binomial_logit_logpmf at special values") {
  const auto f = with_hessian<T>("binomial_logit_logpmf");
  for (const auto& [eta, also] : {std::array<T, 2>{1, 6}, {-inf<T>, 1}, {-inf<T>, 5}, {inf<T>, 0}, {inf<T>, 4}}) {
    f.expect_outside_support({0, 5, eta}, joined<T>({never_counts<T>, {also}}));
  }
  for (const T k : any_counts<T>) {
    f.expect_nan({k, 3, 0}, 1, joined<T>({negative_or_not_finite<T>, {0.5}}));
    f.expect_nan({k, 3, 0}, 2, {nan<T>});
  }
  f.expect({0, 5, -inf<T>}, 0, 0);
  f.expect({5, 5, inf<T>}, 0, 0);
  for (const T eta : {-inf<T>, T{-2}, T{0}, largest<T>, inf<T>}) f.expect({0, 0, eta}, 0, 0);
  expect_one_likelihood<T>("binomial_logit_logpmf");
  f.expect_moments({0, 40, 0}, 20, 10);
}

TEST_CASE("binomial_logit_logpmf where the chance rounds to 1") {
  expect_known<float>("binomial_logit_logpmf", {1, 1, 0x1.6a1774p+6F}, -4.8573852434502327607e-40);
  expect_known<float>("binomial_logit_logpmf", {1, 1, 15}, -3.0590227371372048590e-7);
  expect_known<float>("binomial_logit_logpmf", {0, 1, 17}, -17.000000041399376331);
  expect_known("binomial_logit_logpmf", {0, 1, 0x1.6a177318fc505p+6}, -90.522900000000007026);
}

TEST_ACCURACY("binomial_logit_logpmf and its derivatives keep their bound") {
  bound_check<T> check("binomial_logit_logpmf_hessian");
  random_source<T>& random = check.random;
  check_predictors<T>(check, 120, [&](T eta) {
    const T n = trials(random);
    return std::vector<T>{count_of(random, n, 1 / (1 + usable_mean(-eta))), n, eta};
  });
  check.on("so few hits that the misses are rounded", 30, [&] {
    const T n = random.binades(limits<T>::digits, limits<T>::digits + 20);
    return std::vector<T>{std::floor(n * random.binades(-limits<T>::digits - 4, -1)), n, random.binades(-8, 2)};
  });
}

#endif

}  // namespace test::binomial_logit_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(binomial_logit) {
  time_on({"binomial_logit_logpmf", "binomial_logit_logpmf_grad", "binomial_logit_logpmf_hessian"}, "n=100",
          {counts(15, 100), constant(100), predictors(16)});
  textbook_peers("binomial_logit_logpmf", [](auto lib, auto k, auto n, auto eta) {
    return lib.lgamma(n + 1) - lib.lgamma(k + 1) - lib.lgamma(n - k + 1) + k * eta - n * std::log1p(std::exp(eta));
  });
}
#endif
