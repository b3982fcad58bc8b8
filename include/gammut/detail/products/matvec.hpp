// A product with one row of results, c = x·b. It reads each element of b once, so packing b as matmul.hpp does would
// only add a copy. The order of the sums is the same.
#if !defined(GAMMUT_DETAIL_PRODUCTS_MATVEC)
#define GAMMUT_DETAIL_PRODUCTS_MATVEC

#include <gammut/detail/products/matmul.hpp>

namespace gammut::detail {
namespace {

// The rows of b are contiguous, or else its columns. It has at least least_matvec_cols of those.
template <class T>
struct matvec_job {
  matmul_job<T> views;
};

// Two of the widest lanes.
template <class T>
inline constexpr std::size_t least_matvec_cols = 128 / sizeof(T);

}  // namespace
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/products/matvec.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// Adds the products of the 16 bytes at `offset` of each column, from first to last. `x` has their factors in each 16
// bytes, which takes fewer loads than a lane for each.
template <class T, int... Step>
GAMMUT_INLINE void add_squares(lane<T>& sums, lane<T> x, const T* const* columns, std::ptrdiff_t offset,
                               std::integer_sequence<int, Step...> /*steps*/) {
  using V = lane<T>;
  const values<typename V::raw, sizeof...(Step)> products{
      {(x * V::from_raw(join_blocks(columns + Step, offset))).r...}};
  const auto rows = transposed_squares<T>(products);
  ((sums += V::from_raw(rows.v[Step])), ...);
}

// One run of a tile whose columns are contiguous. Its two lanes hide each other's additions.
template <class T, int... Col>
GAMMUT_INLINE void run_down_columns(const T* x, matrix_view<const T> b, T* sums,
                                    std::integer_sequence<int, Col...> elements) {
  using V = lane<T>;
  constexpr std::size_t side = 16 / sizeof(T);
  const std::size_t depth = b.rows();
  V left = 0, right = 0;
  std::size_t k = 0;
  if constexpr (V::size > 1) {
    constexpr std::make_integer_sequence<int, side> steps{};
    const T *const columns[] = {&b(0, Col)...}, *const repeated[] = {(static_cast<void>(Col), x)...};
    for (; k + side <= depth; k += side) {
      const auto offset = static_cast<std::ptrdiff_t>(k);
      const V factors = V::from_raw(join_blocks(repeated, offset));
      add_squares(left, factors, columns, offset, steps);
      add_squares(right, factors, columns, offset + V::size * b.col_stride(), steps);
    }
  }
  for (; k < depth; ++k) {
    add_products(left, right, V::broadcast(x + k), load_strided(&b(k, 0), b.col_stride(), elements),
                 load_strided(&b(k, V::size), b.col_stride(), elements));
  }
  store(sums, left), store(sums + V::size, right);
}

// Some rows of a run, across all the sums. The last lane may overlap the one before it, and has a place of its own.
template <class T, std::size_t... Row>
GAMMUT_INLINE void add_rows(const T* x, matrix_view<const T> b, T* sums, std::index_sequence<Row...> /*rows*/) {
  using V = lane<T>;
  const V factors[] = {V::broadcast(x + Row)...};
  const T* const rows[] = {&b(Row, 0)...};
  for (std::size_t j = 0, last = b.cols() - V::size; j < b.cols(); j += V::size) {
    V sum = V::load(sums + j);
    ((sum += factors[Row] * V::load(rows[Row] + (j < last ? j : last))), ...);
    store(sums + j, sum);
  }
}

// One run of a block whose rows are contiguous.
template <class T>
GAMMUT_INLINE void run_along_rows(const T* x, matrix_view<const T> b, T* sums) {
  constexpr std::size_t size = lane<T>::size, together = 8;
  const std::size_t lanes = (b.cols() + size - 1) / size;
  memset(sums, 0, lanes * size * sizeof(T));
  std::size_t k = 0;
  for (; k + together <= b.rows(); k += together) {
    add_rows(x + k, block_of(b, k, 0, together, b.cols()), sums, std::make_index_sequence<together>{});
  }
  for (; k < b.rows(); ++k) add_rows(x + k, block_of(b, k, 0, 1, b.cols()), sums, std::make_index_sequence<1>{});
  store(sums + b.cols() - size, lane<T>::load(sums + (lanes - 1) * size));
}

template <class T>
GAMMUT_FN void run(target /*isa*/, const matvec_job<T>& job) {
  constexpr std::size_t widest = 8192 / sizeof(T);  // a quarter of a first-level cache
  const auto [a, b, c] = job.views;
  const bool along_rows = b.col_stride() == 1;
  const std::size_t step = along_rows ? widest : tile_cols<T>;
  alignas(64) T sums[widest], room[product_run];
  for (std::size_t j = 0; j < c.cols(); j += step) {
    // A last block that is too narrow reaches back, and the cells that it repeats are dropped.
    const std::size_t repeated = c.cols() - j < tile_cols<T> ? tile_cols<T> - (c.cols() - j) : 0;
    for (std::size_t k = 0; k < a.cols(); k += product_run) {
      const auto block = block_of(b, k, j - repeated, product_run, step);
      const T* x = &a(0, k);
      if (a.col_stride() != 1) pack_block(block_of(a, 0, k, 1, product_run), room, 0), x = room;
      if (along_rows) {
        run_along_rows(x, block, sums);
      } else {
        run_down_columns(x, block, sums, std::make_integer_sequence<int, lane<T>::size>{});
      }
      for (std::size_t i = repeated; i < block.cols(); ++i) {
        T& cell = c(0, j - repeated + i);
        cell = k == 0 ? sums[i] : rounded_add<T>(cell, sums[i]);
      }
    }
  }
}

#endif
