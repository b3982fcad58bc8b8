// <gammut/dirichlet_expected_log.hpp> on device memory. <gammut/cuda.hpp> describes these calls, and includes this.
#pragma once

#include <gammut/detail/gpu/dirichlet_rows.cuh>
#include <gammut/dirichlet_expected_log.hpp>

namespace gammut::gpu {

// An array stands for one row.

template <class Alpha, class Out>
GAMMUT_HOST_API void dirichlet_expected_log(const Alpha& alpha, Out&& out, cudaStream_t stream = nullptr) {
  detail::dirichlet_components<detail::dirichlet_expected_log_op>(
      detail::gpu_call{"gpu::dirichlet_expected_log", stream}, alpha, alpha, out);
}

template <class Alpha, class DOut, class DAlpha>
GAMMUT_HOST_API void dirichlet_expected_log_backward(const Alpha& alpha, const DOut& d_out, DAlpha&& d_alpha,
                                                     cudaStream_t stream = nullptr) {
  detail::dirichlet_components<detail::dirichlet_expected_log_backward_op>(
      detail::gpu_call{"gpu::dirichlet_expected_log_backward", stream}, alpha, d_out, d_alpha);
}

}  // namespace gammut::gpu
