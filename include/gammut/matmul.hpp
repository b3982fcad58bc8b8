// Matrix products with one order of accumulation.
//
// examples/associativity.cpp compares D·(Dᵀv) with (D·Dᵀ)·v in float, for D of 97 × r standard normal values and r from
// 20 to 39. They differ by at most 8.8e-5.
//
// Family:   reductions
// Method:   Packed panels, and tiles in registers. Each element of a vector is a cell of its own. A product with one
//           row or column of results reads the matrix in place.
// Limits:   There is no scaling, and no accumulation into c. On the host, each thread uses under 64 KB of stack and
//           allocates at most one packing buffer of under 300 KB. Without FMA, a CPU whose adders share ports with its
//           multipliers can reach only half of a BLAS's peak.
// Example:  std::vector<float> a{1, 2, 3, 4, 5, 6}, c(4);
//           const auto m = gammut::matrix(a, 2, 3);
//           gammut::matmul(m, m.transposed(), gammut::matrix(c, 2, 2));  // c = {14, 32, 32, 77}
#pragma once

#include <gammut/detail/products/matmul_call.hpp>

namespace gammut {

/// c = a·b, for matrices of one type with any strides. c may not overlap a or b.
///
/// Order:    each product of a cell is rounded, with no FMA and no tensor core. The products are added first to last,
///           from +0, in runs of 256, and then the runs' sums are added first to last. So a cell depends on its row of
///           a and column of b alone.
/// Error:    at most (min(k, 256) + k/256) · ε/2 · Σ|a·b| for an inner size k, to first order and without underflow.
///           The factor counts the roundings that one product goes through, and is reached only if they all err one
///           way; its square root is typical.
/// Floor:    the error is against Σ|a·b| because a cell can cross zero, and merely rounding a can move it by
///           ε/2 · Σ|a·b|. Where the inputs are exact and a cell cancels, use `dot`.
template <class TA = void, class TB = void, class TC = void, class A = matrix_view<TA>, class B = matrix_view<TB>,
          class C = matrix_view<TC>>
GAMMUT_HOST_API void matmul(const A& a, const B& b, C&& c) {
  detail::matrix_product<detail::matrix_rank>(detail::on_host{"matmul"}, a, b, c);
}

/// y = a·x, with the bits of matmul for one column.
///
/// Error:    the bound of `matmul`.
template <class T = void, class X, class Y, class A = matrix_view<T>>
GAMMUT_HOST_API void matvec(const A& a, const X& x, Y&& y) {
  detail::matrix_product<detail::array_rank>(detail::on_host{"matvec"}, a, x, y);
}

}  // namespace gammut
