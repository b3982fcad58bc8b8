// Times every trial's contenders, interleaved in one run, and then measures the errors of all that ran.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <gammut/isa.hpp>
#include <limits>
#include <map>
#include <optional>
#include <ostream>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "markdown.hpp"
#include "records.hpp"

namespace bench {
namespace {

constexpr double seconds_per_repetition = 0.01;

/// How many elements the first table checks. They are whole rows, and a power of two so that means scale exactly.
constexpr std::size_t sampled_elements = 2048;

/// In the order of a trial's lines. The others are compared with the first.
constexpr std::array libraries{"gammut", "std", "glibc", "Boost", "xsimd", "SLEEF", "Eigen"};

/// Nanoseconds per call, by benchmark name.
using timings = std::map<std::string, double>;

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

struct measurement {
  double ns;          ///< Per element.
  double worst = 0;   ///< In ULPs, over all outputs. NaN if any result is.
  double median = 0;  ///< Of the other results. It tells a peer that loses digits from one given the wrong formula.
  bool has_truth = true;
};

/// By library, and empty where nothing ran.
using measurements = std::array<std::optional<measurement>, libraries.size()>;

template <class T>
measurement measure(const contender<T>& c, double ns, workload<T>& w, const test::table<truth>& truths) {
  if (truths.empty()) return {ns, 0, 0, false};
  constexpr T nan = std::numeric_limits<T>::quiet_NaN();
  // The timed calls left their results here, which would hide an output that this call does not write.
  for (std::vector<T>& output : w.out) std::fill(output.begin(), output.end(), nan);
  c.call(w);

  measurement result{ns};
  bool any_nan = false;
  for (std::size_t j = 0; j < w.out.size(); ++j) {
    std::vector<double> ulps;
    const std::size_t known = std::min(w.out[j].size(), truths.at(j).size());
    for (std::size_t i = 0; i < known; ++i) {
      if (!std::isnan(w.out[j][i])) ulps.push_back(gammut::testing::ulp_error(w.out[j][i], truths.at(j).at(i)));
    }
    any_nan = any_nan || ulps.size() < known;
    if (ulps.empty()) continue;
    const auto middle = ulps.begin() + static_cast<std::ptrdiff_t>(ulps.size() / 2);
    std::nth_element(ulps.begin(), middle, ulps.end());
    result.median = std::max(result.median, *middle);
    result.worst = std::max(result.worst, *std::max_element(middle, ulps.end()));
  }
  if (any_nan) result.worst = nan;
  return result;
}

/// Every trial in one type. Both types have the same trials, in the same order.
template <class T>
class runner {
 public:
  runner() {
    for (std::size_t i = 0; i < trials_.size(); ++i) {
      // A trial without a call of gammut's is left out, as lgamma_sse2 is on any CPU but x86.
      if (contender_of(i, 0) == nullptr) continue;
      for (std::size_t library = 0; library < libraries.size(); ++library) {
        const contender<T>* const c = contender_of(i, library);
        if (c == nullptr) continue;
        const auto time = [this, i, c](benchmark::State& state) {
          if (!data_[i]) data_[i] = trials_[i].make();
          workload<T>& w = *data_[i];
          // The other trials have evicted these inputs, and a large one may be timed only once.
          if (trials_[i].where == section::whole_rows) c->call(w);
          while (state.KeepRunning()) c->call(w);
        };
        benchmark::RegisterBenchmark(name_of(i, library).c_str(), time)->MinTime(seconds_per_repetition);
      }
    }
  }

  /// The time and the error of each call of a trial that ran.
  measurements results(std::size_t i, const timings& times) {
    measurements all;
    if (!data_[i]) return all;
    const auto count = static_cast<double>(data_[i]->count);
    workload<T> w =
        trials_[i].where == section::functions ? resized(*data_[i], sampled_elements) : std::move(*data_[i]);
    const test::table<truth> truths = trials_[i].truths ? trials_[i].truths(w) : test::table<truth>();
    for (std::size_t library = 0; library < libraries.size(); ++library) {
      const auto time = times.find(name_of(i, library));
      if (time == times.end()) continue;
      all[library] = measure(*contender_of(i, library), time->second / count, w, truths);
      if (const char* const fault = fault_of(trials_[i], library != 0, *all[library])) {
        std::fprintf(stderr, "%s: %s over 1%% off, so it is not the same function\n", time->first.c_str(), fault);
        all_plausible = false;
      }
    }
    return all;
  }

  bool all_plausible = true;

 private:
  static constexpr bool is_float = std::is_same_v<T, float>;

  // A wrong formula is wrong in both types. In float, Eigen's own polygamma is this far off below zero.
  static const char* fault_of(const trial<T>& t, bool is_peer, const measurement& found) {
    constexpr double limit = 0.01 / std::numeric_limits<T>::epsilon();
    if (t.where == section::functions) return !is_float && found.median > limit ? "most results are" : nullptr;
    return found.worst <= limit || (is_peer && (is_float || t.defeats_peers)) ? nullptr : "a result is";
  }

