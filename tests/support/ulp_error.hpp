// The measure of error in the accuracy tests and the benchmark.
#pragma once

#include <algorithm>
#include <cmath>

#include "support/bits.hpp"
#include "support/oracle.hpp"

namespace test {

/// |got - truth| in ULPs of T. An infinity stands for every value that overflows to it, and a NaN is infinitely wrong.
template <class T>
double ulp_error(T got, const oracle::reference& truth) {
  if (std::isnan(got)) return limits<double>::infinity();
  double distance = 0;
  if (std::isinf(got)) {
    const double sign = got < 0 ? -1 : 1;
    const double overflow = std::ldexp(1.0, overflow_exponent<T> - truth.exponent);
    distance = std::max(0.0, overflow - sign * truth.head - sign * truth.tail);
  } else {
    distance = std::abs(std::ldexp(static_cast<double>(got), -truth.exponent) - truth.head - truth.tail);
  }
  return std::ldexp(distance, truth.exponent - std::max(truth.exponent, normal_exponent<T>) + fraction_bits<T>);
}

}  // namespace test
