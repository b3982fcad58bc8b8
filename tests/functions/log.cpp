#include <gammut/log.hpp>

#include "case.hpp"

namespace test::log_case {

struct log : elementwise_arguments<1> {
  template <class T>
  static constexpr auto draw = samples::real<T>;

  template <class T>
  static std::vector<T> hard() {
    using namespace gammut::testing::detail;
    const std::vector<T> square_roots = rounded<T>({0.7071067811865476, 1.4142135623730951});
    return joined<T>({special_numbers<T>(), around(breakpoints<T>(-12, 12, 2)), around(square_roots)});
  }
};

struct log1p : log {
  template <class T>
  static std::vector<T> hard() {
    using namespace gammut::testing::detail;
    std::vector<T> all = joined<T>({special_numbers<T>(), around<T>({-1, limits<T>::epsilon() / 2})});
    for (const T y : log::hard<T>()) {
      if (is_finite(y)) all.push_back(y - 1);
    }
    return all;
  }
};

GAMMUT_FORM(log, log, 0xec80085aafa0ee25, 0xc4f624d71879f6f2);
GAMMUT_FORM(log1p, log1p, 0x12f72728f27ab585, 0x9c2e298744be7b80);

#if defined(GAMMUT_TEST_CHECKS)

TEST_BOTH_TYPES("log at special values") {
  expect_exactly(form<T>("log"), {{0, -inf<T>},
                                  {-0.0, -inf<T>},
                                  {1, 0},
                                  {-1, nan<T>},
                                  {-tiniest<T>, nan<T>},
                                  {inf<T>, inf<T>},
                                  {-inf<T>, nan<T>},
                                  {nan<T>, nan<T>}});
}

TEST_BOTH_TYPES("log1p at special values") {
  expect_exactly(form<T>("log1p"), {{0, 0},
                                    {-0.0, -0.0},
                                    {tiniest<T>, tiniest<T>},
                                    {-tiniest<T>, -tiniest<T>},
                                    {-1, -inf<T>},
                                    {stepped(T{-1}, 1), nan<T>},
                                    {inf<T>, inf<T>},
                                    {-inf<T>, nan<T>},
                                    {nan<T>, nan<T>}});
}

TEST_BOTH_TYPES("log1p(x) is log(1 + x) where the sum is exact") {
  random_source<T> random;
  for (int i = 0; i < 500; ++i) {
    const T y = random.binades(-1, 20);
    const T want = form<T>("log")(y);
    expect_close<T>(form<T>("log1p")(y - 1), want, 2, {want});
  }
}

TEST_ACCURACY("log keeps its bound") {
  bound_check<T> check("log");
  check.on_each("the worst floats", {0x1.79f356p-1});
  check.on("all", 1000, [&] { return check.random.any_positive(); });
  check.on("ordinary", 2000, [&] { return check.random.binades(-2, 2); });
  check.on("near the root", 500, [&] { return check.random.close_to(1); });
  check.on("subnormal", 200, [&] { return check.random.binades(subnormal_exponent<T>, normal_exponent<T>); });
}

TEST_ACCURACY("log1p keeps its bound") {
  bound_check<T> check("log1p");
  check.on_each("the worst floats", {0x1.fd046ap-2, -0x1.0c1954p-2});
  check.on("positive", 400, [&] { return check.random.any_positive(); });
  check.on("negative", 200, [&] { return -check.random.binades(subnormal_exponent<T>, 0); });
  check.on("ordinary", 2000, [&] { return check.random.either_sign(check.random.binades(-4, 0)); });
  check.on("where 1 + x rounds", 1000, [&] { return check.random.binades(-60, 60); });
  check.on("next to -1", 300, [&] { return stepped(T{-1}, -check.random.count(fraction_bits<T>)); });
}

#endif

}  // namespace test::log_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(log) {
  time_on_ranges({"log", "log1p"}, {"A", "B"});
  glibc_peer("log", [](auto x) { return std::log(x); });
  xsimd_peer("log", [](auto x) { return xsimd::log(x); });
  eigen_peer("log", [](const auto& x) { return x.log(); });
  GAMMUT_SLEEF_PEER(log, u10);
  test::add(case_inputs{"log_scalar_loop", "B", {named_range("B")}, 0, "log"});
  glibc_peer("log_scalar_loop", [](auto x) { return std::log(x); });
  textbook_peers("log1p", [](auto lib, auto x) { return lib.log1p(x); });
  xsimd_peer("log1p", [](auto x) { return xsimd::log1p(x); });
  eigen_peer("log1p", [](const auto& x) { return x.log1p(); });
  GAMMUT_SLEEF_PEER(log1p, u10);
}
#endif

#if defined(GAMMUT_TEST_SWEEP)
GAMMUT_SWEEP(log, [](auto x) { return x < 0 ? not_a_number : std::log(x); });
GAMMUT_SWEEP(log1p, [](auto x) { return x < -1 ? not_a_number : std::log1p(x); });
#endif
