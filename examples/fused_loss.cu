// A loss of your own in one kernel: from a model's two logits to a beta-binomial likelihood with a KL penalty, and
// back to the logits' gradients. The same function then runs on the CPU, and must give the same bits.
//
//   nvcc -std=c++17 -Iinclude examples/fused_loss.cu -o fused_loss
#include <gammut/beta_binomial.hpp>
#include <gammut/dirichlet_kl.hpp>
#include <gammut/exp.hpp>

#include <cmath>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

struct sample {
  float logit_a, logit_b;
  int clicks, views;
};

struct result {
  float loss, d_logit_a, d_logit_b;
};

// gammut's bits are the same everywhere, but those of your own arithmetic are up to you. nvcc may fuse a product into
// a sum where a host compiler does not, so each one here is spelled as an fma or as this, which is never fused.
__host__ __device__ float product(float x, float y) {
#if defined(__CUDA_ARCH__)
  return __fmul_rn(x, y);
#else
  return x * y;
#endif
}

__host__ __device__ result loss_of(const sample& s) {
  constexpr float kl_weight = 0.01F;
  const float uniform[2] = {1, 1};
  const float concentrations[2] = {gammut::exp(s.logit_a), gammut::exp(s.logit_b)};
  const float a = concentrations[0], b = concentrations[1];

  const auto likelihood = gammut::beta_binomial_logpmf_grad(s.clicks, s.views, a, b);
  float d_kl[2];
  const float kl = gammut::dirichlet_kl_grad(concentrations, uniform, d_kl);

  return {std::fma(kl_weight, kl, -likelihood.value), product(a, std::fma(kl_weight, d_kl[0], -likelihood.d_a)),
          product(b, std::fma(kl_weight, d_kl[1], -likelihood.d_b))};
}

constexpr int threads = 256;

// The bounds leave a thread 64 registers. Without them it would get all that gammut's rare paths could use.
__global__ void __launch_bounds__(threads, 4)
    fused_loss(gammut::span<const sample> samples, gammut::span<result> results) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < samples.size()) results[i] = loss_of(samples[i]);
}

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "CUDA failed: %s\n", cudaGetErrorString(status));
  std::exit(EXIT_FAILURE);
}

template <class T>
gammut::span<T> allocate_managed(std::size_t size) {
  T* data = nullptr;
  check(cudaMallocManaged(&data, size * sizeof(T)));
  return {data, size};
}

}  // namespace

int main() {
  if (int devices = 0; cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) {
    std::puts("SKIPPED: no CUDA device");
    return 77;
  }

  constexpr int count = 4096;
  const auto samples = allocate_managed<sample>(count);
  const auto results = allocate_managed<result>(count);
  for (int i = 0; i < count; ++i) {
    const int views = 1 + i % 200;
    samples[i] = {static_cast<float>(i % 61) / 8 - 3, static_cast<float>(i % 67) / 8 - 2, i % 37 % (views + 1), views};
  }

  fused_loss<<<count / threads, threads>>>(samples, results);
  check(cudaGetLastError());
  check(cudaDeviceSynchronize());

  double total = 0;
  int equal = 0;
  for (int i = 0; i < count; ++i) {
    const result on_host = loss_of(samples[i]);
    equal += std::memcmp(&on_host, &results[i], sizeof on_host) == 0;
    total += results[i].loss;
  }
  std::printf("mean loss %.6f; %d of %d samples have the CPU's bits\n", total / count, equal, count);
  check(cudaFree(samples.data()));
  check(cudaFree(results.data()));
  return equal == count ? EXIT_SUCCESS : EXIT_FAILURE;
}
