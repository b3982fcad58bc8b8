// xsimd's own functions, compiled with -O3 -march=native.
#include "batches.hpp"
#include "workload.hpp"

namespace bench {

template <class T>
kernel_map<T> xsimd_kernels() {
  using W = workload<T>;
  using batch = xsimd::batch<T>;
  return {
      {"log", [](W& w) { each_batch(w, [](batch x) { return xsimd::log(x); }); }},
      {"log1p", [](W& w) { each_batch(w, [](batch x) { return xsimd::log1p(x); }); }},
      {"exp", [](W& w) { each_batch(w, [](batch x) { return xsimd::exp(x); }); }},
      {"expm1", [](W& w) { each_batch(w, [](batch x) { return xsimd::expm1(x); }); }},
      {"lgamma", [](W& w) { each_batch(w, [](batch x) { return xsimd::lgamma(x); }); }},
  };
}

template kernel_map<float> xsimd_kernels();
template kernel_map<double> xsimd_kernels();

}  // namespace bench
