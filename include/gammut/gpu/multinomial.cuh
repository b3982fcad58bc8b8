// <gammut/multinomial.hpp> on device memory. <gammut/cuda.hpp> describes these calls, and includes this.
#pragma once

#include <gammut/detail/gpu/dirichlet_rows.cuh>
#include <gammut/multinomial.hpp>

namespace gammut::gpu {

// An array stands for one row, so a single value goes to a view of one element.

template <class Counts, class P, class Out>
GAMMUT_HOST_API void multinomial_logpmf(const Counts& counts, const P& p, Out&& out, cudaStream_t stream = nullptr) {
  detail::dirichlet_rows<detail::multinomial_op>(detail::gpu_call{"gpu::multinomial_logpmf", stream}, p, counts, out);
}

template <class Counts, class P, class Value, class DP>
GAMMUT_HOST_API void multinomial_logpmf_grad(const Counts& counts, const P& p, Value&& value, DP&& d_p,
                                             cudaStream_t stream = nullptr) {
  detail::dirichlet_rows<detail::multinomial_op>(detail::gpu_call{"gpu::multinomial_logpmf_grad", stream}, p, counts,
                                                 value, d_p);
}

}  // namespace gammut::gpu
