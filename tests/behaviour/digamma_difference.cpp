#include "support/elementwise_checks.hpp"
#include "support/shift_checks.hpp"

namespace test {
namespace {

TEST_BOTH_TYPES("digamma_difference at special values") {
  expect_special_values_of_shift(compiled::digamma_difference<T>());
}

TEST_BOTH_TYPES("digamma_difference(x, d) is 1 / x + ... + 1 / (x + d - 1)") {
  random_source<T> random;
  for (int i = 0; i < 100; ++i) {
    const T x = samples::parameter(random, spread::wide);
    double sum = 0;
    for (int d = 1; d <= 12; ++d) {
      sum += 1 / (double{x} + (d - 1));
      expect_close<T>(compiled::digamma_difference<T>()(x, d), sum, 9 + d / 2.0, {sum});
    }
  }
}

TEST_SUITE("arrays") {
  TEST_BOTH_TYPES("digamma_difference on arrays") { expect_array_contract(compiled::digamma_difference<T>()); }
}

}  // namespace
}  // namespace test
