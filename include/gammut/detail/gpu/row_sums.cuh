// A row summed by a warp or a block, in the order that sums/row_sums.hpp lays down: a warp's thread is a slot.
#pragma once

#include <gammut/detail/gpu/launch.cuh>
#include <gammut/detail/sums/row_sums.hpp>

namespace gammut::detail {
namespace {

static_assert(row_slots == warp_threads);

// For rows of more than row_slots elements. Each step brings the next Team elements, one per thread; Team is a warp or
// the whole block, and all its threads must make every call.
template <class T, unsigned Team>
class team_sum {
  using V = scalar::lane<T>;
  using words = scalar::double_word<V>;

 public:
  template <class Rows>
  __device__ explicit team_sum(const Rows& /*rows*/) : sum_{0, 0} {}

  __device__ void add(std::size_t step, V x) {
    if constexpr (Team == warp_threads) {
      sum_ = add_to_slot(sum_, x);
    } else {
      add(step, words{x, 0});
    }
  }

  __device__ void add(std::size_t /*step*/, words x) {
    if constexpr (Team == warp_threads) {
      sum_ = add_to_slot(sum_, x);
    } else {  // the first warp holds the slots
      const words* const all = share(x);
      if (threadIdx.x >= warp_threads) return;
      for (unsigned i = threadIdx.x; i < Team; i += warp_threads) sum_ = add_to_slot(sum_, all[i]);
    }
  }

  __device__ words total() {
    for (unsigned half = warp_threads / 2; half > 0; half /= 2) {
      const T hi = __shfl_down_sync(whole_warp, sum_.hi.r, half), lo = __shfl_down_sync(whole_warp, sum_.lo.r, half);
      sum_ = accumulate(sum_, words{hi, lo});
    }
    if constexpr (Team == warp_threads) {
      return {__shfl_sync(whole_warp, sum_.hi.r, 0), __shfl_sync(whole_warp, sum_.lo.r, 0)};
    } else {
      return share(sum_)[0];
    }
  }

 private:
  // Every thread's x, until the next call.
  __device__ static const words* share(words x) {
    __shared__ words all[block_threads];
    __syncthreads();
    all[threadIdx.x] = x;
    __syncthreads();
    return all;
  }

  words sum_;
};

}  // namespace
}  // namespace gammut::detail
