#include <cmath>

#include "support/elementwise_checks.hpp"

namespace test {
namespace {

TEST_BOTH_TYPES("lgamma at special values") {
  expect_exactly(compiled::lgamma<T>(), {{1, 0},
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
  expect_exactly(compiled::gammasgn<T>(), {{0, 1},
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

TEST_BOTH_TYPES("lgamma_grad has the bits of lgamma and of digamma") {
  expect_part_of(compiled::lgamma<T>(), compiled::lgamma_grad<T>(), 0);
  expect_part_of(compiled::digamma<T>(), compiled::lgamma_grad<T>(), 1);
}

TEST_BOTH_TYPES("Gamma(x + 1) = x Gamma(x)") {
  const auto lgamma = compiled::lgamma<T>();
  const auto gammasgn = compiled::gammasgn<T>();
  for (T x = -40.015625; x < 40; x += T{0.15625}) {
    CAPTURE(x);
    const double here = lgamma(x);
    const double next = lgamma(x + 1);
    expect_close<T>(next - here, std::log(std::abs(double{x})), 6, {here, next, 0x1p-10});
    CHECK(gammasgn(x + 1) == (x < 0 ? -gammasgn(x) : gammasgn(x)));
  }
}

TEST_SUITE("arrays") {
  TEST_BOTH_TYPES("lgamma on arrays") { expect_array_contract(compiled::lgamma<T>()); }
  TEST_BOTH_TYPES("gammasgn on arrays") { expect_array_contract(compiled::gammasgn<T>()); }
  TEST_BOTH_TYPES("lgamma_grad on arrays") { expect_array_contract(compiled::lgamma_grad<T>()); }
}

}  // namespace
}  // namespace test
