// How many threads a GPU holds at once.
#pragma once

#include <gammut/detail/gpu/launch.cuh>

namespace gammut::detail {
namespace {

// The second argument of __launch_bounds__ that leaves a thread 64 registers for float, and 96 for double. That is
// enough for ordinary elements. Unasked, ptxas would give every thread what the routines for outliers could use, which
// is two or three times as much. With the limit, those routines keep some of their values on the stack.
template <class T>
constexpr int resident_blocks(unsigned threads) {
  constexpr unsigned registers_per_multiprocessor = 65536;
  return static_cast<int>(registers_per_multiprocessor / (threads * (sizeof(T) == sizeof(double) ? 96 : 64)));
}

// The same for the sums and products, in blocks of block_threads. They need no more than 80 registers for double.
template <class T>
inline constexpr int reduction_blocks = sizeof(T) == sizeof(double) ? 3 : 4;

// How many multiprocessors the current device has.
[[maybe_unused]] inline std::size_t multiprocessors(const gpu_call& call) {
  int device = 0, count = 0;
  call.check(cudaGetDevice(&device));
  call.check(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, device));
  return static_cast<std::size_t>(count);
}

}  // namespace
}  // namespace gammut::detail
