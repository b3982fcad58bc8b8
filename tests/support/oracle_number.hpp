// The oracle's arithmetic: a multiprecision number that knows how many of its digits cancellation has spoilt.
#pragma once

#include <algorithm>
#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/special_functions/sin_pi.hpp>
#include <boost/math/special_functions/trigamma.hpp>
#include <boost/multiprecision/cpp_bin_float.hpp>

namespace oracle {

template <unsigned Bits>
using real =
    boost::multiprecision::number<boost::multiprecision::cpp_bin_float<Bits, boost::multiprecision::digit_base_2>,
                                  boost::multiprecision::et_off>;

/// The binade of x; for zero, one far below any other.
template <class Real>
int binade(const Real& x) {
  constexpr int of_zero = -1'000'000;
  return x == 0 ? of_zero : static_cast<int>(ilogb(x));
}

/// A value whose absolute error is at most a small multiple of 2^(scale - Bits).
template <unsigned Bits>
struct number {
  real<Bits> value;
  int scale;

  [[gnu::noinline]] number(double x)
      : number(real<Bits>(x)) {}  // NOLINT(google-explicit-constructor): formulas mix in literals
  explicit number(const real<Bits>& x) : value(x), scale(binade(x)) {}
  number(const real<Bits>& x, int least_scale) : value(x), scale(std::max(binade(x), least_scale)) {}

  // Inlining these into each formula, at each precision, would double the time to compile.
  [[gnu::noinline]] friend number operator+(const number& x, const number& y) {
    return {x.value + y.value, std::max(x.scale, y.scale)};
  }
  [[gnu::noinline]] friend number operator-(const number& x, const number& y) {
    return {x.value - y.value, std::max(x.scale, y.scale)};
  }
  [[gnu::noinline]] friend number operator*(const number& x, const number& y) {
    return {x.value * y.value, x.scale + y.scale};
  }
  [[gnu::noinline]] friend number operator/(const number& x, const number& y) {
    return {x.value / y.value, x.scale - binade(y.value)};
  }
};

// A function's argument is a double, or a sum or quotient of positive ones, so it is off by a relative 2^-Bits at
// most. That moves each logarithm-like function by as much absolutely, hence their least scale of 0.

template <unsigned Bits>
number<Bits> ln(const number<Bits>& x) {
  return {log(x.value), 0};
}

/// sin(pi x). Boost 1.74's sin_pi loses the parity of an argument beyond the range of int, so whole turns go first.
template <class Real>
Real sine_of_half_turns(const Real& x) {
  return boost::math::sin_pi(x - 2 * trunc(x / 2));
}

/// ln |Gamma(x)|. Small arguments go through Gamma itself, since near 1 and 2 Boost's lgamma sums a series of zeta
/// values that takes seconds at these precisions.
template <unsigned Bits>
number<Bits> ln_gamma(const number<Bits>& x) {
  if (x.value < 0) {
    const real<Bits> sine = abs(sine_of_half_turns(x.value));
    return ln(number<Bits>(boost::math::constants::pi<real<Bits>>() / sine)) - ln_gamma(1 - x);  // DLMF 5.5.3
  }
  if (x.value < 3) return ln(number<Bits>(boost::math::tgamma(x.value)));
  return {boost::math::lgamma(x.value), 0};
}

/// The reflection (DLMF 5.5.4) is spelt out because Boost 1.74's multiprecision digamma is off by 2 at -1/2.
template <unsigned Bits>
number<Bits> psi(const number<Bits>& x) {
  if (x.value < 0) {
    const real<Bits> cotangent = sine_of_half_turns(x.value + 0.5) / sine_of_half_turns(x.value);
    return psi(1 - x) - number<Bits>(boost::math::constants::pi<real<Bits>>() * cotangent);
  }
  return {boost::math::digamma(x.value), 0};
}

template <unsigned Bits>
number<Bits> psi1(const number<Bits>& x) {
  return number<Bits>(boost::math::trigamma(x.value));
}

}  // namespace oracle
