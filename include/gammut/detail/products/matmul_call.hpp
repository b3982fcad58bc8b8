// Checks a call of matmul or matvec, and runs it.
#pragma once

#include <gammut/detail/drivers/array_call.hpp>

#include <new>

namespace gammut::detail {
namespace {

// How many products of a cell are summed before they join the earlier ones. Changing it changes results.
inline constexpr std::size_t product_run = 256;

template <class T, class A = T, class B = T>
struct matmul_job {
  matrix_view<const A> a;
  matrix_view<const B> b;
  matrix_view<T> c;

  // cᵀ = bᵀ·aᵀ has the same products in the same order.
  matmul_job<T, B, A> transposed() const { return {b.transposed(), a.transposed(), c.transposed()}; }
};

template <class T>
GAMMUT_MEMBER matrix_view<T> block_of(matrix_view<T> m, std::size_t row, std::size_t col, std::size_t most_rows,
                                      std::size_t most_cols) {
  const std::size_t rows = m.rows() - row, cols = m.cols() - col;
  return {&m(row, col), rows < most_rows ? rows : most_rows, cols < most_cols ? cols : most_cols, m.row_stride(),
          m.col_stride()};
}

// A job with room to pack `rows` rows of a, each in `packed_stride` elements. With none, a kernel uses its stack.
template <class T>
struct packed_matmul_job {
  matmul_job<T> views;
  T* buffer;
  std::size_t rows;
};

// A cache line more than a run, so that the rows of a tile fall in different cache sets.
template <class T>
inline constexpr std::size_t packed_stride = product_run + 64 / sizeof(T);

}  // namespace
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/products/matmul.inl"
#include <gammut/detail/lanes/for_each_isa.inl>

namespace gammut::detail {
namespace {

// Under 300 KB, to stay in the second-level cache. If there is no memory, the product is only slower.
template <class T>
void multiply_part(const matmul_job<T>& job) {
  constexpr std::size_t tile_multiple = 12, most_rows = 1056 / sizeof(T), worth_allocating = 4096;
  static_assert(most_rows % tile_multiple == 0);
  const std::size_t wanted = (job.c.rows() + tile_multiple - 1) / tile_multiple * tile_multiple;
  const std::size_t rows = wanted < most_rows ? wanted : most_rows;
  const bool large = rows > tile_multiple && job.b.rows() * job.b.cols() >= worth_allocating / tile_multiple;
  const std::size_t bytes = sizeof(T) * rows * packed_stride<T>;
  void* const buffer = large ? ::operator new(bytes, std::nothrow) : nullptr;
  dispatch(packed_matmul_job<T>{job, static_cast<T*>(buffer), rows});
  ::operator delete(buffer);
}

struct matmul_on_host {
  template <class T>
  void operator()(const char* /*function*/, matmul_job<T> job) const {
    const std::size_t depth = job.a.cols();
    if (depth == 0) {
      for (std::size_t i = 0; i < job.c.rows() * job.c.cols(); ++i) job.c(i / job.c.cols(), i % job.c.cols()) = 0;
      return;
    }
    // Vectors lie along the rows of c, so those should be long and, next, contiguous.
    constexpr std::size_t narrow = 64 / sizeof(T), least_products_per_thread = std::size_t{1} << 19U;
    const bool is_narrow = job.c.cols() < narrow || job.c.rows() < narrow;
    if (is_narrow ? job.c.cols() < job.c.rows() : job.c.col_stride() != 1) job = job.transposed();
    const std::size_t rows = job.c.rows(), cols = job.c.cols();
    if (rows == 0 || cols == 0) return;
    const bool by_rows = rows >= cols;
    const std::size_t least = least_products_per_thread / depth / (by_rows ? cols : rows) + narrow;
    for_parts(by_rows ? rows : cols, least, [&](std::size_t first, std::size_t last) {
      const std::size_t row = by_rows ? first : 0, height = by_rows ? last - first : rows;
      const std::size_t col = by_rows ? 0 : first, width = by_rows ? cols : last - first;
      multiply_part<T>({block_of(job.a, row, 0, height, depth), block_of(job.b, 0, col, depth, width),
                        block_of(job.c, row, col, height, width)});
    });
  }
};

// Calls run(function, job) on a checked job. It reads no element, so the views may be on a device.
template <class Run, class A, class B, class T>
void multiply_matrices(const Run& run, const char* function, matrix_view<A> a, matrix_view<B> b, matrix_view<T> c) {
  constexpr bool supported = is_real<T> && std::is_same_v<working_t<A>, T> && std::is_same_v<working_t<B>, T>;
  static_assert(supported, "gammut: a matrix product takes views that are all float or all double, the last writable");
  if constexpr (supported) {
    if (a.cols() != b.rows() || a.rows() != c.rows() || b.cols() != c.cols()) {
      bad_call(function, "%zu x %zu times %zu x %zu does not give %zu x %zu", a.rows(), a.cols(), b.rows(), b.cols(),
               c.rows(), c.cols());
    }
    const footprint inputs[] = {footprint(a), footprint(b)}, outputs[] = {footprint(c)};
    for (const footprint& input : inputs) {
      if (!outputs[0].overlaps(input)) continue;
      bad_call(function, "the output of %zu elements overlaps an input of %zu", outputs[0].size(), input.size());
    }
    check_overlap(function, {}, outputs);
    run(function, matmul_job<T, std::remove_const_t<A>, std::remove_const_t<B>>{a, b, c});
  }
}

template <class Run, class A, class X, class Y>
void multiply_vector(const Run& run, const char* function, matrix_view<A> a, const X& x, Y& y) {
  constexpr bool supported = is_range<X> && is_range<Y>;
  static_assert(supported, "gammut: matvec takes a matrix view and two arrays, all of float or all of double");
  if constexpr (supported) multiply_matrices(run, function, a, matrix_of(x).transposed(), matrix_of(y).transposed());
}

}  // namespace
}  // namespace gammut::detail
