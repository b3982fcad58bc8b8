// Sparsemax, the projection onto the simplex.
//
// It is from Martins and Astudillo (2016).
//
// Logits z, probabilities p and gradients are each one array, or matrices of one shape. A logit of -inf is masked, and
// a row with NaN, +inf or only -inf is NaN. docs/guide/calls.md#rows-of-logits has the rules and the limits.
//
// Family:   simplex
// Method:   Only logits within 1 of the largest are kept, and Newton's method raises a two-word threshold until the
//           closed form holds. Short rows share a vector, and are sorted for a first estimate.
// Example:  std::vector<double> z{1, 0.5, -1}, p(3);
//           gammut::sparsemax(z, p);                                // p = {0.75, 0.25, 0}
//           auto [size, threshold] = gammut::sparsemax_support(z);  // size = 2, threshold = 0.250000
#pragma once

#include <gammut/detail/simplex/bundled_closed_forms.hpp>
#include <gammut/detail/simplex/call.hpp>

namespace gammut {

/// p = max(z - t, 0), with the threshold t that makes Σ p = 1. Outside the support, p is exactly 0.
///
/// Error:    under 4 ULP of each result or its floor. The row sums to 1 within 4 ULP.
/// Floor:    z - t crosses zero, so the floor is 2^-26 in float and 2^-46 in double. That allows an absolute error of
///           2^-47 or 2^-96.
/// Worst:    0.8 ULP in float and 0.7 in double.
template <class Z, class P>
GAMMUT_API void sparsemax(const Z& z, P&& p) {
  detail::simplex<detail::sparsemax_map, detail::probabilities_task>(detail::on_caller{"sparsemax"}, z, 1,
                                                                     detail::to_rows(p));
}

/// The `size` of the support, and the `threshold` t, rounded so that the support is just the logits above it. For rows,
/// sizes holds integers of 32 or 64 bits.
///
/// Special:  a size of 0 for a row that is NaN.
/// Error:    a logit within rounding error of t may count as outside.
template <class Z>
[[nodiscard]] GAMMUT_API support_result<detail::real_for<Z>> sparsemax_support(const Z& z) {
  return detail::support_of<detail::sparsemax_map>("sparsemax_support", z, 1);
}
template <class Z, class Sizes, class Thresholds>
GAMMUT_API void sparsemax_support(const Z& z, Sizes&& sizes, Thresholds&& thresholds) {
  detail::simplex<detail::sparsemax_map, detail::support_task>(detail::on_caller{"sparsemax_support"}, z, 1,
                                                               detail::to_sizes(sizes), detail::to_values(thresholds));
}

/// The gradient by z, from that by p: d_z = s (d_p - m) on the support, with s = 1 and m = Σ s d_p / Σ s.
///
/// Special:  those of `softmax_backward`.
/// Error:    the bound of `softmax_backward`, and its floor with this s.
template <class P, class DP, class DZ>
GAMMUT_API void sparsemax_backward(const P& p, const DP& d_p, DZ&& d_z) {
  detail::simplex<detail::sparsemax_map, detail::backward_task>(detail::on_caller{"sparsemax_backward"}, p, 1,
                                                                detail::from_gradient(d_p), detail::to_rows(d_z));
}

/// The loss (p - e)·z + (1 - Σ p²) / 2, where e is 1 at the index `target` and 0 elsewhere.
/// It is never below 0. For rows, the targets are an array of integers, or one for all.
///
/// Special:  NaN if there is no such index; +inf if it is masked.
/// Error:    under 16 ULP of the result or its floor.
/// Floor:    how far rounding the logits would move the loss (docs/guide/accuracy.md#sensitivity). That is about
///           |(p - e)·z|, which vanishes with the loss.
template <class Z, class Target>
[[nodiscard]] GAMMUT_API detail::real_for<Z> sparsemax_loss(const Z& z, const Target& target) {
  return detail::simplex_value<detail::sparsemax_map, detail::loss_task>("sparsemax_loss", z, 1,
                                                                         detail::from_targets(target));
}
template <class Z, class Targets, class Losses>
GAMMUT_API void sparsemax_loss(const Z& z, const Targets& targets, Losses&& losses) {
  detail::simplex<detail::sparsemax_map, detail::loss_task>(detail::on_caller{"sparsemax_loss"}, z, 1,
                                                            detail::from_targets(targets), detail::to_values(losses));
}

/// The loss, and its gradient d_z = p - e.
///
/// Error:    the bound of `sparsemax_loss` for the loss, and the bound of `sparsemax` for d_z.
/// Floor:    d_z has that of p. At the target it has its own sensitivity, so a tiny p - 1 keeps its digits.
template <class Z, class Target, class DZ>
GAMMUT_API detail::real_for<Z> sparsemax_loss_grad(const Z& z, const Target& target, DZ&& d_z) {
  return detail::simplex_value<detail::sparsemax_map, detail::loss_task>(
      "sparsemax_loss_grad", z, 1, detail::from_targets(target), detail::to_rows(d_z));
}
template <class Z, class Targets, class Losses, class DZ>
GAMMUT_API void sparsemax_loss_grad(const Z& z, const Targets& targets, Losses&& losses, DZ&& d_z) {
  detail::simplex<detail::sparsemax_map, detail::loss_task>(detail::on_caller{"sparsemax_loss_grad"}, z, 1,
                                                            detail::from_targets(targets), detail::to_values(losses),
                                                            detail::to_rows(d_z));
}

}  // namespace gammut
