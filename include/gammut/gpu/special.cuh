// The special functions on device memory. <gammut/cuda.hpp> describes these calls, and includes this.
#pragma once

#include <gammut/detail/gpu/elementwise.cuh>
#include <gammut/digamma.hpp>
#include <gammut/digamma_difference.hpp>
#include <gammut/exp.hpp>
#include <gammut/lbeta.hpp>
#include <gammut/lchoose.hpp>
#include <gammut/lgamma.hpp>
#include <gammut/log.hpp>
#include <gammut/log_rising_factorial.hpp>
#include <gammut/trigamma.hpp>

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

}  // namespace gammut::gpu
