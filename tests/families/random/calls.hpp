// The samplers, compiled once.
#pragma once

#include "families/random/batch.hpp"

namespace test::sampler_calls {

template <class T>
struct compiled {
  static void on_matrices(const call<T>& c);
  /// The scalar calls, and those on one row.
  static void one_by_one(const call<T>& c);
  /// For a sampler of numbers, the calls on the first column of each operand.
  static void on_arrays(const call<T>& c);
  /// The first element of each input as a number, or for a sampler of rows its first row as an array.
  static void with_shared_inputs(const call<T>& c);
};

extern template struct compiled<float>;
extern template struct compiled<double>;

}  // namespace test::sampler_calls
