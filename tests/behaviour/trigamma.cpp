#include "support/elementwise_checks.hpp"

namespace test {
namespace {

TEST_BOTH_TYPES("trigamma at special values") {
  expect_exactly(compiled::trigamma<T>(), {{0, inf<T>},
                                           {-0.0, inf<T>},
                                           {tiniest<T>, inf<T>},
                                           {-tiniest<T>, inf<T>},
                                           {-1, inf<T>},
                                           {-40, inf<T>},
                                           {-largest<T>, inf<T>},
                                           {inf<T>, 0},
                                           {-inf<T>, nan<T>},
                                           {nan<T>, nan<T>}});
}

TEST_BOTH_TYPES("trigamma(x + 1) = trigamma(x) - 1 / x^2") {
  const auto trigamma = compiled::trigamma<T>();
  for (T x = -40.015625; x < 40; x += T{0.15625}) {
    CAPTURE(x);
    const double here = trigamma(x);
    const double next = trigamma(x + 1);
    expect_close<T>(here - next, 1.0 / x / x, 10, {here, next});
  }
}

TEST_SUITE("arrays") {
  TEST_BOTH_TYPES("trigamma on arrays") { expect_array_contract(compiled::trigamma<T>()); }
}

}  // namespace
}  // namespace test
