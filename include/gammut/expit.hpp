// The logistic function, its inverse, and logarithms of sums of exponentials.
//
// These carry a chance to and from the scale of log-odds, and add or subtract chances that are held as logarithms.
//
// Family:   special
// Method:   exp(-|x|) in two words, which cannot overflow, then a quotient or a logarithm in two words. `logit` finds
//           the odds' distance from a power of two without cancellation.
// Example:  double p = gammut::expit(2.0);                   // p = 0.880797
//           double x = gammut::logit(0.25);                  // x = -1.09861
//           float y = gammut::log_expit(17.0F);              // y = -4.1399e-08
//           double z = gammut::log1mexp(-1e-20);             // z = -46.0517
//           double s = gammut::logaddexp(-1000.0, -1000.0);  // s = -999.307
#pragma once

#include <gammut/detail/drivers/array_call.hpp>
#include <gammut/detail/special/expit.hpp>

namespace gammut {

/// 1/(1 + exp(-x)), the logistic function or sigmoid. It is never outside [0, 1].
///
/// Special:  +0 at -inf, 1/2 at 0, and 1 at +inf.
/// Error:    under 1 ULP, subnormal results included.
/// Worst:    0.76 ULP in sampled floats and doubles.
template <class X>
[[nodiscard]] GAMMUT_API detail::result_t<detail::expit_op<1>, X> expit(X x) noexcept {
  return detail::call(detail::expit_op<1>{}, x).v[0];
}
template <class X, class Out>
GAMMUT_HOST_API void expit(const X& x, Out&& out) {
  detail::map<detail::expit_op<1>>("expit", x, out);
}

template <class T>
struct expit_grad_result {
  T value, d_x;
};

/// expit with its derivative, d_x = expit(x) expit(-x).
///
/// Error:    under 1 ULP.
template <class X>
[[nodiscard]] GAMMUT_API expit_grad_result<detail::result_t<detail::expit_op<2>, X>> expit_grad(X x) noexcept {
  const auto y = detail::call(detail::expit_op<2>{}, x);
  return {y.v[0], y.v[1]};
}
template <class X, class Value, class DX>
GAMMUT_HOST_API void expit_grad(const X& x, Value&& value, DX&& d_x) {
  detail::map<detail::expit_op<2>>("expit_grad", x, value, d_x);
}

/// ln(expit(x)), which has the bits of -softplus(-x). For ln(1 - expit(x)), pass -x.
///
/// Special:  -inf at -inf; -0 at +inf, and where the result underflows.
/// Error:    the bound of `softplus`.
template <class X>
[[nodiscard]] GAMMUT_API detail::result_t<detail::softplus_op<1>, X> log_expit(X x) noexcept {
  return detail::call(detail::softplus_op<1>{detail::softplus_form::mirrored}, x).v[0];
}
template <class X, class Out>
GAMMUT_HOST_API void log_expit(const X& x, Out&& out) {
  detail::map<detail::softplus_op<1>>({"log_expit", detail::softplus_form::mirrored}, x, out);
}

template <class T>
struct log_expit_grad_result {
  T value, d_x;
};

/// log_expit with its derivative, d_x = expit(-x).
///
/// Error:    the bound of `softplus`.
template <class X>
[[nodiscard]] GAMMUT_API log_expit_grad_result<detail::result_t<detail::softplus_op<2>, X>> log_expit_grad(
    X x) noexcept {
  const auto y = detail::call(detail::softplus_op<2>{detail::softplus_form::mirrored}, x);
  return {y.v[0], y.v[1]};
}
template <class X, class Value, class DX>
GAMMUT_HOST_API void log_expit_grad(const X& x, Value&& value, DX&& d_x) {
  detail::map<detail::softplus_op<2>>({"log_expit_grad", detail::softplus_form::mirrored}, x, value, d_x);
}

/// ln(p/(1 - p)), the inverse of `expit`.
///
/// Domain:   0 <= p <= 1; NaN elsewhere.
/// Special:  -inf at 0, +0 at 1/2, and +inf at 1.
/// Error:    under 2 ULP, beside the root at 1/2 too.
/// Worst:    0.74 ULP in sampled floats and doubles.
template <class P>
[[nodiscard]] GAMMUT_API detail::result_t<detail::logit_op<1>, P> logit(P p) noexcept {
  return detail::call(detail::logit_op<1>{}, p).v[0];
}
template <class P, class Out>
GAMMUT_HOST_API void logit(const P& p, Out&& out) {
  detail::map<detail::logit_op<1>>("logit", p, out);
}

template <class T>
struct logit_grad_result {
  T value, d_p;
};

/// logit with its derivative, d_p = 1/(p (1 - p)).
///
/// Special:  d_p is +inf at 0 and at 1, and NaN where the value is.
/// Error:    under 2 ULP.
template <class P>
[[nodiscard]] GAMMUT_API logit_grad_result<detail::result_t<detail::logit_op<2>, P>> logit_grad(P p) noexcept {
  const auto y = detail::call(detail::logit_op<2>{}, p);
  return {y.v[0], y.v[1]};
}
template <class P, class Value, class DP>
GAMMUT_HOST_API void logit_grad(const P& p, Value&& value, DP&& d_p) {
  detail::map<detail::logit_op<2>>("logit_grad", p, value, d_p);
}

/// ln(1 + exp(x)).
///
/// Special:  +0 at -inf, and where the result underflows; +inf at +inf alone.
/// Error:    under 2 ULP, subnormal results included.
/// Worst:    1.06 ULP in sampled floats and doubles.
template <class X>
[[nodiscard]] GAMMUT_API detail::result_t<detail::softplus_op<1>, X> softplus(X x) noexcept {
  return detail::call(detail::softplus_op<1>{detail::softplus_form::plain}, x).v[0];
}
template <class X, class Out>
GAMMUT_HOST_API void softplus(const X& x, Out&& out) {
  detail::map<detail::softplus_op<1>>({"softplus", detail::softplus_form::plain}, x, out);
}

template <class T>
struct softplus_grad_result {
  T value, d_x;
};

/// softplus with its derivative, d_x = `expit`, whose bits it has.
///
/// Error:    the bound of `softplus`.
template <class X>
[[nodiscard]] GAMMUT_API softplus_grad_result<detail::result_t<detail::softplus_op<2>, X>> softplus_grad(X x) noexcept {
  const auto y = detail::call(detail::softplus_op<2>{detail::softplus_form::plain}, x);
  return {y.v[0], y.v[1]};
}
template <class X, class Value, class DX>
GAMMUT_HOST_API void softplus_grad(const X& x, Value&& value, DX&& d_x) {
  detail::map<detail::softplus_op<2>>({"softplus_grad", detail::softplus_form::plain}, x, value, d_x);
}

/// ln(1 - exp(x)): the logarithm of a chance's complement, from that of the chance.
///
/// Domain:   x <= 0; NaN elsewhere.
/// Special:  -inf at ±0; -0 at -inf, and where the result underflows.
/// Error:    under 2 ULP, subnormal results included.
/// Worst:    0.95 ULP in sampled floats and doubles.
template <class X>
[[nodiscard]] GAMMUT_API detail::result_t<detail::log1mexp_op<1>, X> log1mexp(X x) noexcept {
  return detail::call(detail::log1mexp_op<1>{}, x).v[0];
}
template <class X, class Out>
GAMMUT_HOST_API void log1mexp(const X& x, Out&& out) {
  detail::map<detail::log1mexp_op<1>>("log1mexp", x, out);
}

template <class T>
struct log1mexp_grad_result {
  T value, d_x;
};

/// log1mexp with its derivative, d_x = -1/(exp(-x) - 1).
///
/// Special:  d_x is -inf at ±0, and NaN where the value is.
/// Error:    under 2 ULP.
template <class X>
[[nodiscard]] GAMMUT_API log1mexp_grad_result<detail::result_t<detail::log1mexp_op<2>, X>> log1mexp_grad(X x) noexcept {
  const auto y = detail::call(detail::log1mexp_op<2>{}, x);
  return {y.v[0], y.v[1]};
}
template <class X, class Value, class DX>
GAMMUT_HOST_API void log1mexp_grad(const X& x, Value&& value, DX&& d_x) {
  detail::map<detail::log1mexp_op<2>>("log1mexp_grad", x, value, d_x);
}

/// ln(exp(a) + exp(b)). Swapping the arguments changes no bit. `logsumexp` takes any number of them.
///
/// Special:  NaN if either argument is. Otherwise +inf if either is +inf, and the other one if either is -inf.
/// Error:    under 2 ULP of the result or its floor.
/// Floor:    the result is max(a, b) plus a term in [0, ln 2], so it crosses zero where the two exponentials sum to 1.
///           The floor is |max(a, b)|.
/// Worst:    1.0 ULP in sampled floats and doubles.
template <class A, class B>
[[nodiscard]] GAMMUT_API detail::result_t<detail::logaddexp_op<1>, A, B> logaddexp(A a, B b) noexcept {
  return detail::call(detail::logaddexp_op<1>{}, a, b).v[0];
}
template <class A, class B, class Out>
GAMMUT_HOST_API void logaddexp(const A& a, const B& b, Out&& out) {
  detail::map<detail::logaddexp_op<1>>("logaddexp", a, b, out);
}

template <class T>
struct logaddexp_grad_result {
  T value, d_a, d_b;
};

/// logaddexp with its derivatives, d_a = expit(a - b) and d_b = expit(b - a), with the differences taken exactly.
///
/// Special:  both are 1/2 for equal arguments, infinite ones included, and NaN where the value is.
/// Error:    under 2 ULP. Only the value has a floor.
template <class A, class B>
[[nodiscard]] GAMMUT_API logaddexp_grad_result<detail::result_t<detail::logaddexp_op<3>, A, B>> logaddexp_grad(
    A a, B b) noexcept {
  const auto y = detail::call(detail::logaddexp_op<3>{}, a, b);
  return {y.v[0], y.v[1], y.v[2]};
}
template <class A, class B, class Value, class DA, class DB>
GAMMUT_HOST_API void logaddexp_grad(const A& a, const B& b, Value&& value, DA&& d_a, DB&& d_b) {
  detail::map<detail::logaddexp_op<3>>("logaddexp_grad", a, b, value, d_a, d_b);
}

}  // namespace gammut
