// A row summed by a warp or a block, in the order that sums/row_sums.hpp lays down: a warp's thread is a slot.
#pragma once

#include <gammut/detail/gpu/launch.cuh>
#include <gammut/detail/sums/row_sums.hpp>

namespace gammut::detail {
namespace {

static_assert(row_slots == warp_threads);

// A Team is one thread, a warp or the whole block. All its threads must make every call below.

template <unsigned Team>
__device__ bool team_agrees(bool holds) {
  if constexpr (Team == 1) {
    return holds;
  } else {
    return (Team == warp_threads ? __all_sync(whole_warp, holds) : __syncthreads_and(holds)) != 0;
  }
}

// Every thread's x in a block, until the next call.
template <unsigned Team, class X>
__device__ const X* share_in_block(X x) {
  __shared__ X all[Team];
  __syncthreads();
  all[threadIdx.x] = x;
  __syncthreads();
  return all;
}

template <unsigned Team, class V>
__device__ V team_greatest(V x) {
  if constexpr (Team > warp_threads) {
    const V* const all = share_in_block<Team>(x);
    for (unsigned i = threadIdx.x % warp_threads; i < Team; i += warp_threads) x = larger(x, all[i]);
  }
  if constexpr (Team > 1) {
    for (unsigned half = warp_threads / 2; half > 0; half /= 2) {
      x = larger(x, V::from_raw(__shfl_xor_sync(whole_warp, x.r, half)));
    }
  }
  return x;
}

// For rows of more than row_slots elements. Each step brings the next Team elements, one per thread. A warp's threads
// may leave out the steps in which they would add zero.
template <class T, unsigned Team>
class team_sum {
  using V = scalar::lane<T>;
  using words = scalar::double_word<V>;

 public:
  template <class Rows>
  __device__ explicit team_sum(const Rows& rows) : slot_(rows) {}

  template <class Addend>
  __device__ void add(std::size_t step, Addend x) {
    if constexpr (Team == warp_threads) {
      slot_.add(step, x);
    } else {  // the first warp holds the slots
      const words* const all = share_in_block<Team>(scalar::as_words(x));
      if (threadIdx.x >= warp_threads) return;
#pragma unroll 1
      for (unsigned i = threadIdx.x; i < Team; i += warp_threads) slot_.add(step, all[i]);
    }
  }

  __device__ words total() const {
    words sum = slot_.total();
    for (unsigned half = warp_threads / 2; half > 0; half /= 2) {
      const T hi = __shfl_down_sync(whole_warp, sum.hi.r, half), lo = __shfl_down_sync(whole_warp, sum.lo.r, half);
      sum = accumulate(sum, words{hi, lo});
    }
    if constexpr (Team == warp_threads) {
      return {__shfl_sync(whole_warp, sum.hi.r, 0), __shfl_sync(whole_warp, sum.lo.r, 0)};
    } else {
      return share_in_block<Team>(sum)[0];
    }
  }

 private:
  scalar::slot_sum<V> slot_;
};

}  // namespace
}  // namespace gammut::detail
