#include <gammut/gamma_kl.hpp>

#include "case.hpp"

namespace test::gamma_kl_case {

struct gamma_kl : elementwise_arguments<4> {
  static constexpr std::size_t pinned_per_spread = 101;

  template <class T>
  static constexpr auto draw = samples::two_pairs<T>;

  template <class T>
  static detail::argument_lists<T, 4> hard() {
    return detail::with_specials<T, 4>(
        {{3.25, 0.75, 1.5, 2.25}, {2, 3, 2, 3}, {1e7, 1e7, 1e7 + 1, 1e7}, {1e8, 1, 1, 1}});
  }

  template <class N>
  static std::vector<N> floors(const N& /*epsilon*/, const N& p, const N& /*rate_p*/, const N& q, const N& /*rate_q*/) {
    return {0, (p - q) * (psi1(p) - 1 / p), 0, p == q ? N(0) : psi(q) - psi(p) - ln(q / p)};
  }
};

GAMMUT_FORM(gamma_kl, gamma_kl, 0x49925c26378c9a92, 0x98c1fd3c2201c83e);
GAMMUT_FORM(gamma_kl_grad, gamma_kl, 0x1e9b72f171352c80, 0x4610b52a67273cbb);

#if defined(GAMMUT_TEST_CHECKS)

TEST_BOTH_TYPES("gamma_kl is a divergence") { with_gradient<T>("gamma_kl").expect_divergence(); }

TEST_BOTH_TYPES("gamma_kl takes rates, not scales") {
  expect_close<T>(form<T>("gamma_kl")(1, 4, 1, 1), std::log(4.0) - 0.75, 16, {1});
}

TEST_ACCURACY("gamma_kl and its gradient keep their bound") {
  bound_check<T> check("gamma_kl_grad");
  check_parameter_ranges<T>(check, "any pair", 100,
                            [&](const draw_one<T>& parameter) { return two_pairs(check.random, parameter); });
}

#endif

}  // namespace test::gamma_kl_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(gamma_kl) {
  time_on({"gamma_kl", "gamma_kl_grad"}, "C",
          {concentrations(21), concentrations(22), concentrations(23), concentrations(24)});
  textbook_peers("gamma_kl", [](auto lib, auto p, auto rate_p, auto q, auto rate_q) {
    return (p - q) * lib.digamma(p) - lib.lgamma(p) + lib.lgamma(q) + q * std::log(rate_p / rate_q) +
           p * (rate_q - rate_p) / rate_p;
  });
  textbook_peers("gamma_kl_grad", [](auto lib, auto p, auto rate_p, auto q, auto rate_q) {
    const auto psi = lib.digamma(p), ln_rates = std::log(rate_p / rate_q), ratio = rate_q / rate_p;
    return std::array{(p - q) * psi - lib.lgamma(p) + lib.lgamma(q) + q * ln_rates + p * (ratio - 1),
                      (p - q) * lib.trigamma(p) + ratio - 1, (q - p * ratio) / rate_p, lib.digamma(q) - psi + ln_rates,
                      p / rate_p - q / rate_q};
  });
}
#endif
