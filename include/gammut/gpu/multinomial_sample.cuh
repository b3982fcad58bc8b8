// <gammut/multinomial_sample.hpp> on device memory. <gammut/cuda.hpp> describes these calls, and includes this.
#pragma once

#include <gammut/detail/gpu/draws.cuh>
#include <gammut/multinomial_sample.hpp>

namespace gammut::gpu {

template <class N, class P, class Counts>
GAMMUT_HOST_API void multinomial_sample(random_key key, std::uint64_t first, const N& n, const P& p, Counts&& counts,
                                        cudaStream_t stream = nullptr) {
  detail::count_into_rows<detail::multinomial_sampler>(detail::gpu_call{"gpu::multinomial_sample", stream}, key.value(),
                                                       first, counts, p, n);
}

template <class N, class Alpha, class Counts>
GAMMUT_HOST_API void dirichlet_multinomial_sample(random_key key, std::uint64_t first, const N& n, const Alpha& alpha,
                                                  Counts&& counts, cudaStream_t stream = nullptr) {
  detail::count_into_rows<detail::dirichlet_multinomial_sampler>(
      detail::gpu_call{"gpu::dirichlet_multinomial_sample", stream}, key.value(), first, counts, alpha, n);
}

}  // namespace gammut::gpu
