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

void append_cells(line& cells, const std::optional<measurement>& own, const std::optional<measurement>& baseline) {
  cells.push_back(own ? three_digits(own->ns) : "");
  cells.push_back(own && baseline && &own != &baseline ? ratio(own->ns / baseline->ns) : "");
  cells.push_back(own ? ulps(own->worst_ulps) : "");
}

}  // namespace

void print_table(const std::vector<case_results>& cases) {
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
  std::printf(
      "\nns: nanoseconds per element, over %zu elements, with gammut on %s.\n"
      "ratio: the peer's time over gammut's, so above 1x gammut is faster.\n"
      "ULP: the worst error of any output, with the documented floors, in a call on the first %zu elements.\n"
      "NaN there means that the library returned NaN where a number is due.\n\n",
      elements, gammut_isa(), sampled_elements);
  print_markdown(lines, 3);
  std::printf("\n%s\n", input_legend);
  std::puts(
      "lgamma_sse2 is lgamma as GAMMUT_ISA=sse2 runs it. Eigen's trigamma is polygamma(1, x).\n"
      "The peers' composites are the textbook formulas. Under glibc they use Boost's digamma and trigamma.");
}

}  // namespace bench
