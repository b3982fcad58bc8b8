// <gammut/dirichlet_sample.hpp> on device memory. <gammut/cuda.hpp> describes these calls, and includes this.
#pragma once

#include <gammut/detail/gpu/draws.cuh>
#include <gammut/dirichlet_sample.hpp>

namespace gammut::gpu {

template <class Alpha, class X>
GAMMUT_HOST_API void dirichlet_sample(random_key key, std::uint64_t first, const Alpha& alpha, X&& x,
                                      cudaStream_t stream = nullptr) {
  detail::draw_into_rows<detail::dirichlet_sampler<false>>(detail::gpu_call{"gpu::dirichlet_sample", stream},
                                                           key.value(), first, x, alpha);
}

template <class Alpha, class LogX>
GAMMUT_HOST_API void dirichlet_log_sample(random_key key, std::uint64_t first, const Alpha& alpha, LogX&& log_x,
                                          cudaStream_t stream = nullptr) {
  detail::draw_into_rows<detail::dirichlet_sampler<true>>(detail::gpu_call{"gpu::dirichlet_log_sample", stream},
                                                          key.value(), first, log_x, alpha);
}

template <class X, class Alpha, class DX, class DAlpha>
GAMMUT_HOST_API void dirichlet_sample_backward(const X& x, const Alpha& alpha, const DX& d_x, DAlpha&& d_alpha,
                                               cudaStream_t stream = nullptr) {
  detail::draw_into_rows<detail::dirichlet_backward<false>>(detail::gpu_call{"gpu::dirichlet_sample_backward", stream},
                                                            0, 0, d_alpha, alpha, x, d_x);
}

template <class LogX, class Alpha, class DLogX, class DAlpha>
GAMMUT_HOST_API void dirichlet_log_sample_backward(const LogX& log_x, const Alpha& alpha, const DLogX& d_log_x,
                                                   DAlpha&& d_alpha, cudaStream_t stream = nullptr) {
  detail::draw_into_rows<detail::dirichlet_backward<true>>(
      detail::gpu_call{"gpu::dirichlet_log_sample_backward", stream}, 0, 0, d_alpha, alpha, log_x, d_log_x);
}

}  // namespace gammut::gpu
