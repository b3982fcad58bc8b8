// The elementary functions and the gamma family. Precision, not rearrangement, deals with their cancellation.
#pragma once

#include <gammut/reference/gamma.hpp>
#include <gammut/reference/number.hpp>

namespace gammut::reference {

template <class Real>
[[nodiscard]] Real log(detail::scalar<Real> x) {
  using namespace detail;
  return ln(x);
}

template <class Real>
[[nodiscard]] Real log1p(detail::scalar<Real> x) {
  return detail::ln_1p(x);
}

template <class Real>
[[nodiscard]] Real exp(detail::scalar<Real> x) {
  using namespace detail;
  return exponential(x);
}

template <class Real>
[[nodiscard]] Real expm1(detail::scalar<Real> x) {
  return detail::exp_m1(x);
}

template <class Real>
[[nodiscard]] Real lgamma(detail::scalar<Real> x) {
  using namespace detail;
  if (is_nan(x)) return x;
  if (!is_finite(x) || is_count(-x)) return infinity;
  if (x > 0) return ln_gamma(x);
  return ln(pi<Real>() / magnitude(sine_of_half_turns(x))) - ln_gamma(1 - x);  // DLMF 5.5.3
}

template <class Real>
[[nodiscard]] Real gammasgn(detail::scalar<Real> x) {
  using namespace detail;
  if (x >= 0) return has_minus_sign(x) ? -1 : 1;
  if (!is_finite(x) || is_whole(x)) return not_a_number;
  return sine_of_half_turns(x) > 0 ? 1 : -1;  // DLMF 5.5.3
}

template <class Real>
[[nodiscard]] Real digamma(detail::scalar<Real> x) {
  using namespace detail;
  if (x > 0) return is_finite(x) ? psi(x) : x;
  if (is_zero(x)) return has_minus_sign(x) ? infinity : -infinity;
  if (!is_finite(x) || is_whole(x)) return not_a_number;
  return psi(1 - x) - pi<Real>() * sine_of_half_turns(x + 0.5) / sine_of_half_turns(x);  // DLMF 5.5.4
}

template <class Real>
[[nodiscard]] Real trigamma(detail::scalar<Real> x) {
  using namespace detail;
  if (x > 0) return is_finite(x) ? psi1(x) : Real(0);
  if (!is_finite(x)) return not_a_number;
  if (is_whole(x)) return infinity;
  const Real cosecant = pi<Real>() / sine_of_half_turns(x);
  return cosecant * cosecant - psi1(1 - x);  // DLMF 5.15.6
}

template <class Real>
struct lgamma_grad_result {
  Real value, d_x;
};

template <class Real>
[[nodiscard]] lgamma_grad_result<Real> lgamma_grad(detail::scalar<Real> x) {
  return {reference::lgamma<Real>(x), reference::digamma<Real>(x)};
}

/// Newton's method, from the start in Minka, "Estimating a Dirichlet distribution".
template <class Real>
[[nodiscard]] Real inverse_digamma(detail::scalar<Real> y) {
  using namespace detail;
  if (!is_finite(y) || y > largest_power) return exponential(y);
  using Plain = plain_t<Real>;
  const Plain& goal = plain(y);
  Plain x = goal < -2.22 ? -1 / (goal + 0.5772156649) : exponential(goal) + 0.5;
  // A step leaves the square of its relative size as the error.
  for (Plain step = x; 2 * (binade(step) - binade(x) + 2) > -digits<Real>; x -= step) step = (psi(x) - goal) / psi1(x);
  return approximate<Real>(x, goal > 1 ? x * goal : x);
}

template <class Real>
[[nodiscard]] Real lbeta(detail::scalar<Real> a, detail::scalar<Real> b) {
  using namespace detail;
  if (are_positive(a, b)) return ln_gamma(a) + ln_gamma(b) - ln_gamma(a + b);
  const bool has_zero = is_zero(a) || is_zero(b);
  if (!(a >= 0 && b >= 0) || (has_zero && !is_finite(a + b))) return not_a_number;
  return has_zero ? infinity : -infinity;
}

template <class Real>
struct lbeta_grad_result {
  Real value, d_a, d_b;
};

template <class Real>
[[nodiscard]] lbeta_grad_result<Real> lbeta_grad(detail::scalar<Real> a, detail::scalar<Real> b) {
  using namespace detail;
  const Real value = reference::lbeta<Real>(a, b);
  if (!are_positive(a, b)) return {value, not_a_number, not_a_number};
  return {value, -psi_step(a, b), -psi_step(b, a)};
}

template <class Real>
[[nodiscard]] Real lchoose(detail::scalar<Real> n, detail::scalar<Real> k) {
  using namespace detail;
  if (!(n >= 0 && is_finite(n)) || is_nan(k)) return not_a_number;
  if (!is_count(k) || k > n) return -infinity;
  if (is_zero(k) || k == n) return 0;
  return ln_gamma(n + 1) - ln_gamma(k + 1) - ln_gamma(n - k + 1);
}

template <class Real>
[[nodiscard]] Real log_rising_factorial(detail::scalar<Real> x, detail::scalar<Real> d) {
  using namespace detail;
  if (!are_positive(x) || !(d > -x)) return not_a_number;
  return is_finite(d) ? ln_gamma_step(x, d) : d;
}

template <class Real>
[[nodiscard]] Real digamma_difference(detail::scalar<Real> x, detail::scalar<Real> d) {
  using namespace detail;
  if (!are_positive(x) || !(d > -x)) return not_a_number;
  return is_finite(d) ? psi_step(x, d) : d;
}

}  // namespace gammut::reference
