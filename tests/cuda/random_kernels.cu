// Everything of the samplers that nvcc must compile, in one file so that each kernel is compiled once. Each type of
// operand makes another kernel, so the cheapest samplers try those for all.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <gammut/gpu/random.cuh>

#include "cuda/for_each_thread.cuh"
#include "cuda/random.hpp"
#include "families/random/forms.hpp"

namespace test::sampler_calls {
namespace {

namespace gpu = gammut::gpu;
using std::size_t;

struct draw_in_each_thread {
  call<float> c;
  bool is_row;
  __device__ void operator()(size_t i) const { is_row ? call_on_row(c, i) : call_on_element(c, i); }
};

struct split_in_each_thread {
  gammut::random_key key;
  std::uint64_t first;
  gammut::span<std::uint64_t> keys;
  __device__ void operator()(size_t i) const { keys[i] = key.split(first + i).value(); }
};

template <class Number>
std::vector<float> as_floats(const managed<Number>& values) {
  return {values.begin(), values.end()};
}

template <class Half>
void expect_rounded(const managed<Half>& found, const std::vector<float>& want, const std::string& what) {
  expect_equal_bits(as_floats(found), as_floats(managed<Half>(want.begin(), want.end())), what);
}

GPU_TEST(random, half_types_numbers_and_arrays) {
  random_source<float> random;
  batch<float> given = drawn_batch(random, function::normal_sample, 15, 1);
  const gammut::random_key key(given.seed);
  const managed<__half> mean(given.in[0].begin(), given.in[0].end());
  managed<__nv_bfloat16> z(given.rows);
  gpu::normal_sample(key, given.first, mean, 2, z, stream());
  finish();
  given.in = {as_floats(mean), std::vector<float>(given.rows, 2)};
  expect_rounded(z, run<managed_allocator>(on_gpu<float>, given).out[0], "normal_sample");

  given = drawn_batch(random, function::poisson_sample, 15, 1);
  managed<__half> counts(given.rows);
  const managed<float> means = managed_copy(given.in[0]);
  gpu::poisson_sample(key, given.first, means, counts, stream());
  finish();
  expect_rounded(counts, run<managed_allocator>(on_gpu<float>, given).out[0], "poisson_sample");
}

GPU_TEST(random, integer_outputs_shared_rows_and_the_default_stream) {
  const batch<float> given{function::poisson_sample, 6, 1, {{0, 3, 100, 1000, -1, 200}}};
  const gammut::random_key key(given.seed);
  const managed<float> means = managed_copy(given.in[0]);
  managed<std::uint8_t> bytes(given.rows);
  gpu::poisson_sample(key, given.first, means, bytes);
  check_cuda(cudaDeviceSynchronize());
  std::vector<float> want = run<managed_allocator>(on_gpu<float>, given).out[0];
  want[3] = want[4] = 255;
  expect_equal_bits(as_floats(bytes), want, "poisson_sample");

  const managed<float> p(4, 0.25);
  const managed<int> n{1000, 1000, -1};
  managed<int> counts(12);
  gpu::multinomial_sample(key, given.first, n, p, gammut::rows(counts, 4));
  check_cuda(cudaDeviceSynchronize());
  want = run<managed_allocator>(on_gpu<float>, alike<float>(function::multinomial_sample, 2, 4, {1000, 0.25})).out[0];
  want.resize(12, -1);
  expect_equal_bits(as_floats(counts), want, "multinomial_sample");
}

}  // namespace

template <class T>
void device<T>::queue(const call<T>& c) {
  const gammut::random_key key(c.seed);
  const std::uint64_t first = c.first;
  const auto in = [&](int j) { return c.in[j]; };
  const auto out = [&](int j) { return c.out[j]; };
  const auto trials = c.in[0].column(0);
  switch (c.f) {
#define GAMMUT_TEST_CALL(name, ...) gpu::name(__VA_ARGS__, stream())
    GAMMUT_TEST_NUMBER_SAMPLERS(GAMMUT_TEST_NUMBER_CASE)
    GAMMUT_TEST_ROW_CASES
#undef GAMMUT_TEST_CALL
  }
}

void in_kernel(const call<float>& c) {
  const bool is_row = draws_rows(c.f);
  for_each_thread::run(c.out[0].rows() * (is_row ? 1 : c.out[0].cols()), draw_in_each_thread{c, is_row});
}

void split_in_kernel(std::uint64_t seed, std::uint64_t first, gammut::span<std::uint64_t> keys) {
  for_each_thread::run(keys.size(), split_in_each_thread{gammut::random_key(seed), first, keys});
}

template struct device<float>;
template struct device<double>;

}  // namespace test::sampler_calls
