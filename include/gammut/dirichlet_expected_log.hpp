// The expected logarithms under a Dirichlet distribution.
//
// Family:   distributions
// Method:   One difference of digammas for each component, whose step is the sum of the others.
// Example:  std::vector<double> alpha{1e20, 1}, out(2);
//           gammut::dirichlet_expected_log(alpha, out);  // out = {-1.00000e-20, -46.6289}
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
/// Worst:    3.3 ULP in float and 2.9 in double.
template <class Alpha, class Out, std::enable_if_t<!detail::is_matrix<Alpha>, int> = 0>
GAMMUT_API void dirichlet_expected_log(const Alpha& alpha, Out&& out) {
  detail::dirichlet_row<detail::dirichlet_expected_log_op>("dirichlet_expected_log", alpha, alpha, out);
}

/// The same for each row. The output has the shape of alpha.
template <class T = void, class Out, class Alpha = matrix_view<T>, std::enable_if_t<detail::is_matrix<Alpha>, int> = 0>
GAMMUT_HOST_API void dirichlet_expected_log(const Alpha& alpha, Out&& out) {
  detail::dirichlet_components<detail::dirichlet_expected_log_op>(detail::on_host{"dirichlet_expected_log"}, alpha,
                                                                  out);
}

}  // namespace gammut
