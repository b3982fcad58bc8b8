// <gammut/multinomial_logit.hpp> on device memory. <gammut/cuda.hpp> describes these calls, and includes this.
#pragma once

#include <gammut/detail/gpu/dirichlet_rows.cuh>
#include <gammut/multinomial_logit.hpp>

namespace gammut::gpu {

// An array stands for one row, so a single value goes to a view of one element.

template <class Counts, class Logits, class Out>
GAMMUT_HOST_API void multinomial_logit_logpmf(const Counts& counts, const Logits& logits, Out&& out,
                                              cudaStream_t stream = nullptr) {
  detail::dirichlet_rows<detail::multinomial_logit_op>(detail::gpu_call{"gpu::multinomial_logit_logpmf", stream},
                                                       logits, counts, out);
}

template <class Counts, class Logits, class Value, class DLogits>
GAMMUT_HOST_API void multinomial_logit_logpmf_grad(const Counts& counts, const Logits& logits, Value&& value,
                                                   DLogits&& d_logits, cudaStream_t stream = nullptr) {
  detail::dirichlet_rows<detail::multinomial_logit_op>(detail::gpu_call{"gpu::multinomial_logit_logpmf_grad", stream},
                                                       logits, counts, value, d_logits);
}

}  // namespace gammut::gpu
