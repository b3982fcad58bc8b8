// Recognises the containers of particular libraries by their members, so that none of their headers is needed.
#pragma once

#include <gammut/detail/lanes/config.hpp>

namespace gammut::detail {

template <class R, class = void>
inline constexpr bool has_size = false;
template <class R>
inline constexpr bool has_size<R, std::void_t<decltype(std::declval<R&>().size())>> = true;

template <class R, class = void>
inline constexpr bool has_plain_data = false;
template <class R>
inline constexpr bool has_plain_data<R, std::void_t<decltype(*std::declval<R&>().data())>> =
    std::is_pointer_v<decltype(std::declval<R&>().data())>;

// Thrust's vectors, whose data() is an object that holds the pointer.
template <class R, class = void>
inline constexpr bool has_wrapped_data = false;
template <class R>
inline constexpr bool
    has_wrapped_data<R, std::void_t<decltype(*std::declval<R&>().data()), decltype(std::declval<R&>().data().get())>> =
        std::is_pointer_v<decltype(std::declval<R&>().data().get())>;

// Those of them that the host cannot address, and which therefore give it a proxy in place of a reference.
template <class R, class = void>
inline constexpr bool is_device_vector = false;
template <class R>
inline constexpr bool is_device_vector<R, std::enable_if_t<has_wrapped_data<R>>> =
    !std::is_reference_v<decltype(*std::declval<R&>().data())>;

// A std::valarray, or an expression of them. Only the first can be resized.
template <class R, class = void>
inline constexpr bool acts_as_valarray = false;
template <class R>
inline constexpr bool acts_as_valarray<R, std::void_t<decltype(std::declval<R&>().cshift(0))>> = true;
template <class R, class = void>
inline constexpr bool is_valarray = false;
template <class R>
inline constexpr bool is_valarray<R, std::void_t<decltype(std::declval<std::remove_cv_t<R>&>().resize(0))>> =
    acts_as_valarray<R>;

// Eigen's types, whose data() and size() do not promise adjacent elements.
template <class R, class = void>
inline constexpr bool has_inner_stride = false;
template <class R>
inline constexpr bool has_inner_stride<R, std::void_t<decltype(std::declval<R&>().innerStride())>> = true;

template <class R, class = void>
inline constexpr bool is_eigen_matrix = false;
template <class R>
inline constexpr bool is_eigen_matrix<R, std::enable_if_t<R::IsVectorAtCompileTime == 0>> = has_inner_stride<R>;

// One whose elements are not in memory. Some of these declare a data() all the same, which fails to compile.
inline constexpr unsigned eigen_direct_access_bit = 0x40;
template <class R, class = void>
inline constexpr bool is_eigen_expression = false;
template <class R>
inline constexpr bool is_eigen_expression<R, std::void_t<decltype(R::IsVectorAtCompileTime), decltype(R::Flags)>> =
    (static_cast<unsigned>(R::Flags) & eigen_direct_access_bit) == 0;

// The standard's mdspan, CUDA's, or any other with that interface.
template <class R, class = void>
struct mdspan_traits {
  static constexpr bool is_mdspan = false, is_strided = false, is_plain = false;
  static constexpr std::size_t rank = 0;
};
template <class R>
struct mdspan_traits<R,
                     std::void_t<typename R::data_handle_type, typename R::accessor_type, typename R::mapping_type>> {
  static constexpr bool is_mdspan = true, is_strided = R::is_always_strided();
  // An accessor that computes its elements returns no reference, and one with a state may look anywhere.
  static constexpr bool is_plain = std::is_same_v<typename R::data_handle_type, typename R::element_type*> &&
                                   std::is_same_v<typename R::reference, typename R::element_type&> &&
                                   std::is_empty_v<typename R::accessor_type>;
  static constexpr std::size_t rank = R::rank();
};

// Other arrays of several dimensions, such as Kokkos's and xtensor's, whose data() and size() do not promise adjacent
// elements either.
template <class R, class = void>
inline constexpr bool has_stride_by_axis = false;
template <class R>
inline constexpr bool has_stride_by_axis<R, std::void_t<decltype(std::declval<R&>().stride(0))>> = true;
template <class R, class = void>
inline constexpr bool has_strides = false;
template <class R>
inline constexpr bool has_strides<R, std::void_t<decltype(std::declval<R&>().strides())>> = true;

}  // namespace gammut::detail
