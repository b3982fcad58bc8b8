// <gammut/dirichlet_logpdf_of_log.hpp> on device memory. <gammut/cuda.hpp> describes these calls, and includes this.
#pragma once

#include <gammut/detail/gpu/dirichlet_rows.cuh>
#include <gammut/dirichlet_logpdf_of_log.hpp>

namespace gammut::gpu {

// An array stands for one row, so a single value goes to a view of one element.

template <class LogX, class Alpha, class Out>
GAMMUT_HOST_API void dirichlet_logpdf_of_log(const LogX& log_x, const Alpha& alpha, Out&& out,
                                             cudaStream_t stream = nullptr) {
  detail::dirichlet_rows<detail::dirichlet_logpdf_of_log_op>(detail::gpu_call{"gpu::dirichlet_logpdf_of_log", stream},
                                                             alpha, log_x, out);
}

template <class LogX, class Alpha, class Value, class DAlpha>
GAMMUT_HOST_API void dirichlet_logpdf_of_log_grad(const LogX& log_x, const Alpha& alpha, Value&& value,
                                                  DAlpha&& d_alpha, cudaStream_t stream = nullptr) {
  detail::dirichlet_rows<detail::dirichlet_logpdf_of_log_op>(
      detail::gpu_call{"gpu::dirichlet_logpdf_of_log_grad", stream}, alpha, log_x, value, d_alpha);
}

template <class LogX, class Alpha, class Value, class DAlpha, class DLogX,
          std::enable_if_t<!std::is_void_v<detail::entry_t<DLogX>>, int> = 0>
GAMMUT_HOST_API void dirichlet_logpdf_of_log_grad(const LogX& log_x, const Alpha& alpha, Value&& value,
                                                  DAlpha&& d_alpha, DLogX&& d_log_x, cudaStream_t stream = nullptr) {
  detail::dirichlet_rows<detail::dirichlet_logpdf_of_log_op>(
      detail::gpu_call{"gpu::dirichlet_logpdf_of_log_grad", stream}, alpha, log_x, value, d_alpha, d_log_x);
}

}  // namespace gammut::gpu
