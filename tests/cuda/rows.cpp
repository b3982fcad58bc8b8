// The functions of Dirichlet rows against their reference, with a thread, a warp and a block for each row. They share
// the code that launches them, so dirichlet_kl stands for all at the edges between those.
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include "cuda/harness.hpp"
#include "cuda/records.hpp"
#include "cuda/runtime_spy.hpp"

namespace test {
namespace {

using std::size_t;

/// One for each way of launching, with more rows than one block takes.
constexpr shape each_launch[] = {{259, 3}, {11, 70}, {3, 1030}};

template <class T>
samples::dirichlet_rows<T> draw(shape size, spread kind = spread::wide) {
  random_source<T> random(size.rows + size.width);
  return samples::dirichlet(random, kind, size.rows, size.width);
}

/// Where the reference is the host's, either of p and q may be one row. Returns the values.
template <class T>
std::vector<T> check(const gpu_rows_of<T>& f, const samples::dirichlet_rows<T>& in, shape size, size_t matrices,
                     layout how = layout::packed, bool in_place = false) {
  const auto [rows, width] = size;
  on_device<T> p(in.p, width, how), q(in.q, width, rotated(how, how == layout::packed ? 0 : 1));
  on_device<T> value(rows, 1), common(rows, 1), d_p(rows, width), d_q(rows, width);
  f.reference()({p.matrix(), q.matrix(), value.vector(), d_p.matrix(), d_q.matrix(), common.vector()});

  on_device<T> found(rows, 1, how), found_common(rows, 1, how), own_d_p(rows, width, how), own_d_q(rows, width, how, 1);
  on_device<T>& found_d_p = in_place ? p : own_d_p;
  on_device<T>& found_d_q = in_place ? q : own_d_q;
  f.queued({p.matrix(), q.matrix(), found.vector(), matrices > 0 ? found_d_p.matrix() : matrix_out<T>{},
            matrices > 1 ? found_d_q.matrix() : matrix_out<T>{}, found_common.vector()});
  const std::string name = case_name(f.name, {rows, width, matrices});
  expect_output(found, value.values(), name + ", value");
  if (matrices > 0) expect_output(found_d_p, d_p.values(), name + ", d_p");
  if (matrices > 1) expect_output(found_d_q, d_q.values(), name + ", d_q");
  if (f.is_hessian) expect_output(found_common, common.values(), name + ", common");
  if (matrices < 2) expect_output(q, in.q, name + ", q");
  return found.values();
}

GPU_TEST_OF_REALS(rows, every_function_in_place_with_a_thread_a_warp_and_a_block_per_row) {
  for (const gpu_rows_of<T>& f : every<gpu_rows_of<T>>()) {
    const auto check_shape = [&](shape size, layout how) {
      random_source<T> random(size.width);
      auto in = f.draw(random, spread::wide, size.rows, size.width);
      // One row is invalid and one is extreme.
      if (size.rows > 2) in.p[size.width - 1] = -1, in.p[size.width] = limits<T>::denorm_min();
      check(f, in, size, f.matrices, how, true);
    };
    check_shape({0, 5}, layout::packed);
    check_shape({259, 3}, layout::transposed);
    check_shape({9, 70}, layout::reversed);
    check_shape({2, 1030}, layout::padded);
  }
}

// Each number of derivatives has kernels of its own.
GPU_TEST_OF_REALS(rows, every_function_with_fewer_derivatives) {
  for (const gpu_rows_of<T>& f : every<gpu_rows_of<T>>()) {
    if (!f.has_value || f.is_hessian) continue;
    for (const shape size : {shape{33, 2}, {2, 45}, {1, 1024}}) {
      random_source<T> random(size.width);
      const auto in = f.draw(random, spread::ordinary, size.rows, size.width);
      for (size_t matrices = 0; matrices < f.matrices; ++matrices) check(f, in, size, matrices);
    }
  }
}

template <class T>
const gpu_rows_of<T>& kl() {
  return named<gpu_rows_of<T>>("dirichlet_kl");
}

template <class T>
void check_launch(shape size, size_t threads_per_row) {
  const size_t block = threads_per_row <= 32 ? 128 : threads_per_row;
  runtime_spy spy;
  for (const size_t gradients : {0, 1, 2}) check(kl<T>(), draw<T>(size), size, gradients);
  EXPECT(spy.grids.size() == 3 && spy.grids[0] == (size.rows * threads_per_row + block - 1) / block);
}

GPU_TEST_OF_REALS(rows, a_thread_per_row) {
  for (const shape size : {shape{1, 1}, {257, 2}, {33, 7}, {9, 31}, {9, 32}}) check_launch<T>(size, 1);
}

GPU_TEST_OF_REALS(rows, a_warp_per_row) {
  for (const shape size : {shape{9, 33}, {8, 63}, {1, 64}, {17, 65}, {2, 1023}}) check_launch<T>(size, 32);
}

GPU_TEST_OF_REALS(rows, a_block_per_row) {
  for (const shape size : {shape{1, 1024}, {2, 1279}, {1, 1280}, {2, 1281}, {1, 2100}}) check_launch<T>(size, 320);
}

GPU_TEST_OF_REALS(rows, one_row_for_all) {
  for (const shape size : each_launch) {
    const auto many = draw<T>(size), one = draw<T>({1, size.width});
    check(kl<T>(), {many.p, one.q}, size, 2);
    check(kl<T>(), {one.p, many.q}, size, 2);
  }
}

GPU_TEST_OF_REALS(rows, strided_and_in_place) {
  for (const shape size : each_launch) {
    for (const layout how : all_layouts) check(kl<T>(), draw<T>(size), size, 2, how, how == layout::packed);
  }
}

// The threads of a team take different numbers of steps, and then fetch that component's terms from the one that has
// it.
GPU_TEST_OF_REALS(rows, one_component_is_most_of_its_row) {
  for (const size_t width : {3, 33, 70, 1030}) {
    const shape size{3, width};
    auto in = draw<T>(size, spread::ordinary);
    for (size_t i = 0; i < in.p.size(); ++i) in.q[i] = in.p[i] *= T(0x1p-20);
    for (size_t row = 0; row < size.rows; ++row) {
      const size_t most = row * width + row * (width - 1) / 2;
      in.p[most] = 3, in.q[most] = 7;
    }
    check(kl<T>(), in, size, 2, layout::packed, true);
  }
}

// Rows that share a warp or a block take different paths here, which is where a barrier could be missed.
GPU_TEST_OF_REALS(rows, invalid_and_extreme_rows_among_ordinary_ones) {
  const T invalid[] = {0, -1, limits<T>::infinity(), limits<T>::quiet_NaN()};
  for (const size_t width : {3, 70, 1030}) {
    const shape size{8, width};
    auto in = draw<T>(size, spread::ordinary);
    for (size_t i = 0; i < 4; ++i) (i % 2 == 0 ? in.p : in.q)[(i + 1) * width + i * (width - 1) / 3] = invalid[i];
    in.p[6 * width - 1] = limits<T>::denorm_min();
    in.q[6 * width] = limits<T>::max() / 1024;
    const std::vector<T> values = check(kl<T>(), in, size, 2, layout::packed, true);
    for (size_t row = 0; row < size.rows; ++row) EXPECT(std::isnan(values[row]) == (row >= 1 && row <= 4));
  }
}

GPU_TEST_OF_REALS(rows, more_rows_than_the_grid_takes) {
  runtime_spy spy;
  spy.most_blocks = 1;
  for (const shape size : each_launch) check(kl<T>(), draw<T>(size, spread::wild), size, 1);
}

}  // namespace
}  // namespace test
