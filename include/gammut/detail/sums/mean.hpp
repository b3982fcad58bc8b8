// The mean of what an accumulator holds.
#pragma once

#include <gammut/accumulator.hpp>

namespace gammut::detail {
namespace {

// The sum rounded once, over the count. Needs a default_fp_mode in scope.
template <class T>
GAMMUT_HOST_DEVICE T mean_of(accumulator<T> values, std::size_t count) {
  using V = scalar::lane<T>;
  exact_sum<T>& sum = accumulator_access::digits(values);
  const V total = pin(rounded_sum<T>(sum)), divisor = convert<T>(count);
  // The sum can overflow where the mean does not.
  return pin((is_finite(total) ? total / divisor : (V(pin(rounded_sum<T>(sum, 64))) / divisor) * 0x1p64).r);
}

}  // namespace
}  // namespace gammut::detail
