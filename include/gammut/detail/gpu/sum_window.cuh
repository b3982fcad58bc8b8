// Sums of T in a window of 128 bits, whose last bit weighs 2^unit. They are integers, so threads may add them in any
// order, and floats need no double arithmetic.
//
// A value is cut into limbs by anchors, as in sums/estimate.hpp. With p fraction bits and |x| <= 2^(p-1)·g, the sum
// t = x + 1.5·2^p·g lies where numbers are g apart. So the bits of t less those of the anchor are x/g, rounded to an
// integer, and x - (t - anchor) is an exact remainder of at most g/2, which goes to the next, finer anchor.
#pragma once

#include <gammut/detail/gpu/launch.cuh>
#include <gammut/detail/sums/exact_sum.hpp>

namespace gammut::detail {
namespace {

// A number of units in two's complement. The true sum is within `slack` units of it.
struct window_sum {
  std::uint64_t low, high;
  unsigned slack;

  // x · 2^shift, for a shift below 128.
  __device__ static window_sum of(std::int64_t x, unsigned shift = 0) {
    const auto word = static_cast<std::uint64_t>(x);
    if (shift >= 64) return {0, word << (shift - 64), 0};
    return {word << shift, static_cast<std::uint64_t>(x >> (shift == 0 ? 63 : 64 - shift)), 0};
  }

  __device__ window_sum operator+(const window_sum& other) const {
    const std::uint64_t sum = low + other.low;
    return {sum, high + other.high + (sum < low ? 1 : 0), slack + other.slack};
  }

  // That of another thread. `fetch` reads that thread's copy of a number.
  template <class Fetch>
  __device__ window_sum fetched(const Fetch& fetch) const {
    return {fetch(low), fetch(high), fetch(slack)};
  }
};

template <class T>
class sum_window {
  using F = format<T>;
  using V = scalar::lane<T>;
  using word = typename F::word;
  using signed_word = std::make_signed_t<word>;

  // A value has 91 or 99 bits of the window. The other bits hold what a long row adds up to.
  static constexpr int limb_count = F::single ? 4 : 2, limb_bits = F::single ? 23 : 50;
  static constexpr int value_bits = limb_count * limb_bits - 1;
  // The least is that of the subnormals. Above the largest, a value plus the first anchor could overflow.
  static constexpr int least_unit = 1 - F::bias - F::fraction_bits;
  static constexpr int largest_unit = F::bias - F::digits - (limb_count - 1) * limb_bits;

 public:
  // Values below 2^this have a window.
  static constexpr int value_limit = largest_unit + value_bits;

  __device__ explicit sum_window(int unit) : unit_(unit) {}

  // The leading 32 bits of |x|. They order as magnitudes do, and put infinities and NaN last.
  __device__ static unsigned size_of(T x) { return static_cast<unsigned>(bits(abs(V(x))) >> (F::width - 32)); }
  __device__ static bool is_finite_size(unsigned size) { return size < (F::infinity >> (F::width - 32)); }

  // The finest window for values up to that size.
  __device__ static sum_window for_size(unsigned size) {
    const int unit = static_cast<int>(size >> (F::fraction_bits - (F::width - 32))) - F::bias + 1 - value_bits;
    return sum_window(unit > least_unit ? unit : least_unit);
  }

  // This one, or a coarser one in which a carried sum is below 2^125, and so leaves room for 2^26 more values.
  __device__ sum_window with_room_for(const exact_sum<T>& sum) const {
    if (sum.end == 0) return *this;
    const std::int64_t top = sum.digits[sum.end - 1];
    const int unit = exponent_of(sum.end - 1) + bit_length(static_cast<std::uint64_t>(top < 0 ? -top : top)) - 125;
    return sum_window(unit > unit_ ? unit : unit_);
  }

  __device__ int unit() const { return unit_; }
  // If not, the members below are safe to call, but their results mean nothing.
  __device__ bool exists() const { return unit_ <= largest_unit; }

  // The sum of x. Each value is left with what that misses of it, which is at most half a unit.
  template <int Count>
  __device__ window_sum take(values<T, Count>& x) const {
    constexpr int half_bits = limb_count / 2 * limb_bits;
    const window_sum coarse = window_sum::of(take_half(x, unit_ + half_bits), half_bits);
    if (are_zeros(x)) return coarse;  // as with most floats, and small integers
    window_sum sum = coarse + window_sum::of(take_half(x, unit_));
    sum.slack = are_zeros(x) ? 0 : Count;
    return sum;
  }

