// <gammut/dirichlet_logpdf.hpp> on device memory. <gammut/cuda.hpp> describes these calls, and includes this.
#pragma once

#include <gammut/detail/gpu/dirichlet_rows.cuh>
#include <gammut/dirichlet_logpdf.hpp>

namespace gammut::gpu {

// An array stands for one row, so a single value goes to a view of one element.

template <class X, class Alpha, class Out>
GAMMUT_HOST_API void dirichlet_logpdf(const X& x, const Alpha& alpha, Out&& out, cudaStream_t stream = nullptr) {
  detail::dirichlet_rows<detail::dirichlet_logpdf_op>(detail::gpu_call{"gpu::dirichlet_logpdf", stream}, alpha, x, out);
}

template <class X, class Alpha, class Value, class DAlpha>
GAMMUT_HOST_API void dirichlet_logpdf_grad(const X& x, const Alpha& alpha, Value&& value, DAlpha&& d_alpha,
                                           cudaStream_t stream = nullptr) {
  detail::dirichlet_rows<detail::dirichlet_logpdf_op>(detail::gpu_call{"gpu::dirichlet_logpdf_grad", stream}, alpha, x,
                                                      value, d_alpha);
}

template <class X, class Alpha, class Value, class DAlpha, class DX,
          std::enable_if_t<!std::is_void_v<detail::entry_t<DX>>, int> = 0>
GAMMUT_HOST_API void dirichlet_logpdf_grad(const X& x, const Alpha& alpha, Value&& value, DAlpha&& d_alpha, DX&& d_x,
                                           cudaStream_t stream = nullptr) {
  detail::dirichlet_rows<detail::dirichlet_logpdf_op>(detail::gpu_call{"gpu::dirichlet_logpdf_grad", stream}, alpha, x,
                                                      value, d_alpha, d_x);
}

template <class X, class Alpha, class Value, class DAlpha, class Diagonal, class Common>
GAMMUT_HOST_API void dirichlet_logpdf_hessian(const X& x, const Alpha& alpha, Value&& value, DAlpha&& d_alpha,
                                              Diagonal&& diagonal, Common&& common, cudaStream_t stream = nullptr) {
  detail::dirichlet_hessian_rows<detail::dirichlet_logpdf_op>(detail::gpu_call{"gpu::dirichlet_logpdf_hessian", stream},
                                                              alpha, x, value, d_alpha, diagonal, common);
}

}  // namespace gammut::gpu
