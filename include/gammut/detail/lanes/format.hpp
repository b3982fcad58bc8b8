// The layout of float and double, and vectors of them.
#pragma once

#include <gammut/detail/lanes/config.hpp>

namespace gammut::detail {
namespace {

template <class T>
struct format {
  static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>);
  static constexpr bool single = sizeof(T) == 4;
  using word = std::conditional_t<single, std::uint32_t, std::uint64_t>;

  static constexpr int width = single ? 32 : 64;
  static constexpr int digits = single ? 24 : 53;
  static constexpr int fraction_bits = digits - 1;
  static constexpr int bias = single ? 127 : 1023;

  static constexpr word sign = word{1} << (width - 1);
  static constexpr word fraction = (word{1} << fraction_bits) - 1;
  static constexpr word infinity = ~(sign | fraction);
  static constexpr word quiet_nan = infinity | word{1} << (fraction_bits - 1);

  // The bits of 2^e, for a normal 2^e.
  GAMMUT_HOST_DEVICE static constexpr word power_of_two(int e) { return static_cast<word>(e + bias) << fraction_bits; }
};

template <class T, int N>
struct pack {
#if defined(GAMMUT_BACKEND_VECTOR)
  typedef T type __attribute__((vector_size(N * sizeof(T))));  // NOLINT(modernize-use-using): g++ drops it there
#endif
};
template <class T>
struct pack<T, 1> {
  using type = T;
};

// The outputs of a function.
template <class V, int N>
struct values {
  V v[N];
};

template <class To, class From>
GAMMUT_MEMBER To bit_cast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(static_cast<void*>(&to), &from, sizeof to);
  return to;
}

}  // namespace
}  // namespace gammut::detail
