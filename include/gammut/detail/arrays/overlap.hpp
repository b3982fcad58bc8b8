// Decides exactly whether two views share memory. Interleaved views, such as two columns of a matrix, do not.
#pragma once

#include <gammut/detail/arrays/any_view.hpp>

namespace gammut::detail {
namespace {

// The bytes that a view covers.
class footprint {
 public:
  footprint() = default;

  template <class T>
  explicit footprint(matrix_view<T> view)
      : footprint(view.data(), 0, sizeof(T), view.rows(), view.row_stride(), view.cols(), view.col_stride()) {}
  template <class T>
  explicit footprint(const any_matrix<T>& view)
      : footprint(view.top.origin, view.top.offset, view.top.element_bytes, view.rows(), view.row_stride, view.cols(),
                  view.top.stride) {}

  // An array counts as a column.
  template <class T>
  explicit footprint(strided_span<T> view) : footprint(view.data(), 0, sizeof(T), view.size(), view.stride(), 1, 0) {}
  template <class T>
  explicit footprint(const any_span<T>& view)
      : footprint(view.origin, view.offset, view.element_bytes, view.size(), view.stride, 1, 0) {}

  std::size_t rows() const { return static_cast<std::size_t>(rows_.count); }
  std::size_t cols() const { return static_cast<std::size_t>(cols_.count); }
  std::size_t size() const { return rows() * cols(); }

  // Whether both put every element at the same address.
  bool same_as(const footprint& other) const {
    return origin_ == other.origin_ && element_ == other.element_ && rows_.count == other.rows_.count &&
           rows_.step == other.rows_.step && cols_.count == other.cols_.count && cols_.step == other.cols_.step;
  }

  // Whether two of its own elements have one address.
  bool repeats() const {
    if (cols_.count == 1) return rows_.count > 1 && rows_.step == 0;
    const axis outer = outer_axis(), inner = inner_axis();
    if (size() == 0) return false;
    if ((outer.count > 1 && outer.step == 0) || (inner.count > 1 && inner.step == 0)) return true;
    for (std::ptrdiff_t i = 1; i < outer.count && i * outer.step <= inner.reach(); ++i) {
      if (i * outer.step % inner.step == 0) return true;
    }
    return false;
  }

  bool overlaps(const footprint& other) const {
    if (size() == 0 || other.size() == 0 || end() <= other.begin() || other.end() <= begin()) return false;
    if (interleaves_with(other)) return false;
    for (std::ptrdiff_t i = 0; i < rows_.count; ++i) {
      for (std::ptrdiff_t j = 0; j < cols_.count; ++j) {
        if (other.touches(origin_ + i * rows_.step + j * cols_.step, element_)) return true;
      }
    }
    return false;
  }

 private:
  struct axis {
    std::ptrdiff_t count = 0, step = 0;

    std::ptrdiff_t reach() const { return (count - 1) * step; }
    axis forwards() const { return {count, step < 0 ? -step : step}; }
    // The first index whose offset is at least `offset`, or `count` if there is none. For step >= 0.
    std::ptrdiff_t first_from(std::ptrdiff_t offset) const {
      return offset <= 0 ? 0 : offset > reach() ? count : (offset + step - 1) / step;
    }
  };

  GAMMUT_ALWAYS_INLINE footprint(const void* origin, std::ptrdiff_t offset, std::ptrdiff_t element_bytes,
                                 std::size_t rows, std::ptrdiff_t row_stride, std::size_t cols,
                                 std::ptrdiff_t col_stride)
      : origin_(reinterpret_cast<std::intptr_t>(origin) + offset * element_bytes),
        element_(element_bytes),
        rows_{static_cast<std::ptrdiff_t>(rows), rows > 1 ? row_stride * element_ : 0},
        cols_{static_cast<std::ptrdiff_t>(cols), cols > 1 ? col_stride * element_ : 0} {}

  bool by_rows() const { return rows_.forwards().step >= cols_.forwards().step; }
  axis outer_axis() const { return (by_rows() ? rows_ : cols_).forwards(); }
  axis inner_axis() const { return (by_rows() ? cols_ : rows_).forwards(); }
  std::ptrdiff_t line_bytes() const { return inner_axis().reach() + element_; }
  std::intptr_t begin() const {
    return origin_ + (rows_.step < 0 ? rows_.reach() : 0) + (cols_.step < 0 ? cols_.reach() : 0);
  }
  std::intptr_t end() const { return begin() + outer_axis().reach() + line_bytes(); }

  // The usual way to share a buffer: both repeat with one period, and each keeps to its own part of it.
  bool interleaves_with(const footprint& other) const {
    const std::ptrdiff_t period = outer_axis().step;
    if (period == 0 || period != other.outer_axis().step) return false;
    const std::ptrdiff_t phase = ((other.begin() - begin()) % period + period) % period;
    return line_bytes() <= phase && phase + other.line_bytes() <= period;
  }

  bool touches(std::intptr_t address, std::ptrdiff_t bytes) const {
    const axis outer = outer_axis(), inner = inner_axis();
    const std::ptrdiff_t low = address - begin() - element_ + 1, high = address - begin() + bytes - 1;
    for (std::ptrdiff_t i = outer.first_from(low - inner.reach()); i < outer.count && i * outer.step <= high; ++i) {
      const std::ptrdiff_t j = inner.first_from(low - i * outer.step);
      if (j < inner.count && i * outer.step + j * inner.step <= high) return true;
    }
    return false;
  }

  std::intptr_t origin_ = 0;
  std::ptrdiff_t element_ = 0;
  axis rows_, cols_;
};

// An output may be the very view that an input is. Any other sharing would let a write reach an unread input.
inline void check_overlap(const char* function, span<const footprint> inputs, span<const footprint> outputs) {
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const footprint& out = outputs[i];
    if (out.size() == 0) continue;
    if (out.repeats()) bad_call(function, "an output of %zu elements overlaps itself", out.size());
    for (const footprint& in : inputs) {
      if (in.size() == 0 || out.same_as(in) || !out.overlaps(in)) continue;
      bad_call(function, "an output of %zu elements partly overlaps an input of %zu", out.size(), in.size());
    }
    for (std::size_t j = 0; j < i; ++j) {
      if (!out.overlaps(outputs[j])) continue;
      bad_call(function, "an output of %zu elements overlaps another of %zu", out.size(), outputs[j].size());
    }
  }
}

}  // namespace
}  // namespace gammut::detail
