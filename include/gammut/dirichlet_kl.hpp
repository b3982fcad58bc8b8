// The Kullback-Leibler divergence between two Dirichlet distributions.
//
// Family:   distributions
// Method:   A sum of terms that are not negative, less one for the totals. Where one component is most of its row, that
//           difference is taken on paper.
// Limits:   The gradient sums Q - P in two words. If the differences q[j] - p[j] cancel in that sum by more than the
//           type's digits, the derivatives of a component with p[i] ≈ q[i] can exceed their bound. Rounding one of the
//           other concentrations moves them by far more. The value keeps its bound.
// Example:  std::vector<double> p{1e4, 1e4}, q{10001, 1e4}, d_p(2);
//           double kl = gammut::dirichlet_kl_grad(p, q, d_p);  // kl = 2.50006e-5, d_p = {-5.00038e-5, 5.00013e-5}
//           // Two rows, each against one prior.
//           std::vector<double> ps{1, 1, 2, 3}, prior{1, 1}, out(2);
//           gammut::dirichlet_kl(gammut::matrix(ps, 2, 2), prior, out);  // out = {0, 0.234907}
#pragma once

#include <gammut/detail/distributions/dirichlet_call.hpp>
#include <gammut/detail/distributions/dirichlet_kl.hpp>
#include <gammut/log.hpp>

namespace gammut {

/// KL(Dir(p) ‖ Dir(q)) for two arrays of K >= 1 concentrations; in a CUDA kernel, two views. It is never below 0, and
/// it is 0 for p = q. With P = Σp, it is
///   ln B(q) - ln B(p) + Σ (p[i] - q[i]) (ψ(p[i]) - ψ(P)).
///
/// Domain:   finite positive concentrations; NaN elsewhere.
/// Error:    under 32 ULP.
template <class P, class Q>
[[nodiscard]] GAMMUT_API detail::real_for<P> dirichlet_kl(const P& p, const Q& q) {
  return detail::dirichlet_row<detail::dirichlet_kl_op>("dirichlet_kl", p, q);
}

/// The divergence of each row. Either of p and q may be one row, which then serves for all.
template <class P, class Q, class Out>
GAMMUT_HOST_API void dirichlet_kl(const P& p, const Q& q, Out&& out) {
  detail::dirichlet_rows<detail::dirichlet_kl_op>(detail::on_host{"dirichlet_kl"}, p, q, out);
}

/// dirichlet_kl(p, q), which also writes the derivatives by p and, if asked, by q. With P = Σp and Q = Σq,
///   d_p[i] = (p[i] - q[i]) ψ′(p[i]) - (P - Q) ψ′(P)
///   d_q[i] = [ψ(q[i]) - ψ(p[i])] - [ψ(Q) - ψ(P)]
///
/// Special:  every derivative is NaN where the value is.
/// Error:    under 32 ULP of the result or its floor.
/// Floor:    a derivative crosses zero where its terms cancel, and its floor is the largest of them. It can be written
///           in three ways, and the one with the smallest terms counts. Besides those above, with p and q for the i-th
///           components, G(x) = ln x - ψ(x) and H(x) = ψ′(x) - 1/x:
///             d_p[i] = (p - q)(ψ′(p) - ψ′(P)) - (P - p - Q + q) ψ′(P)
///                    = [Q/P - q/p] + (p - q) H(p) - (P - Q) H(P)
///             d_q[i] = [ψ(P) - ψ(p)] - [ψ(Q) - ψ(q)]
///                    = ln(q P/(p Q)) - [G(q) - G(p)] + [G(Q) - G(P)]
///           Q/P is held in two words, so [Q/P - q/p] counts as at least ε/2 times q/p, and the logarithm as ε/2.
/// Worst:    10.3 ULP in float and 7.5 in double, the value included. Larger samples of `beta_kl_grad`, which has
///           the same bits, found more.
template <class P, class Q, class DP>
GAMMUT_API detail::real_for<P> dirichlet_kl_grad(const P& p, const Q& q, DP&& d_p) {
  return detail::dirichlet_row<detail::dirichlet_kl_op>("dirichlet_kl_grad", p, q, d_p);
}
template <class P, class Q, class DP, class DQ, std::enable_if_t<!detail::is_matrix<DQ>, int> = 0>
GAMMUT_API detail::real_for<P> dirichlet_kl_grad(const P& p, const Q& q, DP&& d_p, DQ&& d_q) {
  return detail::dirichlet_row<detail::dirichlet_kl_op>("dirichlet_kl_grad", p, q, d_p, d_q);
}

/// The same for each row. A gradient has a row per value, even where its input is one row for all.
template <class P, class Q, class Value, class T = void, class DP = matrix_view<T>,
          std::enable_if_t<detail::is_matrix<DP>, int> = 0>
GAMMUT_HOST_API void dirichlet_kl_grad(const P& p, const Q& q, Value&& value, DP&& d_p) {
  detail::dirichlet_rows<detail::dirichlet_kl_op>(detail::on_host{"dirichlet_kl_grad"}, p, q, value, d_p);
}
template <class P, class Q, class Value, class DP, class DQ>
GAMMUT_HOST_API void dirichlet_kl_grad(const P& p, const Q& q, Value&& value, DP&& d_p, DQ&& d_q) {
  detail::dirichlet_rows<detail::dirichlet_kl_op>(detail::on_host{"dirichlet_kl_grad"}, p, q, value, d_p, d_q);
}

}  // namespace gammut
