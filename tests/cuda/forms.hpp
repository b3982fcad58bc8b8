// The forms that nvcc compiles, once each, for float and double. Those on the device use stream() and end in finish().
#pragma once

#include <string>

#include "cuda/harness.hpp"
#include "pinned/form.hpp"
#include "support/placed.hpp"

namespace test {

/// The calls in gammut::gpu.
template <class T>
form<T> gpu_calls();

/// Kernels, as a user would write them, that make a scalar or span call in each thread.
template <class T>
form<T> user_kernels();

/// The host's calls, made from a .cu file. The arrays are the reference for all that is not pinned.
template <class T>
form<T> host_arrays();
template <class T>
form<T> host_one_by_one();

template <class T>
using on_device = placed<T, managed_allocator<T>>;

template <class T>
void expect_output(const on_device<T>& array, const std::vector<T>& want, const std::string& what) {
  expect_equal_bits(array.values(), want, what);
  expect(array.guards_intact(), what + ": wrote outside the output");
}

}  // namespace test
