#include "table.hpp"

#include <cmath>
#include <cstddef>
#include <cstdio>

#include "cases.hpp"
#include "errors.hpp"
#include "markdown.hpp"
#include "workload.hpp"

namespace bench {
namespace {

std::string ulps(double x) {
  if (std::isnan(x)) return "NaN";
  return x < 1e5 ? three_digits(x) : formatted("%.1e", x);
}

std::string nanoseconds(double x) { return x < 0.3 ? formatted("%#.3g", x) : three_digits(x); }

void append_cells(line& cells, const std::optional<measurement>& own, const std::optional<measurement>& baseline) {
  cells.push_back(own ? nanoseconds(own->ns) : "");
  cells.push_back(own && baseline && &own != &baseline ? ratio(own->ns / baseline->ns) : "");
  cells.push_back(own ? ulps(own->worst_ulps) : "");
}

}  // namespace

void print_results(const std::string& before, const std::vector<case_results>& cases, const std::string& after) {
  std::vector<line> lines = {{"call", "inputs", "library", "float ns", "ratio", "ULP", "double ns", "ratio", "ULP"}};
  for (const case_results& c : cases) {
    line labels = {c.function, c.inputs};
    for (const auto& [library, by_type] : c.libraries) {
      if (!by_type[0] && !by_type[1]) continue;
      line& cells = lines.emplace_back(labels);
      labels = {"", ""};
      cells.push_back(library);
      for (std::size_t type = 0; type < by_type.size(); ++type) {
        append_cells(cells, by_type[type], c.libraries.front().by_type[type]);
      }
    }
  }
  if (lines.size() == 1) return;
  std::printf("\n%s\n\n", before.c_str());
  print_markdown(lines, 3);
  std::printf("\n%s\n", after.c_str());
}

void print_table(const std::vector<case_results>& cases) {
  const std::string before = "ns: nanoseconds per element, over " + std::to_string(elements) +
                             " elements, with gammut on " + gammut_isa() +
                             ".\n"
                             "ratio: the peer's time over gammut's, so above 1x gammut is faster.\n"
                             "ULP: the worst error of any output, with the documented floors, in a call on the first " +
                             std::to_string(sampled_elements) +
                             " elements.\n"
                             "NaN there means that the library returned NaN where a number is due.";
  const std::string after =
      std::string(input_legend) +
      "\nlgamma_sse2 is lgamma as GAMMUT_ISA=sse2 runs it. Eigen's trigamma is polygamma(1, x).\n"
      "The peers' composites are the textbook formulas. Under glibc they use Boost's digamma and trigamma.";
  print_results(before, cases, after);
}

}  // namespace bench
