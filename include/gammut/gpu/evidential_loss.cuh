// The evidential loss on device memory. <gammut/cuda.hpp> describes these calls, and includes this.
#pragma once

#include <gammut/detail/gpu/evidential_loss.cuh>
#include <gammut/evidential_loss.hpp>

namespace gammut::gpu {

// The options are in host memory. What the host call returns goes to `loss`, a view of one
// element, and needs scratch memory.

template <class T = void, class Labels, class Out, class Alpha = matrix_view<T>>
GAMMUT_HOST_API void evidential_sample_loss(const Alpha& alpha, const Labels& labels,
                                            const detail::options_for<Alpha>& options, Out&& out,
                                            cudaStream_t stream = nullptr) {
  detail::evidential<detail::losses_of::samples>(detail::gpu_call{"gpu::evidential_sample_loss", stream}, alpha, labels,
                                                 {&options, 1, 1}, out);
}

template <class T = void, class Labels, class Out, class Alpha = matrix_view<T>,
          class DAlpha = detail::gradient_for<Alpha>>
GAMMUT_HOST_API void evidential_sample_loss_grad(const Alpha& alpha, const Labels& labels,
                                                 const detail::options_for<Alpha>& options, Out&& out, DAlpha&& d_alpha,
                                                 cudaStream_t stream = nullptr) {
  detail::evidential<detail::losses_of::samples>(detail::gpu_call{"gpu::evidential_sample_loss_grad", stream}, alpha,
                                                 labels, {&options, 1, 1}, out, d_alpha);
}

template <class T = void, class Labels, class Loss, class Alpha = matrix_view<T>>
GAMMUT_HOST_API void evidential_loss(const Alpha& alpha, const Labels& labels,
                                     const detail::options_for<Alpha>& options, Loss&& loss,
                                     cudaStream_t stream = nullptr, workspace scratch = {}) {
  detail::evidential<detail::losses_of::means>(detail::gpu_call{"gpu::evidential_loss", stream, scratch}, alpha, labels,
                                               {&options, 1, 1}, loss);
}

template <class T = void, class Labels, class Loss, class Alpha = matrix_view<T>,
          class DAlpha = detail::gradient_for<Alpha>>
GAMMUT_HOST_API void evidential_loss_grad(const Alpha& alpha, const Labels& labels,
                                          const detail::options_for<Alpha>& options, Loss&& loss, DAlpha&& d_alpha,
                                          cudaStream_t stream = nullptr, workspace scratch = {}) {
  detail::evidential<detail::losses_of::means>(detail::gpu_call{"gpu::evidential_loss_grad", stream, scratch}, alpha,
                                               labels, {&options, 1, 1}, loss, d_alpha);
}

template <class T = void, class Label = void, class Options, class Loss, class Alpha = matrix_view<T>,
          class Labels = matrix_view<Label>>
GAMMUT_HOST_API void evidential_multihead_loss(const Alpha& alpha, const Labels& labels, const Options& options,
                                               Loss&& loss, cudaStream_t stream = nullptr, workspace scratch = {}) {
  detail::evidential<detail::losses_of::means>(detail::gpu_call{"gpu::evidential_multihead_loss", stream, scratch},
                                               alpha, labels, detail::options_of_heads(options), loss);
}

template <class T = void, class Label = void, class Options, class Loss, class Alpha = matrix_view<T>,
          class Labels = matrix_view<Label>, class DAlpha = detail::gradient_for<Alpha>>
GAMMUT_HOST_API void evidential_multihead_loss_grad(const Alpha& alpha, const Labels& labels, const Options& options,
                                                    Loss&& loss, DAlpha&& d_alpha, cudaStream_t stream = nullptr,
                                                    workspace scratch = {}) {
  detail::evidential<detail::losses_of::means>(detail::gpu_call{"gpu::evidential_multihead_loss_grad", stream, scratch},
                                               alpha, labels, detail::options_of_heads(options), loss, d_alpha);
}

}  // namespace gammut::gpu
