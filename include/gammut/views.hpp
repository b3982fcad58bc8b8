// Views of memory that someone else owns. They are trivially copyable and work in CUDA kernels.
#pragma once

#include <gammut/detail/arrays/bad_call.hpp>
#include <gammut/detail/arrays/range_traits.hpp>

namespace gammut {
namespace detail {

// Braces would refuse to narrow an int to a size, or a size to a stride, so each view also has a constructor for these.
template <class N>
inline constexpr bool is_integer_or_enum = std::is_integral_v<N> ||
                                           (std::is_enum_v<N> && std::is_convertible_v<N, std::size_t>);
template <class... Numbers>
using if_integers = std::enable_if_t<(is_integer_or_enum<Numbers> && ...), int>;

template <class... Sizes>
inline constexpr bool cannot_be_negative = (std::is_unsigned_v<Sizes> && ...);

// A negative size is a bad call on the host, and 0 in device code.
template <class Size>
GAMMUT_MEMBER constexpr std::size_t checked_size([[maybe_unused]] const char* view, Size size) {
  if constexpr (!cannot_be_negative<Size>) {
    if (const auto value = static_cast<long long>(size); value < 0) {
#if defined(__CUDA_ARCH__)
      return 0;
#else
      refuse(view, "a size of %lld is negative", value);
#endif
    }
  }
  return static_cast<std::size_t>(size);
}

}  // namespace detail

// A constructor takes sizes and strides of any integer type. A negative size is a bad call; in device code it gives an
// empty view.

/// `size` adjacent elements.
template <class T>
class span {
  template <class R>
  using if_viewable = std::enable_if_t<detail::is_contiguous_range<R> && detail::adds_const<detail::element_t<R>, T> &&
                                       !std::is_same_v<std::decay_t<R>, span<detail::element_t<R>>> &&
                                       !std::is_array_v<std::remove_reference_t<R>>>;

 public:
  using element_type = T;
  using value_type = std::remove_cv_t<T>;

  GAMMUT_MEMBER constexpr span() noexcept : data_(nullptr), size_(0) {}
  GAMMUT_MEMBER constexpr span(T* data, std::size_t size) noexcept : data_(data), size_(size) {}
  template <class Size, detail::if_integers<Size> = 0>
  GAMMUT_MEMBER constexpr span(T* data, Size size) noexcept(detail::cannot_be_negative<Size>)
      : data_(data), size_(detail::checked_size("span", size)) {}
  template <class U, std::enable_if_t<detail::adds_const<U, T>, int> = 0>
  GAMMUT_MEMBER constexpr span(span<U> other) noexcept : data_(other.data()), size_(other.size()) {}
  template <std::size_t N>
  GAMMUT_MEMBER constexpr span(T (&array GAMMUT_LIFETIME_BOUND)[N]) noexcept : data_(array), size_(N) {}
  template <class R, class = if_viewable<R>, detail::if_view<R> = 0>
  GAMMUT_ALWAYS_INLINE constexpr span(R&& range) : data_(detail::origin_of(range)), size_(range.size()) {}
  template <class R, class = if_viewable<R>, detail::if_owner<R> = 0>
  GAMMUT_ALWAYS_INLINE constexpr span(R&& range GAMMUT_LIFETIME_BOUND)
      : data_(detail::origin_of(range)), size_(range.size()) {}

  GAMMUT_MEMBER constexpr T* data() const noexcept { return data_; }
  GAMMUT_MEMBER constexpr std::size_t size() const noexcept { return size_; }
  GAMMUT_MEMBER constexpr bool empty() const noexcept { return size_ == 0; }
  GAMMUT_MEMBER constexpr T* begin() const noexcept { return data_; }
  GAMMUT_MEMBER constexpr T* end() const noexcept { return data_ + size_; }
  GAMMUT_MEMBER constexpr T& operator[](std::size_t i) const noexcept { return data_[i]; }

 private:
  T* data_;
  std::size_t size_;
};

template <class R>
span(R&&) -> span<detail::element_t<R>>;

/// `size` elements that lie `stride` elements apart. The stride may be negative, or zero for an input.
template <class T>
class strided_span {
 public:
  using element_type = T;
  using value_type = std::remove_cv_t<T>;

