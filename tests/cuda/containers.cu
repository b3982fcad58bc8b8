// Thrust's vectors, CUDA's mdspan, and matrices in elementwise calls.
#include <thrust/device_vector.h>

#if __has_include(<cuda/std/mdspan>)  // CUDA 12.1 has none
#include <cuda/std/mdspan>
#endif
#include <gammut/gpu/lbeta.cuh>
#include <gammut/gpu/log.cuh>
#include <gammut/gpu/reductions.cuh>
#include <stdexcept>

#include "cuda/harness.hpp"
#include "support/mdspan_checks.hpp"

namespace test {
namespace {

namespace gpu = gammut::gpu;
using std::size_t;

std::vector<float> counting(size_t size, float first) {
  std::vector<float> values(size);
  for (float& x : values) x = first++;
  return values;
}

std::vector<float> logs_of(std::vector<float> values) {
  for (float& x : values) x = gammut::log(x);
  return values;
}

template <class Call>
bool is_refused(const Call& call) {
  try {
    call();
  } catch (const std::invalid_argument&) {
    return true;
  }
  return false;
}

GPU_TEST(containers, matrices_are_paired_by_row_and_column) {
  constexpr size_t shapes[][2] = {{0, 3}, {1, 5}, {5, 1}, {7, 41}};
  for (const auto& [rows, cols] : shapes) {
    const std::vector<float> x = counting(rows * cols, 0.5), want = logs_of(x);
    for (const layout of_input : all_layouts) {
      for (const layout of_output : all_layouts) {
        on_device<float> in(x, cols, of_input), out(rows, cols, of_output);
        gpu::log(in.matrix(), out.matrix(), stream());
        finish();
        expect_output(out, want, case_name("log", {rows, cols, size_t(of_input), size_t(of_output)}));
      }
    }
  }
}

GPU_TEST(containers, matrices_with_a_number_and_several_outputs) {
  const std::vector<float> a = counting(15, 0.5);
  std::vector<float> value, d_a, d_b;
  for (const float x : a) {
    const auto y = gammut::lbeta_grad(x, 3.0F);
    value.push_back(y.value), d_a.push_back(y.d_a), d_b.push_back(y.d_b);
  }
  for (const layout how : {layout::packed, layout::transposed}) {
    on_device<float> in_place(a, 5), y_a(3, 5), y_b(3, 5, how);
    gpu::lbeta_grad(in_place.matrix(), 3, in_place.matrix(), y_a.matrix(), y_b.matrix(), stream());
    finish();
    expect_output(in_place, value, "value");
    expect_output(y_a, d_a, "d_a");
    expect_output(y_b, d_b, "d_b");
  }
}

GPU_TEST(containers, matrices_that_do_not_fit_are_refused) {
  on_device<float> wide(2, 3), tall(3, 2), square(3, 3);
  EXPECT(is_refused([&] { gpu::log(wide.matrix(), tall.matrix(), stream()); }));
  EXPECT(is_refused([&] { gpu::log(square.matrix(), square.matrix().transposed(), stream()); }));
}

GPU_TEST(containers, device_vectors) {
  const std::vector<float> x = counting(6, 1);
  const thrust::device_vector<float> in(x.begin(), x.end());
  thrust::device_vector<float> out(x.begin(), x.end());
  const auto read_back = [&] {
    finish();
    std::vector<float> found(out.size());
    thrust::copy(out.begin(), out.end(), found.begin());
    return found;
  };
  gpu::log(in, out, stream());
  expect_equal_bits(read_back(), logs_of(x), "log");
  gpu::log(gammut::matrix(in, 2, 3).transposed(), gammut::matrix(out, 3, 2), stream());
  expect_equal_bits(read_back(), logs_of({1, 4, 2, 5, 3, 6}), "log of the transpose");
  gpu::matvec(gammut::rows(in, 1), gammut::span{gammut::span(in).data() + 1, 1}, out, stream());
  expect_equal_bits(read_back(), std::vector<float>{2, 4, 6, 8, 10, 12}, "matvec");
}

#if __has_include(<cuda/std/mdspan>)
namespace cs = cuda::std;

GPU_TEST(containers, mdspans_on_the_host) {
  check_mdspans<cs::mdspan, cs::dextents, cs::array, cs::layout_right, cs::layout_left, cs::layout_stride>(
      [](bool holds, const char* claim) { expect(holds, claim); });
}

using by_rows = cs::mdspan<float, cs::dextents<int, 2>>;
using by_columns = cs::mdspan<const float, cs::extents<int, 2, 3>, cs::layout_left>;
using flat = cs::mdspan<float, cs::dextents<int, 1>>;

__global__ void use_views(by_columns m, flat row, int negative, float* out) {
  out[0] = gammut::sum(row);
  out[1] = gammut::sum(m);
  out[2] = static_cast<float>(gammut::span<float>{out, negative}.size());
}

GPU_TEST(containers, mdspans_on_the_device) {
  managed<float> x{1, 2, 3, 4, 5, 6}, out(6), sums(3, -1);
  const by_columns m(x.data());
  gpu::log(m, by_rows(out.data(), 2, 3), stream());
  finish();
  expect_equal_bits(out, logs_of({1, 3, 5, 2, 4, 6}), "log");
  gpu::matvec(m, flat(x.data(), 3), flat(out.data(), 2), stream());
  use_views<<<1, 1, 0, stream()>>>(m, flat(x.data(), 3), -2, sums.data());
  finish();
  EXPECT(out[0] == 22 && out[1] == 28);
  expect_equal_bits(sums, std::vector<float>{6, 21, 0}, "in a kernel");
}
#endif

}  // namespace
}  // namespace test
