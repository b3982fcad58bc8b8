// Entmax for any α >= 1.
//
// It is from Peters, Niculae and Martins (2019), and Correia, Niculae and Martins (2019).
//
// α is one number, or an array with one for each row. One that is below 1 or not finite is a bad call; in device code
// or a device array, it makes its row NaN. 1, 1.5 and 2 give the bits of `softmax`, `entmax15` and `sparsemax`.
//
// Logits z, probabilities p and gradients are each one array, or matrices of one shape. A logit of -inf is masked, and
// a row with NaN, +inf or only -inf is NaN. docs/guide/calls.md#rows-of-logits has the rules and the limits.
// examples/sparse_attention.cpp is masked attention with a backward pass.
//
// Family:   simplex
// Method:   For α < 2, Newton's method, or Halley's in float, finds the largest p, in a form that tends to softmax.
//           With many logits near the threshold, it goes on in the threshold's second word. The row is then divided by
//           its sum. For α > 2 no precision in t would be enough, so bisection finds the least logit of the support,
//           and Newton's method its p.
// Limits:   An α other than 1, 1.5 or 2 takes up to tens of times as long. Its backward passes are computed in double
//           even for float, and so is everything for α > 2. The bounds have been tested for α up to 10^6.
// Example:  std::vector<double> z{1, 0.5, -1}, p(3);
//           gammut::entmax(z, 1.25, p);  // p = {0.631467, 0.345058, 0.0234758}
#pragma once

#include <gammut/detail/simplex/call.hpp>
#include <gammut/detail/simplex/entmax.hpp>
#include <gammut/softmax.hpp>

