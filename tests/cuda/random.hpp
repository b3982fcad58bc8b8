// The forms of the samplers that run on the device.
#pragma once

#include <cstdint>

#include "cuda/harness.hpp"
#include "families/random/batch.hpp"

namespace test::sampler_calls {

template <class T>
struct device {
  /// The calls in gammut::gpu, on matrices. They use stream() and do not wait.
  static void queue(const call<T>& c);
};

template <class T>
void on_gpu(const call<T>& c) {
  device<T>::queue(c);
  finish();
}

/// A kernel, as a user would write it, that makes a scalar call or one on a row in each thread. It takes as long again
/// to compile, so it is tried in one type. The counts are drawn in double all the same.
void in_kernel(const call<float>& c);

void split_in_kernel(std::uint64_t seed, std::uint64_t first, gammut::span<std::uint64_t> keys);

}  // namespace test::sampler_calls
