// Runs a function object in a kernel, a thread per index.
#pragma once

#include <cstddef>

#include "cuda/harness.hpp"

namespace test {

template <class Body>
__global__ void each_thread_kernel(std::size_t n, Body body) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) body(i);
}

struct for_each_thread {
  template <class Body>
  static void run(std::size_t n, const Body& body) {
    constexpr unsigned threads = 128;
    each_thread_kernel<<<static_cast<unsigned>(n / threads + 1), threads, 0, stream()>>>(n, body);
    finish();
  }
};

}  // namespace test
