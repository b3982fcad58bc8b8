// Whether a peer computes the same function as gammut. Its accuracy is not the question.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

namespace bench {

/// Within 1% of a value and of the median size. The textbook formulas cancel, so one value in a thousand may be off.
template <class T>
bool same_values(const std::vector<T>& ours, const std::vector<T>& peer) {
  std::vector<T> sizes;
  for (const T x : ours) {
    if (std::abs(x) > 0) sizes.push_back(std::abs(x));
  }
  if (sizes.empty()) return ours == peer;
  const auto median = sizes.begin() + sizes.size() / 2;
  std::nth_element(sizes.begin(), median, sizes.end());
  std::size_t misses = 0;
  for (std::size_t i = 0; i < ours.size(); ++i) {
    misses += !(ours[i] == peer[i] || std::abs(ours[i] - peer[i]) <= 1e-2 * (*median + std::abs(ours[i])));
  }
  return misses <= ours.size() / 1000;
}

/// For draws with the same parameters: their differences, and those of their squares, have a mean of 0 to within six
/// standard errors, and 1% for a peer that only approximates the law.
template <class T>
bool same_distribution(const std::vector<T>& ours, const std::vector<T>& peer) {
  for (const bool squared : {false, true}) {
    double sum = 0, sum_of_squares = 0, size = 0;
    for (std::size_t i = 0; i < ours.size(); ++i) {
      const double x = ours[i], y = peer[i], difference = squared ? x * x - y * y : x - y;
      sum += difference, sum_of_squares += difference * difference, size += squared ? x * x : std::abs(x);
    }
    if (!(std::abs(sum) <= 6 * std::sqrt(sum_of_squares) + 1e-2 * size)) return false;
  }
  return true;
}

}  // namespace bench
