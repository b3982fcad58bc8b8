// SLEEF's 1 ULP functions, at the widest register of this CPU. Compiled with -O3 -march=native.
#include <sleef.h>

#include <type_traits>

#include "batches.hpp"
#include "workload.hpp"

// A name without an instruction set leaves the choice to SLEEF's dispatcher.
#if defined(__AVX512F__)
#define GAMMUT_BENCH_VARIANTS(name) Sleef_##name##f16_u10avx512f, Sleef_##name##d8_u10avx512f
#elif defined(__AVX2__) && defined(__FMA__)
#define GAMMUT_BENCH_VARIANTS(name) Sleef_##name##f8_u10avx2, Sleef_##name##d4_u10avx2
#elif defined(__AVX__)
#define GAMMUT_BENCH_VARIANTS(name) Sleef_##name##f8_u10, Sleef_##name##d4_u10
#else
#define GAMMUT_BENCH_VARIANTS(name) Sleef_##name##f4_u10, Sleef_##name##d2_u10
#endif

namespace bench {
namespace {

template <class T, auto OfFloats, auto OfDoubles>
void run(workload<T>& w) {
  if constexpr (std::is_same_v<T, float>) {
    each_batch(w, OfFloats);
  } else {
    each_batch(w, OfDoubles);
  }
}

}  // namespace

template <class T>
kernel_map<T> sleef_kernels() {
  return {
      {"log", run<T, GAMMUT_BENCH_VARIANTS(log)>},       {"log1p", run<T, GAMMUT_BENCH_VARIANTS(log1p)>},
      {"exp", run<T, GAMMUT_BENCH_VARIANTS(exp)>},       {"expm1", run<T, GAMMUT_BENCH_VARIANTS(expm1)>},
      {"lgamma", run<T, GAMMUT_BENCH_VARIANTS(lgamma)>},
  };
}

template kernel_map<float> sleef_kernels();
template kernel_map<double> sleef_kernels();

}  // namespace bench