namespace gammut {

/// p = max((α - 1)(z - t), 0)^(1 / (α - 1)), with the threshold t that makes Σ p = 1.
///
/// Error:    under 64 ULP of each result or its floor. The row sums to 1 within 4 ULP.
/// Floor:    how far rounding the logits would move that p (docs/guide/accuracy.md#sensitivity). It is much larger than
///           p only close to the threshold.
/// Worst:    6.6 ULP in float and 11.4 in double.
template <class Z, class Alpha, class P>
GAMMUT_API void entmax(const Z& z, const Alpha& alpha, P&& p) {
  detail::simplex<detail::entmax_map, detail::probabilities_task>(detail::on_caller{"entmax"}, z, alpha,
                                                                  detail::to_rows(p));
}

/// The `size` of the support, and the `threshold` t, rounded so that the support is just the logits above it. For rows,
/// sizes holds integers of 32 or 64 bits.
///
/// Special:  a size of 0 for a row that is NaN.
/// Error:    a logit within rounding error of t may count as outside.
template <class Z, class Alpha>
[[nodiscard]] GAMMUT_API support_result<detail::real_for<Z>> entmax_support(const Z& z, const Alpha& alpha) {
  return detail::support_of<detail::entmax_map>("entmax_support", z, alpha);
}
template <class Z, class Alpha, class Sizes, class Thresholds>
GAMMUT_API void entmax_support(const Z& z, const Alpha& alpha, Sizes&& sizes, Thresholds&& thresholds) {
  detail::simplex<detail::entmax_map, detail::support_task>(detail::on_caller{"entmax_support"}, z, alpha,
                                                            detail::to_sizes(sizes), detail::to_values(thresholds));
}

/// The gradient by z, from that by p: d_z = s (d_p - m) on the support, with s = p^(2-α) and m = Σ s d_p / Σ s.
///
/// Special:  those of `softmax_backward`. For α > 2, also NaN if s or a derivative overflows double.
/// Error:    under 16 ULP of each result or its floor, and under 64 ULP for α above 100.
/// Floor:    that of `softmax_backward`, with this s.
template <class P, class Alpha, class DP, class DZ>
GAMMUT_API void entmax_backward(const P& p, const Alpha& alpha, const DP& d_p, DZ&& d_z) {
  detail::simplex<detail::entmax_map, detail::backward_task>(detail::on_caller{"entmax_backward"}, p, alpha,
                                                             detail::from_gradient(d_p), detail::to_rows(d_z));
}

/// The gradient by α, Σ d_p ∂p/∂α, of one row or of each. At α = 1 it is the derivative from above. With β = α - 1,
/// L = -ln p and the m of `entmax_backward`, it is the sum over the support of
///   -p (exp(βL) - 1 - βL)(d_p - m)/β²   for α < 1.5,
///   p (1 + βL)(d_p - m)/β²              from there on.
/// The first form has a limit at α = 1, where the usual formula loses every digit.
///
/// Error:    under 64 ULP of the result or its floor.
/// Floor:    the terms have either sign, and rounding d_p or p moves each. So the floor is the sum of their magnitudes.
/// Worst:    0.5 ULP in float and 6.5 in double.
template <class P, class Alpha, class DP>
[[nodiscard]] GAMMUT_API detail::real_for<P> entmax_backward_alpha(const P& p, const Alpha& alpha, const DP& d_p) {
  return detail::simplex_value<detail::entmax_map, detail::alpha_task>("entmax_backward_alpha", p, alpha,
                                                                       detail::from_gradient(d_p));
}
template <class P, class Alpha, class DP, class DAlpha>
GAMMUT_API void entmax_backward_alpha(const P& p, const Alpha& alpha, const DP& d_p, DAlpha&& d_alpha) {
  detail::simplex<detail::entmax_map, detail::alpha_task>(detail::on_caller{"entmax_backward_alpha"}, p, alpha,
                                                          detail::from_gradient(d_p), detail::to_values(d_alpha));
}

/// The loss (p - e)·z + (1 - Σ p^α) / (α (α - 1)), where e is 1 at the index `target` and 0 elsewhere.
/// It is never below 0, and for α = 1 it is the cross-entropy. For rows, the targets are an array of integers, or one
/// for all.
///
/// Special:  NaN if there is no such index; +inf if it is masked.
/// Error:    under 64 ULP of the result or its floor.
/// Floor:    how far rounding the logits would move the loss (docs/guide/accuracy.md#sensitivity). That is about
///           |(p - e)·z|, which vanishes with the loss. There is none for α = 1.
/// Worst:    5.1 ULP in float and 7.7 in double, over this, `sparsemax_loss` and `entmax15_loss`.
template <class Z, class Alpha, class Target>
[[nodiscard]] GAMMUT_API detail::real_for<Z> entmax_loss(const Z& z, const Alpha& alpha, const Target& target) {
  return detail::simplex_value<detail::entmax_map, detail::loss_task>("entmax_loss", z, alpha,
                                                                      detail::from_targets(target));
}
template <class Z, class Alpha, class Targets, class Losses>
GAMMUT_API void entmax_loss(const Z& z, const Alpha& alpha, const Targets& targets, Losses&& losses) {
  detail::simplex<detail::entmax_map, detail::loss_task>(detail::on_caller{"entmax_loss"}, z, alpha,
                                                         detail::from_targets(targets), detail::to_values(losses));
}

/// The loss, and its gradient d_z = p - e.
///
/// Error:    the bound of `entmax_loss` for the loss, and the bound of `entmax` for d_z.
/// Floor:    d_z has that of p. At the target it has its own sensitivity, so a tiny p - 1 keeps its digits.
template <class Z, class Alpha, class Target, class DZ>
GAMMUT_API detail::real_for<Z> entmax_loss_grad(const Z& z, const Alpha& alpha, const Target& target, DZ&& d_z) {
  return detail::simplex_value<detail::entmax_map, detail::loss_task>(
      "entmax_loss_grad", z, alpha, detail::from_targets(target), detail::to_rows(d_z));
}
template <class Z, class Alpha, class Targets, class Losses, class DZ>
GAMMUT_API void entmax_loss_grad(const Z& z, const Alpha& alpha, const Targets& targets, Losses&& losses, DZ&& d_z) {
  detail::simplex<detail::entmax_map, detail::loss_task>(detail::on_caller{"entmax_loss_grad"}, z, alpha,
                                                         detail::from_targets(targets), detail::to_values(losses),
                                                         detail::to_rows(d_z));
}

}  // namespace gammut
