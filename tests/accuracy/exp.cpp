#include <cmath>
#include <vector>

#include "support/bound_check.hpp"

namespace test {
namespace {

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
  check.on_each("hard inputs", hard_inputs::exp<T>());
}

TEST_BOTH_TYPES("exp is within 1 ULP") {
  bound_check<T> check(compiled::exp<T>(), oracle::formula::exp, 1);
  check.on_each("the worst floats", {0x1.b611ecp+4, -0x1.5edcb4p+6});
  check_exponential(check);
}

TEST_BOTH_TYPES("expm1 is within 1 ULP") {
  bound_check<T> check(compiled::expm1<T>(), oracle::formula::expm1, 1);
  check.on_each("the worst floats", {0x1.634b8cp-2, -0x1.1964c2p-2});
  check_exponential(check);
}

}  // namespace
}  // namespace test
