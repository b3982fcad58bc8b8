// A cure for kernels whose loops spill registers because the compiler computes addresses ahead of them.
#pragma once

#include <gammut/detail/gpu/launch.cuh>

namespace gammut::detail {
namespace {

// threadIdx.x, read anew. What follows from it is computed where it is used, and so holds no register meanwhile.
[[maybe_unused]] __device__ inline unsigned fresh_thread_index() {
  unsigned index;
  asm volatile("mov.u32 %0, %%tid.x;" : "=r"(index));
  return index;
}

}  // namespace
}  // namespace gammut::detail
