#include "support/bound_check.hpp"

namespace test {
namespace {

TEST_BOTH_TYPES("trigamma is within 2 ULP for x > 0") {
  bound_check<T> check(compiled::trigamma<T>(), oracle::formula::trigamma, 2);
  check.on_each("the worst floats", {0x1.c42098p-1});
  check_positive_axis(check, hard_inputs::trigamma<T>());
  constexpr int overflows_below = -overflow_exponent<T> / 2;
  check.on("around overflow", 100, [&] { return check.random.binades(overflows_below - 1, overflows_below + 2); });
  check.on("around underflow", 100,
           [&] { return check.random.binades(overflow_exponent<T> - 4, overflow_exponent<T>); });
}

TEST_BOTH_TYPES("trigamma is within 4 ULP for x < 0") {
  bound_check<T> check(compiled::trigamma<T>(), oracle::formula::trigamma, 4);
  check.on_each("the worst floats", {-0x1.fc6802p-2});
  check_negative_axis(check, hard_inputs::trigamma<T>());
}

}  // namespace
}  // namespace test
