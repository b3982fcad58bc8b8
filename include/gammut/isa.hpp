// Which instruction set the array calls use.
#pragma once

#include <gammut/detail/lanes/config.hpp>

#if !defined(__CUDACC_RTC__)
#include <atomic>
#include <cassert>
#include <cstdio>
#include <cstdlib>
#endif

#if defined(GAMMUT_BACKEND_X86) && !defined(GAMMUT_COMPILED)
// All of xsimd takes long to parse, and some versions of it fail under nvcc. These two must come in this order.
#if __has_include(<xsimd/config/xsimd_inline.hpp>)
#include <xsimd/config/xsimd_inline.hpp>
#endif
#include <xsimd/config/xsimd_arch.hpp>
#endif

namespace gammut {

enum class isa { scalar, sse2, avx2, avx512, neon };

/// The name that the environment variable GAMMUT_ISA takes for an instruction set.
GAMMUT_API constexpr const char* isa_name(isa set) noexcept {
  switch (set) {
    case isa::sse2:
      return "sse2";
    case isa::avx2:
      return "avx2";
    case isa::avx512:
      return "avx512";
    case isa::neon:
      return "neon";
    default:
      return "scalar";
  }
}

#if !defined(__CUDACC_RTC__)
namespace detail {

// Data, unlike code, is safe to share between files: so a program chooses, and warns, once. -1 until then.
inline std::atomic<int> chosen_isa{-1};

// The active_isa() of gammut::compiled, and defined only there.
isa library_isa() noexcept;

#if !defined(GAMMUT_COMPILED)
namespace {

#if defined(GAMMUT_BACKEND_X86)
struct isa_of_architecture {
  template <class Other>  // xsimd 8 also asks for the result type on the including file's own architecture
  isa operator()(Other /*tag*/) const {
    return isa::sse2;
  }
  isa operator()(xsimd::fma3<xsimd::avx2> /*tag*/) const { return isa::avx2; }
  isa operator()(xsimd::avx512dq /*tag*/) const { return isa::avx512; }
};
#endif

inline isa best_isa() {
#if defined(GAMMUT_BACKEND_X86) && defined(GAMMUT_DETAIL_EMULATE_AVX512)
  return isa::avx512;
#elif defined(GAMMUT_BACKEND_X86)
  // The compiler's check comes first. Before 14.1, xsimd reports AVX2 that the operating system has disabled, and
  // the linker may take its detection code from a file that was built for AVX2.
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return isa::sse2;
  const bool avx512 =
      __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
#if defined(__AVX512F__)  // a copy of that code from this file would not run on an AVX2 machine
  return avx512 ? isa::avx512 : isa::avx2;
#else
  using fma256 = xsimd::fma3<xsimd::avx2>;
  if (!avx512) return xsimd::dispatch<xsimd::arch_list<fma256, xsimd::sse2>>(isa_of_architecture{})();
  return xsimd::dispatch<xsimd::arch_list<xsimd::avx512dq, fma256, xsimd::sse2>>(isa_of_architecture{})();
#endif
#elif defined(GAMMUT_BACKEND_NEON)
  return isa::neon;
#else
  return isa::scalar;
#endif
}

// Orders instruction sets by width, so that a cap for one family means the same on the other.
constexpr int width_rank(isa set) { return static_cast<int>(set == isa::neon ? isa::sse2 : set); }

GAMMUT_NEVER_INLINE inline isa choose_isa() {
  const char* const cap = std::getenv("GAMMUT_ISA");  // NOLINT(concurrency-mt-unsafe): nothing here sets it
  isa set = best_isa();
  bool understood = cap == nullptr || *cap == '\0';
  for (int i = 0; !understood && i <= static_cast<int>(isa::neon); ++i) {
    const auto named = static_cast<isa>(i);
    understood = std::strcmp(cap, isa_name(named)) == 0;
    if (understood && width_rank(named) < width_rank(set)) set = static_cast<isa>(width_rank(named));
  }
  const bool first = chosen_isa.exchange(static_cast<int>(set), std::memory_order_relaxed) < 0;
  if (first && !understood) {
    std::fprintf(stderr, "gammut: ignoring GAMMUT_ISA=%s; the choices are scalar, sse2, avx2, avx512 and neon\n", cap);
  }
  return set;
}

}  // namespace
#endif
}  // namespace detail
#endif

/// The instruction set of the array calls: the widest that this CPU has, or GAMMUT_ISA if that is narrower.
/// The choice is made on first use and never changes a result. Under g++ for 64-bit Windows it is at most SSE2, unless
/// GAMMUT_MINGW_AVX is defined.
GAMMUT_HOST_API isa active_isa() noexcept {
#if defined(GAMMUT_COMPILED)
  return detail::library_isa();
#elif defined(GAMMUT_BACKEND_VECTOR)
  const int chosen = detail::chosen_isa.load(std::memory_order_relaxed);
  const isa set = chosen < 0 ? detail::choose_isa() : static_cast<isa>(chosen);
#if defined(GAMMUT_BACKEND_X86) && !defined(GAMMUT_BACKEND_AVX)
  // The cap stays out of the shared choice, since the program's other files may have the wider lanes.
  if (set != isa::scalar) return isa::sse2;
#endif
  return set;
#else
  return isa::scalar;
#endif
}

}  // namespace gammut
