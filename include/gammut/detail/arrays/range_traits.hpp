// What counts as an array or a matrix, and where its elements lie.
#pragma once

#include <gammut/detail/arrays/foreign_types.hpp>

#if !defined(__CUDACC_RTC__)
#include <array>
#endif

// On a parameter: the result points into it, so clang warns if the result outlives it.
#if defined(__clang__) && !defined(__NVCC__)
#define GAMMUT_LIFETIME_BOUND [[clang::lifetimebound]]
#else
#define GAMMUT_LIFETIME_BOUND
#endif

// Before a template: it is as usable in device code as the functions that it calls are.
#if defined(__NVCC__)
#define GAMMUT_RUNS_WHERE_CALLEES_DO _Pragma("nv_exec_check_disable")
#else
#define GAMMUT_RUNS_WHERE_CALLEES_DO
#endif

namespace gammut {
template <class T>
class matrix_view;
}  // namespace gammut

namespace gammut::detail {

template <class T>
std::true_type points_to_matrix_view(const matrix_view<T>*);
std::false_type points_to_matrix_view(const volatile void*);
template <class R, class = void>
inline constexpr bool is_matrix_view = false;
template <class R>
inline constexpr bool is_matrix_view<R, std::enable_if_t<has_plain_data<R>>> =
    decltype(detail::points_to_matrix_view(static_cast<R*>(nullptr)))::value;

// In these, R may be const, but is no reference.
template <class R, class Traits = mdspan_traits<R>>
inline constexpr bool is_viewable_mdspan = (Traits::is_strided && Traits::is_plain && Traits::rank >= 1 &&
                                            Traits::rank <= 2);
template <class R>
inline constexpr bool has_data_and_size =
    has_size<R> && !is_eigen_expression<R> && (has_plain_data<R> || has_wrapped_data<R>);
template <class R>
inline constexpr bool has_elements =
    std::extent_v<R> != 0 || has_data_and_size<R> || is_matrix_view<R> || is_valarray<R> || is_viewable_mdspan<R>;
template <class R>
inline constexpr bool has_two_axes = is_matrix_view<R> || is_eigen_matrix<R> || mdspan_traits<R>::rank == 2;

// A range has one dimension, and a matrix two.
template <class R, class Object = std::remove_reference_t<R>>
inline constexpr bool is_range = has_elements<Object> && !has_two_axes<Object>;
template <class R, class Object = std::remove_reference_t<R>>
inline constexpr bool is_matrix = has_elements<Object> && !is_range<Object>;

template <class R, class = void>
struct range_element {};
template <class R>
struct range_element<R, std::enable_if_t<has_elements<R> && has_plain_data<R>>> {
  using type = std::remove_pointer_t<decltype(std::declval<R&>().data())>;
};
template <class R>
struct range_element<R, std::enable_if_t<has_elements<R> && has_wrapped_data<R>>> {
  using type = std::remove_pointer_t<decltype(std::declval<R&>().data().get())>;
};
template <class R>
struct range_element<R, std::enable_if_t<!has_plain_data<R> && (std::extent_v<R> != 0 || is_valarray<R>)>> {
  using type = std::remove_reference_t<decltype(std::declval<R&>()[0])>;
};
template <class R>
struct range_element<R, std::enable_if_t<!has_plain_data<R> && is_viewable_mdspan<R>>> {
  using type = typename R::element_type;
};

// The element type of a range or a matrix, const if it cannot be written.
template <class R>
using element_t = typename range_element<std::remove_reference_t<R>>::type;

// The address of the element whose indices are 0.
GAMMUT_RUNS_WHERE_CALLEES_DO
template <class R>
GAMMUT_MEMBER constexpr element_t<R>* origin_of(R& range) {
  if constexpr (std::is_array_v<R>) {
    return range;
  } else if constexpr (has_plain_data<R>) {
    return range.data();
  } else if constexpr (has_wrapped_data<R>) {
    return range.data().get();
  } else if constexpr (is_valarray<R>) {
    return range.size() == 0 ? nullptr : &range[0];
  } else if constexpr (mdspan_traits<R>::rank == 1) {  // a layout may start at an offset
    return range.data_handle() + (range.empty() ? 0 : range.mapping()(0));
  } else {
    return range.data_handle() + (range.empty() ? 0 : range.mapping()(0, 0));
  }
}

struct matrix_layout {
  std::size_t rows, cols;
  std::ptrdiff_t row_stride, col_stride;
};

GAMMUT_RUNS_WHERE_CALLEES_DO
template <class M>
GAMMUT_MEMBER constexpr matrix_layout layout_of(const M& m) {
  if constexpr (is_matrix_view<M>) {
    return {m.rows(), m.cols(), m.row_stride(), m.col_stride()};
  } else if constexpr (is_eigen_matrix<M>) {
    return {static_cast<std::size_t>(m.rows()), static_cast<std::size_t>(m.cols()), m.rowStride(), m.colStride()};
  } else {
    return {static_cast<std::size_t>(m.extent(0)), static_cast<std::size_t>(m.extent(1)),
            static_cast<std::ptrdiff_t>(m.stride(0)), static_cast<std::ptrdiff_t>(m.stride(1))};
  }
}

template <class R, class = void>
inline constexpr bool has_stride = false;
template <class R>
inline constexpr bool has_stride<R, std::void_t<decltype(std::declval<R&>().stride())>> = true;

template <class R>
inline constexpr bool is_contiguous_range =
    is_range<R> && !has_stride<R> && !has_inner_stride<R> && !has_stride_by_axis<R> && !has_strides<R>;

// Types whose elements are known to die with them. A view of any other temporary, such as a span or an Eigen block,
// may well be good, and must draw no warning.
template <class R, class = void>
inline constexpr bool is_container = false;
template <class R>
inline constexpr bool
    is_container<R, std::void_t<typename R::allocator_type, decltype(std::declval<R&>().shrink_to_fit())>> = true;
#if !defined(__CUDACC_RTC__)
template <class T, std::size_t N>
inline constexpr bool is_container<std::array<T, N>> = true;
#endif
template <class T, std::size_t N>
inline constexpr bool is_container<T[N]> = true;

// Eigen's Matrix and Array, as against its maps and blocks.
template <class R, class = void>
inline constexpr bool is_eigen_container = false;
template <class R>
inline constexpr bool is_eigen_container<R, std::void_t<decltype(std::declval<R&>().conservativeResize(0))>> = true;

template <class R, class Plain = std::remove_cv_t<std::remove_reference_t<R>>>
inline constexpr bool owns_elements = is_container<Plain> || is_eigen_container<Plain> || is_valarray<Plain>;

// An attribute cannot depend on a type, so each function that makes a view has an overload for either kind.
template <class R>
using if_owner = std::enable_if_t<owns_elements<R>, int>;
template <class R>
using if_view = std::enable_if_t<!owns_elements<R>, int>;

// Whether From* converts to To* by adding const at most.
template <class From, class To>
inline constexpr bool adds_const = std::is_same_v<From, To> || std::is_same_v<const From, To>;

}  // namespace gammut::detail
