// The gamma and beta densities and divergences.
#pragma once

#include <gammut/reference/dirichlet.hpp>
#include <vector>

namespace gammut::reference {

template <class Real>
[[nodiscard]] Real gamma_logpdf(detail::scalar<Real> x, detail::scalar<Real> shape, detail::scalar<Real> rate) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::gamma_logpdf<tracked>, x, shape, rate);
  if (!are_positive(shape, rate) || is_nan(x)) return not_a_number;
  if (x < 0 || !is_finite(x)) return -infinity;
  return ln(rate) + times_ln(shape - 1, rate * x) - rate * x - ln_gamma(shape);
}

template <class Real>
struct gamma_logpdf_grad_result {
  Real value, d_shape, d_rate, d_x;
};

template <class Real>
[[nodiscard]] gamma_logpdf_grad_result<Real> gamma_logpdf_grad(detail::scalar<Real> x, detail::scalar<Real> shape,
                                                               detail::scalar<Real> rate) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::gamma_logpdf_grad<tracked>, x, shape, rate);
  const Real value = reference::gamma_logpdf<Real>(x, shape, rate);
  if (const Real slope = slope_of_special(value); !is_finite(value)) return {value, slope, slope, slope};
  return {value, ln(rate * x) - psi(shape), shape / rate - x, over(shape - 1, x) - rate};
}

template <class Real>
struct gamma_logpdf_hessian_result {
  Real value, d_shape, d_rate, d_x, d_shape_shape, d_shape_rate, d_shape_x, d_rate_rate, d_rate_x, d_x_x;
};

template <class Real>
[[nodiscard]] gamma_logpdf_hessian_result<Real> gamma_logpdf_hessian(detail::scalar<Real> x, detail::scalar<Real> shape,
                                                                     detail::scalar<Real> rate) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::gamma_logpdf_hessian<tracked>, x, shape, rate);
  const auto [value, d_shape, d_rate, d_x] = reference::gamma_logpdf_grad<Real>(x, shape, rate);
  if (!is_finite(value)) return {value, d_x, d_x, d_x, d_x, d_x, d_x, d_x, d_x, d_x};
  const Real d_rate_rate = -shape / (rate * rate), d_x_x = over(1 - shape, x * x);
  return {value, d_shape, d_rate, d_x, -psi1(shape), 1 / rate, 1 / magnitude(x), d_rate_rate, -1, d_x_x};
}

template <class Real>
[[nodiscard]] Real beta_logpdf(detail::scalar<Real> x, detail::scalar<Real> a, detail::scalar<Real> b) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::beta_logpdf<tracked>, x, a, b);
  if (!are_positive(a, b) || is_nan(x)) return not_a_number;
  if (!is_chance(x)) return -infinity;
  return times_ln(a - 1, x) + times_ln(b - 1, 1 - x) - reference::lbeta<Real>(a, b);
}

template <class Real>
struct beta_logpdf_grad_result {
  Real value, d_a, d_b, d_x;
};

template <class Real>
[[nodiscard]] beta_logpdf_grad_result<Real> beta_logpdf_grad(detail::scalar<Real> x, detail::scalar<Real> a,
                                                             detail::scalar<Real> b) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::beta_logpdf_grad<tracked>, x, a, b);
  const Real value = reference::beta_logpdf<Real>(x, a, b);
  if (const Real slope = slope_of_special(value); !is_finite(value)) return {value, slope, slope, slope};
  return {value, ln(x) + psi_step(a, b), ln_1p(-x) + psi_step(b, a), over(a - 1, x) - over(b - 1, 1 - x)};
}

template <class Real>
struct beta_logpdf_hessian_result {
  Real value, d_a, d_b, d_x, d_a_a, d_a_b, d_a_x, d_b_b, d_b_x, d_x_x;
};

template <class Real>
[[nodiscard]] beta_logpdf_hessian_result<Real> beta_logpdf_hessian(detail::scalar<Real> x, detail::scalar<Real> a,
                                                                   detail::scalar<Real> b) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::beta_logpdf_hessian<tracked>, x, a, b);
  const auto [value, d_a, d_b, d_x] = reference::beta_logpdf_grad<Real>(x, a, b);
  if (!is_finite(value)) return {value, d_x, d_x, d_x, d_x, d_x, d_x, d_x, d_x, d_x};
  const Real rest = 1 - x, d_x_x = over(1 - a, x * x) + over(1 - b, rest * rest);
  return {value, d_a, d_b, d_x, psi1_step(a, b), psi1(a + b), 1 / magnitude(x), psi1_step(b, a), -1 / rest, d_x_x};
}

template <class Real>
[[nodiscard]] Real gamma_kl(detail::scalar<Real> shape_p, detail::scalar<Real> rate_p, detail::scalar<Real> shape_q,
                            detail::scalar<Real> rate_q) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::gamma_kl<tracked>, shape_p, rate_p, shape_q, rate_q);
  if (!are_positive(shape_p, rate_p, shape_q, rate_q)) return not_a_number;
  if (shape_p == shape_q && rate_p == rate_q) return 0;
  return (shape_p - shape_q) * psi(shape_p) - ln_gamma(shape_p) + ln_gamma(shape_q) + shape_q * ln(rate_p / rate_q) +
         shape_p * (rate_q - rate_p) / rate_p;
}

template <class Real>
struct gamma_kl_grad_result {
  Real value, d_shape_p, d_rate_p, d_shape_q, d_rate_q;
};

template <class Real>
[[nodiscard]] gamma_kl_grad_result<Real> gamma_kl_grad(detail::scalar<Real> shape_p, detail::scalar<Real> rate_p,
                                                       detail::scalar<Real> shape_q, detail::scalar<Real> rate_q) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::gamma_kl_grad<tracked>, shape_p, rate_p, shape_q, rate_q);
  }
  const Real value = reference::gamma_kl<Real>(shape_p, rate_p, shape_q, rate_q);
  if (is_nan(value)) return {value, value, value, value, value};
  const Real cross = shape_p * rate_q - shape_q * rate_p;
  return {value, (shape_p - shape_q) * psi1(shape_p) + (rate_q - rate_p) / rate_p, -cross / (rate_p * rate_p),
          psi(shape_q) - psi(shape_p) + ln(rate_p / rate_q), cross / (rate_p * rate_q)};
}

template <class Real>
[[nodiscard]] Real beta_kl(detail::scalar<Real> a_p, detail::scalar<Real> b_p, detail::scalar<Real> a_q,
                           detail::scalar<Real> b_q) {
  return reference::dirichlet_kl<Real>({a_p, b_p}, {a_q, b_q});
}

template <class Real>
struct beta_kl_grad_result {
  Real value, d_a_p, d_b_p, d_a_q, d_b_q;
};

template <class Real>
[[nodiscard]] beta_kl_grad_result<Real> beta_kl_grad(detail::scalar<Real> a_p, detail::scalar<Real> b_p,
                                                     detail::scalar<Real> a_q, detail::scalar<Real> b_q) {
  std::vector<Real> d_p, d_q;
  const Real value = reference::dirichlet_kl_grad<Real>({a_p, b_p}, {a_q, b_q}, d_p, d_q);
  return {value, d_p[0], d_p[1], d_q[0], d_q[1]};
}

}  // namespace gammut::reference
