// What the public headers state of each function.
#pragma once

#include <string_view>
#include <vector>

namespace test {

struct catalogue_entry {
  const char* name;
  std::vector<double> bounds;  ///< in ULP, in the order of the header's "Error" field
};

const catalogue_entry& catalogued(std::string_view name);

}  // namespace test
