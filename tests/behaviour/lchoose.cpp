#include <cmath>
#include <vector>

#include "support/elementwise_checks.hpp"

namespace test {
namespace {

TEST_BOTH_TYPES("lchoose is 0 at both ends") {
  expect_exactly(
      compiled::lchoose<T>(),
      {{5, 0, 0}, {5, -0.0, 0}, {5, 5, 0}, {0, 0, 0}, {2.5, 0, 0}, {largest<T>, 0, 0}, {largest<T>, largest<T>, 0}});
}

TEST_BOTH_TYPES("lchoose is -inf where there is no way to choose") {
  for (const T k : {T{6}, T{-1}, T{2.5}, tiniest<T>, inf<T>, -inf<T>}) {
    expect_exactly(compiled::lchoose<T>(), {{5, k, -inf<T>}, {5.5, k, -inf<T>}, {0, k, -inf<T>}});
  }
}

TEST_BOTH_TYPES("lchoose is NaN outside the domain") {
  for (const T n : {T{-1}, -tiniest<T>, inf<T>, -inf<T>, nan<T>}) {
    expect_exactly(compiled::lchoose<T>(), {{n, 0, nan<T>}, {n, 2, nan<T>}, {n, -1, nan<T>}});
  }
  expect_exactly(compiled::lchoose<T>(), {{5, nan<T>, nan<T>}});
}

TEST_BOTH_TYPES("lchoose follows Pascal's triangle") {
  std::vector<double> row{1};
  for (std::size_t n = 1; n <= 50; ++n) {
    row.push_back(0);
    for (std::size_t k = n; k > 0; --k) {
      row[k] += row[k - 1];
      expect_close<T>(compiled::lchoose<T>()(n, k), std::log(row[k]), 9, {std::log(row[k]), 1});
    }
  }
}

TEST_SUITE("arrays") {
  TEST_BOTH_TYPES("lchoose on arrays") { expect_array_contract(compiled::lchoose<T>()); }
}

}  // namespace
}  // namespace test
