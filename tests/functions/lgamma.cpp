#include <gammut/lgamma.hpp>

#include "case.hpp"

namespace test::lgamma_case {

struct lgamma : elementwise_arguments<1> {
  template <class T>
  static constexpr auto draw = samples::gamma_argument<T>;

  /// It serves gammasgn too.
  template <class T>
  static std::vector<T> hard() {
    using namespace gammut::testing::detail;
    const std::vector<T> negative_roots = rounded<T>(
        {-2.4570247382208006, -2.7476826467274127, -3.14358088834998, -3.955294284858598, -4.039361839740537});
    const double overflows = sizeof(T) == 4 ? 4.0850034e36 : 2.5599833278516383e305;
    return joined<T>({gamma_points<T>(), around(negative_roots), around(rounded<T>({overflows})),
                      rounded<T>({2.0000100135803223, 1e27})});
  }

  template <class N>
  static std::vector<N> floors(const N& /*epsilon*/, const N& x) {
    return {0, digamma_floor(x)};
  }
};

struct gammasgn : lgamma {
  template <class T>
  static constexpr auto draw = samples::real<T>;
};

GAMMUT_FORM(lgamma, lgamma, 0xc85caa4e0d0c74b0, 0xf2946f53053e7925);
GAMMUT_FORM(lgamma_grad, lgamma, 0x5c4fb837390ccd5d, 0xd84956fa3b56153a);
GAMMUT_FORM(gammasgn, gammasgn, 0x62260be5e300fd1b, 0x9ae8dee2af586da7);

#if defined(GAMMUT_TEST_CHECKS)

TEST_BOTH_TYPES("lgamma at special values") {
  expect_exactly(form<T>("lgamma"), {{1, 0},
                                     {2, 0},
                                     {0, inf<T>},
                                     {-0.0, inf<T>},
                                     {-1, inf<T>},
                                     {-24, inf<T>},
                                     {-25, inf<T>},
                                     {-0x1p60, inf<T>},
                                     {-largest<T>, inf<T>},
                                     {largest<T>, inf<T>},
                                     {inf<T>, inf<T>},
                                     {-inf<T>, inf<T>},
                                     {nan<T>, nan<T>}});
}

TEST_BOTH_TYPES("gammasgn at special values") {
  expect_exactly(form<T>("gammasgn"), {{0, 1},
                                       {-0.0, -1},
                                       {tiniest<T>, 1},
                                       {-tiniest<T>, -1},
                                       {3, 1},
                                       {-0.5, -1},
                                       {-1.5, 1},
                                       {-1, nan<T>},
                                       {-2, nan<T>},
                                       {-largest<T>, nan<T>},
                                       {largest<T>, 1},
                                       {inf<T>, 1},
                                       {-inf<T>, nan<T>},
                                       {nan<T>, nan<T>}});
}

TEST_BOTH_TYPES("the derivative of lgamma has the bits of digamma") {
  expect_results(form<T>("lgamma_grad"), 1, [](const std::vector<T>& x) { return members<T>(gammut::digamma(x[0])); });
}

TEST_BOTH_TYPES("Gamma(x + 1) = x Gamma(x)") {
  const auto lgamma = form<T>("lgamma");
  const auto gammasgn = form<T>("gammasgn");
  for (T x = -40.015625; x < 40; x += T{0.15625}) {
    CAPTURE(x);
    const double here = lgamma(x);
    const double next = lgamma(x + 1);
    expect_close<T>(next - here, std::log(std::abs(double{x})), 6, {here, next, 0x1p-10});
    CHECK(gammasgn(x + 1) == (x < 0 ? -gammasgn(x) : gammasgn(x)));
  }
}

TEST_ACCURACY("lgamma keeps its bound for x > 0") {
  bound_check<T> check("lgamma");
  check.on_each("the worst floats", {0x1.0ee2e4p+1});
  check_positive_axis(check, published::lgamma<T>());
  check.on("near the roots", 600, [&] { return check.random.close_to(check.random.one_in(2) ? 1 : 2); });
  check.on("around overflow", 200,
           [&] { return check.random.binades(overflow_exponent<T> - 11, overflow_exponent<T> - 5); });
}

TEST_ACCURACY("lgamma keeps its bound for x < 0") {
  bound_check<T> check("lgamma", 1);
  check.on_each("the worst floats", {-0x1.039c32p+2});
  check_negative_axis(check, published::lgamma<T>());
  // From -19 on, no double lies between a root and its pole.
  std::vector<T> beside_roots;
  for (int n = 2; n < 20; ++n) {
    const auto pole = static_cast<T>(-n);
    for (const T end : {pole, pole - 1})
      add_beside_root(beside_roots, form<T>("lgamma"), end, pole - T{0.5}, check.random);
  }
  check.on_each("beside every root", beside_roots);
}

TEST_CASE("lgamma keeps its digits at the numbers nearest to its negative roots") {
  constexpr double first = -1.1287842529645815756e-7, second = 1.7335092440245008611e-16,
                   fourth = -4.1438275075770499507e-16;
  expect_close<float>(form<float>("lgamma")(-0x1.3a7fcap+1), first, 1, {first});
  expect_close<double>(form<double>("lgamma")(-0x1.5fb410a1bd901p+1), second, 1, {second});
  expect_close<double>(form<double>("lgamma")(-0x1.fa471547c2fe5p+1), fourth, 1, {fourth});
}

TEST_ACCURACY("gammasgn is exact") {
  bound_check<T> check("gammasgn");
  check_positive_axis(check, published::lgamma<T>());
  check_negative_axis(check, published::lgamma<T>());
}

#endif

}  // namespace test::lgamma_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(lgamma) {
  const auto value = [](auto lib, auto x) { return lib.lgamma(x); };
  const auto in_eigen = [](const auto& x) { return x.lgamma(); };
  time_on_ranges({"lgamma"}, {"A", "B", "-A"});
  textbook_peers("lgamma", value);
  xsimd_peer("lgamma", [](auto x) { return xsimd::lgamma(x); });
  eigen_peer("lgamma", in_eigen);
  GAMMUT_SLEEF_PEER(lgamma, u10);

  // gammut's side of these two is in bench/other_calls.cpp.
  for (const char* function : {"lgamma_scalar_loop", "lgamma_sse2"}) {
    for (const char* range : {"A", "B"}) test::add(case_inputs{function, range, {named_range(range)}, 0, "lgamma"});
  }
  textbook_peers("lgamma_scalar_loop", value);
  textbook_peer<glibc>("lgamma_sse2", value);

  time_on_ranges({"lgamma_grad"}, {"A", "B"});
  textbook_peers("lgamma_grad", [](auto lib, auto x) { return std::array{lib.lgamma(x), lib.digamma(x)}; });
  eigen_peer("lgamma_grad", in_eigen, [](const auto& x) { return x.digamma(); });

  // Both libraries give the sign only as a by-product of lgamma.
  time_on_ranges({"gammasgn"}, {"+-A"});
  textbook_peers("gammasgn", [](auto lib, auto x) {
    int sign = 0;
    lib.lgamma(x, &sign);
    return static_cast<decltype(x)>(sign);
  });
}
#endif

#if defined(GAMMUT_TEST_SWEEP)
GAMMUT_SWEEP(lgamma, [](auto x) {
  int sign = 0;
  return is_pole(x) ? infinity : reentrant_lgamma(x, sign);
});
GAMMUT_SWEEP(gammasgn, [](auto x) -> decltype(x) {
  if (x >= 0) return std::signbit(x) ? -1 : 1;
  if (is_pole(x)) return not_a_number;
  int sign = 0;
  reentrant_lgamma(x, sign);
  return sign;
});
#endif
