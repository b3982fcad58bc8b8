#include <gammut/beta_kl.hpp>

#include "case.hpp"
#include "functions/beta_kl.hpp"

namespace test::beta_kl_case {

GAMMUT_FORM(beta_kl, beta_kl, 0x0d5f11ed2e79791f, 0x1373bae6218f0e7e);
GAMMUT_FORM(beta_kl_grad, beta_kl, 0x93cc9330fd64fcfc, 0x7f87fc9d30f49cc9);

#if defined(GAMMUT_TEST_CHECKS)

TEST_BOTH_TYPES("beta_kl is a divergence") { with_gradient<T>("beta_kl").expect_divergence(); }

TEST_BOTH_TYPES("beta_kl_grad has the bits of dirichlet_kl_grad") {
  expect_results(form<T>("beta_kl_grad"), 0, [](const std::vector<T>& x) {
    std::vector<T> d_p(2), d_q(2);
    const T value = gammut::dirichlet_kl_grad(slice(x, 0, 2), slice(x, 2, 2), d_p, d_q);
    return joined<T>({{value}, d_p, d_q});
  });
}

TEST_ACCURACY("beta_kl and its gradient keep their bound") {
  bound_check<T> check("beta_kl_grad");
  check.on("the worst found",
           {{0x1.7f5b8p-8F, 0x1.6f02fap-9F, 0x1.38e292p-9F, 0x1.6e4db2p-10F},
            {T(0x1.14471f2df080ep-5), T(0x1.8a1a41e5d591ap-7), T(0x1.73dcb8604cd5dp-6), T(0x1.61e653aaead05p-7)}});
  check_parameter_ranges<T>(check, "any pair", 40,
                            [&](const draw_one<T>& parameter) { return two_pairs(check.random, parameter); });
}

#endif

}  // namespace test::beta_kl_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(beta_kl) {
  time_on({"beta_kl", "beta_kl_grad"}, "C",
          {concentrations(21), concentrations(22), concentrations(23), concentrations(24)});
  textbook_peers("beta_kl", [](auto lib, auto a_p, auto b_p, auto a_q, auto b_q) {
    const std::array x{a_p, b_p, a_q, b_q};
    return textbook::dirichlet_kl(lib, textbook::row<decltype(a_p)>{&x[0], &x[2], 2});
  });
  textbook_peers("beta_kl_grad", [](auto lib, auto a_p, auto b_p, auto a_q, auto b_q) {
    const std::array x{a_p, b_p, a_q, b_q};
    std::array<decltype(a_p), 5> y{};
    y[0] = textbook::dirichlet_kl(lib, textbook::row<decltype(a_p), true>{&x[0], &x[2], 2, &y[1], &y[3]});
    return y;
  });
}
#endif
