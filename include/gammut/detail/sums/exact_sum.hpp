// A sum without rounding error: a fixed-point number wide enough for 2^64 products of two values of T.
#pragma once

#include <gammut/detail/lanes/lanes.hpp>

namespace gammut::detail {

// Plain data with external linkage, since the public accumulator holds one. Zero bytes are the empty sum.
// A digit holds 32 bits and a sign in 64, so carries can wait, and a negative sum needs no digits above its own.
template <class T>
struct exact_sum {
  // What bit 0 weighs: the least product. For float, which is added as double, the last bit of that double.
  static constexpr int least_exponent = sizeof(T) == 4 ? -2 * 149 - 52 : -2 * 1074;
  static constexpr int digit_count = sizeof(T) == 4 ? 22 : 134;

  std::int64_t digits[digit_count];
  int end, reach_down;  // digits outside [digit_count - reach_down, end) are zero
  unsigned uncarried;   // each digit is at most (uncarried + 1) · 2^32 in magnitude
  unsigned specials;    // which infinities were added; NaN counts as both
};

namespace {

inline constexpr int digit_bits = 32;
inline constexpr unsigned plus_infinity = 1, minus_infinity = 2, both_infinities = 3;

// What one value adds to the three digits from `first` on, or else to the specials.
struct sum_term {
  int first;
  unsigned specials;
  std::int64_t piece[3];
};

// A double as ±mantissa · 2^exponent.
struct unpacked {
  bool negative;
  unsigned specials;
  int exponent;
  std::uint64_t mantissa;
};

GAMMUT_MEMBER unpacked unpack(double x) {
  using F = format<double>;
  const auto all = scalar::opaque(bit_cast<std::uint64_t>(x));
  const bool negative = (all & F::sign) != 0;
  if ((all & F::infinity) == F::infinity) {
    return {negative, (all & F::fraction) != 0 ? both_infinities : negative ? minus_infinity : plus_infinity, 0, 0};
  }
  const auto biased = static_cast<int>((all & F::infinity) >> F::fraction_bits);
  return {negative, 0, (biased != 0 ? biased : 1) - F::bias - F::fraction_bits,
          (all & F::fraction) | (biased != 0 ? F::fraction + 1 : 0)};
}

template <class T>
GAMMUT_MEMBER sum_term term_of(const unpacked& x) {
  constexpr std::uint64_t mask = 0xffffffff;
  if (x.mantissa == 0) return {-1, x.specials, {}};
  const auto position = static_cast<unsigned>(x.exponent - exact_sum<T>::least_exponent), shift = position % digit_bits;
  const std::uint64_t upper = x.mantissa >> (digit_bits - shift);
  const std::int64_t sign = x.negative ? -1 : 1;
  return {static_cast<int>(position / digit_bits),
          0,
          {sign * static_cast<std::int64_t>((x.mantissa << shift) & mask),
           sign * static_cast<std::int64_t>(upper & mask), sign * static_cast<std::int64_t>(upper >> digit_bits)}};
}

// a·b as its low and its high 64 bits.
GAMMUT_MEMBER values<unpacked, 2> exact_product(const unpacked& a, const unpacked& b) {
  const bool negative = a.negative != b.negative;
  unsigned specials = 0;
  if ((a.specials | b.specials) != 0) {
    const bool nan = a.specials == both_infinities || b.specials == both_infinities ||
                     (a.specials == 0 && a.mantissa == 0) || (b.specials == 0 && b.mantissa == 0);
    specials = nan ? both_infinities : negative ? minus_infinity : plus_infinity;
  }
  constexpr std::uint64_t mask = 0xffffffff;
  const std::uint64_t a0 = a.mantissa & mask, a1 = a.mantissa >> 32U, b0 = b.mantissa & mask, b1 = b.mantissa >> 32U;
  const std::uint64_t middle = a0 * b1 + a1 * b0 + (a0 * b0 >> 32U);  // below 2^55
  const int exponent = a.exponent + b.exponent;
  return {{{negative, specials, exponent, a.mantissa * b.mantissa},
           {negative, 0, exponent + 64, a1 * b1 + (middle >> 32U)}}};
}

// Brings every digit into [-2^31, 2^31), and trims the zeros at both ends. Each digit then outweighs all below it.
template <class T>
GAMMUT_HOST_DEVICE GAMMUT_NEVER_INLINE void carry(exact_sum<T>& sum) {
  constexpr int count = exact_sum<T>::digit_count;
  constexpr std::int64_t half = std::int64_t{1} << (digit_bits - 1);
  int begin = count - sum.reach_down, end = begin;
  std::int64_t carried = 0;
  for (; end < sum.end || (carried != 0 && end < count); ++end) {
    const std::int64_t digit = sum.digits[end] + carried;
    carried = (digit + half) >> digit_bits;
    sum.digits[end] = digit - carried * (2 * half);
  }
  if (carried != 0) sum.specials |= carried > 0 ? plus_infinity : minus_infinity;
  while (end > begin && sum.digits[end - 1] == 0) --end;
  while (end > begin && sum.digits[begin] == 0) ++begin;
  sum.end = end > begin ? end : 0;
  sum.reach_down = end > begin ? count - begin : 0;
  sum.uncarried = 0;
}

// Notes that the digits in [begin, end) took `additions` more.
template <class T>
GAMMUT_MEMBER void note_added(exact_sum<T>& sum, int begin, int end, unsigned additions) {
  constexpr unsigned most_uncarried = 1U << 29U;
  const int reach_down = exact_sum<T>::digit_count - begin;
  sum.end = end > sum.end ? end : sum.end;
  sum.reach_down = reach_down > sum.reach_down ? reach_down : sum.reach_down;
  sum.uncarried += additions;
  if (sum.uncarried >= most_uncarried) carry(sum);
}

template <class T>
GAMMUT_MEMBER void add_term(exact_sum<T>& sum, const sum_term& term) {
  if (term.first < 0) {
    sum.specials |= term.specials;
    return;
  }
  sum.digits[term.first] += term.piece[0];
  sum.digits[term.first + 1] += term.piece[1];
  sum.digits[term.first + 2] += term.piece[2];
  note_added(sum, term.first, term.first + 3, 1);
}

// x is a value of T, a product of two floats, or a sum of such or its rounding error.
template <class T>
GAMMUT_MEMBER void add_value(exact_sum<T>& sum, double x) {
  add_term(sum, term_of<T>(unpack(x)));
}

// The exact product of two values of T. Needs a default_fp_mode in scope.
template <class T>
GAMMUT_MEMBER values<sum_term, format<T>::single ? 1 : 2> product_terms(double a, double b) {
  if constexpr (format<T>::single) {
    return {{term_of<T>(unpack((scalar::lane<double>(a) * b).r))}};
  } else {
    const auto product = exact_product(unpack(a), unpack(b));
    return {{term_of<T>(product.v[0]), term_of<T>(product.v[1])}};
  }
}
template <class T>
GAMMUT_MEMBER void add_product(exact_sum<T>& sum, double a, double b) {
  for (const sum_term& term : product_terms<T>(a, b).v) add_term(sum, term);
}

// The two may be one object.
template <class T>
GAMMUT_HOST_DEVICE void merge_sums(exact_sum<T>& sum, const exact_sum<T>& other) {
  const int begin = exact_sum<T>::digit_count - other.reach_down;
  for (int i = begin; i < other.end; ++i) sum.digits[i] += other.digits[i];
  sum.specials |= other.specials;
  note_added(sum, begin, other.end, other.uncarried + 1);
}

GAMMUT_MEMBER int bit_length(std::uint64_t x) {
#if defined(__CUDA_ARCH__)
  return 64 - __clzll(static_cast<long long>(x));
#elif defined(__GNUC__)
  return x == 0 ? 0 : 64 - __builtin_clzll(x);
#else
  int length = 0;
  for (; x != 0; x /= 2) ++length;
  return length;
#endif
}

// The bits of the U nearest to leading · 2^exponent, for 2^61 <= leading < 2^63. Its last bit stands for all below it.
template <class U>
GAMMUT_MEMBER typename format<U>::word nearest_bits(std::uint64_t leading, int exponent) {
  using F = format<U>;
  constexpr int least_ulp = 1 - F::bias - F::fraction_bits;
  const int top = exponent + bit_length(leading), ulp = top - F::digits > least_ulp ? top - F::digits : least_ulp;
  if (top > F::bias + 1) return F::infinity;
  if (ulp - exponent > 63) return 0;
  const auto dropped = static_cast<unsigned>(ulp - exponent);
  const std::uint64_t nudge = (std::uint64_t{1} << (dropped - 1)) - 1 + (leading >> dropped & 1U);
  // The mantissa's leading bit, and a carry out of it, each raise the exponent by one.
  return (static_cast<typename F::word>(ulp - least_ulp) << F::fraction_bits) +
         static_cast<typename F::word>((leading + nudge) >> dropped);
}

// The bits of a sum that holds an infinity or NaN.
template <class U>
GAMMUT_MEMBER typename format<U>::word special_bits(unsigned specials) {
  using F = format<U>;
  return specials == both_infinities ? F::quiet_nan : F::infinity | (specials == minus_infinity ? F::sign : 0);
}

// The sum over 2^down as the nearest U, ties to even. Infinities and NaN follow IEEE 754, and zero is +0.
template <class U, class T>
GAMMUT_HOST_DEVICE GAMMUT_NEVER_INLINE U rounded_sum(exact_sum<T>& sum, int down = 0) {
  using F = format<U>;
  carry(sum);
  typename F::word word = 0;
  if (sum.specials != 0) {
    word = special_bits<U>(sum.specials);
  } else if (sum.end != 0) {
    const int top = sum.end - 1, begin = exact_sum<T>::digit_count - sum.reach_down;
    const std::int64_t sign = sum.digits[top] < 0 ? -1 : 1;
    std::int64_t below = 0;  // has the sign of all that lies under the top three digits
    for (int i = top - 3; i >= begin && below == 0; --i) below = sign * sum.digits[i];
    // The magnitude, rounded down to three digits, is high · 2^32 + low, with high about 2^31 or more.
    const std::int64_t third = (top >= 2 ? sign * sum.digits[top - 2] : 0) - (below < 0 ? 1 : 0);
    const std::int64_t second = (top >= 1 ? sign * sum.digits[top - 1] : 0) - (third < 0 ? 1 : 0);
    const std::uint64_t high =
        (static_cast<std::uint64_t>(sign * sum.digits[top]) << 32U) + static_cast<std::uint64_t>(second);
    const std::uint64_t low = static_cast<std::uint64_t>(third) << 32U;
    const int shift = 64 - bit_length(high);
    const std::uint64_t first = high << shift | (low >> 1U) >> (63 - shift);
    const bool inexact = below != 0 || low << shift != 0 || (first & 1U) != 0;
    const int exponent = exact_sum<T>::least_exponent + (top - 1) * digit_bits - shift + 1 - down;
    word = nearest_bits<U>(first >> 1U | (inexact ? 1U : 0U), exponent) | (sign < 0 ? F::sign : 0);
  }
  return bit_cast<U>(scalar::opaque(word));
}

}  // namespace
}  // namespace gammut::detail
