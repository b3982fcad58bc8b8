// std::mdspan, which needs a newer standard library than the other tests do.
#include <array>
#include <cstdio>
#include <mdspan>

#include "support/mdspan_checks.hpp"

int main() {
  int failures = 0;
  test::check_mdspans<std::mdspan, std::dextents, std::array, std::layout_right, std::layout_left, std::layout_stride>(
      [&](bool holds, const char* claim) {
        if (!holds) std::printf("not true: %s\n", claim), ++failures;
      });
  return failures;
}
