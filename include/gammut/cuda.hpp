// The array calls on device memory, with the bits of the host's. Compile with nvcc.
//
// Each takes the arguments of the host call of its name, then a stream. It checks them, queues its work on that stream
// and returns; it never synchronises, and can be captured in a CUDA graph. A bad call throws std::invalid_argument
// before anything is queued, and a CUDA failure throws std::runtime_error with CUDA's message.
#pragma once

#if !defined(__CUDACC__)
#error "<gammut/cuda.hpp> needs a CUDA compiler"
#endif

#include <gammut/detail/gpu/dirichlet_rows.cuh>
#include <gammut/detail/gpu/elementwise.cuh>
#include <gammut/detail/gpu/evidential_loss.cuh>
#include <gammut/gammut.hpp>
#include <gammut/gpu/distributions.cuh>
#include <gammut/gpu/reductions.cuh>
#include <gammut/gpu/simplex.cuh>

namespace gammut::gpu {

// Elementwise calls. Outputs of __half or __nv_bfloat16 are computed in float and then rounded to nearest.

template <class X, class Out>
GAMMUT_HOST_API void log(const X& x, Out&& out, cudaStream_t stream = nullptr) {
  detail::gpu_map<detail::log_op>({"gpu::log", stream}, detail::device_outputs(out), x);
}

template <class X, class Out>
GAMMUT_HOST_API void log1p(const X& x, Out&& out, cudaStream_t stream = nullptr) {
  detail::gpu_map<detail::log1p_op>({"gpu::log1p", stream}, detail::device_outputs(out), x);
}

template <class X, class Out>
GAMMUT_HOST_API void exp(const X& x, Out&& out, cudaStream_t stream = nullptr) {
  detail::gpu_map<detail::exp_op>({"gpu::exp", stream}, detail::device_outputs(out), x);
}

template <class X, class Out>
GAMMUT_HOST_API void expm1(const X& x, Out&& out, cudaStream_t stream = nullptr) {
  detail::gpu_map<detail::expm1_op>({"gpu::expm1", stream}, detail::device_outputs(out), x);
}

template <class X, class Out>
GAMMUT_HOST_API void lgamma(const X& x, Out&& out, cudaStream_t stream = nullptr) {
  detail::gpu_map<detail::lgamma_op>({"gpu::lgamma", stream}, detail::device_outputs(out), x);
}

template <class X, class Out>
GAMMUT_HOST_API void gammasgn(const X& x, Out&& out, cudaStream_t stream = nullptr) {
  detail::gpu_map<detail::gammasgn_op>({"gpu::gammasgn", stream}, detail::device_outputs(out), x);
}

template <class X, class Out>
GAMMUT_HOST_API void digamma(const X& x, Out&& out, cudaStream_t stream = nullptr) {
  detail::gpu_map<detail::digamma_op>({"gpu::digamma", stream}, detail::device_outputs(out), x);
}

template <class X, class Out>
GAMMUT_HOST_API void trigamma(const X& x, Out&& out, cudaStream_t stream = nullptr) {
  detail::gpu_map<detail::trigamma_op>({"gpu::trigamma", stream}, detail::device_outputs(out), x);
}

template <class X, class Value, class DX>
GAMMUT_HOST_API void lgamma_grad(const X& x, Value&& value, DX&& d_x, cudaStream_t stream = nullptr) {
  detail::gpu_map<detail::lgamma_grad_op>({"gpu::lgamma_grad", stream}, detail::device_outputs(value, d_x), x);
}

template <class A, class B, class Out>
GAMMUT_HOST_API void lbeta(const A& a, const B& b, Out&& out, cudaStream_t stream = nullptr) {
  detail::gpu_map<detail::lbeta_op>({"gpu::lbeta", stream}, detail::device_outputs(out), a, b);
}

template <class A, class B, class Value, class DA, class DB>
GAMMUT_HOST_API void lbeta_grad(const A& a, const B& b, Value&& value, DA&& d_a, DB&& d_b,
                                cudaStream_t stream = nullptr) {
  detail::gpu_map<detail::lbeta_grad_op>({"gpu::lbeta_grad", stream}, detail::device_outputs(value, d_a, d_b), a, b);
}

template <class N, class K, class Out>
GAMMUT_HOST_API void lchoose(const N& n, const K& k, Out&& out, cudaStream_t stream = nullptr) {
  detail::gpu_map<detail::lchoose_op>({"gpu::lchoose", stream}, detail::device_outputs(out), n, k);
}

template <class X, class D, class Out>
GAMMUT_HOST_API void log_rising_factorial(const X& x, const D& d, Out&& out, cudaStream_t stream = nullptr) {
  detail::gpu_map<detail::log_rising_factorial_op>({"gpu::log_rising_factorial", stream}, detail::device_outputs(out),
                                                   x, d);
}

template <class X, class D, class Out>
GAMMUT_HOST_API void digamma_difference(const X& x, const D& d, Out&& out, cudaStream_t stream = nullptr) {
  detail::gpu_map<detail::digamma_difference_op>({"gpu::digamma_difference", stream}, detail::device_outputs(out), x,
                                                 d);
}

template <class K, class N, class A, class B, class Out>
GAMMUT_HOST_API void beta_binomial_logpmf(const K& k, const N& n, const A& a, const B& b, Out&& out,
                                          cudaStream_t stream = nullptr) {
  detail::gpu_map<detail::beta_binomial_op<1>>({"gpu::beta_binomial_logpmf", stream}, detail::device_outputs(out), k, n,
                                               a, b);
}

template <class K, class N, class A, class B, class Value, class DA, class DB>
GAMMUT_HOST_API void beta_binomial_logpmf_grad(const K& k, const N& n, const A& a, const B& b, Value&& value, DA&& d_a,
                                               DB&& d_b, cudaStream_t stream = nullptr) {
  detail::gpu_map<detail::beta_binomial_op<3>>({"gpu::beta_binomial_logpmf_grad", stream},
                                               detail::device_outputs(value, d_a, d_b), k, n, a, b);
}

// The Dirichlet KL of each row. An array stands for one row, so a single divergence goes to a view of one element.

template <class P, class Q, class Out>
GAMMUT_HOST_API void dirichlet_kl(const P& p, const Q& q, Out&& out, cudaStream_t stream = nullptr) {
  detail::dirichlet_rows<detail::dirichlet_kl_op>(detail::dirichlet_on_device{stream}, "gpu::dirichlet_kl", p, q, out);
}

template <class P, class Q, class Value, class DP>
GAMMUT_HOST_API void dirichlet_kl_grad(const P& p, const Q& q, Value&& value, DP&& d_p, cudaStream_t stream = nullptr) {
  detail::dirichlet_rows<detail::dirichlet_kl_op>(detail::dirichlet_on_device{stream}, "gpu::dirichlet_kl_grad", p, q,
                                                  value, d_p);
}

template <class P, class Q, class Value, class DP, class DQ,
          std::enable_if_t<!std::is_void_v<detail::entry_t<DQ>>, int> = 0>
GAMMUT_HOST_API void dirichlet_kl_grad(const P& p, const Q& q, Value&& value, DP&& d_p, DQ&& d_q,
                                       cudaStream_t stream = nullptr) {
  detail::dirichlet_rows<detail::dirichlet_kl_op>(detail::dirichlet_on_device{stream}, "gpu::dirichlet_kl_grad", p, q,
                                                  value, d_p, d_q);
}

// The evidential loss. The options are in host memory. What the host call returns goes to `loss`, a view of one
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
