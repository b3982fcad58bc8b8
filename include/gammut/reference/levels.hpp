// The distinct values of a row. Equal ones share all the work, which keeps long rows of few values quick.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <gammut/reference/number.hpp>
#include <map>
#include <vector>

namespace gammut::reference::detail {

template <class Real>
struct levels {
  /// Leaves out `least` and all below it. The row has no NaN.
  levels(const std::vector<Real>& row, const Real& least) : level_of(row.size(), none) {
    std::map<Real, std::vector<std::size_t>, std::greater<>> places;
    for (std::size_t j = 0; j < row.size(); ++j) {
      if (row[j] > least) places[row[j]].push_back(j);
    }
    for (const auto& [value, where] : places) {
      for (const std::size_t j : where) level_of[j] = values.size();
      values.push_back(value);
      counts.push_back(where.size());
    }
  }

  /// Its level's value for each element, or `rest` for one that was left out.
  [[nodiscard]] std::vector<Real> spread(const std::vector<Real>& of_level, const Real& rest) const {
    std::vector<Real> all;
    all.reserve(level_of.size());
    for (const std::size_t i : level_of) all.push_back(i == none ? rest : of_level[i]);
    return all;
  }

  template <class F>
  [[nodiscard]] std::vector<Real> each(const F& f) const {
    std::vector<Real> results(values.size());
    std::transform(values.begin(), values.end(), results.begin(), f);
    return results;
  }

  static constexpr auto none = static_cast<std::size_t>(-1);
  std::vector<Real> values;  ///< from the largest down
  std::vector<std::size_t> counts;
  std::vector<std::size_t> level_of;  ///< for each element
};

/// Whether each is finite or -inf, and one is finite.
template <class Real>
bool are_logits(const std::vector<Real>& z) {
  return std::all_of(z.begin(), z.end(), [](const Real& x) { return is_finite(x) || x < 0; }) &&
         std::any_of(z.begin(), z.end(), is_finite<Real>);
}

}  // namespace gammut::reference::detail
