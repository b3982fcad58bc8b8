// Which lanes this compiler can build, and the attributes that the library's functions carry.
#pragma once

#include <gammut/version.hpp>

#if defined(__CUDACC_RTC__)
#include <gammut/detail/lanes/nvrtc.hpp>
#else
#include <cfloat>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>
#endif

// x87 rounds twice. With SSE but no SSE2, double still runs there, though FLT_EVAL_METHOD may be 0. From g++, -1 means
// -mfpmath=both; from some versions of clang, it means only -ffast-math.
#if (defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD == 2) || (defined(_M_IX86_FP) && _M_IX86_FP < 2) || \
    ((defined(__i386__) || defined(__SSE_MATH__)) && !defined(__SSE2_MATH__)) ||                     \
    (defined(__SSE_MATH__) && !defined(__clang__) && defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD < 0)
#error "gammut needs arithmetic that rounds to the operands' type; on x87, compile with -msse2 -mfpmath=sse"
#endif

static_assert(sizeof(1.0) == 8, "gammut needs 64-bit double constants; do not use -fsingle-precision-constant");

// Exactly one of CUDA, X86, NEON and STANDARD is defined: the back end of this compilation pass.
#if defined(__CUDA_ARCH__)
#define GAMMUT_BACKEND_CUDA
#elif !defined(GAMMUT_PORTABLE) && defined(__GNUC__) && defined(__x86_64__) && defined(__SSE2_MATH__)
#define GAMMUT_BACKEND_X86
#define GAMMUT_BACKEND_VECTOR
#define GAMMUT_REGISTER "v"
#elif !defined(GAMMUT_PORTABLE) && defined(__GNUC__) && defined(__aarch64__) && defined(__ARM_NEON)
#define GAMMUT_BACKEND_NEON
#define GAMMUT_BACKEND_VECTOR
#define GAMMUT_REGISTER "w"
#else
#define GAMMUT_BACKEND_STANDARD
#endif

// Whether the AVX2 and AVX-512 lanes are built. g++ for 64-bit Windows gives a vector that is passed or returned a
// stack slot aligned to 16 bytes, and then moves it with an instruction that faults on less than its full width (GCC
// bug 54412). No macro tells of a patched compiler, or of -Wa,-muse-unaligned-vector-move, so the user has to.
#if defined(GAMMUT_BACKEND_X86) && \
    (!(defined(_WIN64) || defined(__CYGWIN__)) || defined(__clang__) || defined(GAMMUT_MINGW_AVX))
#define GAMMUT_BACKEND_AVX
#endif

// The target gammut::compiled defines GAMMUT_COMPILED for its own files and for those that link it, and
// GAMMUT_DETAIL_LIBRARY for its own alone.
#if defined(GAMMUT_COMPILED) && !defined(GAMMUT_DETAIL_LIBRARY) && !defined(GAMMUT_BACKEND_CUDA)
#define GAMMUT_CALLS_LIBRARY
#endif

// Whether this file has kernels on vectors. One that calls the library needs them only for CUDA's 16-bit types.
#if defined(GAMMUT_BACKEND_VECTOR) && (!defined(GAMMUT_CALLS_LIBRARY) || defined(__CUDACC__))
#define GAMMUT_VECTOR_KERNELS
#if defined(GAMMUT_BACKEND_AVX)
#define GAMMUT_AVX_KERNELS
#endif
#endif

#if defined(__CUDACC__)
#define GAMMUT_HOST_DEVICE __host__ __device__
#else
#define GAMMUT_HOST_DEVICE
#endif

#if defined(__GNUC__) || defined(__CUDACC_RTC__)
#define GAMMUT_ALWAYS_INLINE __attribute__((always_inline)) inline
#define GAMMUT_NEVER_INLINE __attribute__((noinline))
#elif defined(_MSC_VER)
#define GAMMUT_ALWAYS_INLINE __forceinline
#define GAMMUT_NEVER_INLINE __declspec(noinline)
#else
#define GAMMUT_ALWAYS_INLINE inline
#define GAMMUT_NEVER_INLINE
#endif

#if defined(GAMMUT_BACKEND_VECTOR)
#define GAMMUT_LIKELY(condition) __builtin_expect(condition, true)
#else
#define GAMMUT_LIKELY(condition) (condition)
#endif

// False only where the optimiser is known not to break IEEE 754's rules for this value: it cannot see into PTX, and
// g++ says when its flags keep them.
#if defined(GAMMUT_BACKEND_CUDA) || (!defined(__clang__) && defined(__GCC_IEC_559) && __GCC_IEC_559 > 0)
#define GAMMUT_MAY_BE_SIMPLIFIED(x) false
#elif defined(GAMMUT_BACKEND_VECTOR)
#define GAMMUT_MAY_BE_SIMPLIFIED(x) __builtin_constant_p(x)
#else
#define GAMMUT_MAY_BE_SIMPLIFIED(x) true
#endif

#if defined(__SANITIZE_ADDRESS__)
#define GAMMUT_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define GAMMUT_SANITIZED
#endif
#endif

// A linker keeps one copy of an inline function, and may pick the one from a file built with -march=haswell. So a
// public function has internal linkage, and a member of a public type is always inlined.
#define GAMMUT_API GAMMUT_HOST_DEVICE static inline
#define GAMMUT_HOST_API static inline
#define GAMMUT_MEMBER GAMMUT_HOST_DEVICE GAMMUT_ALWAYS_INLINE

// Functions on lanes, for the files that for_each_isa.inl includes. Forced inlining without optimisation, or under
// a sanitizer, would give every temporary its own stack slot. Device code is optimised unless -G is given, and must
// have it: nvcc and NVRTC stop inlining unasked in a very large file, and where that leaves numbers in memory, 12.4 and
// 13.0 can give two live aggregates one slot.
#if (defined(__OPTIMIZE__) && !defined(GAMMUT_SANITIZED)) || \
    (defined(GAMMUT_BACKEND_CUDA) && !defined(__CUDACC_DEBUG__))
#define GAMMUT_INLINE GAMMUT_TARGET GAMMUT_ALWAYS_INLINE
#else
#define GAMMUT_INLINE GAMMUT_TARGET inline
#endif
#define GAMMUT_FN GAMMUT_TARGET inline
// Compiled once, however many callers it has. It may be hot.
#define GAMMUT_OUT_OF_LINE GAMMUT_TARGET GAMMUT_NEVER_INLINE
// A path that few inputs take, kept out of its caller's loop.
#define GAMMUT_RARE GAMMUT_OUT_OF_LINE
// Out of line on the host, and inlined on a GPU. It is for a function between two levels of real calls, where one more
// level makes ptxas spill registers.
#if defined(GAMMUT_BACKEND_CUDA)
#define GAMMUT_SHARED_ON_HOST GAMMUT_INLINE
#else
#define GAMMUT_SHARED_ON_HOST GAMMUT_OUT_OF_LINE
#endif
// The same, but a GPU inlines it even under -G. That is the only difference, since GAMMUT_INLINE forces it otherwise.
#if defined(GAMMUT_BACKEND_CUDA)
#define GAMMUT_LONG_SHARED_ON_HOST GAMMUT_TARGET GAMMUT_ALWAYS_INLINE
#else
#define GAMMUT_LONG_SHARED_ON_HOST GAMMUT_OUT_OF_LINE
#endif
