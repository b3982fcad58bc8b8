// A block's counting sort of its elements by group, for the reason in drivers/grouping.hpp: a warp, like a vector, pays
// for every path that one of its threads takes.
#pragma once

#include <gammut/detail/drivers/grouping.hpp>
#include <gammut/detail/gpu/launch.cuh>

namespace gammut::detail {
namespace {

// It lives in shared memory. Thread t speaks for the elements t, t + Threads..., Depth in all.
template <unsigned Threads, int Depth>
class block_sort {
 public:
  // The whole block calls this, with the groups of its first `count` elements, and that of the last one for the rest.
  // It returns false, and does not sort, if each warp's elements are of one group already.
  __device__ bool sort(const unsigned (&groups)[Depth], unsigned count) {
    const unsigned of_first_thread = __shfl_sync(whole_warp, groups[0], 0);
    bool mixed = false;
#pragma unroll
    for (const unsigned group : groups) mixed = mixed || group != of_first_thread;
    if (__syncthreads_or(mixed) == 0) return false;

#pragma unroll
    for (unsigned i = 0; i < group_count; i += Threads) start_[i + threadIdx.x] = 0;
    __syncthreads();
    unsigned rank[Depth] = {};  // within the group
#pragma unroll
    for (int k = 0; k < Depth; ++k) {
      if (element(k) < count) rank[k] = atomicAdd(&start_[groups[k]], 1U);
    }
    __syncthreads();
    if (threadIdx.x < warp_threads) sizes_to_starts();
    __syncthreads();
#pragma unroll
    for (int k = 0; k < Depth; ++k) {
      if (element(k) < count) order_[start_[groups[k]] + rank[k]] = static_cast<std::uint16_t>(element(k));
    }
    __syncthreads();
    return true;
  }

  // The element at this place in the order.
  __device__ unsigned operator[](unsigned place) const { return order_[place]; }

  __device__ static unsigned element(int k) { return static_cast<unsigned>(k) * Threads + threadIdx.x; }

 private:
  static_assert(group_count % Threads == 0);

  // Prefix sums, by one warp. Each thread takes a run of groups.
  __device__ void sizes_to_starts() {
    constexpr unsigned run = group_count / warp_threads;
    unsigned* const own = start_ + threadIdx.x * run;
    unsigned end = 0;
#pragma unroll
    for (unsigned i = 0; i < run; ++i) end += own[i];
#pragma unroll
    for (unsigned step = 1; step < warp_threads; step *= 2) {
      const unsigned before = __shfl_up_sync(whole_warp, end, step);
      if (threadIdx.x >= step) end += before;
    }
#pragma unroll
    for (unsigned i = 1; i <= run; ++i) own[run - i] = end -= own[run - i];
  }

  alignas(16) unsigned start_[group_count];
  std::uint16_t order_[Threads * Depth];
};

}  // namespace
}  // namespace gammut::detail
