#include "support/bound_check.hpp"

namespace test {
namespace {

TEST_BOTH_TYPES("digamma is within 1 ULP for x > 0") {
  bound_check<T> check(compiled::digamma<T>(), oracle::formula::digamma, 1);
  check.on_each("the worst floats", {0x1.40c2cap-5});
  check_positive_axis(check, hard_inputs::digamma<T>());
  const auto root = static_cast<T>(1.4616321449683622);
  check.on("near the root", 600, [&] { return check.random.close_to(root); });
}

TEST_BOTH_TYPES("digamma is within 2 ULP for x < 0") {
  bound_check<T> check(compiled::digamma<T>(), oracle::formula::digamma, 2);
  check.on_each("the worst floats", {-0x1.3be356p+4});
  check_negative_axis(check, hard_inputs::digamma<T>());
  check.on("near the first roots", 400, [&] {
    const double root = check.random.pick(
        {-0.5040830082644554, -1.5734984731623904, -2.6107208684441447, -3.635293366436901, -4.653237761743142});
    return check.random.close_to(static_cast<T>(root), 8);
  });
}

}  // namespace
}  // namespace test
