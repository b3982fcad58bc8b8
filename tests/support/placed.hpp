// Matrices and vectors laid out in awkward ways, surrounded by cells that no call may write.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <gammut/testing/points.hpp>
#include <gammut/views.hpp>
#include <memory>
#include <type_traits>
#include <vector>

#include "support/bits.hpp"

namespace test {

enum class layout { packed, padded, transposed, reversed };
constexpr std::array<layout, 4> all_layouts{layout::packed, layout::padded, layout::transposed, layout::reversed};

/// The layout `steps` further on, for giving each operand of a call a different one.
inline layout rotated(layout first, std::size_t steps) {
  return all_layouts[(static_cast<std::size_t>(first) + steps) % all_layouts.size()];
}

/// The longest array that the shape tests try: four vectors of the widest kind and a tail.
constexpr std::size_t longest_array = 70;

template <class T, class Allocator = std::allocator<T>>
class placed {
 public:
  static constexpr T guard = -777;

  /// An output, filled with guards. It starts `offset` elements past an aligned address.
  placed(std::size_t rows, std::size_t cols, layout how = layout::packed, std::size_t offset = 0)
      : placed(rows, cols, how, offset, widest_vector) {}

  /// An input, from row-major values. Its allocation ends with it, so that a sanitizer sees any read beyond.
  placed(const std::vector<T>& values, std::size_t cols, layout how = layout::packed, std::size_t offset = 0)
      : placed(values.size() / cols, cols, how, offset, 0) {
    for (std::size_t i = 0; i < values.size(); ++i) storage_[index(i)] = values[i];
  }

  gammut::matrix_view<T> matrix() { return {storage_.data() + origin_, rows_, cols_, row_stride_, col_stride_}; }

  /// The first column; the whole of a one-column matrix.
  gammut::strided_span<T> vector() { return {storage_.data() + origin_, rows_, row_stride_}; }

  /// The elements in row-major order.
  [[nodiscard]] std::vector<T> values() const {
    std::vector<T> found(rows_ * cols_);
    for (std::size_t i = 0; i < found.size(); ++i) found[i] = storage_[index(i)];
    return found;
  }

  [[nodiscard]] bool guards_intact() const {
    std::vector<T> rest(storage_.begin(), storage_.end());
    for (std::size_t i = 0; i < rows_ * cols_; ++i) rest[index(i)] = guard;
    return all_guards(rest);
  }

  [[nodiscard]] bool unwritten() const { return all_guards(storage_); }

 private:
  static constexpr std::size_t widest_vector = 64 / sizeof(T);

  placed(std::size_t rows, std::size_t cols, layout how, std::size_t offset, std::size_t trailing_guards)
      : rows_(rows), cols_(cols), origin_(offset), row_stride_(static_cast<std::ptrdiff_t>(cols)) {
    if (how == layout::padded) row_stride_ += 2;
    if (how == layout::transposed) {
      row_stride_ = 1;
      col_stride_ = static_cast<std::ptrdiff_t>(rows) + 1;
    }
    const std::size_t extent = rows * cols == 0 ? 0 : index(rows * cols - 1) - offset + 1;
    storage_.assign(offset + extent + trailing_guards, guard);
    if (how == layout::reversed && extent != 0) {
      origin_ += extent - 1;
      row_stride_ = -row_stride_;
      col_stride_ = -col_stride_;
    }
  }

  [[nodiscard]] std::size_t index(std::size_t row_major) const {
    const auto row = static_cast<std::ptrdiff_t>(row_major / cols_);
    const auto col = static_cast<std::ptrdiff_t>(row_major % cols_);
    return origin_ + static_cast<std::size_t>(row * row_stride_ + col * col_stride_);
  }

  template <class Cells>
  static bool all_guards(const Cells& cells) {
    return std::all_of(cells.begin(), cells.end(), [](const T& x) { return same_bits(x, guard); });
  }

  std::size_t rows_;
  std::size_t cols_;
  std::size_t origin_;
  std::ptrdiff_t row_stride_;
  std::ptrdiff_t col_stride_ = 1;
  std::vector<T, Allocator> storage_;
};

template <class T>
gammut::strided_span<const T> view(const std::vector<T>& values) {
  return {values.data(), values.size(), 1};
}

template <class T>
gammut::strided_span<T> view(std::vector<T>& values) {
  return {values.data(), values.size(), 1};
}

/// A copy of anything that has size() and [].
template <class View>
auto elements(const View& view) {
  std::vector<std::decay_t<decltype(view[0])>> found;
  for (decltype(view.size()) i = 0; i < view.size(); ++i) found.push_back(view[i]);
  return found;
}

/// `count` values from position `first` on.
template <class T>
std::vector<T> slice(const std::vector<T>& values, std::size_t first, std::size_t count) {
  return {values.data() + first, values.data() + first + count};
}

using gammut::testing::detail::joined;

}  // namespace test
