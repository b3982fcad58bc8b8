// Arguments that are not arrays of the output's type: numbers, integer counts, the other real type, and plain rows.
#include <cstdint>
#include <gammut/gpu/beta_binomial.cuh>
#include <gammut/gpu/digamma.cuh>
#include <gammut/gpu/evidential_loss.cuh>
#include <gammut/gpu/lgamma.cuh>
#include <gammut/gpu/log.cuh>
#include <stdexcept>

#include "cuda/evidential.hpp"
#include "cuda/harness.hpp"
#include "cuda/runtime_spy.hpp"

namespace test {
namespace {

namespace gpu = gammut::gpu;
using std::size_t;

constexpr size_t n = 517;  // a full tile, and a few more

template <class T>
managed<T> parameters(std::uint64_t seed) {
  random_source<T> random(seed);
  managed<T> values(n);
  for (T& x : values) x = samples::parameter(random, spread::wild);
  return values;
}

template <class T, class F>
std::vector<T> tabulate(const F& f) {
  std::vector<T> values(n);
  for (size_t i = 0; i < n; ++i) values[i] = f(i);
  return values;
}

GPU_TEST(argument_types, integer_counts_and_numbers) {
  managed<std::uint8_t> k(n);
  for (size_t i = 0; i < n; ++i) k[i] = static_cast<std::uint8_t>(i % 15);
  const managed<float> a = parameters<float>(1);
  managed<float> out(n);
  runtime_spy spy;
  spy.feigns_long_arrays = true;
  gpu::beta_binomial_logpmf(k, 12, a, 0.1, out, stream());
  finish();
  expect_equal_bits(out, tabulate<float>([&](size_t i) { return gammut::beta_binomial_logpmf(k[i], 12, a[i], 0.1F); }),
                    "beta_binomial_logpmf");
}

GPU_TEST(argument_types, wide_integers_round_to_nearest) {
  random_source<float> random;
  managed<std::int64_t> x(n);
  for (std::int64_t& value : x) value = random.count(63);
  managed<float> out(n);
  gpu::lgamma(x, out, stream());
  finish();
  expect_equal_bits(out, tabulate<float>([&](size_t i) { return gammut::lgamma(static_cast<float>(x[i])); }), "lgamma");
}

GPU_TEST(argument_types, a_number_alone_fills_the_output) {
  managed<double> out(n);
  gpu::digamma(3, out, stream());
  finish();
  expect_equal_bits(out, std::vector<double>(n, gammut::digamma(3.0)), "digamma");
}

// Subnormal floats are what --use_fast_math would flush in a conversion.
GPU_TEST(argument_types, the_other_real_type) {
  managed<float> narrow = parameters<float>(2), narrow_out(n);
  managed<double> wide = parameters<double>(3), wide_out(n);
  narrow[0] = limits<float>::denorm_min();
  wide[0] = 1e-42;
  gpu::log(narrow, wide_out, stream());
  gpu::log(wide, narrow_out, stream());
  finish();
  expect_equal_bits(wide_out, tabulate<double>([&](size_t i) { return gammut::log(double{narrow[i]}); }), "widened");
  expect_equal_bits(narrow_out, tabulate<float>([&](size_t i) { return gammut::log(static_cast<float>(wide[i])); }),
                    "narrowed");
}

GPU_TEST(argument_types, one_integer_label_on_the_default_stream) {
  random_source<float> random;
  const managed<float> alpha = managed_copy(samples::evidential(random, spread::wide, n).alpha);
  const float label = 1;
  managed<float> found(1);
  std::vector<float> want(1);
  gpu::evidential_loss(gammut::rows(alpha, 2), 1, {}, found);
  check_cuda(cudaStreamSynchronize(nullptr));
  host_evidential<float>().mean_loss(gammut::rows(alpha, 2), {&label, n, 0}, {}, view(want), {});
  expect_equal_bits(found, want, "evidential_loss");
}

// A trap leaves the context unusable, so this is a group, and a process, of its own.
__global__ void trap_kernel() { __trap(); }

GPU_TEST(lost_context, a_call_throws_with_cudas_message) {
  managed<double> out(n);
  trap_kernel<<<1, 1>>>();
  const cudaError_t status = cudaDeviceSynchronize();
  EXPECT(status != cudaSuccess);
  try {
    gpu::digamma(3, out);
    expect(false, "nothing was thrown");
  } catch (const std::runtime_error& error) {
    expect(error.what() == std::string("gammut::gpu::digamma: ") + cudaGetErrorString(status), error.what());
  }
}

}  // namespace
}  // namespace test
