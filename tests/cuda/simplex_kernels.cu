// Everything of the simplex family that nvcc must compile, in one file so that each kernel is compiled once.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <gammut/gpu/simplex.cuh>

#include "cuda/for_each_thread.cuh"
#include "cuda/simplex.hpp"
#include "families/simplex/forms.hpp"
#include "families/simplex/samples.hpp"

namespace test::simplex {
namespace {

namespace gpu = gammut::gpu;
using std::size_t;

template <class T, class Reals, class Integers>
void queue(const call<T>& c, const Reals& alpha, const Reals& d_value, const Integers& target) {
  const auto x = c.x, d_y = c.d_y;
  const auto y = c.y;
  const auto value = c.value;
  const auto size = c.size;
  switch (c.f) {
#define GAMMUT_TEST_CASE(name, ...) \
  case function::name:              \
    return gpu::name(__VA_ARGS__, stream());
    GAMMUT_TEST_SIMPLEX_FUNCTIONS(GAMMUT_TEST_CASE)
#undef GAMMUT_TEST_CASE
  }
}

struct row_in_each_thread {
  call<float> c;
  __device__ void operator()(size_t i) const { call_on_row(c, i); }
};

template <class Half>
std::vector<float> widened(const managed<Half>& values) {
  return {values.begin(), values.end()};
}

GPU_TEST(simplex, half_inputs_count_as_their_floats) {
  random_source<float> random;
  for (const size_t width : {5, 8, 100}) {
    batch<float> in = mixed_rows(random, all_shapes, width);
    const managed<__half> z(in.x.begin(), in.x.end());
    managed<float> y(in.x.size());
    gpu::sparsemax(gammut::rows(z, width), gammut::rows(y, width), stream());
    finish();
    in.x = widened(z);
    expect_equal_bits(y, run<managed_allocator>(gpu_rows<float>, function::sparsemax, in).y,
                      case_name("__half logits", {width}));

    const managed<__nv_bfloat16> p(y.begin(), y.end()), d_p(in.d_y.begin(), in.d_y.end());
    gpu::sparsemax_backward(gammut::rows(p, width), gammut::rows(d_p, width), gammut::rows(y, width), stream());
    finish();
    in.x = widened(p);
    in.d_y = widened(d_p);
    expect_equal_bits(y, run<managed_allocator>(gpu_rows<float>, function::sparsemax_backward, in).y,
                      case_name("__nv_bfloat16 gradients", {width}));
  }
}

GPU_TEST(simplex, an_array_is_one_row_and_the_stream_is_optional) {
  const managed<float> z{0, 0.5, 1};
  managed<float> p(3), threshold(1);
  managed<int> size(1);
  gpu::sparsemax(z, p);
  gpu::sparsemax_support(z, size, threshold);
  check_cuda(cudaDeviceSynchronize());
  expect_equal_bits(p, std::vector<float>{0, 0.25, 0.75}, "p");
  EXPECT(size[0] == 2 && threshold[0] == 0.25F);
}

}  // namespace

template <class T>
void device<T>::on_rows(const call<T>& c) {
  queue(c, c.alpha, c.d_value, c.target);
}

template <class T>
void device<T>::with_numbers(const call<T>& c) {
  queue(c, c.alpha[0], c.d_value[0], c.target[0]);
}

void in_kernel(const call<float>& c) { for_each_thread::run(c.x.rows(), row_in_each_thread{c}); }

template struct device<float>;
template struct device<double>;

}  // namespace test::simplex
