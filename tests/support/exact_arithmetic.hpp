// The exact sums of <gammut/reference.hpp>, compiled once, so that no Boost header reaches the test files.
#pragma once

#include <vector>

namespace test::exact {

template <class T>
std::vector<T> prefixes(const std::vector<T>& x);

/// 2^doublings times the sum of x[i] y[i].
template <class T>
T dot(const std::vector<T>& x, const std::vector<T>& y, int doublings = 0);

template <class T>
T sum(const std::vector<T>& x);

}  // namespace test::exact
