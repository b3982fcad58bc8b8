// The density of the Dirichlet distribution.
//
// Family:   distributions
// Method:   A sum of gamma log-densities, each taken as its height near its mean less its fall from there.
// Limits:   The result moves by about Σalpha · (Σx - 1), so merely rounding x costs Σalpha · ε. That is about 0.001 in
//           float for Σalpha = 10^4.
// Example:  std::vector<double> x{0.25, 0.25, 0.5}, alpha{2, 3, 5};
//           double y = gammut::dirichlet_logpdf(x, alpha);  // y = 1.99915
//           std::vector<double> d_alpha(3), diagonal(3);
//           auto at = gammut::dirichlet_logpdf_hessian(x, alpha, d_alpha, diagonal);  // at.common = 0.105166
#pragma once

#include <gammut/detail/distributions/dirichlet_call.hpp>
#include <gammut/detail/distributions/dirichlet_logpdf.hpp>
#include <gammut/log.hpp>

namespace gammut {

/// The log-density of Dir(alpha) at x, Σ(alpha - 1) ln x - ln B(alpha), for two arrays of K >= 1 elements; in a CUDA
/// kernel, two views. x is taken as it is, and not normalised.
///
/// Domain:   finite positive concentrations; NaN elsewhere.
/// Special:  -inf unless x >= 0 and |Σx - 1| <= 2^-10. An x of 0 contributes +inf, 0 or -inf, for a concentration
///           below, at or above 1; both infinities together give NaN.
/// Error:    under 16 ULP of the result or its floor.
/// Floor:    the result crosses zero where the density is 1. K = 1 has no floor. Otherwise, with A = Σalpha, it is the
///           sum of
///             (K - 1)(1 + ln(1 + A)),   about the height of the density at its mean;
///             A (|Σx - 1| + ε),         what x adds by being off the simplex;
///             each (alpha - 1) ln x that is positive.
template <class X, class Alpha>
[[nodiscard]] GAMMUT_API detail::real_for<Alpha> dirichlet_logpdf(const X& x, const Alpha& alpha) {
  return detail::dirichlet_row<detail::dirichlet_logpdf_op>("dirichlet_logpdf", alpha, x);
}

/// The log-density of each row. Either of x and alpha may be one row, which then serves for all.
template <class X, class Alpha, class Out>
GAMMUT_HOST_API void dirichlet_logpdf(const X& x, const Alpha& alpha, Out&& out) {
  detail::dirichlet_rows<detail::dirichlet_logpdf_op>(detail::on_host{"dirichlet_logpdf"}, alpha, x, out);
}

/// dirichlet_logpdf(x, alpha), which also writes the derivatives by alpha and, if asked, by x. With a = alpha[i],
///   d_alpha[i] = ln x[i] - ψ(a) + ψ(A),   d_x[i] = (a - 1)/x[i].
///
/// Special:  the derivatives are NaN where the value is NaN or +inf, and 0 where the density is 0. At an x of 0 with a
///           concentration of 1, that d_alpha is -inf and the others are finite.
/// Error:    under 16 ULP; for d_alpha, of the result or its floor.
/// Floor:    d_alpha crosses zero where x is a little below its mean. Its floor is its value at the mean,
///           ψ(A) - ψ(a) - ln(A/a), or ε if that is larger.
/// Worst:    9.5 ULP in float and 6.5 in double, the value included.
template <class X, class Alpha, class DAlpha>
GAMMUT_API detail::real_for<Alpha> dirichlet_logpdf_grad(const X& x, const Alpha& alpha, DAlpha&& d_alpha) {
  return detail::dirichlet_row<detail::dirichlet_logpdf_op>("dirichlet_logpdf_grad", alpha, x, d_alpha);
}
template <class X, class Alpha, class DAlpha, class DX, std::enable_if_t<!detail::is_matrix<DX>, int> = 0>
GAMMUT_API detail::real_for<Alpha> dirichlet_logpdf_grad(const X& x, const Alpha& alpha, DAlpha&& d_alpha, DX&& d_x) {
  return detail::dirichlet_row<detail::dirichlet_logpdf_op>("dirichlet_logpdf_grad", alpha, x, d_alpha, d_x);
}

/// The same for each row. A gradient has a row per value, even where its input is one row for all.
template <class X, class Alpha, class Value, class T = void, class DAlpha = matrix_view<T>,
          std::enable_if_t<detail::is_matrix<DAlpha>, int> = 0>
GAMMUT_HOST_API void dirichlet_logpdf_grad(const X& x, const Alpha& alpha, Value&& value, DAlpha&& d_alpha) {
  detail::dirichlet_rows<detail::dirichlet_logpdf_op>(detail::on_host{"dirichlet_logpdf_grad"}, alpha, x, value,
                                                      d_alpha);
}
template <class X, class Alpha, class Value, class DAlpha, class DX>
GAMMUT_HOST_API void dirichlet_logpdf_grad(const X& x, const Alpha& alpha, Value&& value, DAlpha&& d_alpha, DX&& d_x) {
  detail::dirichlet_rows<detail::dirichlet_logpdf_op>(detail::on_host{"dirichlet_logpdf_grad"}, alpha, x, value,
                                                      d_alpha, d_x);
}

template <class T>
struct dirichlet_logpdf_hessian_result {
  T value, common;
};

/// The value and d_alpha of `dirichlet_logpdf_grad`, and the Hessian by alpha, which is a diagonal plus one number:
///   H[i][j] = common + (i = j ? diagonal[i] : 0),   diagonal[i] = -ψ′(alpha[i]),   common = ψ′(A).
/// Rows that share alpha add their gradients g, diagonals d and common terms c. A Newton step then takes O(K)
/// operations, by the Sherman–Morrison formula:
///   alpha[i] -= (g[i] - b)/d[i],   where b = Σ(g/d) / (1/c + Σ(1/d)).
/// The last sum cancels as the concentrations grow, and loses about log2(A/K) bits.
///
/// Special:  the second derivatives are NaN where the value is NaN or +inf, and 0 where the density is 0.
/// Error:    under 16 ULP. The value and d_alpha keep their floors, and the Hessian has none.
/// Worst:    3.8 ULP in float and 4.2 in double, for the Hessian.
template <class X, class Alpha, class DAlpha, class Diagonal>
[[nodiscard]] GAMMUT_API dirichlet_logpdf_hessian_result<detail::real_for<Alpha>> dirichlet_logpdf_hessian(
    const X& x, const Alpha& alpha, DAlpha&& d_alpha, Diagonal&& diagonal) {
  using result = dirichlet_logpdf_hessian_result<detail::real_for<Alpha>>;
  return detail::dirichlet_hessian_row<detail::dirichlet_logpdf_op, result>("dirichlet_logpdf_hessian", alpha, x,
                                                                            d_alpha, diagonal);
}

/// The same for each row. d_alpha and diagonal have a row for each value, and common has an element.
template <class X, class Alpha, class Value, class DAlpha, class Diagonal, class Common>
GAMMUT_HOST_API void dirichlet_logpdf_hessian(const X& x, const Alpha& alpha, Value&& value, DAlpha&& d_alpha,
                                              Diagonal&& diagonal, Common&& common) {
  detail::dirichlet_hessian_rows<detail::dirichlet_logpdf_op>(detail::on_host{"dirichlet_logpdf_hessian"}, alpha, x,
                                                              value, d_alpha, diagonal, common);
}

}  // namespace gammut
