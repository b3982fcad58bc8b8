// A call that instantiates each of the drivers in detail/gpu, for the checks of other CUDA compilers.
// REAL is float or double.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

// The runtime of CUDA 11.1, as far as gammut can tell.
#if defined(AS_CUDA_11_1)
#undef CUDART_VERSION
#define CUDART_VERSION 11010
#pragma GCC poison cudaMallocAsync cudaFreeAsync cudaErrorCallRequiresNewerDriver
#endif

#include <gammut/cuda.hpp>

namespace gpu = gammut::gpu;

template <class T>
void each_driver(gammut::span<T> x, gammut::span<T> y, gammut::matrix_view<T> a, gammut::matrix_view<T> b,
                 gammut::matrix_view<T> c, gammut::span<int> counts, gpu::workspace scratch) {
  const gammut::random_key key(1);
  gpu::lgamma(x, y);
  gpu::beta_binomial_logpmf(counts, 12, x, 2.5, y);
  gpu::gammaincinv(x, x, y);
  gpu::dirichlet_kl_grad(a, b, y, c);
  gpu::evidential_loss_grad(a, x, {}, y, b, nullptr, scratch);
  gpu::evidential_mse_loss(a, counts, 0.1, y);
  gpu::sum(a, y, nullptr, scratch);
  gpu::dot(x, x, y);
  gpu::cumsum(a, b);
  gpu::matmul(a, b, c);
  gpu::matvec(a, x, y);
  gpu::softmax(a, b);
  gpu::softmax_backward(a, b, c);
  gpu::sparsemax(a, b);
  gpu::entmax(a, 1.3, b);
  gpu::gamma_sample(key, 0, x, 1, y);
  gpu::poisson_sample(key, 0, x, counts);
  gpu::dirichlet_sample(key, 0, a, b);
}

template void each_driver(gammut::span<REAL>, gammut::span<REAL>, gammut::matrix_view<REAL>, gammut::matrix_view<REAL>,
                          gammut::matrix_view<REAL>, gammut::span<int>, gpu::workspace);

void on_16_bits(gammut::span<__half> x, gammut::span<__nv_bfloat16> y) { gpu::exp(x, y); }
