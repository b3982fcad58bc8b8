// The Dirichlet-multinomial distribution.
//
// examples/dirichlet_multinomial_fit.cpp fits it to many rows of counts by Newton's method.
//
// Family:   distributions
// Method:   As for `beta_binomial_logpmf`, the counts and the concentrations make a table, and Stirling's formula turns
//           the lgammas into its deviance.
// Example:  std::vector<int> counts{1, 0, 4};
//           std::vector<double> alpha{2, 3, 5};
//           double logp = gammut::dirichlet_multinomial_logpmf(counts, alpha);  // logp = -2.66026
//           std::vector<double> d_alpha(3), diagonal(3);
//           auto at = gammut::dirichlet_multinomial_logpmf_hessian(counts, alpha, d_alpha, diagonal);
//           double d_00 = at.common + diagonal[0];  // d_00 = -0.213772
#pragma once

#include <gammut/beta_binomial.hpp>
#include <gammut/detail/distributions/dirichlet_call.hpp>
#include <gammut/detail/distributions/dirichlet_multinomial.hpp>

namespace gammut {

/// ln P(counts), for N = Σcounts draws from K >= 1 categories whose chances are drawn from Dir(alpha). It takes two
/// arrays; in a CUDA kernel, two views. The counts may be integers. It is never above 0, and it is 0 if all counts are.
///   ln P(counts) = ln N! - Σ ln counts[i]! + ln B(alpha + counts) - ln B(alpha)
///
/// Domain:   finite positive concentrations; NaN elsewhere.
/// Special:  -inf unless every count is a whole number >= 0.
/// Error:    under 16 ULP, for N up to 2^53.
template <class Counts, class Alpha>
[[nodiscard]] GAMMUT_API detail::real_for<Alpha> dirichlet_multinomial_logpmf(const Counts& counts,
                                                                              const Alpha& alpha) {
  return detail::dirichlet_row<detail::dirichlet_multinomial_op>("dirichlet_multinomial_logpmf", alpha, counts);
}

/// The log-pmf of each row. Either of counts and alpha may be one row, which then serves for all.
template <class Counts, class Alpha, class Out>
GAMMUT_HOST_API void dirichlet_multinomial_logpmf(const Counts& counts, const Alpha& alpha, Out&& out) {
  detail::dirichlet_rows<detail::dirichlet_multinomial_op>(detail::on_host{"dirichlet_multinomial_logpmf"}, alpha,
                                                           counts, out);
}

/// dirichlet_multinomial_logpmf(counts, alpha), which also writes the derivatives. With k = counts[i], a = alpha[i]
/// and N and A the totals, d_alpha[i] = [ψ(a + k) - ψ(a) - ψ(A + k) + ψ(A)] - [ψ(A + N) - ψ(A + k)].
///
/// Special:  the derivatives are NaN where the value is, and 0 for counts outside the support.
/// Error:    under 16 ULP of the result or its floor.
/// Floor:    a derivative crosses zero where its two brackets are equal, and its floor is the larger of them.
/// Worst:    5.7 ULP in float and 4.5 in double, the value included.
template <class Counts, class Alpha, class DAlpha>
GAMMUT_API detail::real_for<Alpha> dirichlet_multinomial_logpmf_grad(const Counts& counts, const Alpha& alpha,
                                                                     DAlpha&& d_alpha) {
  return detail::dirichlet_row<detail::dirichlet_multinomial_op>("dirichlet_multinomial_logpmf_grad", alpha, counts,
                                                                 d_alpha);
}

/// The same for each row. The gradient has a row per value, even where alpha is one row for all.
template <class Counts, class Alpha, class Value, class DAlpha>
GAMMUT_HOST_API void dirichlet_multinomial_logpmf_grad(const Counts& counts, const Alpha& alpha, Value&& value,
                                                       DAlpha&& d_alpha) {
  detail::dirichlet_rows<detail::dirichlet_multinomial_op>(detail::on_host{"dirichlet_multinomial_logpmf_grad"}, alpha,
                                                           counts, value, d_alpha);
}

template <class T>
struct dirichlet_multinomial_logpmf_hessian_result {
  T value, common;
};

/// `dirichlet_multinomial_logpmf_grad`, and the Hessian by alpha, which is a diagonal plus one number:
///   H[i][j] = common + (i = j ? diagonal[i] : 0),   diagonal[i] = ψ′(a + k) - ψ′(a),   common = ψ′(A) - ψ′(A + N).
/// Neither difference cancels. `dirichlet_logpdf_hessian` gives the Newton step, which takes O(K) operations. It needs
/// a count in each category, in some row, or that diagonal is 0. The log-pmf is not concave: H is negative definite
/// where 1/common + Σ(1/diagonal) > 0.
///
/// Special:  the second derivatives are NaN where the value is, and 0 for counts outside the support.
/// Error:    under 16 ULP. d_alpha keeps its floor, and the Hessian has none.
/// Worst:    4.3 ULP in float and 5.5 in double, for the Hessian.
template <class Counts, class Alpha, class DAlpha, class Diagonal>
[[nodiscard]] GAMMUT_API dirichlet_multinomial_logpmf_hessian_result<detail::real_for<Alpha>>
dirichlet_multinomial_logpmf_hessian(const Counts& counts, const Alpha& alpha, DAlpha&& d_alpha, Diagonal&& diagonal) {
  using result = dirichlet_multinomial_logpmf_hessian_result<detail::real_for<Alpha>>;
  return detail::dirichlet_hessian_row<detail::dirichlet_multinomial_op, result>("dirichlet_multinomial_logpmf_hessian",
                                                                                 alpha, counts, d_alpha, diagonal);
}

/// The same for each row. d_alpha and diagonal have a row for each value, and common has an element.
template <class Counts, class Alpha, class Value, class DAlpha, class Diagonal, class Common>
GAMMUT_HOST_API void dirichlet_multinomial_logpmf_hessian(const Counts& counts, const Alpha& alpha, Value&& value,
                                                          DAlpha&& d_alpha, Diagonal&& diagonal, Common&& common) {
  detail::dirichlet_hessian_rows<detail::dirichlet_multinomial_op>(
      detail::on_host{"dirichlet_multinomial_logpmf_hessian"}, alpha, counts, value, d_alpha, diagonal, common);
}

}  // namespace gammut
