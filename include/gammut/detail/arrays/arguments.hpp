// What an array holds, and the type that a call on it computes in.
#pragma once

#include <gammut/detail/lanes/convert.hpp>
#include <gammut/views.hpp>

namespace gammut::detail {
namespace {

// The element type of an array or a matrix without its const, or void.
template <class A, class = void>
struct entry_of {
  using type = void;
};
template <class A>
struct entry_of<A, std::enable_if_t<has_elements<A>>> {
  using type = std::remove_cv_t<element_t<A>>;
};
template <class A>
using entry_t = typename entry_of<plain_t<A>>::type;

template <class A, class T, class = void>
inline constexpr bool is_writable = false;
template <class A, class T>
inline constexpr bool is_writable<A, T, std::void_t<element_t<A>>> = std::is_same_v<element_t<A>, T>;

template <class A, class T>
inline constexpr bool is_output_of = is_real<T>&& is_writable<A, T>;

template <class A, class T>
inline constexpr bool computes_in = std::is_same_v<working_t<entry_t<A>>, T>;

// CUDA 11.1 cannot match a function's type that has this fold written out in it.
template <class... A>
inline constexpr bool all_compute_in_float = (computes_in<A, float> && ...);

// The type of a value that is computed from these arrays: float if they all hold float or a 16-bit type.
template <class... A>
using real_for = std::conditional_t<all_compute_in_float<A...>, float, double>;

}  // namespace
}  // namespace gammut::detail
