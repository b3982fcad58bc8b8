// Checks of a call that is compiled with OpenMP.
#pragma once

// clang-tidy reads this file without OpenMP, and may have no omp.h.
#if defined(_OPENMP)
#include <omp.h>
#else
extern "C" void omp_set_num_threads(int), omp_set_dynamic(int), omp_set_max_active_levels(int);
#endif

#include <atomic>
#include <cerrno>
#include <cfenv>
#include <cstddef>
#include <functional>
#include <vector>

#include "support/bits.hpp"
#include "support/environment.hpp"
#include "support/expect.hpp"

namespace test {

/// Enough for five threads, and divisible by no thread count or vector width.
constexpr std::size_t for_five(std::size_t least) { return 5 * least / 30 * 30 + 31; }

inline void use_threads(int count) {
  omp_set_dynamic(0);  // With this, parallel regions of one size reuse the same threads.
  omp_set_num_threads(count);
}

template <class F>
void on_each_thread(const F& f) {
#pragma omp parallel
  f();
}

/// Runs f in a parallel region of one thread, where a call takes the path that it has without OpenMP.
template <class F>
void in_region_of_one(const F& f) {
#pragma omp parallel num_threads(1)
  f();
}

/// How many threads do arithmetic in `call`. Each has an inexact flag of its own, which stays raised.
inline int threads_used(const std::function<void()>& call) {
  on_each_thread([] { std::feclearexcept(FE_INEXACT); });
  call();
  std::atomic<int> raised{0};
  on_each_thread([&] { raised += std::fetestexcept(FE_INEXACT) != 0 ? 1 : 0; });
  return raised;
}

/// A fingerprint of this thread's rounding mode and of whether it honours subnormals.
inline unsigned mode_of_thread() {
  const volatile float one = 1, most_of_an_ulp = 0x3p-25F, subnormal = tiniest<float>;
  const unsigned rounding = 2 * to_bits(one + most_of_an_ulp) + to_bits(-one - most_of_an_ulp);
  return 2 * rounding + (subnormal > 0 ? 1 : 0);
}

template <class T>
void expect_serial_bits(const std::function<std::vector<T>()>& compute) {
  std::vector<T> serial;
  in_region_of_one([&] { serial = compute(); });
  for (const int threads : {1, 2, 3, 5}) {
    CAPTURE(threads);
    use_threads(threads);
    std::vector<T> results;
    CHECK(threads_used([&] { results = compute(); }) == threads);
    expect_same_bits(results, serial);
  }
}

/// Leaves every worker in each unusual mode of the caller, as a user's own parallel code might.
template <class T>
void expect_independent_of_workers(const std::function<std::vector<T>()>& compute) {
  use_threads(3);
  std::atomic<int> changed{0};
  expect_independent_of_environment<T>([&] {
    const int saved_errno = errno;  // The OpenMP runtime may set it.
    const unsigned mode = mode_of_thread();
    std::fenv_t unusual;
    std::fegetenv(&unusual);
    on_each_thread([&] { std::fesetenv(&unusual); });
    std::vector<T> results = compute();
    on_each_thread([&] {
      changed += mode_of_thread() == mode ? 0 : 1;
      std::fesetenv(FE_DFL_ENV);
    });
    std::fesetenv(&unusual);
    errno = saved_errno;
    return results;
  });
  CHECK(changed == 0);
}

}  // namespace test
