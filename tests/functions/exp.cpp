#include <gammut/exp.hpp>

#include "case.hpp"

#if defined(GAMMUT_TEST_CHECKS)
#include <gammut/log.hpp>
#endif

namespace test::exp_case {

struct exp : elementwise_arguments<1> {
  template <class T>
  static constexpr auto draw = samples::real<T>;

  /// Multiples of ln(2)/2, and the points of overflow and underflow. It serves expm1 too.
  template <class T>
  static std::vector<T> hard() {
    using namespace gammut::testing::detail;
    constexpr double ln2 = 0.6931471805599453;
    std::vector<T> edges{limits<T>::epsilon() / 2, -limits<T>::epsilon() / 4};
    for (int halves = 1; halves <= 120; ++halves) {
      edges.insert(edges.end(), {static_cast<T>(halves * ln2 / 2), static_cast<T>(-halves * ln2 / 2)});
    }
    for (const int power :
         {subnormal_exponent<T> - 1, subnormal_exponent<T>, normal_exponent<T>, overflow_exponent<T>}) {
      edges.push_back(static_cast<T>(power * ln2));
    }
    return joined<T>({special_numbers<T>(), around(edges)});
  }
};

GAMMUT_FORM(exp, exp, 0x9ff2281a192b7297, 0x75581dd25f8483b9);
GAMMUT_FORM(expm1, exp, 0x55b1ca0a61f65c47, 0xeba6cd301014b906);

#if defined(GAMMUT_TEST_CHECKS)

TEST_BOTH_TYPES("exp at special values") {
  expect_exactly(form<T>("exp"), {{0, 1},
                                  {-0.0, 1},
                                  {tiniest<T>, 1},
                                  {1000, inf<T>},
                                  {-1000, 0},
                                  {largest<T>, inf<T>},
                                  {-largest<T>, 0},
                                  {inf<T>, inf<T>},
                                  {-inf<T>, 0},
                                  {nan<T>, nan<T>}});
}

TEST_BOTH_TYPES("expm1 at special values") {
  expect_exactly(form<T>("expm1"), {{0, 0},
                                    {-0.0, -0.0},
                                    {tiniest<T>, tiniest<T>},
                                    {-tiniest<T>, -tiniest<T>},
                                    {1000, inf<T>},
                                    {-1000, -1},
                                    {largest<T>, inf<T>},
                                    {-largest<T>, -1},
                                    {inf<T>, inf<T>},
                                    {-inf<T>, -1},
                                    {nan<T>, nan<T>}});
}

TEST_BOTH_TYPES("log undoes exp, and log1p undoes expm1") {
  random_source<T> random;
  for (int i = 0; i < 500; ++i) {
    const T x = random.binades(-30, 6);
    expect_close<T>(gammut::log(form<T>("exp")(-x)), -x, 2, {x, 1});
    expect_close<T>(gammut::log1p(form<T>("expm1")(x)), x, 2, {x});
  }
}

template <class T>
void check_exponential(bound_check<T>& check) {
  random_source<T>& random = check.random;
  const double ln2 = std::log(2.0);
  const auto power_between = [&](int low, int high) {
    const int whole = random.between(low, high);
    return static_cast<T>((whole - 1 + static_cast<double>(random.binades(0, 1))) * ln2);
  };
  check.on("all", 1000, [&] { return power_between(subnormal_exponent<T> - 3, overflow_exponent<T> + 1); });
  check.on("ordinary", 2000, [&] { return random.either_sign(random.binades(-4, 6)); });
  check.on("small", 500, [&] { return random.either_sign(random.binades(-70, -4)); });
  check.on("tiny", 100, [&] { return random.either_sign(random.binades(subnormal_exponent<T>, -70)); });
  check.on("around underflow", 300, [&] { return power_between(subnormal_exponent<T> - 2, normal_exponent<T> + 1); });
  check.on("around overflow", 100, [&] { return power_between(overflow_exponent<T> - 2, overflow_exponent<T>); });
}

TEST_ACCURACY("exp keeps its bound") {
  bound_check<T> check("exp");
  check.on_each("the worst floats", {0x1.b611ecp+4, -0x1.5edcb4p+6});
  check_exponential(check);
}

TEST_ACCURACY("expm1 keeps its bound") {
  bound_check<T> check("expm1");
  check.on_each("the worst floats", {0x1.634b8cp-2, -0x1.1964c2p-2});
  check_exponential(check);
}

#endif

}  // namespace test::exp_case

#if defined(GAMMUT_TEST_PEERS)
#include <boost/math/special_functions/expm1.hpp>

GAMMUT_BENCH(exp) {
  time_on_ranges({"exp", "expm1"}, {"+-A"});
  glibc_peer("exp", [](auto x) { return std::exp(x); });
  xsimd_peer("exp", [](auto x) { return xsimd::exp(x); });
  eigen_peer("exp", [](const auto& x) { return x.exp(); });
  GAMMUT_SLEEF_PEER(exp, u10);
  test::add(case_inputs{"exp_scalar_loop", "+-A", {named_range("+-A")}, 0, "exp"});
  glibc_peer("exp_scalar_loop", [](auto x) { return std::exp(x); });
  glibc_peer("expm1", [](auto x) { return std::expm1(x); });
  boost_peer("expm1", [](auto x) { return boost::math::expm1(x, unpromoted()); });
  xsimd_peer("expm1", [](auto x) { return xsimd::expm1(x); });
  eigen_peer("expm1", [](const auto& x) { return x.expm1(); });
  GAMMUT_SLEEF_PEER(expm1, u10);
}
#endif

#if defined(GAMMUT_TEST_SWEEP)
// Beyond 200, exp(x) overflows a float or is far below its subnormals.
GAMMUT_SWEEP(exp, [](auto x) { return x > 200 ? infinity : x < -200 ? 0 : std::exp(x); });
GAMMUT_SWEEP(expm1, [](auto x) { return x > 200 ? infinity : x < -200 ? -1 : std::expm1(x); });
#endif
