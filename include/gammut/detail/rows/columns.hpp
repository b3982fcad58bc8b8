// Copies a few short rows so that each column is contiguous, and back.
#if !defined(GAMMUT_DETAIL_ROWS_COLUMNS)
#define GAMMUT_DETAIL_ROWS_COLUMNS

#include <gammut/detail/rows/access.hpp>

#define GAMMUT_KERNELS "gammut/detail/rows/columns.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// Whether that many rows can be moved in squares of 16 bytes a side.
template <class T, std::size_t Rows>
inline constexpr bool fills_squares = Rows * sizeof(T) >= 16;

// As many rows as there are indices, from `first` on.
template <class T, class U, std::size_t... Row>
GAMMUT_INLINE void rows_to_columns(const matrix_view<const U>& from, std::size_t first, T* columns,
                                   std::index_sequence<Row...> /*rows*/) {
  constexpr std::size_t side = 16 / sizeof(T), height = sizeof...(Row);
  std::size_t j = 0;
  if constexpr (std::is_same_v<T, U> && fills_squares<T, height>) {
    for (const std::size_t end = from.col_stride() == 1 ? from.cols() / side * side : 0; j < end; j += side) {
      ((Row % side == 0
            ? transpose_square(&from(first + Row, 0) + j, from.row_stride(), columns + j * height + Row, height)
            : void()),
       ...);
    }
  }
  for (; j < from.cols(); ++j) ((columns[j * height + Row] = convert<T>(from(first + Row, j))), ...);
}

template <class T, std::size_t... Row>
GAMMUT_INLINE void columns_to_rows(const T* columns, const matrix_view<T>& to, std::size_t first,
                                   std::index_sequence<Row...> /*rows*/) {
  constexpr std::size_t side = 16 / sizeof(T), height = sizeof...(Row);
  std::size_t j = 0;
  if constexpr (fills_squares<T, height>) {
    for (const std::size_t end = to.col_stride() == 1 ? to.cols() / side * side : 0; j < end; j += side) {
      ((Row % side == 0 ? transpose_square(columns + j * height + Row, height, &to(first + Row, 0) + j, to.row_stride())
                        : void()),
       ...);
    }
  }
  for (; j < to.cols(); ++j) ((to(first + Row, j) = columns[j * height + Row]), ...);
}

// The columns that fill squares, and how many they are. Unlike rows_to_columns it stores whole lanes, so a load that
// follows at once need not wait for them to reach the cache.
template <class T, int... Row, int... Column>
GAMMUT_INLINE std::size_t load_squares(const any_matrix<T>& m, std::size_t first, T* columns,
                                       std::integer_sequence<int, Row...> /*rows*/,
                                       std::integer_sequence<int, Column...> /*square*/) {
  const T* const rows[] = {m.row(first + Row).at(0)...};
  std::size_t j = 0;
  for (; j + sizeof...(Column) <= m.cols(); j += sizeof...(Column)) {
    const auto square = transpose_block<T>(rows, static_cast<std::ptrdiff_t>(j));
    (store(columns + (j + Column) * lane<T>::size, lane<T>::from_raw(square.v[Column])), ...);
  }
  return j;
}

// A lane for each column, from row `first` on, with ones past the last row.
template <class T>
GAMMUT_OUT_OF_LINE void load_columns(const any_matrix<T>& m, std::size_t first, T* columns) {
  using V = lane<T>;
  std::size_t j = 0;
  if (m.top.in_place() && first + V::size <= m.rows()) {
    j = load_squares(m, first, columns, std::make_integer_sequence<int, V::size>{},
                     std::make_integer_sequence<int, 16 / sizeof(T)>{});
  }
  for (; j < m.cols(); ++j) store(columns + j * V::size, fetch(m.column(j), first, V(1)));
}

// Writes those of `count` rows that are wanted.
template <class T>
GAMMUT_OUT_OF_LINE void store_columns(const T* columns, const matrix_view<T> to, std::size_t first, int count,
                                      mask_of<T> wanted) {
  using V = lane<T>;
  if (count == V::size && all(wanted)) return columns_to_rows(columns, to, first, std::make_index_sequence<V::size>{});
  for (std::size_t j = 0; j < to.cols(); ++j) {
    store_strided(&to(first, j), to.row_stride(), count, V::load(columns + j * V::size), wanted);
  }
}

#endif
