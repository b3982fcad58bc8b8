// The functions of Dirichlet rows behind one signature.
#pragma once

#include <cstddef>
#include <iterator>

#include "support/compiled.hpp"
#include "support/distribution_list.hpp"
#include "support/distribution_samples.hpp"

namespace test {

/// `other` is the counts or the point. An output without columns is not wanted, and selects the function that does not
/// compute it. dirichlet_expected_log writes to d_alpha alone.
template <class T>
struct row_arguments {
  matrix_in<T> alpha, other;
  vector_out<T> value;
  matrix_out<T> d_alpha = {}, d_other = {};
};

template <class T>
using row_call = void (*)(const row_arguments<T>&);

template <class T>
struct row_function {
  const char* name;
  bool has_other, has_value;
  std::size_t matrices;
  void (*sample)(random_source<T>& random, spread kind, std::size_t width, samples::dirichlet_rows<T>& drawn);

  samples::dirichlet_rows<T> draw(random_source<T>& random, spread kind, std::size_t rows, std::size_t width) const {
    samples::dirichlet_rows<T> drawn;
    for (std::size_t i = 0; i < rows; ++i) sample(random, kind, width, drawn);
    return drawn;
  }
};

#define GAMMUT_TEST_DESCRIBE(function, other, value, matrices, sampler) \
  {#function, other, value, matrices, samples::sampler<T>},
template <class T>
constexpr row_function<T> row_functions[] = {GAMMUT_TEST_ROW_DISTRIBUTIONS(GAMMUT_TEST_DESCRIBE)};
#undef GAMMUT_TEST_DESCRIBE

constexpr std::size_t row_function_count = std::size(row_functions<float>);

/// Positions in row_functions.
namespace row_index {
#define GAMMUT_TEST_NAME(function, other, value, matrices, sampler) function,
enum : std::size_t { GAMMUT_TEST_ROW_DISTRIBUTIONS(GAMMUT_TEST_NAME) };
#undef GAMMUT_TEST_NAME
}  // namespace row_index

}  // namespace test
