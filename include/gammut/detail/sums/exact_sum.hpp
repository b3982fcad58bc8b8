// A sum without rounding error: a fixed-point number that spans the whole range of T.
#pragma once

#include <gammut/detail/lanes/lanes.hpp>

namespace gammut::detail {
namespace {

template <class T>
class block_sum;

template <class T>
class exact_sum {
  using F = format<T>;
  using word = typename F::word;

 public:
  GAMMUT_HOST_DEVICE void add(T x) { add(&x, 1); }

  // For a count of at most 2^30.
  GAMMUT_HOST_DEVICE void add(const T* x, std::size_t count) {
    if (uncarried_ + count > most_uncarried) carry();
    uncarried_ += static_cast<std::uint32_t>(count);
    unsigned specials = specials_;
    for (std::size_t i = 0; i < count; ++i) {
      const term t = split(x[i]);
      digits_[t.first_digit] += t.piece[0];
      digits_[t.first_digit + 1] += t.piece[1];
      if constexpr (pieces == 3) digits_[t.first_digit + 2] += t.piece[2];
      specials |= t.specials;
    }
    specials_ = specials;
  }

  GAMMUT_HOST_DEVICE void merge(exact_sum other) {
    other.carry();
    for (int i = 0; i < digit_count; ++i) digits_[i] += other.digits_[i];
    specials_ |= other.specials_;
    carry();
  }

  // The sum over 2^down, rounded to nearest with ties to even. Infinities and NaN follow IEEE 754; zero is +0.
  GAMMUT_HOST_DEVICE T rounded(int down = 0) const {
    if (specials_ == both_infinities) return from_bits(F::quiet_nan);
    if (specials_ != 0) return from_bits(specials_ == minus_infinity ? F::sign | F::infinity : F::infinity);
    exact_sum magnitude = *this;
    magnitude.carry();
    const bool negative = magnitude.digits_[digit_count - 1] < 0;
    if (negative) {
      for (std::int64_t& digit : magnitude.digits_) digit = -digit;
      magnitude.carry();
    }
    return from_bits(magnitude.rounded_bits(down) | (negative ? F::sign : 0));
  }

 private:
  friend class block_sum<T>;

  // A digit holds 32 bits in 64, so carries can wait. Bit 0 weighs the least subnormal; 64 more bits hold any count.
  static constexpr unsigned digit_bits = 32;
  static constexpr std::uint64_t digit_mask = 0xffffffff;
  static constexpr int digit_count = (2 * F::bias + F::digits + 64) / digit_bits + 1;
  static constexpr std::uint32_t most_uncarried = 1U << 30;
  static constexpr unsigned plus_infinity = 1, minus_infinity = 2, both_infinities = 3;

  static constexpr int pieces = F::single ? 2 : 3;

  // What one value adds to the digits that it reaches.
  struct term {
    unsigned first_digit, specials;
    std::int64_t piece[pieces];
  };

  GAMMUT_MEMBER static term split(T x) {
    const auto all = scalar::opaque(bit_cast<word>(x));
    const bool negative = (all & F::sign) != 0;
    if ((all & F::infinity) == F::infinity) {
      return {0, (all & F::fraction) != 0 ? both_infinities : negative ? minus_infinity : plus_infinity, {}};
    }
    const auto exponent = static_cast<unsigned>((all & F::infinity) >> F::fraction_bits);
    const std::uint64_t mantissa = (all & F::fraction) | (exponent != 0 ? F::fraction + 1 : 0);
    const unsigned position = exponent != 0 ? exponent - 1 : 0, shift = position % digit_bits;
    const std::uint64_t upper = mantissa >> (digit_bits - shift);
    const std::uint64_t parts[] = {(mantissa << shift) & digit_mask, upper & digit_mask, upper >> digit_bits};
    term t{position / digit_bits, 0, {}};
    for (int j = 0; j < pieces; ++j) t.piece[j] = (negative ? -1 : 1) * static_cast<std::int64_t>(parts[j]);
    return t;
  }

  GAMMUT_HOST_DEVICE static T from_bits(word w) { return bit_cast<T>(scalar::opaque(w)); }

  // Brings every digit but the top one into [0, 2^32).
  GAMMUT_HOST_DEVICE void carry() {
    for (int i = 0; i + 1 < digit_count; ++i) {
      const auto low = static_cast<std::int64_t>(static_cast<std::uint64_t>(digits_[i]) & digit_mask);
      digits_[i + 1] += (digits_[i] - low) / (std::int64_t{1} << digit_bits);
      digits_[i] = low;
    }
    uncarried_ = 0;
  }

  GAMMUT_HOST_DEVICE std::uint64_t digit_at(unsigned position) const {
    const unsigned i = position / digit_bits;
    return i < static_cast<unsigned>(digit_count) ? static_cast<std::uint64_t>(digits_[i]) : 0;
  }

  // The 64 bits from `position` up.
  GAMMUT_HOST_DEVICE std::uint64_t bits_from(unsigned position) const {
    const unsigned shift = position % digit_bits;
    const std::uint64_t upper = digit_at(position + digit_bits) | digit_at(position + 2 * digit_bits) << digit_bits;
    return digit_at(position) >> shift | upper << (digit_bits - shift);
  }

  GAMMUT_HOST_DEVICE bool any_bit_below(unsigned position) const {
    std::uint64_t seen = digit_at(position) & ((std::uint64_t{1} << position % digit_bits) - 1);
    for (unsigned i = 0; i < position / digit_bits; ++i) seen |= static_cast<std::uint64_t>(digits_[i]);
    return seen != 0;
  }

  // For carried digits that are not negative.
  GAMMUT_HOST_DEVICE word rounded_bits(int down) const {
    int top = digit_count - 1;
    while (top > 0 && digits_[top] == 0) --top;
    int length = top * static_cast<int>(digit_bits);
    for (std::int64_t rest = digits_[top]; rest != 0; rest /= 2) ++length;

    const int last = length - F::digits > down ? length - F::digits : down;  // the position of the result's ULP
    if (last - down >= 2 * F::bias) return F::infinity;
    const auto ulp = static_cast<unsigned>(last);
    auto mantissa = static_cast<word>(bits_from(ulp));
    if (ulp > 0 && (bits_from(ulp - 1) & 1) != 0 && ((mantissa & 1) != 0 || any_bit_below(ulp - 1))) ++mantissa;
    // The mantissa's leading bit, and a carry out of it, each raise the exponent by one.
    return (static_cast<word>(last - down) << F::fraction_bits) + mantissa;
  }

  std::int64_t digits_[digit_count] = {};
  std::uint32_t uncarried_ = 0;
  unsigned specials_ = 0;
};

// The sum rounded once, over the count. Needs a default_fp_mode in scope.
template <class T>
GAMMUT_HOST_DEVICE T mean_of(const exact_sum<T>& sum, std::size_t count) {
  using V = scalar::lane<T>;
  const V total = pin(sum.rounded()), divisor = convert<T>(count);
  // The sum can overflow where the mean does not.
  return pin((is_finite(total) ? total / divisor : (V(pin(sum.rounded(64))) / divisor) * 0x1p64).r);
}

}  // namespace
}  // namespace gammut::detail
