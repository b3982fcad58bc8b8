// Raising the precision until cancellation leaves enough digits.
#pragma once

#include <algorithm>
#include <boost/multiprecision/cpp_bin_float.hpp>
#include <gammut/reference/tracked.hpp>
#include <gammut/testing/ulp_error.hpp>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

namespace gammut::reference {
namespace detail {

template <unsigned Bits>
using binary =
    boost::multiprecision::number<boost::multiprecision::cpp_bin_float<Bits, boost::multiprecision::digit_base_2>,
                                  boost::multiprecision::et_off>;

/// Nothing, if too few of the value's bits are sure.
template <class Real>
std::optional<testing::truth> settled(const std::pair<tracked<Real>, tracked<Real>>& value_and_floor) {
  constexpr int required_bits = 84;  // the 70 that are promised, and 14 for the rounding errors of many terms
  const auto& [value, floor] = value_and_floor;
  const bool has_floor = is_finite(value) && is_finite(floor);
  const testing::truth result = testing::make_truth(value.value(), has_floor ? floor.value() : Real(0));
  const long long error = std::max(value.error(), has_floor ? floor.error() : no_error);
  if (error + required_bits > result.exponent) return std::nullopt;
  return result;
}

template <class Real>
std::optional<testing::truth> settled(const tracked<Real>& value) {
  return settled(std::pair(value, tracked<Real>(0)));
}

template <class Value>
std::optional<std::vector<testing::truth>> settled(const std::vector<Value>& values) {
  std::vector<testing::truth> all;
  for (const Value& value : values) {
    const std::optional<testing::truth> one = settled(value);
    if (!one) return std::nullopt;
    all.push_back(*one);
  }
  return all;
}

}  // namespace detail

/// The result of `f(zero)`, good to 70 bits, as a testing::truth. `f` computes in the type of `zero`: with the
/// reference's functions, arithmetic, comparisons and abs. That type tracks its error, and `f` runs again at a higher
/// precision while the error is too large.
///
/// `f` may return a number; a std::pair of a value and its floor, if 70 bits of the larger are enough; or a std::vector
/// of either, which gives a vector of truths. The floor is never below the smallest normal double.
///
/// Throws:   std::range_error if 2,304 bits are too few.
template <class F>
[[nodiscard]] auto settle(F&& f) {
  using namespace detail;
  // Each step costs about six times the last. They suffice for ordinary arguments, for the whole range of float, for
  // one end of the range of double, and for both ends at once.
  auto result = settled(f(tracked<binary<192>>()));
  if (!result) result = settled(f(tracked<binary<512>>()));
  if (!result) result = settled(f(tracked<binary<1216>>()));
  if (!result) result = settled(f(tracked<binary<2304>>()));
  if (!result) throw std::range_error("gammut::reference::settle: the result has not settled at 2304 bits");
  return *result;
}

}  // namespace gammut::reference