  GAMMUT_MEMBER constexpr strided_span() noexcept : data_(nullptr), size_(0), stride_(1) {}
  GAMMUT_MEMBER constexpr strided_span(T* data, std::size_t size, std::ptrdiff_t stride) noexcept
      : data_(data), size_(size), stride_(stride) {}
  template <class Size, class Stride, detail::if_integers<Size, Stride> = 0>
  GAMMUT_MEMBER constexpr strided_span(T* data, Size size, Stride stride) noexcept(detail::cannot_be_negative<Size>)
      : data_(data), size_(detail::checked_size("strided_span", size)), stride_(static_cast<std::ptrdiff_t>(stride)) {}
  template <class U, std::enable_if_t<detail::adds_const<U, T>, int> = 0>
  GAMMUT_MEMBER constexpr strided_span(span<U> other) noexcept : strided_span(other.data(), other.size(), 1) {}
  template <class U, std::enable_if_t<detail::adds_const<U, T>, int> = 0>
  GAMMUT_MEMBER constexpr strided_span(strided_span<U> other) noexcept
      : strided_span(other.data(), other.size(), other.stride()) {}

  GAMMUT_MEMBER constexpr T* data() const noexcept { return data_; }
  GAMMUT_MEMBER constexpr std::size_t size() const noexcept { return size_; }
  GAMMUT_MEMBER constexpr std::ptrdiff_t stride() const noexcept { return stride_; }
  GAMMUT_MEMBER constexpr bool empty() const noexcept { return size_ == 0; }
  GAMMUT_MEMBER constexpr T& operator[](std::size_t i) const noexcept {
    return data_[static_cast<std::ptrdiff_t>(i) * stride_];
  }

 private:
  T* data_;
  std::size_t size_;
  std::ptrdiff_t stride_;
};

/// A matrix whose element (i, j) is data[i·row_stride + j·col_stride]. `gammut::matrix` makes the usual ones.
template <class T>
class matrix_view {
  template <class M>
  using if_viewable = std::enable_if_t<detail::is_matrix<M> && !detail::is_matrix_view<std::remove_reference_t<M>> &&
                                       detail::adds_const<detail::element_t<M>, T>>;

 public:
  using element_type = T;
  using value_type = std::remove_cv_t<T>;

  GAMMUT_MEMBER constexpr matrix_view() noexcept : matrix_view(nullptr, detail::matrix_layout{0, 0, 0, 1}) {}
  GAMMUT_MEMBER constexpr matrix_view(T* data, std::size_t rows, std::size_t cols, std::ptrdiff_t row_stride,
                                      std::ptrdiff_t col_stride) noexcept
      : data_(data), rows_(rows), cols_(cols), row_stride_(row_stride), col_stride_(col_stride) {}
  template <class Rows, class Cols, class RowStride, class ColStride,
            detail::if_integers<Rows, Cols, RowStride, ColStride> = 0>
  GAMMUT_MEMBER constexpr matrix_view(T* data, Rows rows, Cols cols, RowStride row_stride,
                                      ColStride col_stride) noexcept(detail::cannot_be_negative<Rows, Cols>)
      : matrix_view(data, detail::checked_size("matrix_view", rows), detail::checked_size("matrix_view", cols),
                    static_cast<std::ptrdiff_t>(row_stride), static_cast<std::ptrdiff_t>(col_stride)) {}
  template <class U, std::enable_if_t<detail::adds_const<U, T>, int> = 0>
  GAMMUT_MEMBER constexpr matrix_view(matrix_view<U> other) noexcept
      : matrix_view(other.data(), other.rows(), other.cols(), other.row_stride(), other.col_stride()) {}
  /// The elements of an Eigen matrix, or of an mdspan of rank 2.
  template <class M, class = if_viewable<M>, detail::if_view<M> = 0>
  GAMMUT_MEMBER constexpr explicit matrix_view(M&& m) : matrix_view(detail::origin_of(m), detail::layout_of(m)) {}
  template <class M, class = if_viewable<M>, detail::if_owner<M> = 0>
  GAMMUT_MEMBER constexpr explicit matrix_view(M&& m GAMMUT_LIFETIME_BOUND)
      : matrix_view(detail::origin_of(m), detail::layout_of(m)) {}

