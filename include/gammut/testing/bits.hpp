// Floating-point values as bit patterns. Integer operations only, so compiler flags and FP modes change nothing here.
#pragma once

#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

namespace gammut::testing::detail {

template <class T>
using limits = std::numeric_limits<T>;

template <class T>
using bits_t = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

template <class T>
constexpr int fraction_bits = limits<T>::digits - 1;

/// Exponents of the smallest subnormal, of the smallest normal, and of the first power of two that overflows.
template <class T>
constexpr int subnormal_exponent = limits<T>::min_exponent - limits<T>::digits;
template <class T>
constexpr int normal_exponent = limits<T>::min_exponent - 1;
template <class T>
constexpr int overflow_exponent = limits<T>::max_exponent;

template <class T>
constexpr bits_t<T> sign_bit = bits_t<T>{1} << (8 * sizeof(T) - 1);
template <class T>
constexpr bits_t<T> min_normal_bits = bits_t<T>{1} << fraction_bits<T>;
template <class T>
constexpr bits_t<T> infinity_bits = sign_bit<T> - min_normal_bits<T>;
template <class T>
constexpr bits_t<T> quiet_nan_bits = infinity_bits<T> + min_normal_bits<T> / 2;

/// The bits of 2^exponent, for a normal exponent.
template <class T>
constexpr bits_t<T> power_of_two_bits(int exponent) {
  return static_cast<bits_t<T>>(exponent - normal_exponent<T> + 1) << fraction_bits<T>;
}

template <class T>
bits_t<T> to_bits(const T& x) {
  bits_t<T> bits = 0;
  std::memcpy(&bits, &x, sizeof(T));
  return bits;
}

template <class T>
T from_bits(bits_t<T> bits) {
  T x = 0;
  std::memcpy(&x, &bits, sizeof(T));
  return x;
}

/// The bits of x, with every NaN mapped to one pattern, since a NaN's sign and payload are not promised.
template <class T>
bits_t<T> canonical_bits(const T& x) {
  const bits_t<T> bits = to_bits(x);
  return (bits & ~sign_bit<T>) > infinity_bits<T> ? quiet_nan_bits<T> : bits;
}

template <class T>
bool is_nan(T x) {
  return canonical_bits(x) == quiet_nan_bits<T>;
}

template <class T>
bool is_finite(T x) {
  return (to_bits(x) & ~sign_bit<T>) < infinity_bits<T>;
}

template <class T>
T negated(T x) {
  return from_bits<T>(to_bits(x) ^ sign_bit<T>);
}

/// The value `steps` representable numbers further from zero than x.
template <class T>
T stepped(T x, std::int64_t steps) {
  return from_bits<T>(to_bits(x) + static_cast<bits_t<T>>(steps));
}

}  // namespace gammut::testing::detail
