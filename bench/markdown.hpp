// Numbers and tables as the reports print them.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace bench {

using line = std::vector<std::string>;

/// `format` is printf's, with one conversion.
std::string formatted(const char* format, double x);
std::string three_digits(double x);
std::string ratio(double x);

/// The first line is the heading. The first `label_columns` are aligned left, and the rest right.
void print_markdown(std::vector<line> lines, std::size_t label_columns);

}  // namespace bench