  GAMMUT_MEMBER constexpr T* data() const noexcept { return data_; }
  GAMMUT_MEMBER constexpr std::size_t rows() const noexcept { return rows_; }
  GAMMUT_MEMBER constexpr std::size_t cols() const noexcept { return cols_; }
  GAMMUT_MEMBER constexpr std::ptrdiff_t row_stride() const noexcept { return row_stride_; }
  GAMMUT_MEMBER constexpr std::ptrdiff_t col_stride() const noexcept { return col_stride_; }

  GAMMUT_MEMBER constexpr T& operator()(std::size_t i, std::size_t j) const noexcept { return *address(i, j); }
  GAMMUT_MEMBER constexpr strided_span<T> row(std::size_t i) const noexcept {
    return {cols_ == 0 ? data_ : address(i, 0), cols_, col_stride_};
  }
  GAMMUT_MEMBER constexpr strided_span<T> column(std::size_t j) const noexcept { return transposed().row(j); }
  GAMMUT_MEMBER constexpr matrix_view transposed() const noexcept {
    return {data_, cols_, rows_, col_stride_, row_stride_};
  }

 private:
  GAMMUT_MEMBER constexpr matrix_view(T* data, detail::matrix_layout layout) noexcept
      : matrix_view(data, layout.rows, layout.cols, layout.row_stride, layout.col_stride) {}

  GAMMUT_MEMBER constexpr T* address(std::size_t i, std::size_t j) const noexcept {
    return data_ + (static_cast<std::ptrdiff_t>(i) * row_stride_ + static_cast<std::ptrdiff_t>(j) * col_stride_);
  }

