// Collects Google Benchmark's runs and prints them as one table of times and ratios.
#pragma once

#include <benchmark/benchmark.h>

#include <array>
#include <map>
#include <string>
#include <vector>

namespace bench {

/// The first is the one that the others are compared with.
constexpr std::array<const char*, 3> libraries = {"gammut", "glibc", "boost"};

struct row {
  std::string function, inputs;
};

/// What --benchmark_filter matches, such as "lgamma/A/float/gammut".
std::string benchmark_name(const row& r, const std::string& type, const std::string& library);

class table_reporter : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override;
  void ReportRuns(const std::vector<Run>& runs) override;

  /// Prints, as Markdown, the rows for which something ran.
  void print(const std::vector<row>& rows) const;

 private:
  [[nodiscard]] std::vector<std::string> cells(const row& r, const std::string& type) const;

  std::map<std::string, double> best_ns_;  // Per element, by benchmark name.
};

}  // namespace bench
