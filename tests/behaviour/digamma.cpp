#include "support/elementwise_checks.hpp"

namespace test {
namespace {

TEST_BOTH_TYPES("digamma at special values") {
  expect_exactly(compiled::digamma<T>(), {{0, -inf<T>},
                                          {-0.0, inf<T>},
                                          {tiniest<T>, -inf<T>},
                                          {-tiniest<T>, inf<T>},
                                          {-1, nan<T>},
                                          {-40, nan<T>},
                                          {-largest<T>, nan<T>},
                                          {inf<T>, inf<T>},
                                          {-inf<T>, nan<T>},
                                          {nan<T>, nan<T>}});
}

TEST_BOTH_TYPES("digamma(x + 1) = digamma(x) + 1 / x") {
  const auto digamma = compiled::digamma<T>();
  for (T x = -40.015625; x < 40; x += T{0.15625}) {
    CAPTURE(x);
    const double here = digamma(x);
    const double next = digamma(x + 1);
    expect_close<T>(next - here, 1.0 / x, 6, {here, next, 0x1p-10});
  }
}

TEST_SUITE("arrays") {
  TEST_BOTH_TYPES("digamma on arrays") { expect_array_contract(compiled::digamma<T>()); }
}

}  // namespace
}  // namespace test
