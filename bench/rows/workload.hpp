// What a timed call on whole rows works on, and the calls that each library offers.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace bench::rows {

/// `a` is a row-major matrix of `rows` by `width`. The second input `b` has its shape, except in a matrix product,
/// where it is `width` by `columns`.
template <class T>
struct workload {
  std::vector<T> a, b, out;
  std::size_t rows = 1, width = 0, columns = 1;
  T alpha = 1;
};

/// The true outputs. Errors are in ULP of the larger of a value and its floor, if there are floors.
struct truth {
  std::vector<long double> values, floors;
};

template <class T>
struct bench_case {
  std::string function, inputs;
  std::function<workload<T>()> make;  ///< Called only if the case runs, since some are large.
  truth (*evaluate)(const workload<T>&);
  bool defeats_peers = false;  ///< The inputs are such that an inexact sum may have no correct digit.
};

/// The same cases, in the same order, for float and double.
template <class T>
std::vector<bench_case<T>> reduction_cases();
template <class T>
std::vector<bench_case<T>> simplex_cases();

template <class T>
using kernel = void (*)(workload<T>&);

/// Keyed by a case's function.
template <class T>
using kernel_map = std::map<std::string, kernel<T>>;

template <class T>
kernel_map<T> gammut_reductions();
template <class T>
kernel_map<T> gammut_simplex();
template <class T>
kernel_map<T> std_kernels();
template <class T>
kernel_map<T> eigen_kernels();

}  // namespace bench::rows
