// The distributions, compiled once; see compiled.hpp.
#pragma once

#include <cstddef>
#include <vector>

#include "support/compiled.hpp"
#include "support/distribution_rows.hpp"

namespace test::compiled {

GAMMUT_TEST_ELEMENTWISE_DISTRIBUTIONS(GAMMUT_TEST_DECLARE)

template <class T>
struct rows_of : row_function<T> {
  /// The function at this position in row_functions.
  explicit rows_of(std::size_t index);

  row_call<T> batch;
  void (*row)(const row_arguments<T>& arguments, std::size_t i);

  /// The value and then every matrix, for one row.
  [[nodiscard]] std::vector<T> results(const std::vector<T>& alpha, const std::vector<T>& other = {}) const;
};

extern template struct rows_of<float>;
extern template struct rows_of<double>;

/// dirichlet_multinomial_logpmf of each row of counts.
std::vector<double> multinomial_of_integers(const std::vector<int>& counts, const std::vector<double>& alpha);

}  // namespace test::compiled
