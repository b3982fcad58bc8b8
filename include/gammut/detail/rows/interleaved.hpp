// Short rows, copied so that a lane holds one element of each of several. Then no row leaves a lane half empty, and
// what is done once for a row is done for all of them at once.
//
// A *bundle* is as many rows as a lane has doubles. It holds their first elements, then their second, and so on. So in
// any lane of it, element j belongs to row j mod bundle_rows, and a lane of floats has two elements of each row.
#if !defined(GAMMUT_DETAIL_ROWS_INTERLEAVED)
#define GAMMUT_DETAIL_ROWS_INTERLEAVED

#include <gammut/detail/rows/columns.hpp>

namespace gammut::detail {
namespace {

// The elements of the bundles that are copied at a time. Two such copies, and the rows that they come from, fit a
// first-level cache.
inline constexpr std::size_t bundled_elements = 1024;
inline constexpr std::size_t most_bundle_rows = 8;  // of any instruction set

}  // namespace
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/rows/interleaved.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

inline constexpr std::size_t bundle_rows = doubles::size;

// A team that combines the elements of each row on their own.
struct bundle_team {
  GAMMUT_INLINE static std::size_t size() { return 1; }
  GAMMUT_INLINE static std::size_t member() { return 0; }
  GAMMUT_INLINE static bool anywhere(bool found) { return found; }

  template <class V, class Combine>
  GAMMUT_INLINE V reduce(V x, Combine combine) const {
    return lane_team{}.reduce<bundle_rows>(x, combine);
  }
};

// One bundle. It fills whole lanes, and a pass reads it as it would one row.
template <class T>
struct bundle {
  using value_type = T;
  T* data;
  std::size_t count;

  GAMMUT_INLINE std::size_t size() const { return count; }
};

template <class T>
GAMMUT_INLINE lane<T> fetch(bundle<T> rows, std::size_t i, lane<T> /*padding*/) {
  return lane<T>::load(rows.data + i);
}
template <class T>
GAMMUT_INLINE void put(bundle<T> rows, std::size_t i, lane<T> x) {
  store(rows.data + i, x);
}

// Bundles of one width, one after another.
template <class T>
struct bundles {
  using value_type = T;
  static constexpr std::size_t most = bundled_elements / lane<T>::size;

  T* data;
  std::size_t length;  // of each

  GAMMUT_INLINE bundles(T* room, std::size_t width)
      : data(room), length((width * bundle_rows + lane<T>::size - 1) / lane<T>::size * lane<T>::size) {}

  // How many can be filled from that many rows.
  GAMMUT_INLINE std::size_t fitting(std::size_t rows) const {
    const std::size_t full = rows / bundle_rows, room = bundled_elements / length;
    return full < room ? full : room;
  }
  GAMMUT_INLINE bundle<T> row(std::size_t i) const { return {data + i * length, length}; }
};

// Copies whole bundles of rows. An odd number of floats gets one more, which is `padding`.
template <class T, class U>
GAMMUT_OUT_OF_LINE void interleave_rows(const matrix_view<const U> from, const bundles<T> to, T padding) {
  const bool is_odd = to.length > from.cols() * bundle_rows;
  for (std::size_t i = 0; i < from.rows() / bundle_rows; ++i) {
    if (is_odd) store(to.row(i).data + to.length - lane<T>::size, lane<T>::broadcast(&padding));
    rows_to_columns(from, i * bundle_rows, to.row(i).data, std::make_index_sequence<bundle_rows>{});
  }
}

// Copies them back. A refused bundle's rows are left as they are, since an output may be the input that they are still
// to be computed from.
template <class T>
GAMMUT_OUT_OF_LINE void separate_rows(const bundles<T> from, const matrix_view<T> to, const bool* is_refused) {
  for (std::size_t i = 0; i < to.rows() / bundle_rows; ++i) {
    if (!is_refused[i]) columns_to_rows(from.row(i).data, to, i * bundle_rows, std::make_index_sequence<bundle_rows>{});
  }
}

#endif
