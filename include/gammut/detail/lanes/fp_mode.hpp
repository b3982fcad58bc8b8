// Shields a call from the caller's rounding mode, flush-to-zero and traps.
#pragma once

#include <gammut/detail/lanes/format.hpp>

#if defined(GAMMUT_BACKEND_STANDARD)
#include <cfenv>
#endif

namespace gammut::detail {
namespace {

// While this object lives, arithmetic rounds to nearest and honours subnormals.
#if defined(GAMMUT_BACKEND_VECTOR)
class default_fp_mode {
 public:
  GAMMUT_ALWAYS_INLINE default_fp_mode() : saved_(get()) {
    if ((saved_ & control) != wanted) set((saved_ & ~control) | wanted);
  }
  GAMMUT_ALWAYS_INLINE ~default_fp_mode() {
    if ((saved_ & control) != wanted) set(saved_);
  }
  default_fp_mode(const default_fp_mode&) = delete;
  default_fp_mode& operator=(const default_fp_mode&) = delete;

 private:
#if defined(GAMMUT_BACKEND_X86)
  using state = std::uint32_t;
  static constexpr state control = 0xffc0;  // all of MXCSR but the exception flags
  static constexpr state wanted = 0x1f80;   // every trap masked
  GAMMUT_ALWAYS_INLINE static state get() {
    state s;
    __asm__ volatile("stmxcsr %0" : "=m"(s));
    return s;
  }
  static void set(state s) { __asm__ volatile("ldmxcsr %0" : : "m"(s) : "memory"); }
#else
  using state = std::uint64_t;
  static constexpr state control = ~state{0};
  static constexpr state wanted = 0;
  GAMMUT_ALWAYS_INLINE static state get() {
    state s;
    __asm__ volatile("mrs %0, fpcr" : "=r"(s));
    return s;
  }
  static void set(state s) { __asm__ volatile("msr fpcr, %0" : : "r"(s) : "memory"); }
#endif
  state saved_;
};
#elif defined(GAMMUT_BACKEND_STANDARD)
// Standard C++ has no cheap way to read the mode, so a few sums probe it. They cannot see enabled traps.
class default_fp_mode {
 public:
  default_fp_mode() : changed_(!is_default()) {
    if (!changed_) return;
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~default_fp_mode() {
    if (changed_) std::fesetenv(&saved_);
  }
  default_fp_mode(const default_fp_mode&) = delete;
  default_fp_mode& operator=(const default_fp_mode&) = delete;

 private:
  static bool is_default() {
    const volatile auto least = bit_cast<float>(std::uint32_t{1});
    const volatile float one = 1, quarter_ulp = 0x1p-25F, three_quarters_ulp = 0x3p-25F;
    const volatile float twice = least + least, down = one + quarter_ulp, up = one + three_quarters_ulp;
    return bit_cast<std::uint32_t, float>(twice) == 2 &&
           bit_cast<std::uint32_t, float>(up) - bit_cast<std::uint32_t, float>(down) == 1;
  }
  bool changed_;
  std::fenv_t saved_{};
};
#else
// Each PTX instruction names its own rounding.
struct default_fp_mode {
  GAMMUT_MEMBER default_fp_mode() {}  // NOLINT(modernize-use-equals-default): keeps its objects from being "unused"
};
#endif

// Hides a number from the optimiser, and keeps the work before and after it on their sides of a mode change.
template <class T>
GAMMUT_MEMBER T pin(T x) {
#if defined(GAMMUT_BACKEND_VECTOR)
  if constexpr (std::is_floating_point_v<T>) {
    __asm__ volatile("" : "+" GAMMUT_REGISTER(x));
  } else {
    __asm__ volatile("" : "+r"(x));
  }
#elif defined(GAMMUT_BACKEND_STANDARD)
  const volatile T held = x;
  x = held;
#endif
  return x;
}

}  // namespace
}  // namespace gammut::detail
