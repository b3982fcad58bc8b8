// The second table: reductions, matrix products and maps onto the simplex, beside their peers.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "rows/workload.hpp"
#include "table.hpp"

namespace bench::rows {

/// Every case and every library, in one type.
template <class T>
class comparison {
 public:
  comparison();

  void register_benchmarks();

  [[nodiscard]] std::vector<case_results> empty_results() const;

  /// Adds the time and the error of each call that ran. Returns false if one computes some other function.
  bool fill(std::vector<case_results>& results, const timings& times);

 private:
  workload<T>& data_of(std::size_t index);

  std::vector<bench_case<T>> cases_;
  std::vector<std::optional<workload<T>>> data_;  // By case, made on first use.
  std::vector<std::pair<std::string, kernel_map<T>>> libraries_;
};

extern template class comparison<float>;
extern template class comparison<double>;

/// Prints, as Markdown, the lines for which something ran.
void print_table(const std::vector<case_results>& cases);

}  // namespace bench::rows
