#include "support/bound_check.hpp"

namespace test {
namespace {

/// Both sides of the points where the reduction to [0.75, 1.5) changes its power of two.
template <class T>
std::vector<T> reduction_thresholds() {
  return around(breakpoints<T>(-12, 12, 2));
}

TEST_BOTH_TYPES("log is within 1 ULP") {
  bound_check<T> check(compiled::log<T>(), oracle::formula::log, 1);
  check.on_each("the worst floats", {0x1.79f356p-1});
  check.on("all", 1000, [&] { return check.random.any_positive(); });
  check.on("ordinary", 2000, [&] { return check.random.binades(-2, 2); });
  check.on("near the root", 500, [&] { return check.random.near(1); });
  check.on("subnormal", 200, [&] { return check.random.binades(subnormal_exponent<T>, normal_exponent<T>); });
  check.on_each("thresholds", reduction_thresholds<T>());
  check.on_each("ends of the range", around<T>({2 * tiniest<T>, limits<T>::min(), stepped(largest<T>, -1)}));
}

TEST_BOTH_TYPES("log1p is within 1 ULP") {
  bound_check<T> check(compiled::log1p<T>(), oracle::formula::log1p, 1);
  check.on_each("the worst floats", {0x1.fd046ap-2, -0x1.0c1954p-2});
  check.on("positive", 400, [&] { return check.random.any_positive(); });
  check.on("negative", 200, [&] { return -check.random.binades(subnormal_exponent<T>, 0); });
  check.on("ordinary", 2000, [&] { return check.random.either_sign(check.random.binades(-4, 0)); });
  check.on("where 1 + x rounds", 1000, [&] { return check.random.binades(-60, 60); });
  check.on("next to -1", 300, [&] { return stepped(T{-1}, -check.random.count(fraction_bits<T>)); });
  std::vector<T> edges{tiniest<T>, limits<T>::min(), -limits<T>::min(), largest<T>};
  for (const T y : reduction_thresholds<T>()) edges.push_back(y - 1);
  check.on_each("thresholds and ends of the range", edges);
}

}  // namespace
}  // namespace test
