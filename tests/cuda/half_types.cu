// __half and __nv_bfloat16. The reference converts with the host functions of CUDA's own headers, and computes in
// float.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdint>
#include <cstring>
#include <gammut/beta_binomial.hpp>
#include <gammut/gpu/dirichlet_kl.cuh>
#include <gammut/gpu/evidential_loss.cuh>
#include <gammut/gpu/exp.cuh>
#include <gammut/gpu/lbeta.cuh>
#include <gammut/gpu/log.cuh>
#include <gammut/lgamma.hpp>
#include <type_traits>

#include "cuda/evidential.hpp"
#include "cuda/for_each_thread.cuh"
#include "cuda/runtime_spy.hpp"

namespace test {
namespace {

namespace gpu = gammut::gpu;
using std::size_t;

#define GPU_TEST_OF_HALVES(name) GPU_TEST_OF_TYPES(half_types, name, __half, __nv_bfloat16)

static_assert(std::is_same_v<decltype(gammut::lgamma(__half())), float>);
static_assert(std::is_same_v<decltype(gammut::beta_binomial_logpmf(1, 2, __half(), __nv_bfloat16())), float>);
static_assert(std::is_same_v<decltype(gammut::lbeta(__nv_bfloat16(), 1.0)), double>);

constexpr size_t patterns = 65536;

template <class T>
managed<T> every_pattern() {
  std::vector<std::uint16_t> bits(patterns);
  for (size_t i = 0; i < patterns; ++i) bits[i] = static_cast<std::uint16_t>(i);
  managed<T> all(patterns);
  std::memcpy(static_cast<void*>(all.data()), bits.data(), patterns * sizeof(T));
  return all;
}

template <class Range, class F>
std::vector<float> mapped(const Range& range, const F& f) {
  std::vector<float> values(range.size());
  for (size_t i = 0; i < values.size(); ++i) values[i] = f(range[i]);
  return values;
}

template <class Range>
std::vector<float> widened(const Range& range) {
  return mapped(range, [](auto x) { return static_cast<float>(x); });
}

template <class T>
float rounded(float x) {
  return static_cast<float>(T(x));
}

template <class T>
managed<T> narrowed(const std::vector<float>& values) {
  return managed<T>(values.begin(), values.end());
}

template <class T>
struct log1p_of {
  const T* x;
  float* y;
  __device__ void operator()(size_t i) const { y[i] = gammut::log1p(x[i]); }
};

// log1p keeps the sign of zero, and tells apart all neighbouring values above -1, subnormal ones included.
GPU_TEST_OF_HALVES(every_pattern_is_read_as_its_float) {
  const managed<T> x = every_pattern<T>();
  const std::vector<float> want = mapped(widened(x), [](float v) { return gammut::log1p(v); });
  expect_equal_bits(mapped(x, [](T v) { return gammut::log1p(v); }), want, "a scalar on the host");
  expect_equal_bits(mapped(x, [](T v) { return gammut::detail::widen(v); }), widened(x), "the conversion itself");

  managed<float> in_kernel(patterns), on_gpu(patterns), on_host(patterns);
  for_each_thread::run(patterns, log1p_of<T>{x.data(), in_kernel.data()});
  gpu::log1p(x, on_gpu, stream());
  finish();
  gammut::log1p(x, on_host);
  expect_equal_bits(in_kernel, want, "a scalar in a kernel");
  expect_equal_bits(on_gpu, want, "an array on the device");
  expect_equal_bits(on_host, want, "an array on the host");
}

template <class T>
struct conversions {
  const T* half;
  float* widened;
  const float* real;
  T* narrowed;
  __device__ void operator()(size_t i) const {
    if (i < patterns) widened[i] = gammut::detail::convert<float>(half[i]);
    narrowed[i] = gammut::detail::convert<T>(real[i]);
  }
};

// No public function returns its argument, so ties are reached through the conversion that all outputs use.
GPU_TEST_OF_HALVES(conversions_on_the_device_at_every_pattern_and_every_tie) {
  const managed<T> x = every_pattern<T>();
  const std::vector<float> exact = widened(x);
  managed<float> real(exact.begin(), exact.end()), wide(patterns);
  for (size_t i = 1; i < patterns; ++i) {
    // Past the largest finite value, the step before it tells where overflow begins.
    const float step = std::isinf(exact[i]) ? exact[i - 1] - exact[i - 2] : exact[i] - exact[i - 1];
    const float tie = exact[i - 1] + step / 2;
    real.insert(real.end(), {stepped(tie, -1), tie, stepped(tie, 1)});
  }
  real.insert(real.end(), {from_bits<float>(0x7f800001), from_bits<float>(0xffffffff), limits<float>::max()});
  managed<T> narrow(real.size());
  for_each_thread::run(real.size(), conversions<T>{x.data(), wide.data(), real.data(), narrow.data()});
  expect_equal_bits(wide, exact, "widened");
  expect_equal_bits(widened(narrow), mapped(real, rounded<T>), "narrowed");
}

GPU_TEST_OF_HALVES(outputs_are_rounded_to_nearest) {
  const managed<T> x = every_pattern<T>();
  const std::vector<float> want = mapped(widened(x), [](float v) { return rounded<T>(gammut::exp(v)); });
  managed<T> all(patterns);
  gpu::exp(x, all, stream());
  finish();
  expect_equal_bits(widened(all), want, "every pattern");

  // Each alignment and each tail of a packet, in place, among neighbours that must stay.
  constexpr size_t start = 0x3c00;
  for (size_t offset = 0; offset < 5; ++offset) {
    for (size_t n = 0; n < 10; ++n) {
      managed<T> y(&x[start], &x[start + 16]);
      std::vector<float> expected = widened(y);
      for (size_t i = offset; i < offset + n; ++i) expected[i] = want[start + i];
      const gammut::span<T> part(&y[offset], n);
      gpu::exp(part, part, stream());
      finish();
      expect_equal_bits(widened(y), expected, case_name("in place", {offset, n}));
    }
  }
}

GPU_TEST(half_types, both_types_in_a_call_with_several_outputs) {
  random_source<float> random;
  const auto in = samples::dirichlet(random, spread::ordinary, 600, 1);
  const managed<__half> a = narrowed<__half>(in.p);
  const __nv_bfloat16 b(2.75F);
  managed<__nv_bfloat16> value(a.size()), d_a(a.size()), d_b(a.size());
  runtime_spy spy;
  spy.feigns_long_arrays = true;
  gpu::lbeta_grad(a, b, value, d_a, d_b, stream());
  finish();
  const auto want = [&](float gammut::lbeta_grad_result<float>::*part) {
    return mapped(widened(a), [&](float v) { return rounded<__nv_bfloat16>(gammut::lbeta_grad(v, 2.75F).*part); });
  };
  expect_equal_bits(widened(value), want(&gammut::lbeta_grad_result<float>::value), "value");
  expect_equal_bits(widened(d_a), want(&gammut::lbeta_grad_result<float>::d_a), "d_a");
  expect_equal_bits(widened(d_b), want(&gammut::lbeta_grad_result<float>::d_b), "d_b");
}

struct kl_of_each_row {
  matrix_in<__half> p;
  gammut::span<const __nv_bfloat16> q;
  float* kl;
  __device__ void operator()(size_t i) const { kl[i] = gammut::dirichlet_kl(p.row(i), q); }
};

GPU_TEST(half_types, dirichlet_kl_of_half_p_and_a_plain_array_of_bfloat16_q) {
  constexpr size_t rows = 3;
  random_source<float> random;
  for (const size_t width : {5, 70, 1030}) {
    auto drawn = samples::dirichlet(random, spread::ordinary, rows, width);
    drawn.p.back() = 0;
    const managed<__half> p = narrowed<__half>(drawn.p);
    const managed<__nv_bfloat16> q = narrowed<__nv_bfloat16>(slice(drawn.q, 0, width));
    const std::vector<float> wide_p = widened(p), wide_q = widened(q);
    std::vector<float> kl(rows), d_p(p.size()), d_q(p.size());
    row_form<float>("dirichlet_kl")
        .batch({gammut::rows(wide_p, width), gammut::rows(wide_q, width), view(kl), gammut::rows(d_p, width),
                gammut::rows(d_q, width)});

    managed<float> found(rows), found_d_p(p.size()), found_d_q(p.size()), in_kernel(rows);
    gpu::dirichlet_kl_grad(gammut::rows(p, width), q, found, gammut::rows(found_d_p, width),
                           gammut::rows(found_d_q, width), stream());
    for_each_thread::run(rows, kl_of_each_row{gammut::rows(p, width), q, in_kernel.data()});
    expect_equal_bits(found, kl, case_name("value", {width}));
    expect_equal_bits(found_d_p, d_p, case_name("d_p", {width}));
    expect_equal_bits(found_d_q, d_q, case_name("d_q", {width}));
    expect_equal_bits(in_kernel, kl, case_name("in a kernel", {width}));
  }
}

GPU_TEST(half_types, evidential_loss_of_bfloat16_alpha_and_half_labels) {
  random_source<float> random;
  const auto drawn = samples::evidential(random, spread::wide, 300);
  const managed<__nv_bfloat16> alpha = narrowed<__nv_bfloat16>(drawn.alpha);
  const managed<__half> labels = narrowed<__half>(drawn.labels);
  const std::vector<float> wide_alpha = widened(alpha), wide_labels = widened(labels);
  std::vector<float> loss(1), d_alpha(alpha.size());
  host_evidential<float>().mean_loss(gammut::rows(wide_alpha, 2), view(wide_labels), {}, view(loss),
                                     gammut::rows(d_alpha, 2));

  managed<float> found(1), found_d_alpha(alpha.size());
  gpu::evidential_loss_grad(gammut::rows(alpha, 2), labels, {}, found, gammut::rows(found_d_alpha, 2), stream());
  finish();
  expect_equal_bits(found, loss, "loss");
  expect_equal_bits(found_d_alpha, d_alpha, "d_alpha");
}

}  // namespace
}  // namespace test