  [[nodiscard]] const contender<T>* contender_of(std::size_t i, std::size_t library) const {
    for (const contender<T>& c : test::every<contender<T>>()) {
      if (c.function == trials_[i].function && c.library == libraries[library]) return &c;
    }
    return nullptr;
  }

  /// What --benchmark_filter matches, such as "lgamma/A/float/gammut".
  [[nodiscard]] std::string name_of(std::size_t i, std::size_t library) const {
    return trials_[i].function + "/" + trials_[i].inputs + (is_float ? "/float/" : "/double/") + libraries[library];
  }

  const std::vector<trial<T>>& trials_ = test::every<trial<T>>();
  std::vector<std::optional<workload<T>>> data_{trials_.size()};  // Made on first use.
};

std::string ulps_text(double x) {
  if (std::isnan(x)) return "NaN";
  if (x == std::numeric_limits<double>::max()) return "inf";  // where ulp_error saturates
  return x < 1e5 ? three_digits(x) : formatted("%.1e", x);
}

void append_cells(line& cells, const measurements& all, std::size_t library) {
  const std::optional<measurement>& own = all[library];
  if (!own) return cells.resize(cells.size() + 3);
  cells.push_back(own->ns < 0.3 ? formatted("%#.3g", own->ns) : three_digits(own->ns));
  cells.push_back(library != 0 && all[0] ? ratio(own->ns / all[0]->ns) : "");
  cells.push_back(own->has_truth ? ulps_text(own->worst) : "");
}

void print_table(section which, const std::vector<line>& lines) {
  const char* const isa = gammut::isa_name(gammut::active_isa());
  const char* const of_ratio = "ratio: the peer's time over gammut's, so above 1x gammut is faster.";
  if (which == section::functions) {
    std::printf(
        "\nns: nanoseconds per element, over %zu elements, with gammut on %s.\n%s\n"
        "ULP: the worst error of any output, with the documented floors, in a call on the first %zu elements,\n"
        "or as many as the reference gives in a second.\n"
        "NaN there means that the library returned NaN where a number is due.\n\n",
        elements, isa, of_ratio, sampled_elements);
    print_markdown(lines, 3);
    std::printf(
        "\n%s\nlgamma_sse2 is lgamma as GAMMUT_ISA=sse2 runs it. Eigen's trigamma is polygamma(1, x).\n"
        "The peers' composites are the textbook formulas. Under glibc they use Boost's digamma and trigamma.\n"
        "A sampler's peer is the standard library's distribution on std::mt19937_64, with new parameters for each "
        "draw.\n",
        input_legend);
    return;
  }
  std::printf(
      "\nns: nanoseconds per element, or per multiply-add of a matrix product, with gammut on %s.\n%s\n"
      "ULP: the worst error of any output. Its floor is the sum of |a b| for a cell of a product, and the row's\n"
      "largest result for a map onto the simplex.\n\n",
      isa, of_ratio);
  print_markdown(lines, 3);
  std::puts(
      "\nInputs are standard normal unless named. n is the length of one array, and K that of each of many rows.\n"
      "cancelling: 65,536 terms from most of the type's range, which sum to 0.\n"
      "ties: 65,536 terms, each of whose prefixes is a tie but for a tiny first term.\n"
      "flat: equal logits. sorted: ascending. decaying: -i / K. staircase: built to slow Newton's method.\n"
      "At and Bt are transposed views. entmax has alpha = 1.25.\n"
      "std: partial_sum; sort and a scan for sparsemax and entmax15; 50 bisection steps for entmax; plain loops.");
}

/// Prints a line for each trial and library that ran, and nothing if there is none.
void report(section which, runner<float>& floats, runner<double>& doubles, const timings& times) {
  std::vector<line> lines = {{"call", "inputs", "library", "float ns", "ratio", "ULP", "double ns", "ratio", "ULP"}};
  const std::vector<trial<float>>& trials = test::every<trial<float>>();
  for (std::size_t i = 0; i < trials.size(); ++i) {
    if (trials[i].where != which) continue;
    const measurements of_floats = floats.results(i, times), of_doubles = doubles.results(i, times);
    line labels = {trials[i].function, trials[i].inputs};
    for (std::size_t library = 0; library < libraries.size(); ++library) {
      if (!of_floats[library] && !of_doubles[library]) continue;
      line& cells = lines.emplace_back(labels);
      labels = {"", ""};
      cells.emplace_back(libraries[library]);
      append_cells(cells, of_floats, library);
      append_cells(cells, of_doubles, library);
    }
  }
  if (lines.size() > 1) print_table(which, lines);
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

  bench::add_cases();
  bench::runner<float> floats;
  bench::runner<double> doubles;
  bench::fastest_reporter reporter;
  const std::size_t matched = benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::Shutdown();
  if (reporter.fastest.empty()) return matched > 0 ? EXIT_SUCCESS : EXIT_FAILURE;

  for (const auto which : {bench::section::functions, bench::section::whole_rows}) {
    bench::report(which, floats, doubles, reporter.fastest);
  }
  return floats.all_plausible && doubles.all_plausible ? EXIT_SUCCESS : EXIT_FAILURE;
}
