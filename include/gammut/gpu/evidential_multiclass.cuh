// <gammut/evidential_multiclass.hpp> on device memory. <gammut/cuda.hpp> describes these calls, and includes this.
#pragma once

#include <gammut/detail/gpu/dirichlet_rows.cuh>
#include <gammut/evidential_multiclass.hpp>

namespace gammut::gpu {

// An array of labels or weights is in device memory. An array of concentrations stands for one row.

template <class Alpha, class Labels, class Weight, class Out>
GAMMUT_HOST_API void evidential_log_loss(const Alpha& alpha, const Labels& labels, const Weight& kl_weight, Out&& out,
                                         cudaStream_t stream = nullptr) {
  detail::multiclass_rows<detail::fit_kind::log_likelihood>(detail::gpu_call{"gpu::evidential_log_loss", stream}, alpha,
                                                            labels, kl_weight, out);
}

template <class Alpha, class Labels, class Weight, class Value, class DAlpha>
GAMMUT_HOST_API void evidential_log_loss_grad(const Alpha& alpha, const Labels& labels, const Weight& kl_weight,
                                              Value&& value, DAlpha&& d_alpha, cudaStream_t stream = nullptr) {
  detail::multiclass_rows<detail::fit_kind::log_likelihood>(detail::gpu_call{"gpu::evidential_log_loss_grad", stream},
                                                            alpha, labels, kl_weight, value, d_alpha);
}

template <class Alpha, class Labels, class Weight, class Out>
GAMMUT_HOST_API void evidential_digamma_loss(const Alpha& alpha, const Labels& labels, const Weight& kl_weight,
                                             Out&& out, cudaStream_t stream = nullptr) {
  detail::multiclass_rows<detail::fit_kind::cross_entropy>(detail::gpu_call{"gpu::evidential_digamma_loss", stream},
                                                           alpha, labels, kl_weight, out);
}

template <class Alpha, class Labels, class Weight, class Value, class DAlpha>
GAMMUT_HOST_API void evidential_digamma_loss_grad(const Alpha& alpha, const Labels& labels, const Weight& kl_weight,
                                                  Value&& value, DAlpha&& d_alpha, cudaStream_t stream = nullptr) {
  detail::multiclass_rows<detail::fit_kind::cross_entropy>(
      detail::gpu_call{"gpu::evidential_digamma_loss_grad", stream}, alpha, labels, kl_weight, value, d_alpha);
}

template <class Alpha, class Labels, class Weight, class Out>
GAMMUT_HOST_API void evidential_mse_loss(const Alpha& alpha, const Labels& labels, const Weight& kl_weight, Out&& out,
                                         cudaStream_t stream = nullptr) {
  detail::multiclass_rows<detail::fit_kind::squared_error>(detail::gpu_call{"gpu::evidential_mse_loss", stream}, alpha,
                                                           labels, kl_weight, out);
}

template <class Alpha, class Labels, class Weight, class Value, class DAlpha>
GAMMUT_HOST_API void evidential_mse_loss_grad(const Alpha& alpha, const Labels& labels, const Weight& kl_weight,
                                              Value&& value, DAlpha&& d_alpha, cudaStream_t stream = nullptr) {
  detail::multiclass_rows<detail::fit_kind::squared_error>(detail::gpu_call{"gpu::evidential_mse_loss_grad", stream},
                                                           alpha, labels, kl_weight, value, d_alpha);
}

template <class Alpha, class Votes, class Weight, class Out>
GAMMUT_HOST_API void evidential_votes_loss(const Alpha& alpha, const Votes& votes, const Weight& kl_weight, Out&& out,
                                           cudaStream_t stream = nullptr) {
  detail::multiclass_rows<detail::fit_kind::votes>(detail::gpu_call{"gpu::evidential_votes_loss", stream}, alpha, votes,
                                                   kl_weight, out);
}

template <class Alpha, class Votes, class Weight, class Value, class DAlpha>
GAMMUT_HOST_API void evidential_votes_loss_grad(const Alpha& alpha, const Votes& votes, const Weight& kl_weight,
                                                Value&& value, DAlpha&& d_alpha, cudaStream_t stream = nullptr) {
  detail::multiclass_rows<detail::fit_kind::votes>(detail::gpu_call{"gpu::evidential_votes_loss_grad", stream}, alpha,
                                                   votes, kl_weight, value, d_alpha);
}

}  // namespace gammut::gpu
