// The reference's answer to sizes that disagree and to invalid options.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace gammut::reference::detail {

inline void require(bool holds, const char* function, const char* complaint) {
  if (!holds) throw std::invalid_argument(std::string("gammut::reference::") + function + ": " + complaint);
}

inline void require_equal_sizes(const char* function, std::size_t first, std::size_t second) {
  if (first == second) return;
  require(false, function, ("sizes " + std::to_string(first) + " and " + std::to_string(second) + " disagree").c_str());
}

/// For two rows, or for one that is given twice.
inline void require_rows(const char* function, std::size_t first, std::size_t second) {
  require_equal_sizes(function, first, second);
  require(first > 0, function, "a row has no elements");
}

}  // namespace gammut::reference::detail
