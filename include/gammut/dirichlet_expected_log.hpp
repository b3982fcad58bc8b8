// The expected logarithms under a Dirichlet distribution.
//
// Family:   distributions
// Method:   One difference of digammas for each component, whose step is the sum of the others. The backward
//           pass has one difference of trigammas.
// Example:  std::vector<double> alpha{1e20, 1}, out(2);
//           gammut::dirichlet_expected_log(alpha, out);  // out = {-1.00000e-20, -46.6289}
//           std::vector<float> sure{1e8, 1}, d_out{1, 0}, d_alpha(2);
//           gammut::dirichlet_expected_log_backward(sure, d_out, d_alpha);  // d_alpha = {1.00000e-16, -1.00000e-8}
#pragma once

#include <gammut/detail/distributions/dirichlet_call.hpp>
#include <gammut/detail/distributions/dirichlet_expected_log.hpp>
#include <gammut/log.hpp>

namespace gammut {

/// E[ln x[i]] = ψ(alpha[i]) - ψ(Σalpha) for x drawn from Dir(alpha). It takes two arrays of K >= 1 elements; in a CUDA
/// kernel, two views. No result is above 0.
///
/// Domain:   finite positive concentrations; NaN in the whole row elsewhere.
/// Error:    under 16 ULP.
/// Worst:    3.3 ULP in float and 3.6 in double.
template <class Alpha, class Out, std::enable_if_t<!detail::is_matrix<Alpha>, int> = 0>
GAMMUT_API void dirichlet_expected_log(const Alpha& alpha, Out&& out) {
  detail::dirichlet_row<detail::dirichlet_expected_log_op>("dirichlet_expected_log", alpha, alpha, out);
}

/// The same for each row. The output has the shape of alpha.
template <class T = void, class Out, class Alpha = matrix_view<T>, std::enable_if_t<detail::is_matrix<Alpha>, int> = 0>
GAMMUT_HOST_API void dirichlet_expected_log(const Alpha& alpha, Out&& out) {
  detail::dirichlet_components<detail::dirichlet_expected_log_op>(detail::on_host{"dirichlet_expected_log"}, alpha,
                                                                  alpha, out);
}

/// The backward pass of `dirichlet_expected_log`. Given the derivatives d_out of a loss by its results, it writes those
/// by alpha. It takes three arrays of K >= 1 elements; in a CUDA kernel, three views. With A = Σalpha,
///   d_alpha[i] = d_out[i] ψ′(alpha[i]) - (Σd_out) ψ′(A).
///
/// Domain:   finite positive concentrations and a finite d_out; NaN in the whole row elsewhere.
/// Error:    under 16 ULP of the result or its floor.
/// Floor:    ψ′(A) times the sum of the other |d_out[j]|, where their term can cancel that of d_out[i]. So if d_out
///           picks one component, no result has a floor that is larger than itself.
/// Worst:    6.4 ULP in float and 7.5 in double.
template <class Alpha, class DOut, class DAlpha, std::enable_if_t<!detail::is_matrix<DAlpha>, int> = 0>
GAMMUT_API void dirichlet_expected_log_backward(const Alpha& alpha, const DOut& d_out, DAlpha&& d_alpha) {
  detail::dirichlet_row<detail::dirichlet_expected_log_backward_op>("dirichlet_expected_log_backward", alpha, d_out,
                                                                    d_alpha);
}

/// The same for each row. Either of alpha and d_out may be one row, which then serves for all.
template <class Alpha, class DOut, class T = void, class DAlpha = matrix_view<T>,
          std::enable_if_t<detail::is_matrix<DAlpha>, int> = 0>
GAMMUT_HOST_API void dirichlet_expected_log_backward(const Alpha& alpha, const DOut& d_out, DAlpha&& d_alpha) {
  detail::dirichlet_components<detail::dirichlet_expected_log_backward_op>(
      detail::on_host{"dirichlet_expected_log_backward"}, alpha, d_out, d_alpha);
}

}  // namespace gammut