  T* data_;
  std::size_t rows_, cols_;
  std::ptrdiff_t row_stride_, col_stride_;
};

template <class M>
matrix_view(M&&) -> matrix_view<detail::element_t<M>>;

namespace detail {
namespace {

template <class T>
using plain_t = std::remove_cv_t<std::remove_reference_t<T>>;

// Any range as a view.
GAMMUT_RUNS_WHERE_CALLEES_DO
template <class R>
GAMMUT_MEMBER strided_span<element_t<R>> view_of(R& range) {
  static_assert(!is_matrix<R>, "gammut: this is a matrix already; pass it as it is, without rows() or matrix()");
  element_t<R>* const origin = detail::origin_of(range);
  if constexpr (is_matrix<R>) {
    return {origin, std::size_t{0}, 1};
  } else if constexpr (std::is_array_v<R>) {
    return {origin, std::extent_v<R>, 1};
  } else if constexpr (is_viewable_mdspan<R>) {
    return {origin, static_cast<std::size_t>(range.size()), range.stride(0)};
  } else if constexpr (has_inner_stride<R>) {
    return {origin, static_cast<std::size_t>(range.size()), range.innerStride()};
  } else if constexpr (has_stride<R>) {
    return {origin, static_cast<std::size_t>(range.size()), static_cast<std::ptrdiff_t>(range.stride())};
  } else {
    static_assert(is_contiguous_range<R>,
                  "gammut: this array has strides that gammut cannot read; describe it with a gammut::strided_span or "
                  "a gammut::matrix_view");
    return {origin, static_cast<std::size_t>(range.size()), 1};
  }
}

// Any matrix as a view, and any range as a matrix of one row.
template <class R>
GAMMUT_MEMBER matrix_view<element_t<R>> matrix_of(R& range) {
  if constexpr (is_matrix<R>) {
    return matrix_view<element_t<R>>(range);
  } else {
    const auto view = view_of(range);
    return {view.data(), std::size_t{1}, view.size(), 0, view.stride()};
  }
}

// The result of a call whose sizes do not fit: a bad call on the host, and an empty view in device code.
template <class T, class... Sizes>
GAMMUT_HOST_DEVICE matrix_view<T> no_view([[maybe_unused]] const char* function, [[maybe_unused]] const char* problem,
                                          [[maybe_unused]] Sizes... sizes) {
#if defined(__CUDA_ARCH__)
  return {};
#else
  bad_call(function, problem, sizes...);
#endif
}

// Whether a size is what a negative number converts to.
GAMMUT_MEMBER constexpr bool was_negative(std::size_t size) { return size > ~std::size_t{0} / 2; }

template <class T>
GAMMUT_HOST_DEVICE matrix_view<T> shaped(strided_span<T> array, std::size_t count, std::size_t width) {
  const std::size_t size = array.size();
  if (was_negative(count | width))
    return no_view<T>("matrix", "a size of -%zu is negative", 0 - (was_negative(count) ? count : width));
  if (width == 0 ? size != 0 : size % width != 0 || size / width != count) {
    return no_view<T>("matrix", "%zu elements do not make %zu rows of width %zu", size, count, width);
  }
  return {array.data(), count, width, static_cast<std::ptrdiff_t>(width) * array.stride(), array.stride()};
}

template <class T>
GAMMUT_HOST_DEVICE matrix_view<T> split(const char* function, strided_span<T> array, std::size_t width,
                                        std::size_t stride) {
  const std::size_t size = array.size();
  if (was_negative(width)) return no_view<T>(function, "a width of -%zu is negative", 0 - width);
  if (was_negative(stride)) return no_view<T>(function, "rows cannot start -%zu elements apart", 0 - stride);
  if (width == 0 || stride < width || (size % stride != 0 && size % stride < width)) {
    return no_view<T>(function, "%zu elements do not make whole rows of width %zu and stride %zu", size, width, stride);
  }
  const std::size_t count = size / stride + (size % stride == 0 ? 0 : 1);
  return {array.data(), count, width, static_cast<std::ptrdiff_t>(stride) * array.stride(), array.stride()};
}

}  // namespace
}  // namespace detail

// In these, a size that does not fit, or a negative one, is a bad call; in device code it gives an empty view.

/// An array of exactly `count` · `width` elements as a matrix of that shape, row after row. Either may be 0.
template <class R, detail::if_view<R> = 0>
GAMMUT_API matrix_view<detail::element_t<R>> matrix(R&& range, std::size_t count, std::size_t width) {
  return detail::shaped(detail::view_of(range), count, width);
}
template <class R, detail::if_owner<R> = 0>
GAMMUT_API matrix_view<detail::element_t<R>> matrix(R&& range GAMMUT_LIFETIME_BOUND, std::size_t count,
                                                    std::size_t width) {
  return detail::shaped(detail::view_of(range), count, width);
}

/// An array as consecutive rows of `width` elements, as many as it holds.
template <class R, detail::if_view<R> = 0>
GAMMUT_API matrix_view<detail::element_t<R>> rows(R&& range, std::size_t width) {
  return detail::split("rows", detail::view_of(range), width, width);
}
template <class R, detail::if_owner<R> = 0>
GAMMUT_API matrix_view<detail::element_t<R>> rows(R&& range GAMMUT_LIFETIME_BOUND, std::size_t width) {
  return detail::split("rows", detail::view_of(range), width, width);
}

/// An array as rows of `width` elements that start `stride` elements apart. The last row's padding may be missing.
template <class R, detail::if_view<R> = 0>
GAMMUT_API matrix_view<detail::element_t<R>> padded_rows(R&& range, std::size_t width, std::size_t stride) {
  return detail::split("padded_rows", detail::view_of(range), width, stride);
}
template <class R, detail::if_owner<R> = 0>
GAMMUT_API matrix_view<detail::element_t<R>> padded_rows(R&& range GAMMUT_LIFETIME_BOUND, std::size_t width,
                                                         std::size_t stride) {
  return detail::split("padded_rows", detail::view_of(range), width, stride);
}

/// Another name for padded_rows. Its numbers are not a shape: that is gammut::matrix.
template <class R, detail::if_view<R> = 0>
GAMMUT_API matrix_view<detail::element_t<R>> rows(R&& range, std::size_t width, std::size_t stride) {
  return detail::split("rows", detail::view_of(range), width, stride);
}
template <class R, detail::if_owner<R> = 0>
GAMMUT_API matrix_view<detail::element_t<R>> rows(R&& range GAMMUT_LIFETIME_BOUND, std::size_t width,
                                                  std::size_t stride) {
  return detail::split("rows", detail::view_of(range), width, stride);
}

}  // namespace gammut
