#include "support/bound_check.hpp"

namespace test {
namespace {

TEST_BOTH_TYPES("lgamma is within 1 ULP for x > 0") {
  bound_check<T> check(compiled::lgamma<T>(), oracle::formula::lgamma, 1);
  check.on_each("the worst floats", {0x1.0ee2e4p+1});
  check_positive_axis(check, hard_inputs::lgamma<T>());
  check.on("near the roots", 600, [&] { return check.random.close_to(check.random.one_in(2) ? 1 : 2); });
  check.on("around overflow", 200,
           [&] { return check.random.binades(overflow_exponent<T> - 11, overflow_exponent<T> - 5); });
}

TEST_BOTH_TYPES("lgamma is within 2 ULP for x < 0") {
  bound_check<T> check(compiled::lgamma<T>(), oracle::formula::lgamma, 2);
  check.on_each("the worst floats", {-0x1.039c32p+2});
  check_negative_axis(check, hard_inputs::lgamma<T>());
  check.on("near the first roots", 400, [&] {
    const double root = check.random.pick(
        {-2.4570247382208006, -2.7476826467274127, -3.14358088834998, -3.955294284858598, -4.039361839740537});
    return check.random.close_to(static_cast<T>(root), 8);
  });
}

TEST_BOTH_TYPES("gammasgn is exact") {
  bound_check<T> check(compiled::gammasgn<T>(), oracle::formula::gammasgn, 0);
  check_positive_axis(check, hard_inputs::lgamma<T>());
  check_negative_axis(check, hard_inputs::lgamma<T>());
}

}  // namespace
}  // namespace test
