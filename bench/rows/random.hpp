// Random inputs for the cases on rows.
#pragma once

#include <cstddef>
#include <random>
#include <vector>

namespace bench::rows {

template <class T>
std::vector<T> normal_values(std::size_t count, unsigned seed) {
  std::mt19937_64 engine(seed);
  std::normal_distribution<double> normal;
  std::vector<T> values(count);
  for (T& x : values) x = static_cast<T>(normal(engine));
  return values;
}

}  // namespace bench::rows
