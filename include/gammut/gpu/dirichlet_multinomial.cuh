// <gammut/dirichlet_multinomial.hpp> on device memory. <gammut/cuda.hpp> describes these calls, and includes this.
#pragma once

#include <gammut/detail/gpu/dirichlet_rows.cuh>
#include <gammut/dirichlet_multinomial.hpp>

namespace gammut::gpu {

// An array stands for one row, so a single value goes to a view of one element.

template <class Counts, class Alpha, class Out>
GAMMUT_HOST_API void dirichlet_multinomial_logpmf(const Counts& counts, const Alpha& alpha, Out&& out,
                                                  cudaStream_t stream = nullptr) {
  detail::dirichlet_rows<detail::dirichlet_multinomial_op>(
      detail::gpu_call{"gpu::dirichlet_multinomial_logpmf", stream}, alpha, counts, out);
}

template <class Counts, class Alpha, class Value, class DAlpha>
GAMMUT_HOST_API void dirichlet_multinomial_logpmf_grad(const Counts& counts, const Alpha& alpha, Value&& value,
                                                       DAlpha&& d_alpha, cudaStream_t stream = nullptr) {
  detail::dirichlet_rows<detail::dirichlet_multinomial_op>(
      detail::gpu_call{"gpu::dirichlet_multinomial_logpmf_grad", stream}, alpha, counts, value, d_alpha);
}

template <class Counts, class Alpha, class Value, class DAlpha, class Diagonal, class Common>
GAMMUT_HOST_API void dirichlet_multinomial_logpmf_hessian(const Counts& counts, const Alpha& alpha, Value&& value,
                                                          DAlpha&& d_alpha, Diagonal&& diagonal, Common&& common,
                                                          cudaStream_t stream = nullptr) {
  detail::dirichlet_hessian_rows<detail::dirichlet_multinomial_op>(
      detail::gpu_call{"gpu::dirichlet_multinomial_logpmf_hessian", stream}, alpha, counts, value, d_alpha, diagonal,
      common);
}

}  // namespace gammut::gpu
