// Seeded random values that are the same on every platform, which <random>'s distributions are not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gammut/testing/bits.hpp>
#include <initializer_list>

namespace gammut::testing {

/// Draws values of T by integer operations alone, from SplitMix64 (Steele, Lea and Flood, 2014).
/// Two draws must not be arguments of one call or operands of one operator: compilers order those differently.
template <class T>
class random_source {
 public:
  explicit random_source(std::uint64_t seed = 1) : state_(seed) {}

  /// 64 random bits.
  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31U);
  }

  /// An integer in [0, n), for n > 0.
  std::size_t below(std::size_t n) { return static_cast<std::size_t>(next() % n); }
  bool one_in(std::size_t n) { return below(n) == 0; }

  /// An integer in [low, high].
  int between(int low, int high) { return low + static_cast<int>(below(static_cast<std::size_t>(high - low) + 1)); }

  /// An integer in [1, 2^bits), each length equally likely.
  std::int64_t count(int bits) {
    const std::uint64_t leading = std::uint64_t{1} << between(0, bits - 1);
    return static_cast<std::int64_t>(leading + next() % leading);
  }

  template <class U>
  U pick(std::initializer_list<U> choices) {
    return choices.begin()[below(choices.size())];
  }

  /// A value in [2^low, 2^high), each binade equally likely, subnormal ones included.
  T binades(int low, int high) {
    using namespace detail;
    const int exponent = between(low, high - 1);
    const auto fraction = static_cast<bits_t<T>>(next() % min_normal_bits<T>);
    if (exponent >= normal_exponent<T>) return from_bits<T>(power_of_two_bits<T>(exponent) | fraction);
    return from_bits<T>((min_normal_bits<T> | fraction) >> (normal_exponent<T> - exponent));
  }

  T any_positive() { return binades(detail::subnormal_exponent<T>, detail::overflow_exponent<T>); }
  T any_bits() { return detail::from_bits<T>(static_cast<detail::bits_t<T>>(next())); }
  T either_sign(T x) { return one_in(2) ? detail::negated(x) : x; }

  /// A neighbour of x on either side, from 1 ULP to about |x| / 2^closeness away, each distance scale equally likely.
  T close_to(T x, int closeness = 2) {
    const std::int64_t steps = count(detail::fraction_bits<T> - closeness);
    return detail::stepped(x, one_in(2) ? -steps : steps);
  }

  /// A value that code tends to treat apart: zeros, infinities, quiet and signalling NaNs, range limits, 1/2, 1 and 2.
  T special() {
    using namespace detail;
    const auto magnitude = pick<bits_t<T>>({0, 1, min_normal_bits<T> - 1, min_normal_bits<T>, power_of_two_bits<T>(-1),
                                            power_of_two_bits<T>(0), power_of_two_bits<T>(1), infinity_bits<T> - 1,
                                            infinity_bits<T>, infinity_bits<T> + 1, quiet_nan_bits<T>});
    return from_bits<T>(one_in(3) ? magnitude | sign_bit<T> : magnitude);
  }

 private:
  std::uint64_t state_;
};

}  // namespace gammut::testing
