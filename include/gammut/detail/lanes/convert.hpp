// Conversions between the types that callers hold and the two that the library computes in.
#pragma once

#include <gammut/detail/lanes/fp_mode.hpp>

// CUDA's 16-bit types. They are read by their bits, so neither their headers nor their operators are needed.
struct __half;         // NOLINT(bugprone-reserved-identifier)
struct __nv_bfloat16;  // NOLINT(bugprone-reserved-identifier)

namespace gammut::detail {
namespace {

template <class T>
inline constexpr bool is_real = std::is_same_v<T, float> || std::is_same_v<T, double>;
template <class T>
inline constexpr bool is_half = std::is_same_v<T, ::__half> || std::is_same_v<T, ::__nv_bfloat16>;
template <class T, bool = std::is_integral_v<T>>
inline constexpr std::size_t integer_bytes = 0;
template <class T>
inline constexpr std::size_t integer_bytes<T, true> = sizeof(T);
template <class T>
inline constexpr bool is_number = is_real<T> || is_half<T> || (integer_bytes<T> != 0 && integer_bytes<T> <= 8);

// The type in which values of T are computed.
template <class T>
using working_t = std::conditional_t<is_half<std::remove_cv_t<T>>, float, std::remove_cv_t<T>>;

template <class Half>
GAMMUT_MEMBER float widen(Half x) {
  const auto half = bit_cast<std::uint16_t>(x);
  if constexpr (std::is_same_v<Half, ::__nv_bfloat16>) {
    return bit_cast<float>(std::uint32_t{half} << 16U);
  } else {
#if defined(GAMMUT_BACKEND_CUDA)
    float y;
    asm("cvt.f32.f16 %0, %1;" : "=f"(y) : "h"(half));
    return y;
#else
    constexpr std::uint32_t least_normal = 0x400, infinity = 0x7c00, extra_bits = 13, rebias = (127 - 15) << 23U;
    const std::uint32_t magnitude = half & 0x7fffU;
    std::uint32_t y = (magnitude << extra_bits) + (magnitude >= infinity ? 2 * rebias : rebias);
    if (magnitude < least_normal) y = bit_cast<std::uint32_t>(static_cast<float>(magnitude) * 0x1p-24F);
    return bit_cast<float>(y | (half & 0x8000U) << 16U);
#endif
  }
}

// A number in another type, rounded to nearest, or to an integer toward zero. Needs a default_fp_mode in scope. Only a
// device narrows to 16 bits.
template <class To, class From>
GAMMUT_MEMBER To convert(From from) {
  if constexpr (is_half<From>) {
    return convert<To>(widen(from));
  } else if constexpr (std::is_same_v<To, From>) {
    return pin(from);
#if defined(GAMMUT_BACKEND_CUDA)  // spelled out, because --use_fast_math would flush a subnormal float
  } else if constexpr (std::is_same_v<From, float> && std::is_same_v<To, double>) {
    To to;
    asm("cvt.f64.f32 %0, %1;" : "=d"(to) : "f"(from));
    return to;
  } else if constexpr (std::is_same_v<From, double> && std::is_same_v<To, float>) {
    To to;
    asm("cvt.rn.f32.f64 %0, %1;" : "=f"(to) : "d"(from));
    return to;
  } else if constexpr (std::is_same_v<From, float> && std::is_same_v<To, int>) {
    To to;
    asm("cvt.rzi.s32.f32 %0, %1;" : "=r"(to) : "f"(from));
    return to;
  } else if constexpr (std::is_same_v<To, ::__half>) {
    std::uint16_t to;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(to) : "f"(from));
    return bit_cast<To>(to);
  } else if constexpr (std::is_same_v<To, ::__nv_bfloat16>) {  // the instruction needs sm_80
    const auto all = bit_cast<std::uint32_t>(from);
    const bool nan = (all & ~format<float>::sign) > format<float>::infinity;
    return bit_cast<To>(static_cast<std::uint16_t>(nan ? 0x7fffU : (all + 0x7fffU + (all >> 16U & 1U)) >> 16U));
#endif
  } else {
    return pin(static_cast<To>(pin(from)));
  }
}

}  // namespace
}  // namespace gammut::detail
