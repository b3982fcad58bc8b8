// The digits of an exact sum in shared memory, which a warp adds to, and which many warps merge. Threads that add at
// the same time use integer atomics, whose order cannot matter.
#pragma once

#include <gammut/detail/gpu/launch.cuh>
#include <gammut/detail/sums/running_total.hpp>

namespace gammut::detail {
namespace {

[[maybe_unused]] __device__ inline unsigned warp_lane() { return threadIdx.x % warp_threads; }

// A total that all warps add to starts as zero bytes. It must take fewer than 2^30 terms or shares.
template <class T>
__device__ void add_to_digit(exact_sum<T>& sum, int digit, std::int64_t x) {
  if (x != 0) atomicAdd(reinterpret_cast<unsigned long long*>(sum.digits + digit), static_cast<unsigned long long>(x));
}
template <class T>
__device__ void note_shared(exact_sum<T>& sum, int begin, int end) {
  atomicMax(&sum.end, end);
  atomicMax(&sum.reach_down, exact_sum<T>::digit_count - begin);
}

// A warp's exact sum in shared memory. It can be the `Rest` of a running_total, and so is called the *rest*.
// One thread may use digits() while the others wait.
template <class T>
class shared_rest {
 public:
  // Every thread of the warp must call this.
  __device__ explicit shared_rest(const exact_sum<T>* start = nullptr) {
    __shared__ exact_sum<T> sums[block_threads / warp_threads];
    sum_ = &sums[threadIdx.x / warp_threads];
    __syncwarp();
    if (warp_lane() == 0) {
      sum_->end = sum_->reach_down = 0;
      sum_->uncarried = 0;
      sum_->specials = start != nullptr ? start->specials : 0;
    }
    __syncwarp();
    for (int i = static_cast<int>(warp_lane()); i < exact_sum<T>::digit_count; i += warp_threads) {
      const std::int64_t digit = start != nullptr ? start->digits[i] : 0;
      sum_->digits[i] = digit;
      if (digit != 0) note_shared(*sum_, i, i + 1);
    }
    __syncwarp();
  }

  GAMMUT_MEMBER exact_sum<T>& digits() const { return *sum_; }
  GAMMUT_HOST_DEVICE void take([[maybe_unused]] const sum_term& term) const {
#if defined(__CUDA_ARCH__)
    if (term.specials != 0) atomicOr(&sum_->specials, term.specials);
    if (term.first < 0) return;
    for (int j = 0; j < 3; ++j) add_to_digit(*sum_, term.first + j, term.piece[j]);
    note_shared(*sum_, term.first, term.first + 3);
#endif
  }

 private:
  exact_sum<T>* sum_;
};

// Ends the warp's share of a total in global memory, once all of that share is in the rest. Every thread of the warp
// must call this.
template <class T>
__device__ void merge_rest(const shared_rest<T>& rest, exact_sum<T>& all) {
  exact_sum<T>& share = rest.digits();
  if (warp_lane() == 0) {
    carry(share);
    if (share.specials != 0) atomicOr(&all.specials, share.specials);
    note_shared(all, exact_sum<T>::digit_count - share.reach_down, share.end);
  }
  __syncwarp();
  for (int i = static_cast<int>(warp_lane()); i < share.end; i += warp_threads) add_to_digit(all, i, share.digits[i]);
}

}  // namespace
}  // namespace gammut::detail
