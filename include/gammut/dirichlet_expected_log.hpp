// The expected logarithms under a Dirichlet distribution.
#pragma once

#include <gammut/detail/distributions/concentration_total.hpp>
#include <gammut/detail/special/polygamma_gaps.hpp>

namespace gammut::detail {
namespace {
struct dirichlet_expected_log_op : concentrations_op {
  static constexpr bool has_value = false;
};

template <class Run, class Alpha, class Out>
void expected_log_of_rows(const Run& run, const char* function, Alpha& alpha, Out& out) {
  strided_span<real_for<Out>> no_values;
  dirichlet_rows<dirichlet_expected_log_op>(run, function, alpha, alpha, no_values, out);
}
}  // namespace
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/dirichlet_expected_log.inl"
#include <gammut/detail/lanes/for_each_isa.inl>

namespace gammut {

/// E[ln x[i]] = ψ(alpha[i]) - ψ(Σalpha) for x drawn from Dir(alpha). It takes two arrays of K >= 1 elements; in a CUDA
/// kernel, two views. No result is above 0.
///
/// Domain:   finite positive concentrations; NaN in the whole row elsewhere.
/// Error:    under 16 ULP.
template <class Alpha, class Out, std::enable_if_t<!detail::is_matrix<Alpha>, int> = 0>
GAMMUT_API void dirichlet_expected_log(const Alpha& alpha, Out&& out) {
  detail::dirichlet_row<detail::dirichlet_expected_log_op>("dirichlet_expected_log", alpha, alpha, out);
}

/// The same for each row. The output has the shape of alpha.
template <class T, class Out>
GAMMUT_HOST_API void dirichlet_expected_log(matrix_view<T> alpha, Out&& out) {
  detail::expected_log_of_rows(detail::dirichlet_on_host{}, "dirichlet_expected_log", alpha, out);
}

}  // namespace gammut
