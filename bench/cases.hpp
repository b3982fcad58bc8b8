// The rows of the table: each function with the inputs that it is timed on.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "workload.hpp"

namespace bench {

template <class T>
struct bench_case {
  std::string function;
  std::string inputs;
  workload<T> data;
};

/// The same cases, in the same order, for float and double.
template <class T>
std::vector<bench_case<T>> make_cases();

/// The first `count` elements of `data`, repeated if it has fewer. `count` must hold whole rows.
template <class T>
workload<T> resized(const workload<T>& data, std::size_t count);

constexpr const char* input_legend =
    "A: uniform on (0, 20). B: log-uniform on [1e-3, 1e6]. C: log-uniform on [0.01, 100], as are all concentrations.\n"
    "-A: uniform on (-20, 0). +-A: uniform on (-20, 20). Counts and labels are uniform on their support.\n"
    "So are chances and a beta's x. A row's counts are uniform on [0, 100], and rho is log-uniform on [1e-4, 0.5].";

}  // namespace bench
