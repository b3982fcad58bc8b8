// Sums in Boost's big integers, rounded once to nearest with ties to even. This shares no code with the library.
// An exact zero is +0, and infinities and NaN follow IEEE 754.
#pragma once

#include <vector>

namespace test::exact {

template <class T>
std::vector<T> prefixes(const std::vector<T>& x);

/// 2^doublings times the sum of x[i] y[i].
template <class T>
T dot(const std::vector<T>& x, const std::vector<T>& y, int doublings = 0);

/// 2^doublings times the sum.
template <class T>
T sum(const std::vector<T>& x, int doublings = 0) {
  return dot(x, std::vector<T>(x.size(), 1), doublings);
}

}  // namespace test::exact
