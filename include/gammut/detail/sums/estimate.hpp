// A sum that is known to within a bound, and the test of whether that is enough to round it.
#pragma once

#include <gammut/detail/lanes/lanes.hpp>

namespace gammut::detail {
namespace {

// The sum differs from hi + lo by at most `slack`, give or take the roundings in slack itself.
struct sum_estimate {
  double hi, lo, slack;
};

// Values below 2^this can be summed in double, 2^64 of them, with room to spare for an anchor.
inline constexpr int summable_exponent = 950;

}  // namespace
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/sums/estimate.inl"
#include <gammut/detail/lanes/for_each_isa.inl>
