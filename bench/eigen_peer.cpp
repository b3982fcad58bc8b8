// Eigen's array functions, compiled with -O3 -march=native.
#if defined(__GNUC__) && !defined(__clang__)
// g++ 12 warns about its own AVX-512 intrinsics where Eigen inlines them.
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <Eigen/Core>
#include <unsupported/Eigen/SpecialFunctions>
#include <vector>

#include "workload.hpp"

namespace bench {
namespace {

template <class T>
using array = Eigen::Array<T, Eigen::Dynamic, 1>;

template <class T>
Eigen::Map<array<T>> mapped(std::vector<T>& values) {
  return {values.data(), static_cast<Eigen::Index>(values.size())};
}

}  // namespace

template <class T>
kernel_map<T> eigen_kernels() {
  using W = workload<T>;
  return {
      {"log", [](W& w) { mapped(w.out[0]) = mapped(w.in[0]).log(); }},
      {"log1p", [](W& w) { mapped(w.out[0]) = mapped(w.in[0]).log1p(); }},
      {"exp", [](W& w) { mapped(w.out[0]) = mapped(w.in[0]).exp(); }},
      {"expm1", [](W& w) { mapped(w.out[0]) = mapped(w.in[0]).expm1(); }},
      {"lgamma", [](W& w) { mapped(w.out[0]) = mapped(w.in[0]).lgamma(); }},
      {"digamma", [](W& w) { mapped(w.out[0]) = mapped(w.in[0]).digamma(); }},
      {"trigamma",
       [](W& w) {
         const auto x = mapped(w.in[0]);
         mapped(w.out[0]) = Eigen::polygamma(array<T>::Ones(x.size()), x);
       }},
      {"lgamma_grad",
       [](W& w) {
         mapped(w.out[0]) = mapped(w.in[0]).lgamma();
         mapped(w.out[1]) = mapped(w.in[0]).digamma();
       }},
  };
}

template kernel_map<float> eigen_kernels();
template kernel_map<double> eigen_kernels();

}  // namespace bench
