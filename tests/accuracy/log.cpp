#include "support/bound_check.hpp"

namespace test {
namespace {

TEST_BOTH_TYPES("log is within 1 ULP") {
  bound_check<T> check(compiled::log<T>(), oracle::formula::log, 1);
  check.on_each("the worst floats", {0x1.79f356p-1});
  check.on("all", 1000, [&] { return check.random.any_positive(); });
  check.on("ordinary", 2000, [&] { return check.random.binades(-2, 2); });
  check.on("near the root", 500, [&] { return check.random.close_to(1); });
  check.on("subnormal", 200, [&] { return check.random.binades(subnormal_exponent<T>, normal_exponent<T>); });
  check.on_each("hard inputs", hard_inputs::log<T>());
}

TEST_BOTH_TYPES("log1p is within 1 ULP") {
  bound_check<T> check(compiled::log1p<T>(), oracle::formula::log1p, 1);
  check.on_each("the worst floats", {0x1.fd046ap-2, -0x1.0c1954p-2});
  check.on("positive", 400, [&] { return check.random.any_positive(); });
  check.on("negative", 200, [&] { return -check.random.binades(subnormal_exponent<T>, 0); });
  check.on("ordinary", 2000, [&] { return check.random.either_sign(check.random.binades(-4, 0)); });
  check.on("where 1 + x rounds", 1000, [&] { return check.random.binades(-60, 60); });
  check.on("next to -1", 300, [&] { return stepped(T{-1}, -check.random.count(fraction_bits<T>)); });
  check.on_each("hard inputs", hard_inputs::log1p<T>());
}

}  // namespace
}  // namespace test
