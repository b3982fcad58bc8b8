// The errors of a timed call, against the accuracy tests' oracle.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "cases.hpp"
#include "support/oracle.hpp"
#include "workload.hpp"

namespace bench {

/// How many of the timed elements are checked. It holds whole rows, and is a power of two so that means scale exactly.
constexpr std::size_t sampled_elements = 2048;

struct errors {
  double worst;   ///< In ULPs, over all outputs. NaN if any result is.
  double median;  ///< Of the other results. It tells a peer that loses digits from one given the wrong formula.
};

/// The first elements of a case, with their true results.
template <class T>
class error_sample {
 public:
  explicit error_sample(const bench_case<T>& c);

  [[nodiscard]] errors of(kernel<T> call) const;

 private:
  workload<T> data_;
  std::array<std::vector<oracle::reference>, 6> truths_;  // Laid out as data_.out.
};

extern template class error_sample<float>;
extern template class error_sample<double>;

}  // namespace bench
