// The distance from a result to its true value, in units in the last place.
#pragma once

#include <algorithm>
#include <cmath>
#include <gammut/testing/bits.hpp>
#include <type_traits>

namespace gammut::testing {

/// A true value, (head + tail) · 2^exponent, which may lie outside the range of double. An infinity or a NaN is a head.
struct truth {
  double head;
  double tail;
  /// The binade of the value, or of its floor where that is larger: errors are counted in ULPs of this binade.
  /// Never below that of the smallest normal double.
  int exponent;
};

namespace detail {

/// For built-in types and Boost.Multiprecision's alike.
template <class Real>
truth truth_of(const Real& value, const Real& floor) {
  using std::frexp, std::ldexp;
  // A sign and a size are enough to tell an infinity from a value beyond the range of double.
  const auto rounded = static_cast<double>(value);
  if (is_nan(rounded) || (!is_finite(rounded) && value == Real(rounded))) return {rounded, 0, 0};
  const auto binade = [](const Real& x) {
    int exponent = normal_exponent<double>;
    if (x != 0) static_cast<void>(Real(frexp(x, &exponent)));
    return exponent - 1;
  };
  const int exponent = std::max({binade(value), binade(floor), normal_exponent<double>});
  if (value == 0) return {rounded, 0, exponent};
  if (binade(value) < exponent + normal_exponent<double>) return {0, 0, exponent};
  const Real scaled = ldexp(value, -exponent);
  const auto head = static_cast<double>(scaled);
  return {head, static_cast<double>(Real(scaled - head)), exponent};
}

/// A built-in type is widened to double at least, so that scaling it cannot overflow.
template <class Real>
using wide_t = typename std::conditional_t<std::is_arithmetic_v<Real>, std::common_type<Real, double>,
                                           std::common_type<Real>>::type;

}  // namespace detail

/// The truth that `value` holds, in a built-in or multiprecision type. Where the finite `floor` is larger in
/// magnitude, errors are counted in its ULPs.
template <class Real>
[[nodiscard]] truth make_truth(const Real& value, const detail::wide_t<Real>& floor = 0) {
  return detail::truth_of<detail::wide_t<Real>>(value, floor);
}

/// |got - want| in ULPs of T, which is float or double. The two zeros are equal.
///
/// Special:  0 if both are NaN or the same infinity. Otherwise it is +inf if `got` is NaN or `want` is not finite, and
///           finite in every other case. An infinite `got` stands for all the values that overflow to it.
template <class T>
[[nodiscard]] double ulp_error(T got, const truth& want) {
  using namespace detail;
  static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>, "gammut: ulp_error measures float and double");
  const auto wide = static_cast<double>(got);
  if (is_nan(got) || !is_finite(want.head)) {
    return from_bits<double>(canonical_bits(wide) == canonical_bits(want.head) ? 0 : infinity_bits<double>);
  }
  double distance = 0;
  if (is_finite(got)) {
    distance = std::abs(std::ldexp(wide, -want.exponent) - want.head - want.tail);
  } else {
    const double sign = (to_bits(got) & sign_bit<T>) != 0 ? -1 : 1;
    const double overflow = std::ldexp(1.0, overflow_exponent<T> - want.exponent);
    distance = std::max(0.0, overflow - sign * want.head - sign * want.tail);
  }
  const double ulps = std::ldexp(distance, std::min(0, want.exponent - normal_exponent<T>) + fraction_bits<T>);
  return is_finite(ulps) ? ulps : limits<double>::max();
}

/// The same for a true value, and a floor, in a built-in or multiprecision type.
template <class T, class Real, std::enable_if_t<!std::is_same_v<Real, truth>, int> = 0>
[[nodiscard]] double ulp_error(T got, const Real& want, const detail::wide_t<Real>& floor = 0) {
  return testing::ulp_error(got, testing::make_truth(want, floor));
}

}  // namespace gammut::testing
