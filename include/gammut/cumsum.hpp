// Running sums, each rounded only once.
//
// Family:   reductions
// Method:   Each block of 512 is cut into coarse and fine parts that add exactly, and both are scanned in vectors. Ties
//           are settled there. A block whose rounding stays in doubt goes through an `accumulator`, one prefix at a
//           time. Short rows share a vector, as in `sum`.
// Example:  std::vector<double> x{1e100, 1, -1e100}, out(3);
//           gammut::cumsum(x, out);  // out = {1e100, 1e100, 1}
#pragma once

#include <gammut/detail/rows/cumsum_call.hpp>

namespace gammut {

/// out[i] is the `sum` of x[0] to x[i], in the output's type; in a CUDA kernel, for two views.
/// So the last is the sum of the array, and they never decrease if no element is negative.
///
/// Error:    correctly rounded.
template <class X, class Out, std::enable_if_t<!detail::is_matrix<X>, int> = 0>
GAMMUT_API void cumsum(const X& x, Out&& out) {
  detail::cumsum_rows(detail::on_caller{"cumsum"}, x, out);
}

/// The same along each row.
template <class T = void, class Out, class X = matrix_view<T>, std::enable_if_t<detail::is_matrix<X>, int> = 0>
GAMMUT_HOST_API void cumsum(const X& x, Out&& out) {
  detail::cumsum_rows(detail::on_host{"cumsum"}, x, out);
}

}  // namespace gammut
