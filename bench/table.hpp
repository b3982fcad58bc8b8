// The main table: a line for each call, set of inputs and library.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace bench {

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

/// Prints, as Markdown, the lines for which something ran.
void print_table(const std::vector<case_results>& cases);

}  // namespace bench
