// Random draws, beside cuRAND's device functions on its Philox generator. It has no gamma, so that is Marsaglia and
// Tsang's method over its normal and uniform draws.
#include <gammut/gpu/beta_sample.cuh>
#include <gammut/gpu/count_sample.cuh>
#include <gammut/gpu/gamma_sample.cuh>
#include <gammut/gpu/normal_sample.cuh>

#include "table.cuh"

#if __has_include(<curand_kernel.h>)
#include <curand_kernel.h>

namespace bench {

using generator = curandStatePhilox4_32_10_t;

template <class T>
__device__ T uniform(generator& g) {
  if constexpr (sizeof(T) == sizeof(float))
    return curand_uniform(&g);
  else
    return curand_uniform_double(&g);
}

template <class T>
__device__ T normal(generator& g) {
  if constexpr (sizeof(T) == sizeof(float))
    return curand_normal(&g);
  else
    return curand_normal_double(&g);
}

template <class T>
__device__ T gamma(generator& g, T shape) {
  const T lowering = shape < 1 ? std::pow(uniform<T>(g), 1 / shape) : 1;
  const T d = (shape < 1 ? shape + 1 : shape) - T(1) / 3, c = 1 / std::sqrt(9 * d);
  for (;;) {
    const T z = normal<T>(g), root = 1 + c * z, v = root * root * root, u = uniform<T>(g), square = z * z;
    if (root <= 0) continue;
    if (u < 1 - T(0.0331) * square * square || std::log(u) < square / 2 + d * (1 - v + std::log(v))) {
      return lowering * d * v;
    }
  }
}

// A thread makes several draws, so that it uses all the bits that the generator makes at a time.
constexpr int draws_per_thread = 4;

template <class F, class T, class... In>
__global__ void draw_kernel(F f, std::size_t threads, T* out, const In*... in) {
  if (thread_index() >= threads) return;
  generator g;
  curand_init(1, thread_index(), 0, &g);
  for (int j = 0; j < draws_per_thread; ++j) {
    const std::size_t i = thread_index() + j * threads;
    out[i] = f(g, in[i]...);
  }
}

template <class T, class F, class... In>
launch<T> on_draws(F f, const In*... in) {
  return [=](gammut::span<T> y) {
    const std::size_t threads = y.size() / draws_per_thread;
    draw_kernel<<<blocks_for(threads), block>>>(f, threads, y.data(), in...);
  };
}

}  // namespace bench

#define BENCH_CURAND(...) BENCH_FORMULA(__VA_ARGS__)
#else
namespace bench {
template <class T, class... In>
launch<T> on_draws(std::nullptr_t /*absent*/, const In*... /*in*/) {
  return {};
}
}  // namespace bench

#define BENCH_CURAND(...) nullptr
#endif

namespace bench {

template <class T, class Ours, class Formula, class... In>
void draws(table<T>& t, const char* function, Ours ours, const char* inputs, Formula formula, const In&... in) {
  t.row(function, inputs, t.size(), [&](gammut::span<T> y) { ours(gammut::random_key(1), 0, in..., y); },
        {"cuRAND", on_draws<T>(formula, in.data()...), same_distribution<T>});
}

template <class T>
void samplers(table<T>& t) {
  const device_array<T> low(t.uniform(0, 1)), high(t.uniform(1, 2));
  draws(t, BENCH_CALL(uniform_sample), "", BENCH_CURAND((generator & g, T a, T b), a + (b - a) * uniform<T>(g)), low,
        high);
  draws(t, BENCH_CALL(normal_sample), "", BENCH_CURAND((generator & g, T mean, T sd), mean + sd * normal<T>(g)), low,
        high);

  const device_array<T> a(t.log_uniform(0.3, 100)), b(t.log_uniform(0.3, 100)), mean(t.log_uniform(0.1, 1000));
  draws(t, BENCH_CALL(gamma_sample), "0.3 to 100", BENCH_CURAND((generator & g, T a, T rate), gamma(g, a) / rate), a,
        high);
  draws(t, BENCH_CALL(beta_sample), "0.3 to 100",
        BENCH_CURAND((generator & g, T a, T b), 1 / (1 + gamma(g, b) / gamma(g, a))), a, b);
  // Above a mean of 64, cuRAND's draws are only approximately Poisson.
  draws(t, BENCH_CALL(poisson_sample), "0.1 to 1000",
        BENCH_CURAND((generator & g, T mean), static_cast<T>(curand_poisson(&g, mean))), mean);
}

BENCH_FAMILY(samplers);

}  // namespace bench
