// What a family of functions needs to join the pinned-hashes program, from its own file pinned/FAMILY.cpp.
#pragma once

#include <cinttypes>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <string_view>
#include <vector>

#include "pinned/hashes.hpp"

namespace test {

struct pinned_family {
  const char* name;
  /// Hashes each of the host's forms in both types, prints each hash that is not the pinned one, and counts them.
  int (*count_mismatches)();
  /// Prints the rows of the family's table of pins.
  void (*print)();
};

/// Returns a value, so that a constant's initialiser can call it.
bool add_pinned_family(const pinned_family& family);

/// Prints each hash that is not the one pinned under its name for T, and returns their number.
template <class T, class Pins>
int count_mismatches(const std::vector<named_hash>& hashes, const Pins& table, const char* form_name) {
  constexpr bool is_float = sizeof(T) == sizeof(float);
  int mismatches = 0;
  for (const named_hash& found : hashes) {
    std::uint64_t pinned = 0;
    for (const pin& row : table) {
      if (std::string_view(found.name) == row.name) pinned = is_float ? row.of_float : row.of_double;
    }
    if (found.value == pinned) continue;
    std::printf("%s, %s, %s: 0x%016" PRIx64 " is not the pinned 0x%016" PRIx64 "\n", found.name,
                is_float ? "float" : "double", form_name, found.value, pinned);
    ++mismatches;
  }
  return mismatches;
}

/// The two lists name the same functions in the same order.
inline void print_pins(const std::vector<named_hash>& of_float, const std::vector<named_hash>& of_double) {
  for (std::size_t i = 0; i < of_float.size(); ++i) {
    std::printf("    {\"%s\", 0x%016" PRIx64 ", 0x%016" PRIx64 "},\n", of_float[i].name, of_float[i].value,
                of_double[i].value);
  }
}

}  // namespace test
