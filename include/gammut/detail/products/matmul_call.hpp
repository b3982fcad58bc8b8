// The front end of matmul and matvec, and their executor on the host.
#pragma once

#include <gammut/detail/arrays/overlap.hpp>
#include <gammut/detail/drivers/dispatch.hpp>
#include <gammut/detail/products/matvec.hpp>
#include <gammut/detail/rows/executor.hpp>
#include <gammut/detail/rows/shapes.hpp>

#if !defined(__CUDACC_RTC__)
#include <new>
#endif

namespace gammut::detail {
namespace {

// One thread's part of a product. Its buffer for the packed rows of a is under 300 KB, to stay in the second-level
// cache. If that cannot be allocated, the product is only slower.
template <class T>
void multiply_part(const matmul_job<T>& job) {
  if (job.c.rows() == 1 && job.c.cols() >= least_matvec_cols<T> &&
      (job.b.row_stride() == 1 || job.b.col_stride() == 1)) {
    return dispatch(matvec_job<T>{job});
  }
  constexpr std::size_t tile_multiple = 12;  // of every instruction set's tile_rows
  constexpr std::size_t most_rows = 1056 / sizeof(T);
  constexpr std::size_t worth_allocating = 4096;  // products for such a multiple of rows
  static_assert(most_rows % tile_multiple == 0);
  const std::size_t wanted = (job.c.rows() + tile_multiple - 1) / tile_multiple * tile_multiple;
  const std::size_t rows = wanted < most_rows ? wanted : most_rows;
  const bool large = rows > tile_multiple && job.b.rows() * job.b.cols() >= worth_allocating / tile_multiple;
  const std::size_t bytes = sizeof(T) * rows * packed_stride<T>;
  void* const buffer = large ? ::operator new(bytes, std::nothrow) : nullptr;
  dispatch(packed_matmul_job<T>{job, static_cast<T*>(buffer), rows});
  ::operator delete(buffer);
}

template <class T>
void execute(on_host /*host*/, matmul_job<T> job) {
  const std::size_t depth = job.a.cols();
  if (depth == 0) {
    for (std::size_t i = 0; i < job.c.rows() * job.c.cols(); ++i) job.c(i / job.c.cols(), i % job.c.cols()) = 0;
    return;
  }
  // Vectors lie along the rows of c, so those should be long and, next, contiguous.
  constexpr std::size_t narrow = 64 / sizeof(T);                            // less than the widest vector
  constexpr std::size_t least_products_per_thread = std::size_t{1} << 19U;  // enough to outweigh waking it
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

// Unlike other outputs, c may not even be the very view that an input is.
template <class T, class A, class B>
void check(on_host host, const matmul_job<T, A, B>& job) {
  const char* const function = host.function;
  agree(function, {"the left factor", job.a.cols(), "columns"}, {"the right factor", job.b.rows(), "rows"});
  has_shape(function, "the output", shape_of(job.c), {job.a.rows(), job.b.cols()});
  const footprint inputs[] = {footprint(job.a), footprint(job.b)}, outputs[] = {footprint(job.c)};
  for (const footprint& input : inputs) {
    if (!outputs[0].overlaps(input)) continue;
    bad_call(function, "the output of %zu elements overlaps an input of %zu", outputs[0].size(), input.size());
  }
  check_overlap(function, {}, outputs);
}

// An array is one column.
template <class M>
auto as_columns(M& m) {
  return is_matrix<M> ? matrix_of(m) : matrix_of(m).transposed();
}

// b and c are both matrices, or both arrays.
template <unsigned Rank, class Executor, class A, class B, class C>
void matrix_product(const Executor& executor, const A& a, const B& b, C& c) {
  using T = entry_t<C>;
  using types = verdict_for<Executor, reads<const A, matrix_rank>, reads<const B, Rank>, writes<C, Rank>,
                            demands<computes_in<A, T> && computes_in<B, T>, mistake::mixed_types>>;
  types::explain();
  if constexpr (types::ok) {
    submit(executor, matmul_job<T, entry_t<A>, entry_t<B>>{matrix_of(a), as_columns(b), as_columns(c)});
  }
}

}  // namespace
}  // namespace gammut::detail
