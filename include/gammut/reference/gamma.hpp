// The reference's calls to Boost.Math. Only positive, finite arguments go to its gamma functions: in Boost 1.74 the
// multiprecision digamma is off by 2 at -1/2, and poles throw.
#pragma once

#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/special_functions/sin_pi.hpp>
#include <boost/math/special_functions/trigamma.hpp>
#include <gammut/reference/number.hpp>

namespace gammut::reference::detail {

template <class Real>
Real pi() {
  const plain_t<Real>& value = boost::math::constants::pi<plain_t<Real>>();
  return approximate<Real>(value, value);
}

/// sin(πx). Boost 1.74's sin_pi loses the parity of an argument beyond the range of int, so whole turns go first.
template <class Real>
Real sine_of_half_turns(const Real& x) {
  return boost::math::sin_pi(x - 2 * boost::multiprecision::trunc(x / 2));
}

/// Small arguments go through Γ itself, since near 1 and 2 Boost's lgamma sums a series of zeta values that takes
/// seconds at high precision.
template <class Real>
Real ln_gamma(const Real& x) {
  if (x == 1 || x == 2) return 0;
  return x < 3 ? ln(boost::math::tgamma(x)) : boost::math::lgamma(x);
}

template <class Real>
Real psi(const Real& x) {
  return boost::math::digamma(x);
}

template <class Real>
Real psi1(const Real& x) {
  return boost::math::trigamma(x);
}

/// f(x + d) - f(x) for ln Γ, ψ and ψ′. A shift of 0 gives 0, even at x = 0, and any other from there gives the limit.
template <class Real>
Real ln_gamma_step(const Real& x, const Real& d) {
  if (is_zero(d)) return 0;
  return is_zero(x) ? Real(-infinity) : ln_gamma(x + d) - ln_gamma(x);
}
template <class Real>
Real psi_step(const Real& x, const Real& d) {
  if (is_zero(d)) return 0;
  return is_zero(x) ? Real(infinity) : psi(x + d) - psi(x);
}
template <class Real>
Real psi1_step(const Real& x, const Real& d) {
  return is_zero(d) ? Real(0) : psi1(x + d) - psi1(x);
}

}  // namespace gammut::reference::detail
