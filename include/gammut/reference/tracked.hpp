// A multiprecision number that knows how many of its digits rounding and cancellation have spoilt.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <gammut/reference/gamma.hpp>
#include <gammut/reference/number.hpp>
#include <limits>
#include <map>
#include <type_traits>

namespace gammut::reference::detail {

/// An error is kept as its binade. These stand for none at all, and for one that has no bound.
inline constexpr long long no_error = binade_of_zero;
inline constexpr long long any_error = -binade_of_zero;

/// Errors are first-order estimates, and of two that add up only the larger is kept. `settle` has spare bits for that.
///
/// The operators are not inlined, since a copy in each formula, at each precision, would double the time to compile.
template <class Real>
class tracked {
 public:
  tracked() = default;

  template <class X, std::enable_if_t<std::is_arithmetic_v<X>, int> = 0>
  BOOST_NOINLINE tracked(X x) : value_(x) {
    if (is_finite(value_) && !is_zero(value_)) {
      last_bit_ = std::is_integral_v<X> ? 0 : binade(value_) + 1 - std::numeric_limits<X>::digits;
    }
  }

  /// A rounded value with this error besides. Only an error without a bound matters to an infinity or a NaN.
  BOOST_NOINLINE tracked(const Real& value, long long error) : value_(value) {
    if (error > any_error / 4) {
      error_ = any_error;
    } else if (is_finite(value)) {
      error = std::max(error, binade(value) - digits<Real>);
      error_ = error < no_error / 4 ? no_error : error;
    }
  }

  static tracked approximate(const Real& value, const Real& size) {
    return {value, is_finite(size) ? binade(size) - digits<Real> : no_error};
  }

  template <class Integer>
  static tracked from_integer(const Integer& numerator, int exponent) {
    return {boost::multiprecision::ldexp(static_cast<Real>(numerator), exponent), no_error};
  }

  [[nodiscard]] const Real& value() const { return value_; }
  [[nodiscard]] long long error() const { return error_; }

  /// The binade of error / |value|. It has no bound once the error is as large as the value.
  [[nodiscard]] long long relative_error() const {
    if (error_ == no_error || error_ == any_error) return error_;
    return error_ + 2 > binade(value_) ? any_error : error_ - binade(value_);
  }

  BOOST_NOINLINE friend tracked operator-(tracked x) {
    x.value_.backend().negate();
    return x;
  }
  BOOST_NOINLINE friend tracked operator+(const tracked& x, const tracked& y) {
    return exact_if_possible(x.value_ + y.value_, std::max(x.error_, y.error_), std::min(x.last_bit_, y.last_bit_));
  }
  BOOST_NOINLINE friend tracked operator-(const tracked& x, const tracked& y) {
    return exact_if_possible(x.value_ - y.value_, std::max(x.error_, y.error_), std::min(x.last_bit_, y.last_bit_));
  }
  BOOST_NOINLINE friend tracked operator*(const tracked& x, const tracked& y) {
    const Real product = x.value_ * y.value_;
    const long long relative = std::max(x.relative_error(), y.relative_error());
    if (!is_finite(product) || std::max(x.error_, y.error_) == any_error) return {product, relative};
    if (relative == any_error) return {product, std::max(x.size() + y.error_, y.size() + x.error_)};
    return exact_if_possible(product, binade(product) + relative, std::min(x.last_bit_ + y.last_bit_, any_error));
  }
  BOOST_NOINLINE friend tracked operator/(const tracked& x, const tracked& y) {
    const Real quotient = x.value_ / y.value_;
    const long long relative = std::max(x.relative_error(), y.relative_error());
    if (!is_finite(quotient) || !is_finite(y.value_) || y.relative_error() == any_error) return {quotient, relative};
    return {quotient, relative == any_error ? x.error_ - binade(y.value_) : binade(quotient) + relative};
  }

  BOOST_NOINLINE friend bool operator==(const tracked& x, const tracked& y) { return x.value_ == y.value_; }
  BOOST_NOINLINE friend bool operator<(const tracked& x, const tracked& y) { return x.value_ < y.value_; }
  BOOST_NOINLINE friend bool operator<=(const tracked& x, const tracked& y) { return x.value_ <= y.value_; }
  friend bool operator!=(const tracked& x, const tracked& y) { return !(x == y); }
  friend bool operator>(const tracked& x, const tracked& y) { return y < x; }
  friend bool operator>=(const tracked& x, const tracked& y) { return y <= x; }
  friend tracked abs(const tracked& x) { return magnitude(x); }

 private:
  [[nodiscard]] long long size() const { return std::max(binade(value_), error_); }

  /// A sum or product of exact numbers is exact if its bits fit. That keeps n - k and 1 - p free of error.
  static tracked exact_if_possible(const Real& value, long long error, long long last_bit) {
    tracked result(value, error);
    if (error < no_error / 4 && is_finite(value) && binade(value) - last_bit < digits<Real>) {
      result.error_ = no_error;
      if (!is_zero(value)) result.last_bit_ = last_bit;
    }
    return result;
  }

  Real value_ = 0;
  long long error_ = no_error;
  /// An exact value is a multiple of 2^last_bit_.
  long long last_bit_ = any_error;
};

template <class Real>
const Real& plain(const tracked<Real>& x) {
  return x.value();
}

/// F(x). Formulas repeat their arguments, in a value and its derivatives, so a thread keeps the latest results.
template <class Real, Real (*F)(const Real&)>
Real remembered(const Real& x) {
  constexpr std::size_t capacity = 1024;
  thread_local std::map<Real, Real> known;
  if (const auto entry = known.find(x); entry != known.end()) return entry->second;
  if (known.size() == capacity) known.clear();
  return known.emplace(x, F(x)).first->second;
}

// Each function below adds its argument's error times its slope to its own. Next to its roots, a logarithm-like
// function's own error is a rounding of 1.

template <class Real>
tracked<Real> ln(const tracked<Real>& x) {
  if (x.error() == no_error && x.value() == 1) return 0;
  if (!are_positive(x.value())) return {ln(x.value()), x.relative_error()};
  return {remembered<Real, ln<Real>>(x.value()), std::max<long long>(x.relative_error(), -digits<Real>)};
}

template <class Real>
tracked<Real> exponential(const tracked<Real>& x) {
  const Real y = exponential(x.value());
  if (!are_positive(y)) return {y, x.relative_error()};
  return {y, x.error() >= 0 ? any_error : binade(y) + std::max(x.error(), binade(x) - digits<Real>)};
}

template <class Real>
tracked<Real> sine_of_half_turns(const tracked<Real>& x) {
  return {sine_of_half_turns(x.value()), x.error() + 2};
}

template <class Real>
tracked<Real> ln_gamma(const tracked<Real>& x) {
  if (x.error() == no_error && (x.value() == 1 || x.value() == 2)) return 0;
  const long long from_logarithm = x.error() + std::ilogb(static_cast<double>(std::max(binade(x), 1LL)));
  return {remembered<Real, ln_gamma<Real>>(x.value()),
          std::max<long long>({x.relative_error(), from_logarithm, -digits<Real>})};
}

template <class Real>
tracked<Real> psi(const tracked<Real>& x) {
  return {remembered<Real, psi<Real>>(x.value()),
          std::max<long long>(x.relative_error() - std::min(binade(x), 0LL), -digits<Real>)};
}

template <class Real>
tracked<Real> psi1(const tracked<Real>& x) {
  const Real y = remembered<Real, psi1<Real>>(x.value());
  return {y, binade(y) + x.relative_error()};
}

}  // namespace gammut::reference::detail
