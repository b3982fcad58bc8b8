// The tables of results: a line for each call, set of inputs and library.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace bench {

constexpr double seconds_per_repetition = 0.01;

/// Nanoseconds per call, by benchmark name.
using timings = std::map<std::string, double>;

struct measurement {
  double ns;  ///< Per element.
  double worst_ulps;
};

struct library_results {
  std::string library;
  std::array<std::optional<measurement>, 2> by_type;  ///< float, then double. Empty where nothing ran.
};

struct case_results {
  std::string function, inputs;
  std::vector<library_results> libraries;  ///< The first is the one that the others are compared with.
};

/// Prints, as Markdown between two notes, the lines for which something ran. With no such line it prints nothing.
void print_results(const std::string& before, const std::vector<case_results>& cases, const std::string& after);

/// The same, with the notes of the special functions and distributions.
void print_table(const std::vector<case_results>& cases);

}  // namespace bench
