// Autodiff scalars in a kernel.
#include <cstddef>

#include "cuda/for_each_thread.cuh"
#include "cuda/harness.hpp"
#include "support/dual.hpp"
#include "support/samples.hpp"

namespace test {
namespace {

// Each element has two arguments, and four results.
struct first_and_second_order {
  const float* in;
  float* out;

  __host__ __device__ void operator()(std::size_t i) const {
    using S = dual<float, 1>;
    const S a{in[2 * i], {0.3F}}, b{in[2 * i + 1], {-1.7F}};
    const S y = gammut::lbeta(a, b);
    const dual<S, 1> z = gammut::log(dual<S, 1>{a, {b}});
    out[4 * i] = y.value;
    out[4 * i + 1] = y.d[0];
    out[4 * i + 2] = z.d[0].value;
    out[4 * i + 3] = z.d[0].d[0];
  }
};

GPU_TEST(argument_types, autodiff_scalars_in_a_kernel) {
  constexpr std::size_t n = 100;
  random_source<float> random;
  managed<float> in(2 * n), found(4 * n), want(4 * n);
  for (float& x : in) x = samples::parameter(random, spread::wild);
  for (std::size_t i = 0; i < n; ++i) first_and_second_order{in.data(), want.data()}(i);
  for_each_thread::run(n, first_and_second_order{in.data(), found.data()});
  expect_equal_bits(found, want, "autodiff");
}

}  // namespace
}  // namespace test
