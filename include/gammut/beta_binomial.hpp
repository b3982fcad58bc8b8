// The beta-binomial distribution.
//
// examples/saxony_fit.cpp fits it to real data.
//
// Family:   distributions
// Method:   A short product for n <= 8, and a mixed difference of lgamma for k = 0 or n. Otherwise Stirling's formula
//           turns the nine lgammas into the deviance of a 2 × 2 table, which has no negative term.
// Example:  // In float, where the textbook formula loses every digit.
//           float logp = gammut::beta_binomial_logpmf(1, 3, 1e7F, 1e7F);  // logp = -0.980829
//           auto at = gammut::beta_binomial_logpmf_grad(1, 3, 2.0, 5.0);  // at.d_a = 0.121032, at.d_b = -0.0123016
#pragma once

#include <gammut/detail/distributions/beta_binomial.hpp>
#include <gammut/log.hpp>

namespace gammut {

/// ln P(k hits in n trials), where the chance of a hit is drawn from Beta(a, b). It is never above 0.
///   ln P(k) = ln C(n, k) + ln B(a + k, b + n - k) - ln B(a, b)
///
/// Domain:   whole n >= 0, and finite a > 0 and b > 0; NaN elsewhere.
/// Special:  -inf unless k is a whole number in [0, n].
/// Error:    under 16 ULP.
template <class K, class N, class A, class B>
[[nodiscard]] GAMMUT_API detail::result_t<detail::beta_binomial_op<1>, K, N, A, B> beta_binomial_logpmf(K k, N n, A a,
                                                                                                        B b) noexcept {
  return detail::call(detail::beta_binomial_op<1>{}, k, n, a, b).v[0];
}
template <class K, class N, class A, class B, class Out>
GAMMUT_HOST_API void beta_binomial_logpmf(const K& k, const N& n, const A& a, const B& b, Out&& out) {
  detail::map<detail::beta_binomial_op<1>>("beta_binomial_logpmf", k, n, a, b, out);
}

template <class T>
struct beta_binomial_logpmf_grad_result {
  T value, d_a, d_b;
};

/// beta_binomial_logpmf with its derivatives by a and b. With s = a + b,
///   d_a = [ψ(a + k) - ψ(a) - ψ(s + k) + ψ(s)] - [ψ(s + n) - ψ(s + k)], and d_b likewise with b and n - k.
///
/// Special:  the derivatives are NaN where the value is, and 0 for k outside the support.
/// Error:    under 16 ULP of the result or its floor.
/// Floor:    a derivative crosses zero where its two brackets are equal, and its floor is the larger of them.
/// Worst:    6.7 ULP in float and 6.1 in double, the value included.
template <class K, class N, class A, class B>
[[nodiscard]] GAMMUT_API beta_binomial_logpmf_grad_result<detail::result_t<detail::beta_binomial_op<3>, K, N, A, B>>
beta_binomial_logpmf_grad(K k, N n, A a, B b) noexcept {
  const auto y = detail::call(detail::beta_binomial_op<3>{}, k, n, a, b);
  return {y.v[0], y.v[1], y.v[2]};
}
template <class K, class N, class A, class B, class Value, class DA, class DB>
GAMMUT_HOST_API void beta_binomial_logpmf_grad(const K& k, const N& n, const A& a, const B& b, Value&& value, DA&& d_a,
                                               DB&& d_b) {
  detail::map<detail::beta_binomial_op<3>>("beta_binomial_logpmf_grad", k, n, a, b, value, d_a, d_b);
}

}  // namespace gammut
