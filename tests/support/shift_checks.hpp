// What the two functions of the form f(x + d) - f(x) have in common.
#pragma once

#include "support/elementwise_checks.hpp"

namespace test {

template <class T>
void expect_special_values_of_shift(const elementwise<T>& f) {
  for (const T x : {tiniest<T>, T{1}, T{2.5}, largest<T>}) {
    expect_exactly(f, {{x, 0, 0}, {x, -0.0, 0}, {x, inf<T>, inf<T>}});
    expect_exactly(f, {{x, -x, nan<T>}, {x, -stepped(x, 1), nan<T>}, {x, -inf<T>, nan<T>}, {x, nan<T>, nan<T>}});
  }
  for (const T x : {T{0}, T{-0.0}, T{-0.5}, -inf<T>, inf<T>, nan<T>}) {
    expect_exactly(f, {{x, 0, nan<T>}, {x, 3, nan<T>}, {x, inf<T>, nan<T>}});
  }
}

}  // namespace test
