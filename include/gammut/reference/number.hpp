// What the definitions need of their number type, beyond arithmetic and comparison.
//
// tracked.hpp overloads `plain` and the transcendental functions for a number that tracks its error, so calls to them
// stay unqualified.
#pragma once

#include <boost/math/constants/constants.hpp>
#include <boost/multiprecision/number.hpp>
#include <cmath>
#include <cstddef>
#include <gammut/reference/bad_call.hpp>
#include <initializer_list>
#include <iterator>
#include <limits>
#include <type_traits>
#include <utility>
#include <vector>

namespace gammut::reference::detail {

/// The Boost.Multiprecision number in x.
template <class Real>
const Real& plain(const Real& x) {
  return x;
}
template <class Real>
using plain_t = std::decay_t<decltype(plain(std::declval<const Real&>()))>;

template <class Real>
inline constexpr bool is_supported = false;
template <class Backend>
inline constexpr bool is_supported<boost::multiprecision::number<Backend, boost::multiprecision::et_off>> =
    std::numeric_limits<boost::multiprecision::number<Backend, boost::multiprecision::et_off>>::radix == 2 &&
    std::numeric_limits<boost::multiprecision::number<Backend, boost::multiprecision::et_off>>::has_quiet_NaN;

template <class Real>
struct checked {
  static_assert(is_supported<plain_t<Real>>,
                "gammut::reference computes in a binary Boost.Multiprecision floating-point type of fixed precision "
                "without expression templates, such as cpp_bin_float_100 or number<Backend, et_off>");
  using type = Real;
};

/// An argument. It is not deduced, so that a double cannot become the precision of a reference by accident.
template <class Real>
using scalar = const typename checked<Real>::type&;

/// A copy of any array, view or braced list.
template <class Real>
struct converted_row : std::vector<Real> {
  converted_row(std::initializer_list<Real> values) : std::vector<Real>(values) {}
  template <class Array, class = decltype(std::size(std::declval<const Array&>()))>
  converted_row(const Array& values) {
    const auto size = static_cast<std::size_t>(std::size(values));
    this->reserve(size);
    for (std::size_t i = 0; i < size; ++i) this->emplace_back(values[i]);
  }
};
template <class Real>
using row = const converted_row<typename checked<Real>::type>&;

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

template <class Real>
inline constexpr int digits = std::numeric_limits<plain_t<Real>>::digits;

/// A value that was computed in plain numbers, to within a few roundings of `size`.
template <class Real>
Real approximate(const plain_t<Real>& value, [[maybe_unused]] const plain_t<Real>& size) {
  if constexpr (std::is_same_v<Real, plain_t<Real>>) {
    return value;
  } else {
    return Real::approximate(value, size);
  }
}

template <class Real>
bool is_nan(const Real& x) {
  return (boost::multiprecision::isnan)(plain(x));
}
template <class Real>
bool is_finite(const Real& x) {
  return (boost::multiprecision::isfinite)(plain(x));
}
template <class Real>
bool is_zero(const Real& x) {
  return plain(x).is_zero();
}
template <class Real>
bool has_minus_sign(const Real& x) {
  return (boost::multiprecision::signbit)(plain(x)) != 0;
}
template <class Real>
bool is_whole(const Real& x) {
  return is_finite(x) && boost::multiprecision::floor(plain(x)) == plain(x);
}
template <class Real>
bool is_count(const Real& x) {
  return x >= 0 && is_whole(x);
}
template <class Real>
bool is_chance(const Real& p) {
  return p >= 0 && p <= 1;
}
template <class... Reals>
bool are_positive(const Reals&... x) {
  return ((x > 0 && is_finite(x)) && ...);
}

/// floor(log2 |x|) for a finite x; for zero, far less than for any other number.
inline constexpr long long binade_of_zero = -(1LL << 40);
template <class Real>
long long binade(const Real& x) {
  return is_zero(x) ? binade_of_zero : static_cast<long long>(boost::multiprecision::ilogb(plain(x)));
}

template <class Real>
Real magnitude(const Real& x) {
  return x < 0 ? -x : x;
}

template <class Real>
Real total(const std::vector<Real>& terms) {
  Real sum = 0;
  for (const Real& term : terms) sum = sum + term;
  return sum;
}

/// Below this binade a series is quick, and above it adding 1 loses few bits.
inline constexpr int series_binade = -16;

/// ln(1 + x) for a small x: DLMF 4.6.1.
template <class Real>
Real ln_series(const Real& x) {
  Real sum = x;
  Real power = x;
  for (int n = 2; !is_zero(power) && binade(power) + binade(x) + 2 >= binade(sum) - digits<Real>; ++n) {
    power = -(power * x);
    sum = sum + power / n;
  }
  return sum;
}

/// (exp(x) - 1 - x) / x² for a small x: DLMF 4.2.19.
template <class Real>
Real exp_series(const Real& x) {
  Real sum = 0.5;
  Real term = sum;
  for (int n = 3; binade(term) >= -digits<Real>; ++n) {
    term = term * x / n;
    sum = sum + term;
  }
  return sum;
}

/// Beyond this, exp(x) could leave the range of a multiprecision exponent, and counts as 0 or infinity.
inline constexpr double largest_power = 1e9;

template <class Real>
Real exponential(const Real& x) {
  if (is_nan(x)) return x;
  if (x > largest_power) return infinity;
  return x < -largest_power ? Real(0) : boost::multiprecision::exp(x);
}

/// Corrects the logarithm in double, which is several times as fast as Boost's series.
template <class Real>
Real ln(const Real& x) {
  if (!(x > 0)) return is_zero(x) ? -infinity : not_a_number;
  if (!is_finite(x)) return x;
  if (const Real excess = x - 1; binade(excess) < series_binade) return ln_series(excess);
  int exponent = 0;
  const Real fraction = boost::multiprecision::frexp(x, &exponent);
  const Real guess = std::log(static_cast<double>(fraction));
  return exponent * boost::math::constants::ln_two<Real>() + guess + ln_series(fraction * exponential(-guess) - 1);
}

template <class Real>
Real ln_1p(const Real& x) {
  return is_finite(x) && binade(x) < series_binade ? ln_series(x) : ln(1 + x);
}

template <class Real>
Real exp_m1(const Real& x) {
  if (is_zero(x)) return x;
  return is_finite(x) && binade(x) < series_binade ? x + x * x * exp_series(x) : exponential(x) - 1;
}

/// factor · ln x and factor / x for x >= 0, where a factor of 0 gives 0 at x = 0 too.
template <class Real>
Real times_ln(const Real& factor, const Real& x) {
  return is_zero(factor) ? Real(0) : factor * ln(x);
}
template <class Real>
Real over(const Real& factor, const Real& x) {
  return is_zero(factor) ? Real(0) : factor / x;
}

}  // namespace gammut::reference::detail
