// Times every array call beside its peers, interleaved in one run, and then measures the errors of all that ran.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <optional>
#include <ostream>
#include <string>
#include <type_traits>
#include <vector>

#include "cases.hpp"
#include "errors.hpp"
#include "rows/comparison.hpp"
#include "table.hpp"
#include "workload.hpp"

namespace bench {
namespace {

// Other work on the machine can only add time, so the fastest repetition is the best estimate.
class fastest_reporter : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override {
    PrintBasicContext(&GetErrorStream(), context);
    GetErrorStream() << "Timing, then measuring errors; all the cases take a few minutes.\n";
    return true;
  }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      const double ns = run.GetAdjustedRealTime();
      double& best = fastest.try_emplace(run.run_name.function_name, ns).first->second;
      best = std::min(best, ns);
    }
  }

  timings fastest;
};

/// Every case and every library, in one type.
template <class T>
class comparison {
 public:
  void register_benchmarks() {
    for (bench_case<T>& c : cases_) {
      // gammut has no SSE2 call on other CPUs.
      if (libraries_.front().kernels.count(c.function) == 0) continue;
      for (const library& l : libraries_) {
        const auto found = l.kernels.find(c.function);
        if (found == l.kernels.end()) continue;
        const auto time = [call = found->second, data = &c.data](benchmark::State& state) {
          while (state.KeepRunning()) call(*data);
        };
        benchmark::RegisterBenchmark(name_of(c, l).c_str(), time)->MinTime(seconds_per_repetition);
      }
    }
  }

  [[nodiscard]] std::vector<case_results> empty_results() const {
    std::vector<case_results> results;
    for (const bench_case<T>& c : cases_) {
      results.push_back({c.function, c.inputs, {}});
      for (const library& l : libraries_) results.back().libraries.push_back({l.name, {}});
    }
    return results;
  }

  /// Adds the time and the error of each call that ran. Returns false if one computes some other function.
  bool fill(std::vector<case_results>& results, const timings& times) const {
    bool all_plausible = true;
    for (std::size_t i = 0; i < cases_.size(); ++i) {
      std::optional<error_sample<T>> sample;
      for (std::size_t j = 0; j < libraries_.size(); ++j) {
        const auto time = times.find(name_of(cases_[i], libraries_[j]));
        if (time == times.end()) continue;
        if (!sample) sample.emplace(cases_[i]);
        const errors error = sample->of(libraries_[j].kernels.at(cases_[i].function));
        results[i].libraries[j].by_type[is_float ? 0 : 1] = measurement{time->second / elements, error.worst};
        // A wrong formula is wrong in both types. In float, Eigen's own polygamma is this far off below zero.
        if (!is_float && error.median * std::numeric_limits<T>::epsilon() > 0.01) {
          std::fprintf(stderr, "%s: most results are over 1%% off, so it is not the same function\n",
                       time->first.c_str());
          all_plausible = false;
        }
      }
    }
    return all_plausible;
  }

 private:
  static constexpr bool is_float = std::is_same_v<T, float>;

  struct library {
    std::string name;
    kernel_map<T> kernels;
  };

  static std::vector<library> installed_libraries() {
    std::vector<library> all = {{"gammut", gammut_kernels<T>()},
                                {"glibc", glibc_kernels<T>()},
                                {"Boost", boost_kernels<T>()},
                                {"xsimd", xsimd_kernels<T>()}};
#if defined(GAMMUT_BENCH_SLEEF)
    all.push_back({"SLEEF", sleef_kernels<T>()});
#endif
#if defined(GAMMUT_BENCH_EIGEN)
    all.push_back({"Eigen", eigen_kernels<T>()});
#endif
    return all;
  }

  /// What --benchmark_filter matches, such as "lgamma/A/float/gammut".
  static std::string name_of(const bench_case<T>& c, const library& l) {
    return c.function + "/" + c.inputs + (is_float ? "/float/" : "/double/") + l.name;
  }

  std::vector<bench_case<T>> cases_ = make_cases<T>();
  std::vector<library> libraries_ = installed_libraries();
};

/// One table: a comparison in each type.
template <template <class> class Comparison>
class table {
 public:
  table() {
    floats_.register_benchmarks();
    doubles_.register_benchmarks();
  }

  /// Returns false if some library computes another function.
  bool report(const timings& times, void (*print)(const std::vector<case_results>&)) {
    std::vector<case_results> results = floats_.empty_results();
    const bool floats_plausible = floats_.fill(results, times);
    const bool doubles_plausible = doubles_.fill(results, times);
    print(results);
    return floats_plausible && doubles_plausible;
  }

 private:
  Comparison<float> floats_;
  Comparison<double> doubles_;
};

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

  bench::table<bench::comparison> functions;
  bench::table<bench::rows::comparison> rows;
  bench::fastest_reporter reporter;
  const std::size_t matched = benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::Shutdown();
  if (reporter.fastest.empty()) return matched > 0 ? EXIT_SUCCESS : EXIT_FAILURE;

  const bool functions_plausible = functions.report(reporter.fastest, bench::print_table);
  const bool rows_plausible = rows.report(reporter.fastest, bench::rows::print_table);
  return functions_plausible && rows_plausible ? EXIT_SUCCESS : EXIT_FAILURE;
}
