// What a timed call works on, and the calls that each library offers.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <string>
#include <vector>

namespace bench {

/// Elements in one call of the main table: values, components of Dirichlet rows, or (sample, head) pairs.
constexpr std::size_t elements = 65536;

template <class T>
struct workload {
  std::array<std::vector<T>, 4> in;   ///< The array arguments, in order.
  std::array<std::vector<T>, 6> out;  ///< The value, then the gradients.
  std::size_t size = 0;               ///< The beta-binomial's n, the Dirichlet's K or the number of heads.
  std::size_t count = elements;
};

/// The evidential loss runs with its default options, which the peers and the labels must match.
constexpr int raters = 3;
constexpr double kl_weight = 0.05;

template <class T>
using kernel = void (*)(workload<T>&);

/// Keyed by the name of gammut's function.
template <class T>
using kernel_map = std::map<std::string, kernel<T>>;

template <class T>
kernel_map<T> gammut_kernels();
template <class T>
kernel_map<T> glibc_kernels();
template <class T>
kernel_map<T> boost_kernels();
template <class T>
kernel_map<T> sleef_kernels();
template <class T>
kernel_map<T> xsimd_kernels();
template <class T>
kernel_map<T> eigen_kernels();

const char* gammut_isa();

}  // namespace bench
