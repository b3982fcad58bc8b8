// An exact_sum that all threads of a grid add to. Its atomics are on integers, so their order cannot matter.
#pragma once

#include <gammut/detail/gpu/launch.cuh>
#include <gammut/detail/sums/exact_sum.hpp>

namespace gammut::detail {
namespace {

// A block's share, in shared memory. All its threads must make every call, and together add fewer than 2^30 values.
template <class T>
class block_sum {
  using sum = exact_sum<T>;
  static_assert(sum::digit_count <= block_threads);

 public:
  __device__ block_sum() {
    __shared__ std::int64_t storage[sizeof(sum) / sizeof(std::int64_t)];
    if (threadIdx.x < sizeof(sum) / sizeof(std::int64_t)) storage[threadIdx.x] = 0;
    shared_ = reinterpret_cast<sum*>(storage);
    __syncthreads();
  }

  // A warp's values mostly reach the same digits, so it sums those that do and makes one atomic add for them all.
  __device__ void add(T x) {
    const auto term = sum::split(x);
    if (term.specials != 0) atomicOr(&shared_->specials_, term.specials);
    for (unsigned waiting = whole_warp; waiting != 0;) {
      const unsigned first = __shfl_sync(whole_warp, term.first_digit, __ffs(static_cast<int>(waiting)) - 1);
      const bool joins = term.first_digit == first;
#pragma unroll
      for (int j = 0; j < sum::pieces; ++j) {
        long long piece = joins ? term.piece[j] : 0;
        for (unsigned half = warp_threads / 2; half > 0; half /= 2) piece += __shfl_down_sync(whole_warp, piece, half);
        if (threadIdx.x % warp_threads == 0) add_to_digit(*shared_, first + j, piece);
      }
      waiting &= ~__ballot_sync(whole_warp, joins);
    }
  }

  // Ends the block's share. The total starts as zero bytes, and takes fewer than 2^30 shares.
  __device__ void merge_into(sum& total) {
    __syncthreads();
    if (threadIdx.x == 0) {
      shared_->carry();
      atomicOr(&total.specials_, shared_->specials_);
    }
    __syncthreads();
    if (threadIdx.x < sum::digit_count) add_to_digit(total, threadIdx.x, shared_->digits_[threadIdx.x]);
  }

 private:
  __device__ static void add_to_digit(sum& to, unsigned digit, long long x) {
    if (x != 0)
      atomicAdd(reinterpret_cast<unsigned long long*>(to.digits_ + digit), static_cast<unsigned long long>(x));
  }

  sum* shared_;
};

}  // namespace
}  // namespace gammut::detail
