// An exact sum that a block's threads add to one value at a time, in integers and with no register held between values.
#pragma once

#include <gammut/detail/gpu/warp_total.cuh>

namespace gammut::detail {
namespace {

// It lives in shared memory. A value is cut into pieces of 16 bits, aligned to the least subnormal number, and each
// goes to the 32-bit counter of its place. Atomics of that size are single instructions. Every place has a counter per
// column, and neighbouring threads use different columns, so that few wait for each other.
template <class T, unsigned Threads>
class block_total {
  using F = format<T>;
  static constexpr int piece_bits = 16, least_exponent = 1 - F::bias - F::fraction_bits;
  static constexpr int pieces = (F::digits + piece_bits - 2) / piece_bits + 1;  // of a mantissa at any offset
  static constexpr unsigned places = (2 * F::bias - 1) / piece_bits + pieces;
  static constexpr unsigned columns = 8;

 public:
  // How many values a thread may add before a counter could overflow.
  static constexpr std::size_t most_per_thread = (std::size_t{1} << (31 - piece_bits)) * columns / Threads;

  // The whole block calls this first.
  __device__ void clear() {
    for (unsigned i = threadIdx.x; i < places * columns; i += Threads) counters_[i] = 0;
    if (threadIdx.x == 0) specials_ = 0;
    __syncthreads();
  }

  __device__ void add(T x) {
    const auto all = bit_cast<typename F::word>(x);
    if ((all & F::infinity) == F::infinity) {
      atomicOr(&specials_, unpack(convert<double>(x)).specials);
      return;
    }
    const auto biased = static_cast<unsigned>((all & F::infinity) >> F::fraction_bits);
    const unsigned position = biased != 0 ? biased - 1 : 0, offset = position % piece_bits;
    const auto mantissa = (all & F::fraction) | (biased != 0 ? F::fraction + 1 : 0);
    const int sign = (all & F::sign) != 0 ? -1 : 1;
    int* const first = counters_ + position / piece_bits * columns + threadIdx.x % columns;
    const auto upper = mantissa >> (piece_bits - offset);
#pragma unroll
    for (int j = 0; j < pieces; ++j) {
      const auto piece = static_cast<std::uint16_t>(j == 0 ? mantissa << offset : upper >> (j - 1) * piece_bits);
      atomicAdd(first + j * columns, sign * piece);
    }
  }

  // The whole block calls this last. `all` is a total in global memory, as in warp_total.cuh.
  __device__ void merge_into(exact_sum<T>& all) const {
    __syncthreads();
    if (threadIdx.x == 0 && specials_ != 0) atomicOr(&all.specials, specials_);
    for (unsigned place = threadIdx.x; place < places; place += Threads) {
      std::int64_t sum = 0;
      for (unsigned j = 0; j < columns; ++j) sum += counters_[place * columns + j];
      if (sum == 0) continue;
      const unpacked value{sum < 0, 0, least_exponent + static_cast<int>(place) * piece_bits,
                           static_cast<std::uint64_t>(sum < 0 ? -sum : sum)};
      const sum_term term = term_of<T>(value);
      for (int j = 0; j < 3; ++j) add_to_digit(all, term.first + j, term.piece[j]);
      note_shared(all, term.first, term.first + 3);
    }
  }

 private:
  int counters_[places * columns];
  unsigned specials_;
};

}  // namespace
}  // namespace gammut::detail
