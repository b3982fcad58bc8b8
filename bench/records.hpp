// What the cases and the families add to the benchmark: the trials, and each library's calls. main.cpp loops over them.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <type_traits>
#include <vector>

#include "inputs.hpp"
#include "support/records.hpp"

namespace bench {

using test::truth;

/// The first table has the special functions and distributions. The second has the sums, products and maps onto the
/// simplex, whose errors are taken over every output and not over a sample.
enum class section { functions, whole_rows };

/// A function with the inputs that it is timed on.
template <class T>
struct trial {
  std::string function, inputs;
  std::function<workload<T>()> make;                             ///< Called only if it runs, since some are large.
  std::function<test::table<truth>(const workload<T>&)> truths;  ///< Laid out as the outputs. A draw has none.
  section where = section::functions;
  bool defeats_peers = false;  ///< The inputs are such that an inexact sum may have no correct digit.
};

/// Inputs for the function of a case, whose records supply the rest of the trial.
struct case_inputs {
  std::string function, label;
  std::vector<input> arrays;
  std::size_t width = 0;     ///< Of the rows, for a function of rows, whose first array is the concentrations.
  std::string same_as = {};  ///< The case's function, if `function` names another way to call it.
};

/// One library's way to compute a function.
template <class T>
struct contender {
  std::string function, library;
  std::function<void(workload<T>&)> call;
};

template <class Workload>
using number_of = typename std::decay_t<Workload>::value_type;

/// `call` takes a workload of either type.
template <class Call>
void add_call(const std::string& function, const char* library, const Call& call) {
  test::add(contender<float>{function, library, call}, contender<double>{function, library, call});
}

/// Adds what the records of the cases imply: gammut's calls, and the trials.
void add_cases();

}  // namespace bench

/// Opens a block that runs before main, in the namespace bench. `name` only tells the blocks of a program apart.
#define GAMMUT_BENCH(name)                                         \
  namespace bench {                                                \
  static void add_##name();                                        \
  [[maybe_unused]] const bool added_##name = (add_##name(), true); \
  }                                                                \
  void bench::add_##name()
