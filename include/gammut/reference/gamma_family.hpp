// gamma, digamma_grad, polygamma and multigammaln. The rest of the family is in special.hpp.
#pragma once

#include <cstddef>
#include <gammut/reference/special.hpp>

namespace gammut::reference {
namespace detail {

/// n! ζ(n + 1, x), for n >= 1 and x >= 0. The terms are summed in units of the first, until they are lost or reach a y
/// at which the Euler-Maclaurin formula has the precision (DLMF 25.11.43).
inline tracked factorial_zeta(const tracked& n, const tracked& x) {
  if (is_zero(x)) return 1 / magnitude(x);
  const tracked s = n + 1;
  const tracked unit = exponential(ln_gamma(s) - s * ln(x));
  const auto is_lost = [](const tracked& part, const tracked& sum) {
    return binade(part) < binade(sum) - working_bits;
  };
  tracked y = x;
  tracked sum = 0;
  tracked term = 1;
  for (; 2 * y < s + working_bits; y = y + 1, term = pow(x / y, s)) {
    if (is_lost(term * (y + n), sum * n)) return unit * sum;
    sum = sum + term;
  }
  tracked rest = y / n + 0.5;
  tracked factor = s / y;  // ±(s)₂ₖ₋₁ / ((2k - 1)! y^(2k - 1)), since B₂ₖ/(2k) = ±Tₖ/(4^k (4^k - 1)) in tangent numbers
  for (long long k = 1;; ++k) {
    const bigfloat four_to_k = ldexp(bigfloat(1), 2 * k);
    const bigfloat weight = tangent_number(static_cast<std::size_t>(k)) / (four_to_k * (four_to_k - 1));
    const tracked part = factor * tracked(weight, no_error);
    if (is_lost(part, rest)) return unit * (sum + term * rest);
    rest = rest + part;
    factor = -factor * (s + (2 * k - 1)) * (s + 2 * k) / (y * y * (2 * k * (2 * k + 1)));
  }
}

/// n! Σ (x + j)^-(n + 1) over j >= 0. Below 0, it is two such sums from the poles beside x, less one from 1 - x.
inline tracked signed_zeta(const tracked& n, const tracked& x) {
  if (x >= 0) return factorial_zeta(n, x);
  const tracked below = x - tracked(floor(x.value()), no_error);
  const int parity = is_whole(n / 2) ? -1 : 1;
  tracked beyond = -parity * factorial_zeta(n, 1 - x);
  if (parity < 0 && below == 0.5) return beyond;
  const tracked from_below = factorial_zeta(n, below);
  const tracked from_above = parity * factorial_zeta(n, tracked(floor(x.value()), no_error) + 1 - x);
  if (!is_finite(from_below) || !is_finite(from_above)) return below <= 0.5 ? from_below : from_above;
  return from_below + from_above + beyond;
}

}  // namespace detail

template <class Real>
[[nodiscard]] Real gamma(detail::scalar<Real> x) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::gamma<tracked>, x);
  const Real sign = reference::gammasgn<Real>(x);
  return is_nan(sign) ? sign : sign * exponential(reference::lgamma<Real>(x));
}

template <class Real>
struct gamma_grad_result {
  Real value, d_x;
};

template <class Real>
[[nodiscard]] gamma_grad_result<Real> gamma_grad(detail::scalar<Real> x) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::gamma_grad<tracked>, x);
  const Real value = reference::gamma<Real>(x);
  return {value, value * reference::digamma<Real>(x)};
}

template <class Real>
struct digamma_grad_result {
  Real value, d_x;
};

template <class Real>
[[nodiscard]] digamma_grad_result<Real> digamma_grad(detail::scalar<Real> x) {
  return {reference::digamma<Real>(x), reference::trigamma<Real>(x)};
}

template <class Real>
[[nodiscard]] Real polygamma(detail::scalar<Real> n, detail::scalar<Real> x) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::polygamma<tracked>, n, x);
  } else {
    if (!is_count(n)) return not_a_number;
    if (n < 2) return is_zero(n) ? reference::digamma<Real>(x) : reference::trigamma<Real>(x);
    if (!is_finite(x)) return x > 0 ? 0 : not_a_number;
    return is_whole(n / 2) ? -signed_zeta(n, x) : signed_zeta(n, x);
  }
}

template <class Real>
[[nodiscard]] Real multigammaln(detail::scalar<Real> a, detail::scalar<Real> d) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::multigammaln<tracked>, a, d);
  if (!is_count(d) || !(a > (d - 1) / 2)) return not_a_number;
  Real sum = d * (d - 1) / 4 * ln(reference::pi<Real>());
  for (Real j = 0; j < d; j = j + 1) sum = sum + reference::lgamma<Real>(a - j / 2);
  return sum;
}

template <class Real>
struct multigammaln_grad_result {
  Real value, d_a;
};

template <class Real>
[[nodiscard]] multigammaln_grad_result<Real> multigammaln_grad(detail::scalar<Real> a, detail::scalar<Real> d) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::multigammaln_grad<tracked>, a, d);
  const Real value = reference::multigammaln<Real>(a, d);
  if (is_nan(value)) return {value, value};
  Real slope = 0;
  for (Real j = 0; j < d; j = j + 1) slope = slope + reference::digamma<Real>(a - j / 2);
  return {value, slope};
}

}  // namespace gammut::reference
