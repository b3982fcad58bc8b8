#include "table.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <iomanip>
#include <sstream>

#include "cases.hpp"
#include "workload.hpp"

namespace bench {
namespace {

using line = std::vector<std::string>;
constexpr std::array<const char*, 2> types = {"float", "double"};
constexpr std::size_t label_columns = 2;

std::string fixed(double x, int decimals) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << x;
  return text.str();
}

std::string three_digits(double x) { return fixed(x, x < 10 ? 2 : x < 100 ? 1 : 0); }

void print_markdown(std::vector<line> lines) {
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

}  // namespace

std::string benchmark_name(const row& r, const std::string& type, const std::string& library) {
  return r.function + "/" + r.inputs + "/" + type + "/" + library;
}

bool table_reporter::ReportContext(const Context& context) {
  PrintBasicContext(&GetErrorStream(), context);
  GetErrorStream() << "Timing; all the cases take about a minute.\n";
  return true;
}

// Other work on the machine can only add time, so the fastest repetition is the best estimate.
void table_reporter::ReportRuns(const std::vector<Run>& runs) {
  for (const Run& run : runs) {
    if (run.run_type != Run::RT_Iteration) continue;
    const double ns = run.GetAdjustedRealTime() / elements;
    double& best = best_ns_.try_emplace(run.run_name.function_name, ns).first->second;
    best = std::min(best, ns);
  }
}

line table_reporter::cells(const row& r, const std::string& type) const {
  const auto ours = best_ns_.find(benchmark_name(r, type, libraries.front()));
  line result;
  for (const char* library : libraries) {
    const auto time = best_ns_.find(benchmark_name(r, type, library));
    std::string cell = time == best_ns_.end() ? "" : three_digits(time->second);
    if (time != best_ns_.end() && ours != best_ns_.end() && time != ours) {
      cell += " (" + fixed(time->second / ours->second, time->second < 2 * ours->second ? 2 : 1) + "x)";
    }
    result.push_back(cell);
  }
  return result;
}

void table_reporter::print(const std::vector<row>& rows) const {
  if (best_ns_.empty()) return;
  std::vector<line> lines = {{"call", "inputs"}};
  for (const std::string type : types) lines.front().insert(lines.front().end(), {type, "glibc", "Boost"});
  for (const row& r : rows) {
    line times;
    for (const char* type : types) {
      const line more = cells(r, type);
      times.insert(times.end(), more.begin(), more.end());
    }
    if (std::all_of(times.begin(), times.end(), [](const std::string& cell) { return cell.empty(); })) continue;
    times.insert(times.begin(), {r.function, r.inputs});
    lines.push_back(times);
  }
  std::printf("\nNanoseconds per element on %s, over %zu elements. Under float and double is gammut's time;\n",
              gammut_isa(), elements);
  std::puts("beside it is each peer's, with its ratio to gammut's: above 1x, gammut is faster.\n");
  print_markdown(lines);
  std::printf("\n%s\n", input_legend);
  std::puts("The peers' composites are the textbook formulas. Under glibc they use Boost's digamma and trigamma.");
}

}  // namespace bench