  // A carried sum that the window has room for.
  __device__ window_sum view_of(const exact_sum<T>& exact) const {
    window_sum sum{};
#pragma unroll 1
    for (int i = exact.end - 1; i >= exact_sum<T>::digit_count - exact.reach_down; --i) {
      const int shift = exponent_of(i) - unit_;
      if (shift <= -digit_bits) return {sum.low, sum.high, sum.slack + 1};  // all from here down is under a unit
      const std::int64_t digit = exact.digits[i];
      const unsigned dropped = shift < 0 ? -shift : 0;
      sum = sum + window_sum::of(digit >> dropped, shift < 0 ? 0 : shift);
      if ((digit & ((std::int64_t{1} << dropped) - 1)) != 0) ++sum.slack;
    }
    return sum;
  }

  // Values that add up to the sum exactly, the largest first, unless one overflows.
  __device__ auto pieces_of(const window_sum& sum) const {
    constexpr int count = F::single ? 6 : 3, width = 128 / count + 1;
    values<T, count> pieces;
#pragma unroll
    for (int i = 0; i < count; ++i) {
      const int place = (count - 1 - i) * width;
      const std::uint64_t from_place = place >= 64 ? static_cast<std::int64_t>(sum.high) >> (place - 64)
                                                   : sum.low >> place | (sum.high << 1U) << (63 - place);
      const auto piece = static_cast<signed_word>(i == 0 ? from_place : from_place % (std::uint64_t{1} << width));
      pieces.v[i] = times_unit(V(convert<T>(piece)) * V::from_bits(F::power_of_two(place)));
    }
    return pieces;
  }
  __device__ T slack_of(const window_sum& sum) const { return times_unit(convert<T>(sum.slack)); }

  // The nearest T. Sets `in_doubt` unless all numbers within the slack round alike.
  __device__ T rounded(const window_sum& sum, bool& in_doubt) const {
    const T result = nearest(sum);
    if (sum.slack != 0) {
      const V above = nearest(sum + window_sum::of(sum.slack));
      const V below = nearest(sum + window_sum::of(-std::int64_t{sum.slack}));
      if (bits(above) != bits(below)) in_doubt = true;
    }
    return result;
  }

 private:
  __device__ static int exponent_of(int digit) { return exact_sum<T>::least_exponent + digit * digit_bits; }

  template <int Count>
  __device__ static bool are_zeros(const values<T, Count>& x) {
    word any = 0;
#pragma unroll
    for (const T value : x.v) any |= bits(V(value));
    return any << 1U == 0;  // the shift drops the sign of a zero
  }

  // Takes half of the limbs off each value, and returns their sum in multiples of 2^grid.
  template <int Count>
  __device__ static std::int64_t take_half(values<T, Count>& x, int grid) {
    static_assert(Count <= 256, "a limb's sum must fit in a word");
    std::int64_t sum = 0;
#pragma unroll
    for (int i = limb_count / 2 - 1; i >= 0; --i) {
      const V anchor = V::from_bits(F::power_of_two(grid + i * limb_bits + F::fraction_bits) + (F::fraction + 1) / 2);
      word limb = 0;
#pragma unroll
      for (T& value : x.v) {
        const V anchored = V(value) + anchor;
        limb += bits(anchored);
        value = (V(value) - (anchored - anchor)).r;
      }
      sum = sum * (std::int64_t{1} << limb_bits) + static_cast<signed_word>(limb - Count * bits(anchor));
    }
    return sum;
  }

  // For a whole number, this is exact or overflows rightly: even a subnormal is a whole number of the least unit.
  __device__ T times_unit(V units) const {
    return (units * V::from_bits(unit_ > -F::bias ? F::power_of_two(unit_) : word{1} << (unit_ - least_unit))).r;
  }

  // The leading word, with its last bit set if any below it is, rounds as the whole number does, whatever the sign.
  __device__ T nearest(const window_sum& sum) const {
    const auto sign = static_cast<std::uint64_t>(static_cast<std::int64_t>(sum.high) >> 63);
    const bool is_short = sum.high == sign;
    const std::uint64_t high = is_short ? sign << 63U | sum.low >> 1U : sum.high;
    const std::uint64_t low = is_short ? sum.low << 63U : sum.low;
    const int shift = 63 - bit_length(high ^ sign);
    const std::uint64_t first = high << shift | (low >> 1U) >> (63 - shift);
    const bool inexact = (low << shift | (F::single ? first << 32U : 0)) != 0;
    const auto leading = static_cast<signed_word>(static_cast<word>(first >> (64 - F::width)) | (inexact ? 1U : 0U));
    const int exponent = 128 - F::width - (is_short ? 63 : 0) - shift;
    return times_unit(V(convert<T>(leading)) * V::from_bits(F::power_of_two(exponent)));
  }

  int unit_;
};

}  // namespace
}  // namespace gammut::detail
