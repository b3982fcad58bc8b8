// Dirichlet draws, their logarithms, and gradients through them.
//
// The output is an array for one draw, or a matrix whose row i is the draw first + i. An input has the output's shape,
// or is one row for all. In a CUDA kernel, pass views.
//
// Family:   random
// Method:   Each component is a gamma draw, as a logarithm, and the largest is taken from all before any is
//           exponentiated. The gradient treats each component as a beta draw against the others, as `beta_sample_grad`
//           does.
// Limits:   A vector holds one component of several rows, so a batch is several times faster than its rows one by one.
//           A gradient's bound may not hold where its factor S overflows, as it does for an alpha below about 1e-19 in
//           float and 1e-154 in double. Nor may it where a component underflows while a gradient by ln x exceeds 2^40,
//           or 2^64/S.
// Example:  const gammut::random_key key(2027);
//           std::vector<double> alpha{0.5, 2, 8}, x(3), d_alpha(3);
//           gammut::dirichlet_sample(key, 0, alpha, x);  // x = {0.005192, 0.1182, 0.8766}
//           gammut::dirichlet_sample_backward(x, alpha, std::vector{1.0, 0.0, 0.0}, d_alpha);  // d_alpha[0] = 0.03230
#pragma once

#include <gammut/detail/random/dirichlet.hpp>
#include <gammut/detail/random/dirichlet_backward.hpp>
#include <gammut/random_key.hpp>

namespace gammut {

/// A draw from Dirichlet(alpha). It is never NaN for a valid alpha, and its exact sum is within 2ε of 1.
///
/// Domain:   finite alpha > 0; a row of NaN elsewhere.
/// Special:  a component may underflow to 0, as many do for a small alpha. `dirichlet_log_sample` has them.
/// Error:    exact, but for rounding.
template <class Alpha, class X>
GAMMUT_API void dirichlet_sample(random_key key, std::uint64_t first, const Alpha& alpha, X&& x) {
  detail::draw_into_rows<detail::dirichlet_sampler<false>>(detail::on_caller{"dirichlet_sample"}, key.value(), first, x,
                                                           alpha);
}

/// The logarithms of the same draw as dirichlet_sample's. `dirichlet_logpdf_of_log` takes them.
///
/// Domain:   finite alpha > 0; a row of NaN elsewhere.
/// Special:  -inf only where a logarithm itself overflows. The largest is always finite.
/// Error:    exact, but for rounding.
template <class Alpha, class LogX>
GAMMUT_API void dirichlet_log_sample(random_key key, std::uint64_t first, const Alpha& alpha, LogX&& log_x) {
  detail::draw_into_rows<detail::dirichlet_sampler<true>>(detail::on_caller{"dirichlet_log_sample"}, key.value(), first,
                                                          log_x, alpha);
}

/// The gradient of a loss by alpha, from a draw x and the gradient d_x of that loss by it. With S[j] the implicit
/// derivative of the logit of x[j], as a beta draw, by its first shape,
///   d_alpha[j] = S[j] · x[j] · Σ x[i] (d_x[j] - d_x[i]).
///
/// Domain:   0 <= x <= 1, and alpha > 0 with a finite sum; a row of NaN elsewhere.
/// Special:  0 for a component that has underflowed to 0.
/// Error:    under 64 ULP of the result or its floor.
/// Floor:    the sum crosses zero, so the floor is the same formula with |d_x[j]| + |d_x[i]|, over i ≠ j.
/// Worst:    12.8 ULP in float and 10.9 in double, for a small alpha[j] and x[j] near 1/(3 + the others' sum).
template <class X, class Alpha, class DX, class DAlpha>
GAMMUT_API void dirichlet_sample_backward(const X& x, const Alpha& alpha, const DX& d_x, DAlpha&& d_alpha) {
  detail::draw_into_rows<detail::dirichlet_backward<false>>(detail::on_caller{"dirichlet_sample_backward"}, 0, 0,
                                                            d_alpha, alpha, x, d_x);
}

/// The same from the logarithms of a draw, and the gradient by them. With x = exp(log_x), and sums over i ≠ j,
///   d_alpha[j] = S[j] · (d_log_x[j] Σ x[i] - x[j] Σ d_log_x[i]).
///
/// Domain:   log_x <= 0, and alpha > 0 with a finite sum; a row of NaN elsewhere.
/// Error:    under 64 ULP of the result or its floor.
/// Floor:    the same formula with the magnitudes of all its terms.
/// Worst:    12.4 ULP in float and 8.2 in double, in the same place.
template <class LogX, class Alpha, class DLogX, class DAlpha>
GAMMUT_API void dirichlet_log_sample_backward(const LogX& log_x, const Alpha& alpha, const DLogX& d_log_x,
                                              DAlpha&& d_alpha) {
  detail::draw_into_rows<detail::dirichlet_backward<true>>(detail::on_caller{"dirichlet_log_sample_backward"}, 0, 0,
                                                           d_alpha, alpha, log_x, d_log_x);
}

}  // namespace gammut
