// Times every array call beside glibc and Boost.Math, interleaved in one run.
#include <benchmark/benchmark.h>

#include <cmath>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "cases.hpp"
#include "table.hpp"
#include "workload.hpp"

namespace bench {
namespace {

constexpr double seconds_per_repetition = 0.02;

// Catches a peer that computes something else. The textbook formulas lose digits on some inputs, so this asks only
// that most results are close.
template <class T>
bool mostly_agree(const std::vector<T>& ours, const std::vector<T>& theirs) {
  std::size_t close = 0;
  for (std::size_t i = 0; i < ours.size(); ++i) close += std::abs(ours[i] - theirs[i]) <= T(0.01) * std::abs(ours[i]);
  return 10 * close >= 9 * ours.size();
}

template <class T>
bool same_function(kernel<T> ours, kernel<T> theirs, const workload<T>& data) {
  workload<T> our_data = data, their_data = data;
  ours(our_data);
  theirs(their_data);
  for (std::size_t j = 0; j < data.out.size(); ++j) {
    if (!mostly_agree(our_data.out[j], their_data.out[j])) return false;
  }
  return true;
}

/// Returns false if some peer's results differ from gammut's.
template <class T>
bool register_cases(std::vector<bench_case<T>>& cases, const std::string& type) {
  const std::array<kernel_map<T>, libraries.size()> kernels = {gammut_kernels<T>(), glibc_kernels<T>(),
                                                               boost_kernels<T>()};
  bool all_agree = true;
  for (bench_case<T>& c : cases) {
    for (std::size_t library = 0; library < libraries.size(); ++library) {
      const auto found = kernels[library].find(c.function);
      if (found == kernels[library].end()) continue;
      const std::string name = benchmark_name({c.function, c.inputs}, type, libraries[library]);
      if (library > 0 && !same_function(kernels.front().at(c.function), found->second, c.data)) {
        std::fprintf(stderr, "%s does not compute what gammut does\n", name.c_str());
        all_agree = false;
      }
      const auto time = [call = found->second, data = &c.data](benchmark::State& state) {
        while (state.KeepRunning()) call(*data);
      };
      benchmark::RegisterBenchmark(name.c_str(), time)->MinTime(seconds_per_repetition);
    }
  }
  return all_agree;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  // These go first, so that the command line overrides them.
  std::string repetitions = "--benchmark_repetitions=7", interleave = "--benchmark_enable_random_interleaving=true";
  std::vector<char*> arguments(argv, argv + argc);
  arguments.insert(arguments.begin() + 1, {repetitions.data(), interleave.data()});
  int count = static_cast<int>(arguments.size());
  arguments.push_back(nullptr);
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return EXIT_FAILURE;

  auto float_cases = bench::make_cases<float>();
  auto double_cases = bench::make_cases<double>();
  if (!bench::register_cases(float_cases, "float") || !bench::register_cases(double_cases, "double"))
    return EXIT_FAILURE;

  bench::table_reporter table;
  const std::size_t matched = benchmark::RunSpecifiedBenchmarks(&table);
  std::vector<bench::row> rows;
  rows.reserve(float_cases.size());
  for (const auto& c : float_cases) rows.push_back({c.function, c.inputs});
  table.print(rows);
  benchmark::Shutdown();
  return matched > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
