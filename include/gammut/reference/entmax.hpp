// Entmax, and its two named cases, for one row at a time. A threshold is the true one, which the fast
// functions round so that the support is just the logits above it.
#pragma once

#include <cstddef>
#include <gammut/reference/entmax_solution.hpp>
#include <gammut/reference/fixed.hpp>
#include <gammut/reference/jacobian.hpp>
#include <vector>

namespace gammut::reference {

template <class Real>
struct support_result {
  std::size_t size;
  Real threshold;
};

template <class Real>
void entmax(detail::row<Real> z, detail::scalar<Real> alpha, std::vector<Real>& p) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::entmax<tracked>, z, alpha, p);
  p = entmax_solution<Real>("entmax", z, alpha).p;
}

template <class Real>
[[nodiscard]] support_result<Real> entmax_support(detail::row<Real> z, detail::scalar<Real> alpha) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::entmax_support<tracked>, z, alpha);
  const entmax_solution<Real> solved("entmax_support", z, alpha);
  return {solved.size, solved.threshold};
}

template <class Real>
void entmax_backward(detail::row<Real> p, detail::scalar<Real> alpha, detail::row<Real> d_p, std::vector<Real>& d_z) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::entmax_backward<tracked>, p, alpha, d_p, d_z);
  d_z = jacobian_product<Real>("entmax_backward", p, alpha, d_p).d_z();
}

template <class Real>
[[nodiscard]] Real entmax_backward_alpha(detail::row<Real> p, detail::scalar<Real> alpha, detail::row<Real> d_p) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::entmax_backward_alpha<tracked>, p, alpha, d_p);
  return total(jacobian_product<Real>("entmax_backward_alpha", p, alpha, d_p).d_alpha_terms());
}

template <class Real>
[[nodiscard]] Real entmax_loss(detail::row<Real> z, detail::scalar<Real> alpha, long long target) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::entmax_loss<tracked>, z, alpha, target);
  return entmax_solution<Real>("entmax_loss", z, alpha, target).loss;
}

template <class Real>
Real entmax_loss_grad(detail::row<Real> z, detail::scalar<Real> alpha, long long target, std::vector<Real>& d_z) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::entmax_loss_grad<tracked>, z, alpha, target, d_z);
  const entmax_solution<Real> solved("entmax_loss_grad", z, alpha, target);
  d_z = solved.loss_gradient(target);
  return solved.loss;
}

template <class Real>
void sparsemax(detail::row<Real> z, std::vector<Real>& p) {
  reference::entmax<Real>(z, 2, p);
}

template <class Real>
[[nodiscard]] support_result<Real> sparsemax_support(detail::row<Real> z) {
  return reference::entmax_support<Real>(z, 2);
}

template <class Real>
void sparsemax_backward(detail::row<Real> p, detail::row<Real> d_p, std::vector<Real>& d_z) {
  reference::entmax_backward<Real>(p, 2, d_p, d_z);
}

template <class Real>
[[nodiscard]] Real sparsemax_loss(detail::row<Real> z, long long target) {
  return reference::entmax_loss<Real>(z, 2, target);
}

template <class Real>
Real sparsemax_loss_grad(detail::row<Real> z, long long target, std::vector<Real>& d_z) {
  return reference::entmax_loss_grad<Real>(z, 2, target, d_z);
}

template <class Real>
void entmax15(detail::row<Real> z, std::vector<Real>& p) {
  reference::entmax<Real>(z, 1.5, p);
}

template <class Real>
[[nodiscard]] support_result<Real> entmax15_support(detail::row<Real> z) {
  return reference::entmax_support<Real>(z, 1.5);
}

template <class Real>
void entmax15_backward(detail::row<Real> p, detail::row<Real> d_p, std::vector<Real>& d_z) {
  reference::entmax_backward<Real>(p, 1.5, d_p, d_z);
}

template <class Real>
[[nodiscard]] Real entmax15_loss(detail::row<Real> z, long long target) {
  return reference::entmax_loss<Real>(z, 1.5, target);
}

template <class Real>
Real entmax15_loss_grad(detail::row<Real> z, long long target, std::vector<Real>& d_z) {
  return reference::entmax_loss_grad<Real>(z, 1.5, target, d_z);
}

}  // namespace gammut::reference
