#include "markdown.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

namespace bench {

std::string formatted(const char* format, double x) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), format, x);
  return text.data();
}

std::string three_digits(double x) { return formatted(x < 10 ? "%.2f" : x < 100 ? "%.1f" : "%.0f", x); }

std::string ratio(double x) { return formatted(x < 2 ? "%.2fx" : "%.1fx", x); }

void print_markdown(std::vector<line> lines, std::size_t label_columns) {
  std::vector<std::size_t> widths(lines.front().size());
  for (const line& cells : lines) {
    for (std::size_t j = 0; j < cells.size(); ++j) widths[j] = std::max(widths[j], cells[j].size());
  }
  line rule;
  for (std::size_t j = 0; j < widths.size(); ++j) {
    rule.push_back(std::string(widths[j] - 1, '-') + (j < label_columns ? "-" : ":"));
  }
  lines.insert(lines.begin() + 1, rule);
  for (const line& cells : lines) {
    for (std::size_t j = 0; j < cells.size(); ++j) {
      std::printf(j < label_columns ? "| %-*s " : "| %*s ", static_cast<int>(widths[j]), cells[j].c_str());
    }
    std::puts("|");
  }
}

}  // namespace bench
