// Picks rows of a matrix, and reads and writes a row, or a column, a lane at a time.
#if !defined(GAMMUT_DETAIL_ROWS_ACCESS)
#define GAMMUT_DETAIL_ROWS_ACCESS

#include <gammut/detail/arrays/any_view.hpp>
#include <gammut/detail/lanes/lanes.hpp>

namespace gammut::detail {
namespace {

// `count` rows from `first` on. One row for all is repeated.
template <class T>
GAMMUT_MEMBER matrix_view<T> some_rows(matrix_view<T> m, std::size_t first, std::size_t count) {
  const bool repeats = m.rows() == 1;
  return {m.row(repeats ? 0 : first).data(), count, m.cols(), repeats ? 0 : m.row_stride(), m.col_stride()};
}
template <class T>
GAMMUT_MEMBER any_matrix<T> some_rows(const any_matrix<T>& m, std::size_t first, std::size_t count) {
  const bool repeats = m.rows() == 1;
  return {m.row(repeats ? 0 : first), count, repeats ? 0 : m.row_stride};
}

}  // namespace
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/rows/access.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// The positions at which a member's lanes of type V start, for a range-based loop.
template <class V>
class positions {
 public:
  template <class Team>
  GAMMUT_INLINE positions(const Team& team, std::size_t width)
      : at_(team.member() * V::size), step_(team.size() * V::size), width_(width) {}

  GAMMUT_INLINE positions begin() const { return *this; }
  GAMMUT_INLINE std::size_t end() const { return width_; }
  GAMMUT_INLINE bool operator!=(std::size_t width) const { return at_ < width; }
  GAMMUT_INLINE void operator++() { at_ += step_; }
  GAMMUT_INLINE std::size_t operator*() const { return at_; }

 private:
  std::size_t at_, step_, width_;
};

// Whether the row has `count` adjacent elements from i on.
template <class U>
GAMMUT_INLINE bool is_run(strided_span<U> row, std::size_t i, std::size_t count) {
  return GAMMUT_LIKELY(i + count <= (row.size() & -std::size_t{row.stride() == 1}));
}

// The lane that starts at element i, with `padding` past the end. V holds the row's working type, or doubles.
template <class V, class U>
GAMMUT_INLINE V fetch(strided_span<U> row, std::size_t i, [[maybe_unused]] V padding) {
  using T = typename V::value_type;
  if constexpr (V::size == 1) {
    return V::from_raw(convert<T>(row[i]));
  } else {
    if constexpr (is_real<std::remove_const_t<U>>) {
      if (is_run(row, i, V::size)) {
        if constexpr (sizeof(U) == sizeof(T)) return V::load(row.data() + i);
        if constexpr (sizeof(U) < sizeof(T)) return load_doubles(row.data() + i);
      }
    }
    T each[V::size];
    store(each, padding);
    for (std::size_t j = 0; j < V::size && i + j < row.size(); ++j) each[j] = convert<T>(row[i + j]);
    return V::load(each);
  }
}

// Reading a lane's elements one by one takes much code, so every pass over an any_span shares these two.
template <class T>
GAMMUT_RARE lane<T> gather_lane(const T* p, std::ptrdiff_t stride) {
  return load_strided(p, stride, std::make_integer_sequence<int, lane<T>::size>{});
}
template <class T>
GAMMUT_RARE lane<T> convert_lane(const void* origin, std::ptrdiff_t offset, std::ptrdiff_t stride, std::size_t count,
                                 typename any_span<T>::converter_type converter, lane<T> padding) {
  T each[lane<T>::size];
  store(each, padding);
  (converter != nullptr ? converter : convert_elements<T, T>)(origin, offset, stride, count, each);
  return lane<T>::load(each);
}

// How many elements of a row of that size lie in the lane that starts at i.
template <class V>
GAMMUT_INLINE std::size_t filled(std::size_t size, std::size_t i) {
  return V::size > 1 && size - i < V::size ? size - i : V::size;
}

template <class T>
GAMMUT_INLINE lane<T> fetch(const any_span<T>& row, std::size_t i, [[maybe_unused]] lane<T> padding) {
  using V = lane<T>;
  if constexpr (V::size == 1) {
    return V::from_raw(convert<T>(row[i]));
  } else {
    if (GAMMUT_LIKELY(i + V::size <= row.size() && row.converter == nullptr)) {
      return row.stride == 1 ? V::load(row.at(i)) : gather_lane(row.at(i), row.stride);
    }
    return convert_lane<T>(row.origin, row.offset_of(i), row.stride, filled<V>(row.size(), i), row.converter, padding);
  }
}

// Stores the lane that starts at element i, as far as the row goes.
template <class V, class T>
GAMMUT_INLINE void put(strided_span<T> row, std::size_t i, V x) {
  T each[V::size];
  const bool whole = V::size > 1 && is_run(row, i, V::size);
  if constexpr (std::is_same_v<typename V::value_type, T>) {
    if (whole) return store(row.data() + i, x);
    store(each, x);
  } else {
    if (whole) return store_rounded(row.data() + i, x);
    store_rounded(each, x);
  }
  for (std::size_t j = 0; j < V::size && i + j < row.size(); ++j) row[i + j] = each[j];
}

// What a bad call gives in device code.
template <class T>
GAMMUT_FN void set_to_nan(matrix_view<T> m) {
  for (std::size_t i = 0; i < m.rows() * m.cols(); ++i) m(i / m.cols(), i % m.cols()) = quiet_nan<lane<T>>().r;
}

#endif
