// gpu::dirichlet_kl against the host's bits, with a thread, a warp and a block for each row.
#include <cmath>
#include <cstddef>
#include <vector>

#include "cuda/forms.hpp"
#include "cuda/runtime_spy.hpp"

namespace test {
namespace {

using std::size_t;

struct shape {
  size_t rows, width;
};

/// One for each way of launching, with more rows than one block takes.
constexpr shape each_launch[] = {{259, 3}, {11, 70}, {3, 1030}};

template <class T>
samples::dirichlet_rows<T> draw(shape size, spread kind = spread::wide) {
  random_source<T> random(size.rows + size.width);
  return samples::dirichlet(random, kind, size.rows, size.width);
}

/// Either of p and q may be one row. Returns the values.
template <class T>
std::vector<T> check(const samples::dirichlet_rows<T>& in, shape size, size_t gradients, layout how = layout::packed,
                     bool in_place = false) {
  const auto [rows, width] = size;
  std::vector<T> kl(rows), d_p(rows * width), d_q(rows * width);
  host_arrays<T>().dirichlet_kl(gammut::rows(in.p, width), gammut::rows(in.q, width), view(kl),
                                gammut::rows(d_p, width), gammut::rows(d_q, width));

  on_device<T> p(in.p, width, how), q(in.q, width, rotated(how, how == layout::packed ? 0 : 1));
  on_device<T> found(rows, 1, how), own_d_p(rows, width, how), own_d_q(rows, width, how, 1);
  on_device<T>& found_d_p = in_place ? p : own_d_p;
  on_device<T>& found_d_q = in_place ? q : own_d_q;
  gpu_calls<T>().dirichlet_kl(p.matrix(), q.matrix(), found.vector(),
                              gradients > 0 ? found_d_p.matrix() : matrix_out<T>{},
                              gradients > 1 ? found_d_q.matrix() : matrix_out<T>{});
  expect_output(found, kl, case_name("value", {rows, width, gradients}));
  if (gradients > 0) expect_output(found_d_p, d_p, case_name("d_p", {rows, width, gradients}));
  if (gradients > 1) expect_output(found_d_q, d_q, case_name("d_q", {rows, width, gradients}));
  return found.values();
}

template <class T>
void check_launch(shape size, size_t threads_per_row) {
  constexpr size_t block = 256;
  runtime_spy spy;
  for (const size_t gradients : {0, 1, 2}) check(draw<T>(size), size, gradients);
  EXPECT(spy.grids.size() == 3 && spy.grids[0] == (size.rows * threads_per_row + block - 1) / block);
}

GPU_TEST_OF_REALS(dirichlet_kl, a_thread_per_row) {
  for (const shape size : {shape{1, 1}, {257, 2}, {33, 7}, {9, 31}, {9, 32}}) check_launch<T>(size, 1);
}

GPU_TEST_OF_REALS(dirichlet_kl, a_warp_per_row) {
  for (const shape size : {shape{9, 33}, {8, 63}, {1, 64}, {17, 65}, {2, 1023}}) check_launch<T>(size, 32);
}

GPU_TEST_OF_REALS(dirichlet_kl, a_block_per_row) {
  for (const shape size : {shape{1, 1024}, {2, 1025}, {2, 1279}, {1, 2100}}) check_launch<T>(size, 256);
}

GPU_TEST_OF_REALS(dirichlet_kl, no_rows) { check<T>({}, {0, 5}, 2); }

GPU_TEST_OF_REALS(dirichlet_kl, one_row_for_all) {
  for (const shape size : each_launch) {
    const auto many = draw<T>(size), one = draw<T>({1, size.width});
    check<T>({many.p, one.q}, size, 2);
    check<T>({one.p, many.q}, size, 2);
  }
}

GPU_TEST_OF_REALS(dirichlet_kl, strided_and_in_place) {
  for (const shape size : each_launch) {
    for (const layout how : all_layouts) check(draw<T>(size), size, 2, how, how == layout::packed);
  }
}

// Rows that share a warp or a block take different paths here, which is where a barrier could be missed.
GPU_TEST_OF_REALS(dirichlet_kl, invalid_and_extreme_rows_among_ordinary_ones) {
  const T invalid[] = {0, -1, limits<T>::infinity(), limits<T>::quiet_NaN()};
  for (const size_t width : {3, 70, 1030}) {
    const shape size{8, width};
    auto in = draw<T>(size, spread::ordinary);
    for (size_t i = 0; i < 4; ++i) (i % 2 == 0 ? in.p : in.q)[(i + 1) * width + i * (width - 1) / 3] = invalid[i];
    in.p[6 * width - 1] = limits<T>::denorm_min();
    in.q[6 * width] = limits<T>::max() / 1024;
    const std::vector<T> kl = check(in, size, 2, layout::packed, true);
    for (size_t row = 0; row < size.rows; ++row) EXPECT(std::isnan(kl[row]) == (row >= 1 && row <= 4));
  }
}

GPU_TEST_OF_REALS(dirichlet_kl, more_rows_than_the_grid_takes) {
  runtime_spy spy;
  spy.most_blocks = 1;
  for (const shape size : each_launch) check(draw<T>(size, spread::wild), size, 1);
}

}  // namespace
}  // namespace test
