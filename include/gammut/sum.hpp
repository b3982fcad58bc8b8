// Sums that are rounded only once.
//
// Inputs hold float, double or integers, and each element is first converted to the result's type. Time is linear for
// any input, and nothing is allocated on the host.
//
// Family:   reductions
// Method:   A compensated vector pass carries a bound on its error. If both ends of that interval round alike, that is
//           the result. If not, the input is read again into an `accumulator`. Short rows share a vector, and are
//           added exactly in two words if those are enough.
// Limits:   The second pass is slower. It takes data that spans more than about 90 bits and then cancels or ties, or
//           values above 2^950. A lone array of fewer than 16 elements is summed without vectors.
// Example:  std::vector<double> x{1e100, 1, -1e100, 2}, columns(2);
//           double total = gammut::sum(x);                               // total = 3
//           gammut::sum(gammut::matrix(x, 2, 2).transposed(), columns);  // columns = {0, 3}
#pragma once

#include <gammut/detail/rows/sum_call.hpp>

namespace gammut {

/// The exact sum of an array or of a whole matrix, rounded to nearest with ties to even; in a CUDA kernel, of a view.
/// It is a float if the elements are, and otherwise a double.
///
/// Special:  infinities and NaN follow IEEE 754. Only the result can overflow. A sum of zero, or of nothing, is +0.
/// Error:    correctly rounded.
template <class X>
[[nodiscard]] GAMMUT_API detail::real_for<X> sum(const X& x) {
  return detail::sum_of_arrays("sum", x);
}

/// The sum of each row, in the output's type. An array is one row.
template <class X, class Out>
GAMMUT_HOST_API void sum(const X& x, Out&& out) {
  detail::sum_rows(detail::on_host{"sum"}, x, out);
}

}  // namespace gammut
