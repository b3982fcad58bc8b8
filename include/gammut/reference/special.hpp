// The elementary functions, ln Γ, ψ, ψ′ and their differences. Precision, not rearrangement, deals with cancellation.
#pragma once

#include <gammut/reference/fixed.hpp>
#include <gammut/reference/gamma.hpp>

namespace gammut::reference {

template <class Real>
[[nodiscard]] Real pi() {
  using namespace detail;
  if constexpr (is_fixed<typename checked<Real>::type>) {
    return settled_in<Real>(reference::pi<tracked>);
  } else {
    return with_error(guarded([](const bigfloat& /*x*/) { return constant<half_turn>(); }, 0, working_bits), no_error);
  }
}

template <class Real>
[[nodiscard]] Real log(detail::scalar<Real> x) {
  return detail::ln(x);
}

template <class Real>
[[nodiscard]] Real log1p(detail::scalar<Real> x) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::log1p<tracked>, x);
  return ln_1p(x);
}

template <class Real>
[[nodiscard]] Real exp(detail::scalar<Real> x) {
  return detail::exponential(x);
}

template <class Real>
[[nodiscard]] Real expm1(detail::scalar<Real> x) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::expm1<tracked>, x);
  return exp_m1(x);
}

// The special values at the poles come from dividing by x or by its sine. So a tracked x that rounding has put on a
// pole gives a result that is not sure.

template <class Real>
[[nodiscard]] Real lgamma(detail::scalar<Real> x) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::lgamma<tracked>, x);
  if (!is_finite(x)) return magnitude(x);
  if (x > 0) return ln_gamma(x);
  return ln(reference::pi<Real>() / magnitude(sine_of_half_turns(x))) - ln_gamma(1 - x);  // DLMF 5.5.3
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
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::digamma<tracked>, x);
  if (x > 0) return is_finite(x) ? psi(x) : x;
  if (is_zero(x)) return -1 / x;
  if (!is_finite(x)) return x - x;
  if (is_whole(x)) return 0 / sine_of_half_turns(x);
  return psi(1 - x) - reference::pi<Real>() * sine_of_half_turns(x + 0.5) / sine_of_half_turns(x);  // DLMF 5.5.4
}

template <class Real>
[[nodiscard]] Real trigamma(detail::scalar<Real> x) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::trigamma<tracked>, x);
  if (x > 0) return is_finite(x) ? psi1(x) : 1 / x;
  if (!is_finite(x)) return x - x;
  const Real cosecant = reference::pi<Real>() / sine_of_half_turns(x);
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

template <class Real>
[[nodiscard]] Real inverse_digamma(detail::scalar<Real> y) {
  return detail::inverse_psi(y);
}

template <class Real>
[[nodiscard]] Real lbeta(detail::scalar<Real> a, detail::scalar<Real> b) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::lbeta<tracked>, a, b);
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
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::lbeta_grad<tracked>, a, b);
  const Real value = reference::lbeta<Real>(a, b);
  if (!are_positive(a, b)) return {value, not_a_number, not_a_number};
  return {value, -psi_step(a, b), -psi_step(b, a)};
}

template <class Real>
[[nodiscard]] Real lchoose(detail::scalar<Real> n, detail::scalar<Real> k) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::lchoose<tracked>, n, k);
  if (!(n >= 0 && is_finite(n)) || is_nan(k)) return not_a_number;
  if (!is_count(k) || k > n) return -infinity;
  if (is_zero(k) || k == n) return 0;
  return ln_gamma(n + 1) - ln_gamma(k + 1) - ln_gamma(n - k + 1);
}

template <class Real>
[[nodiscard]] Real log_rising_factorial(detail::scalar<Real> x, detail::scalar<Real> d) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::log_rising_factorial<tracked>, x, d);
  if (!are_positive(x) || !(d > -x)) return not_a_number;
  return is_finite(d) ? ln_gamma_step(x, d) : d;
}

template <class Real>
[[nodiscard]] Real digamma_difference(detail::scalar<Real> x, detail::scalar<Real> d) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::digamma_difference<tracked>, x, d);
  if (!are_positive(x) || !(d > -x)) return not_a_number;
  return is_finite(d) ? psi_step(x, d) : d;
}

template <class Real>
[[nodiscard]] Real trigamma_difference(detail::scalar<Real> x, detail::scalar<Real> d) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::trigamma_difference<tracked>, x, d);
  if (!are_positive(x) || !(d > -x)) return not_a_number;
  return is_finite(d) ? psi1_step(x, d) : -psi1(x);
}

}  // namespace gammut::reference
