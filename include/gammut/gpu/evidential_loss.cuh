// The evidential loss on device memory. <gammut/cuda.hpp> describes these calls, and includes this.
#pragma once

#include <gammut/detail/gpu/evidential_loss.cuh>
#include <gammut/evidential_loss.hpp>

namespace gammut::gpu {

// The options are in host memory. What the host call returns goes to `loss`, a view of one
// element, and takes about 1 KB a head of scratch memory from cudaMallocAsync.

template <class A, class Labels, class Out>
GAMMUT_HOST_API void evidential_sample_loss(matrix_view<A> alpha, const Labels& labels,
                                            const detail::options_for<A>& options, Out&& out,
                                            cudaStream_t stream = nullptr) {
  const auto batch = detail::batch_of<1>("gpu::evidential_sample_loss", alpha, {&options, 1, 1});
  detail::gpu_evidential_each(batch, labels, out, stream);
}

template <class A, class Labels, class Out>
GAMMUT_HOST_API void evidential_sample_loss_grad(matrix_view<A> alpha, const Labels& labels,
                                                 const detail::options_for<A>& options, Out&& out,
                                                 matrix_view<detail::working_t<A>> d_alpha,
                                                 cudaStream_t stream = nullptr) {
  const auto batch = detail::batch_of<3>("gpu::evidential_sample_loss_grad", alpha, {&options, 1, 1}, d_alpha);
  detail::gpu_evidential_each(batch, labels, out, stream);
}

template <class A, class Labels, class Loss>
GAMMUT_HOST_API void evidential_loss(matrix_view<A> alpha, const Labels& labels, const detail::options_for<A>& options,
                                     Loss&& loss, cudaStream_t stream = nullptr) {
  const auto batch = detail::batch_of<1>("gpu::evidential_loss", alpha, {&options, 1, 1});
  detail::gpu_evidential_mean(batch, labels, loss, stream);
}

template <class A, class Labels, class Loss>
GAMMUT_HOST_API void evidential_loss_grad(matrix_view<A> alpha, const Labels& labels,
                                          const detail::options_for<A>& options, Loss&& loss,
                                          matrix_view<detail::working_t<A>> d_alpha, cudaStream_t stream = nullptr) {
  const auto batch = detail::batch_of<3>("gpu::evidential_loss_grad", alpha, {&options, 1, 1}, d_alpha);
  detail::gpu_evidential_mean(batch, labels, loss, stream);
}

template <class A, class Label, class Options, class Loss>
GAMMUT_HOST_API void evidential_multihead_loss(matrix_view<A> alpha, matrix_view<Label> labels, const Options& options,
                                               Loss&& loss, cudaStream_t stream = nullptr) {
  const auto batch = detail::batch_of<1>("gpu::evidential_multihead_loss", alpha, detail::view_of(options));
  detail::gpu_evidential_mean(batch, labels, loss, stream);
}

template <class A, class Label, class Options, class Loss>
GAMMUT_HOST_API void evidential_multihead_loss_grad(matrix_view<A> alpha, matrix_view<Label> labels,
                                                    const Options& options, Loss&& loss,
                                                    matrix_view<detail::working_t<A>> d_alpha,
                                                    cudaStream_t stream = nullptr) {
  const auto batch =
      detail::batch_of<3>("gpu::evidential_multihead_loss_grad", alpha, detail::view_of(options), d_alpha);
  detail::gpu_evidential_mean(batch, labels, loss, stream);
}

}  // namespace gammut::gpu
