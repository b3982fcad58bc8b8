#include <gammut/lbeta.hpp>

#include "case.hpp"

namespace test::lbeta_case {

struct lbeta : elementwise_arguments<2> {
  /// Some lie near (1, 1), where lbeta vanishes.
  template <class T>
  static std::vector<T> draw(random_source<T>& random, spread kind) {
    if (random.one_in(16)) return {random.close_to(1), random.close_to(1)};
    return samples::two_parameters(random, kind);
  }

  template <class T>
  static detail::argument_lists<T, 2> hard() {
    constexpr double inf = detail::inf<double>;
    return detail::with_specials<T, 2>({{9999991, 11}, {1, 1}, {1e12, 1e12}, {1e-30, 1e30}, {0, inf}, {inf, inf}});
  }

  template <class N>
  static std::vector<N> floors(const N& /*epsilon*/, const N& a, const N& b) {
    return {larger(a - 1, b - 1) <= 0.25 ? (a - 1) * (b - 1) : N(1)};
  }
};

GAMMUT_FORM(lbeta, lbeta, 0x1ee5dcd74367a121, 0x494e789a77f28efd);
GAMMUT_FORM(lbeta_grad, lbeta, 0x7256cd71fe2485bb, 0x12a00f1dcb312619);

#if defined(GAMMUT_TEST_CHECKS)

TEST_BOTH_TYPES("lbeta at special values") {
  expect_exactly(form<T>("lbeta"), {{1, 1, 0},
                                    {0, 1, inf<T>},
                                    {1, 0, inf<T>},
                                    {0, 0, inf<T>},
                                    {1, inf<T>, -inf<T>},
                                    {inf<T>, 1, -inf<T>},
                                    {inf<T>, inf<T>, -inf<T>},
                                    {0, inf<T>, nan<T>},
                                    {inf<T>, 0, nan<T>}});
}

TEST_BOTH_TYPES("lbeta and its gradient are NaN outside the domain") {
  for (const T bad : {T{-1}, T{-0.5}, -tiniest<T>, -inf<T>, nan<T>}) {
    expect_exactly(form<T>("lbeta"), {{bad, 2, nan<T>}, {2, bad, nan<T>}, {bad, 0, nan<T>}, {inf<T>, bad, nan<T>}});
    expect_exactly(form<T>("lbeta_grad"), {{bad, 2, nan<T>, nan<T>, nan<T>}, {2, bad, nan<T>, nan<T>, nan<T>}});
  }
}

TEST_BOTH_TYPES("B(a, b) = B(b, a), and B(a, 1) = 1 / a") {
  const auto lbeta = form<T>("lbeta");
  random_source<T> random;
  for (int i = 0; i < 500; ++i) {
    const T a = samples::parameter(random, spread::wide);
    const T b = samples::parameter(random, spread::wide);
    expect_close<T>(lbeta(a, b), lbeta(b, a), 16, {lbeta(a, b), 1});
    expect_close<T>(lbeta(a, 1), -std::log(double{a}), 9, {lbeta(a, 1), 1});
  }
}

TEST_ACCURACY("lbeta and its gradient keep their bound") {
  using pair = std::vector<T>;
  bound_check<T> check("lbeta_grad");
  random_source<T>& random = check.random;
  check.on("ordinary", 500, [&] { return pair{random.binades(-7, 7), random.binades(-7, 7)}; });
  check.on("wide", 200, [&] { return pair{random.binades(-40, 40), random.binades(-40, 40)}; });
  check.on("nearly equal", 100, [&] {
    const T a = random.binades(-7, 30);
    return pair{a, random.close_to(a)};
  });
  check.on("where ln Gamma(a) cancels a ln b", 100, [&] {
    const T a = random.binades(-3, 0);
    return pair{a, static_cast<T>(std::exp(std::lgamma(double{a}) / a))};
  });
  const auto near_one = [&] {
    return 1 + random.either_sign(random.binades(random.one_in(2) ? -4 : -limits<T>::digits, -1));
  };
  check.on("near (1, 1)", 150, [&] { return pair{near_one(), random.one_in(4) ? 1 : near_one()}; });
  check.on("where it crosses zero near (1, 1)", 100, [&] {
    const T a = near_one();
    return pair{a, random.close_to(1 / a, 8)};
  });
  check.on("ends of the vector range", 60, [&] { return pair{at_vector_limits(random), at_vector_limits(random)}; });
  check.on("extreme", extreme_cases<T>(40), [&] { return pair{extreme(random), extreme(random)}; });
}

#endif

}  // namespace test::lbeta_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(lbeta) {
  time_on({"lbeta", "lbeta_grad"}, "C", {concentrations(4), concentrations(5)});
  const auto value = [](auto lib, auto a, auto b) { return textbook::lbeta(lib, a, b); };
  textbook_peers("lbeta", value);
  test::add(case_inputs{"lbeta_scalar_loop", "C", {concentrations(4), concentrations(5)}, 0, "lbeta"});
  textbook_peer<glibc>("lbeta_scalar_loop", value);
  textbook_peers("lbeta_grad", [](auto lib, auto a, auto b) { return textbook::lbeta_grad(lib, a, b); });
}
#endif
