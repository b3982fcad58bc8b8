// Threads as a team, in the sense of lanes/across.inl. Every thread of a team must make every call.
#pragma once

#include <gammut/detail/gpu/launch.cuh>
#include <gammut/detail/lanes/lanes.hpp>

namespace gammut::detail {
namespace {

// The members are for host and device only so that the shared algorithms may call them.
#if defined(__CUDA_ARCH__)
#define GAMMUT_ON_DEVICE(result, on_host) result
#else
#define GAMMUT_ON_DEVICE(result, on_host) on_host
#endif

// `size` neighbouring threads: a power of two up to a warp, or the whole block.
class thread_team {
 public:
  __device__ explicit thread_team(unsigned size)
      : size_(size),
        mask_(size < warp_threads ? ((1U << size) - 1) << (threadIdx.x & (warp_threads - size)) : whole_warp) {}

  GAMMUT_MEMBER unsigned size() const { return size_; }
  GAMMUT_MEMBER unsigned member() const { return GAMMUT_ON_DEVICE(threadIdx.x & (size_ - 1), 0); }

  // Of a lane, or of any other plain type that is made of 32-bit words.
  template <class V, class Combine>
  GAMMUT_HOST_DEVICE V reduce(V x, [[maybe_unused]] Combine combine) const {
#if defined(__CUDA_ARCH__)
    if (size_ == 1) return x;
    x = within_warp(x, combine, size_);
    if (size_ > warp_threads) {
      __shared__ V warps[warp_threads];
      const unsigned count = size_ / warp_threads;
      __syncthreads();
      if (threadIdx.x % warp_threads == 0) warps[threadIdx.x / warp_threads] = x;
      __syncthreads();
      x = within_warp(warps[threadIdx.x & (count - 1)], combine, count);
    }
#endif
    return x;
  }

  GAMMUT_MEMBER bool anywhere(bool found) const {
    return GAMMUT_ON_DEVICE((size_ > warp_threads ? __syncthreads_or(found) : __any_sync(mask_, found)) != 0, found);
  }

 private:
  // Combines each run of `count` threads, which is at least 2.
  template <class V, class Combine>
  __device__ V within_warp(V x, Combine combine, unsigned count) const {
#pragma unroll
    for (unsigned half = 1; half < warp_threads; half *= 2) {
      if (half > 1 && half >= count) break;
      auto other = bit_cast<values<unsigned, sizeof(V) / sizeof(unsigned)>>(x);
#pragma unroll
      for (unsigned& word : other.v) word = __shfl_xor_sync(mask_, word, half);
      x = combine(x, bit_cast<V>(other));
    }
    return x;
  }

  unsigned size_, mask_;
};

#undef GAMMUT_ON_DEVICE

}  // namespace
}  // namespace gammut::detail
