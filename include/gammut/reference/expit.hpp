// The logistic function, its inverse, and logarithms of sums of exponentials.
#pragma once

#include <gammut/reference/fixed.hpp>

namespace gammut::reference {

template <class Real>
[[nodiscard]] Real expit(detail::scalar<Real> x) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::expit<tracked>, x);
  return 1 / (1 + exponential(-x));
}

template <class Real>
struct expit_grad_result {
  Real value, d_x;
};

template <class Real>
[[nodiscard]] expit_grad_result<Real> expit_grad(detail::scalar<Real> x) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::expit_grad<tracked>, x);
  const Real value = reference::expit<Real>(x);
  return {value, value * reference::expit<Real>(-x)};
}

template <class Real>
[[nodiscard]] Real softplus(detail::scalar<Real> x) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::softplus<tracked>, x);
  return x > 0 ? x + ln_1p(exponential(-x)) : ln_1p(exponential(x));
}

template <class Real>
struct softplus_grad_result {
  Real value, d_x;
};

template <class Real>
[[nodiscard]] softplus_grad_result<Real> softplus_grad(detail::scalar<Real> x) {
  return {reference::softplus<Real>(x), reference::expit<Real>(x)};
}

template <class Real>
[[nodiscard]] Real log_expit(detail::scalar<Real> x) {
  return -reference::softplus<Real>(-x);
}

template <class Real>
struct log_expit_grad_result {
  Real value, d_x;
};

template <class Real>
[[nodiscard]] log_expit_grad_result<Real> log_expit_grad(detail::scalar<Real> x) {
  return {reference::log_expit<Real>(x), reference::expit<Real>(-x)};
}

template <class Real>
[[nodiscard]] Real logit(detail::scalar<Real> p) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::logit<tracked>, p);
  if (!is_chance(p)) return not_a_number;
  return ln(p / (1 - p));
}

template <class Real>
struct logit_grad_result {
  Real value, d_p;
};

template <class Real>
[[nodiscard]] logit_grad_result<Real> logit_grad(detail::scalar<Real> p) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::logit_grad<tracked>, p);
  const Real value = reference::logit<Real>(p);
  return {value, is_nan(value) ? value : 1 / magnitude(p * (1 - p))};
}

template <class Real>
[[nodiscard]] Real log1mexp(detail::scalar<Real> x) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::log1mexp<tracked>, x);
  return x < -1 ? ln_1p(-exponential(x)) : ln(-exp_m1(x));
}

template <class Real>
struct log1mexp_grad_result {
  Real value, d_x;
};

template <class Real>
[[nodiscard]] log1mexp_grad_result<Real> log1mexp_grad(detail::scalar<Real> x) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::log1mexp_grad<tracked>, x);
  const Real value = reference::log1mexp<Real>(x);
  return {value, is_nan(value) ? value : -1 / exp_m1(magnitude(x))};
}

template <class Real>
[[nodiscard]] Real logaddexp(detail::scalar<Real> a, detail::scalar<Real> b) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::logaddexp<tracked>, a, b);
  if (is_nan(a) || is_nan(b)) return not_a_number;
  const Real top = a < b ? b : a;
  return is_finite(top) ? top + reference::softplus<Real>(-magnitude(a - b)) : top;
}

template <class Real>
struct logaddexp_grad_result {
  Real value, d_a, d_b;
};

template <class Real>
[[nodiscard]] logaddexp_grad_result<Real> logaddexp_grad(detail::scalar<Real> a, detail::scalar<Real> b) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::logaddexp_grad<tracked>, a, b);
  const Real gap = a == b ? Real(0) : a - b;
  return {reference::logaddexp<Real>(a, b), reference::expit<Real>(gap), reference::expit<Real>(-gap)};
}

}  // namespace gammut::reference
