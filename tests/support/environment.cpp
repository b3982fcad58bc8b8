#include "support/environment.hpp"

#include <cerrno>
#include <cfenv>
#include <cmath>
#include <cstdint>
#include <string>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

#include "support/expect.hpp"

namespace test {
namespace {

// The mode bits of the register that governs float and double arithmetic. The sticky exception flags are no mode.
#if defined(__x86_64__)
constexpr std::uint64_t flush_to_zero = 0x8040;  // MXCSR's FTZ and DAZ
std::uint64_t control_register() { return _mm_getcsr() & ~0x3fU; }
void set_control_register(std::uint64_t bits) { _mm_setcsr(static_cast<unsigned>(bits)); }
#elif defined(__aarch64__)
constexpr std::uint64_t flush_to_zero = std::uint64_t{1} << 24U;  // FPCR.FZ
std::uint64_t control_register() {
  std::uint64_t bits = 0;
  asm volatile("mrs %0, fpcr" : "=r"(bits));
  return bits;
}
void set_control_register(std::uint64_t bits) { asm volatile("msr fpcr, %0" : : "r"(bits)); }
#else
constexpr std::uint64_t flush_to_zero = 0;
std::uint64_t control_register() { return static_cast<std::uint64_t>(std::fegetround()); }
void set_control_register(std::uint64_t bits) { std::fesetround(static_cast<int>(bits)); }
#endif

struct mode {
  std::string name;
  void (*enter)();
};

std::vector<mode> unusual_modes() {
  std::vector<mode> modes{
      {"rounding upward", [] { std::fesetround(FE_UPWARD); }},
      {"rounding downward", [] { std::fesetround(FE_DOWNWARD); }},
      {"rounding toward zero", [] { std::fesetround(FE_TOWARDZERO); }},
      {"flush-to-zero", [] { set_control_register(control_register() | flush_to_zero); }},
  };
#if defined(__GLIBC__)
  modes.push_back({"traps enabled", [] { feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW | FE_UNDERFLOW); }});
#endif
  return modes;
}

class scoped_mode {
 public:
  explicit scoped_mode(const mode& wanted) {
    std::feholdexcept(&saved_);
    wanted.enter();
  }
  scoped_mode(const scoped_mode&) = delete;
  scoped_mode& operator=(const scoped_mode&) = delete;
  ~scoped_mode() { std::fesetenv(&saved_); }

 private:
  std::fenv_t saved_{};
};

}  // namespace

template <class T>
void expect_independent_of_environment(const std::function<std::vector<T>()>& compute) {
  constexpr int untouched = 12345;
  errno = untouched;
  signgam = untouched;
  const std::vector<T> usual = compute();
  const int errno_after = errno;
  CHECK(errno_after == untouched);
  CHECK(signgam == untouched);

  for (const mode& unusual : unusual_modes()) {
    INFO(unusual.name);
    std::vector<T> results;
    std::uint64_t before = 0;
    std::uint64_t after = 0;
    {
      const scoped_mode scope(unusual);
      before = control_register();
      results = compute();
      after = control_register();
    }
    CHECK(after == before);
    expect_same_bits(results, usual);
  }
}

template void expect_independent_of_environment(const std::function<std::vector<float>()>&);
template void expect_independent_of_environment(const std::function<std::vector<double>()>&);

}  // namespace test
