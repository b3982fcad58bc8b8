// The library's calls behind plain signatures. Its kernels have internal linkage, so every file that called them
// directly would compile them again, for each ISA; this way they are compiled once for all the tests.
#pragma once

#include <cstddef>
#include <gammut/views.hpp>
#include <vector>

#include "support/function_list.hpp"
#include "support/random.hpp"
#include "support/samples.hpp"

namespace test {

template <class T>
using vector_in = gammut::strided_span<const T>;
template <class T>
using vector_out = gammut::strided_span<T>;
template <class T>
using matrix_in = gammut::matrix_view<const T>;
template <class T>
using matrix_out = gammut::matrix_view<T>;

/// Every form of one elementwise function. `in` and `out` point to one entry per input and per output.
template <class T>
struct elementwise {
  const char* name;
  std::size_t inputs;
  std::size_t outputs;
  std::vector<T> (*sample)(random_source<T>& random, spread kind);

  void (*scalar)(const T* in, T* out);
  void (*strided)(const vector_in<T>* in, const vector_out<T>* out);
  /// Passes the arrays as spans. Their strides must be 1.
  void (*contiguous)(const vector_in<T>* in, const vector_out<T>* out);

  // These three are null for a function that leaves them to the drivers' tests.
  /// Passes `number` in place of the input at `position`.
  void (*with_number)(std::size_t position, T number, const vector_in<T>* in, const vector_out<T>* out);
  /// Passes `integers` in place of the first input.
  void (*with_integers)(const std::vector<int>& integers, const vector_in<T>* in, const vector_out<T>* out);
  /// Goes through the arrays one xsimd::batch at a time. Their length must be a multiple of 16, their strides 1.
  void (*batches)(const vector_in<T>* in, const vector_out<T>* out);

  /// All results of the scalar form.
  [[nodiscard]] std::vector<T> results(const std::vector<T>& arguments) const {
    std::vector<T> out(outputs);
    scalar(arguments.data(), out.data());
    return out;
  }

  /// The first result of the scalar form.
  template <class... Arguments>
  T operator()(Arguments... arguments) const {
    return results({static_cast<T>(arguments)...})[0];
  }
};

namespace compiled {

#define GAMMUT_TEST_DECLARE(function, inputs, outputs, sampler) \
  template <class T>                                            \
  elementwise<T> function();
GAMMUT_TEST_ELEMENTWISE_FUNCTIONS(GAMMUT_TEST_DECLARE)

}  // namespace compiled
}  // namespace test
