#include "rows/comparison.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <gammut/isa.hpp>
#include <limits>
#include <type_traits>

namespace bench::rows {
namespace {

/// What --benchmark_filter matches, such as "sparsemax/K=64/float/gammut".
template <class T>
std::string name_of(const bench_case<T>& c, const std::string& library) {
  return c.function + "/" + c.inputs + (std::is_same_v<T, float> ? "/float/" : "/double/") + library;
}

/// NaN if any result is.
template <class T>
double worst_ulps(const std::vector<T>& found, const truth& want) {
  using limits = std::numeric_limits<T>;
  long double worst = 0;
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (std::isnan(found[i])) return found[i];
    const long double floor = std::max<long double>(want.floors.empty() ? 0 : want.floors[i], limits::min());
    const int exponent = std::ilogb(std::max(std::abs(want.values[i]), floor));
    worst = std::max(worst, std::ldexp(std::abs(found[i] - want.values[i]), limits::digits - 1 - exponent));
  }
  return static_cast<double>(worst);
}

}  // namespace

template <class T>
comparison<T>::comparison() : cases_(reduction_cases<T>()) {
  for (const bench_case<T>& c : simplex_cases<T>()) cases_.push_back(c);
  data_.resize(cases_.size());
  libraries_ = {{"gammut", gammut_reductions<T>()}, {"std", std_kernels<T>()}};
  libraries_.front().second.merge(gammut_simplex<T>());
#if defined(GAMMUT_BENCH_EIGEN)
  libraries_.emplace_back("Eigen", eigen_kernels<T>());
#endif
}

template <class T>
workload<T>& comparison<T>::data_of(std::size_t index) {
  if (!data_[index]) data_[index] = cases_[index].make();
  return *data_[index];
}

template <class T>
void comparison<T>::register_benchmarks() {
  for (std::size_t i = 0; i < cases_.size(); ++i) {
    for (const auto& [library, kernels] : libraries_) {
      const auto found = kernels.find(cases_[i].function);
      if (found == kernels.end()) continue;
      const auto time = [this, i, call = found->second](benchmark::State& state) {
        workload<T>& data = data_of(i);
        call(data);  // The other cases have evicted these inputs, and a large case may be timed only once.
        while (state.KeepRunning()) call(data);
      };
      benchmark::RegisterBenchmark(name_of(cases_[i], library).c_str(), time)->MinTime(seconds_per_repetition);
    }
  }
}

template <class T>
std::vector<case_results> comparison<T>::empty_results() const {
  std::vector<case_results> results;
  for (const bench_case<T>& c : cases_) {
    results.push_back({c.function, c.inputs, {}});
    for (const auto& library : libraries_) results.back().libraries.push_back({library.first, {}});
  }
  return results;
}

template <class T>
bool comparison<T>::fill(std::vector<case_results>& results, const timings& times) {
  constexpr bool is_float = std::is_same_v<T, float>;
  bool all_plausible = true;
  for (std::size_t i = 0; i < cases_.size(); ++i) {
    if (!data_[i]) continue;
    workload<T>& data = *data_[i];
    const truth want = cases_[i].evaluate(data);
    for (std::size_t j = 0; j < libraries_.size(); ++j) {
      const auto time = times.find(name_of(cases_[i], libraries_[j].first));
      if (time == times.end()) continue;
      std::fill(data.out.begin(), data.out.end(), std::numeric_limits<T>::quiet_NaN());
      libraries_[j].second.at(cases_[i].function)(data);
      const double error = worst_ulps(data.out, want);
      const auto count = static_cast<double>(data.a.size() * data.columns);
      results[i].libraries[j].by_type[is_float ? 0 : 1] = measurement{time->second / count, error};
      const bool may_be_far_off = j != 0 && (is_float || cases_[i].defeats_peers);
      if (!may_be_far_off && !(error * std::numeric_limits<T>::epsilon() <= 0.01)) {
        std::fprintf(stderr, "%s: a result is over 1%% off, so it is not the same function\n", time->first.c_str());
        all_plausible = false;
      }
    }
  }
  return all_plausible;
}

template class comparison<float>;
template class comparison<double>;

void print_table(const std::vector<case_results>& cases) {
  print_results(
      std::string("ns: nanoseconds per element, or per multiply-add of a matrix product, with gammut on ") +
          gammut::isa_name(gammut::active_isa()) +
          ".\n"
          "ratio: the peer's time over gammut's, so above 1x gammut is faster.\n"
          "ULP: the worst error of any output. Its floor is the sum of |a b| for a cell of a product, and the row's\n"
          "largest result for a map onto the simplex.",
      cases,
      "Inputs are standard normal unless named. n is the length of one array, and K that of each of many rows.\n"
      "cancelling: 65,536 terms from most of the type's range, which sum to 0.\n"
      "ties: 65,536 terms, each of whose prefixes is a tie but for a tiny first term.\n"
      "flat: equal logits. sorted: ascending. decaying: -i / K. staircase: built to slow Newton's method.\n"
      "At and Bt are transposed views. entmax has alpha = 1.25.\n"
      "std: partial_sum; sort and a scan for sparsemax and entmax15; 50 bisection steps for entmax; plain loops.");
}

}  // namespace bench::rows
