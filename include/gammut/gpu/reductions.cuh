// Sums, running sums and matrix products on device memory. <gammut/cuda.hpp> describes these calls, and includes this.
#pragma once

#include <gammut/accumulator.hpp>
#include <gammut/cumsum.hpp>
#include <gammut/detail/gpu/cumsum.cuh>
#include <gammut/detail/gpu/matmul.cuh>
#include <gammut/dot.hpp>
#include <gammut/matmul.hpp>
#include <gammut/sum.hpp>

namespace gammut::gpu {

// An array is one row, so its sum goes to a view of one element. These three can need scratch memory.

template <class X, class Out>
GAMMUT_HOST_API void sum(const X& x, Out&& out, cudaStream_t stream = nullptr, workspace scratch = {}) {
  detail::sum_rows(detail::gpu_call{"gpu::sum", stream, scratch}, x, out);
}

template <class X, class Y, class Out>
GAMMUT_HOST_API void dot(const X& x, const Y& y, Out&& out, cudaStream_t stream = nullptr, workspace scratch = {}) {
  detail::sum_rows(detail::gpu_call{"gpu::dot", stream, scratch}, x, out, y);
}

template <class X, class Out>
GAMMUT_HOST_API void cumsum(const X& x, Out&& out, cudaStream_t stream = nullptr, workspace scratch = {}) {
  detail::cumsum_rows(detail::gpu_call{"gpu::cumsum", stream, scratch}, x, out);
}

template <class TA = void, class TB = void, class TC = void, class A = matrix_view<TA>, class B = matrix_view<TB>,
          class C = matrix_view<TC>>
GAMMUT_HOST_API void matmul(const A& a, const B& b, C&& c, cudaStream_t stream = nullptr) {
  detail::matrix_product<detail::matrix_rank>(detail::gpu_call{"gpu::matmul", stream}, a, b, c);
}

template <class T = void, class X, class Y, class A = matrix_view<T>>
GAMMUT_HOST_API void matvec(const A& a, const X& x, Y&& y, cudaStream_t stream = nullptr) {
  detail::matrix_product<detail::array_rank>(detail::gpu_call{"gpu::matvec", stream}, a, x, y);
}

}  // namespace gammut::gpu
