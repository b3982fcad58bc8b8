// NVRTC has no standard library. This is the part of one that gammut uses; other compilers skip it.
#pragma once

#if defined(__CUDACC_RTC__)

// Host code is parsed too, and NVRTC accepts it only as device code. If the first error points here, add the option.
namespace gammut::detail {
void gammut_needs_the_option_default_device();
}

namespace gammut::detail::std {

using size_t = decltype(sizeof 0);
using ptrdiff_t = decltype(static_cast<char*>(nullptr) - static_cast<char*>(nullptr));
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned;
using int32_t = int;
using uint64_t = size_t;  // NVRTC compiles only for 64 bits
using int64_t = ptrdiff_t;
using uintptr_t = size_t;
using intptr_t = ptrdiff_t;

template <class T, T Value>
struct integral_constant {
  static constexpr T value = Value;
};
using true_type = integral_constant<bool, true>;
using false_type = integral_constant<bool, false>;

template <class...>
using void_t = void;
template <class T>
T&& declval() noexcept;

template <class T>
struct type_identity {
  using type = T;
};

template <bool, class T>
struct enable_if {};
template <class T>
struct enable_if<true, T> : type_identity<T> {};
template <bool Condition, class T = void>
using enable_if_t = typename enable_if<Condition, T>::type;

template <bool, class T, class F>
struct conditional : type_identity<F> {};
template <class T, class F>
struct conditional<true, T, F> : type_identity<T> {};
template <bool Condition, class T, class F>
using conditional_t = typename conditional<Condition, T, F>::type;

template <class T>
struct remove_const : type_identity<T> {};
template <class T>
struct remove_const<const T> : type_identity<T> {};
template <class T>
using remove_const_t = typename remove_const<T>::type;

template <class T>
struct remove_volatile : type_identity<T> {};
template <class T>
struct remove_volatile<volatile T> : type_identity<T> {};
template <class T>
using remove_cv_t = typename remove_volatile<remove_const_t<T>>::type;

template <class T>
struct remove_reference : type_identity<T> {};
template <class T>
struct remove_reference<T&> : type_identity<T> {};
template <class T>
struct remove_reference<T&&> : type_identity<T> {};
template <class T>
using remove_reference_t = typename remove_reference<T>::type;

template <class T, class = remove_cv_t<T>>
struct remove_pointer : type_identity<T> {};
template <class T, class Pointee>
struct remove_pointer<T, Pointee*> : type_identity<Pointee> {};
template <class T>
using remove_pointer_t = typename remove_pointer<T>::type;

template <class T, class Object = remove_reference_t<T>>
struct decay : type_identity<remove_cv_t<Object>> {};
template <class T, class Element, size_t N>
struct decay<T, Element[N]> : type_identity<Element*> {};
template <class T>
using decay_t = typename decay<T>::type;

template <class A, class B>
inline constexpr bool is_same_v = false;
template <class A>
inline constexpr bool is_same_v<A, A> = true;

template <class T, class... Choices>
inline constexpr bool is_one_of = (is_same_v<remove_cv_t<T>, Choices> || ...);

template <class T>
inline constexpr bool is_void_v = is_one_of<T, void>;
template <class T>
inline constexpr bool is_null_pointer_v = is_one_of<T, decltype(nullptr)>;
template <class T>
inline constexpr bool is_floating_point_v = is_one_of<T, float, double, long double>;
template <class T>
inline constexpr bool is_integral_v =
    is_one_of<T, bool, char, wchar_t, char16_t, char32_t, signed char, short, int, long, long long, unsigned char,
              unsigned short, unsigned, unsigned long, unsigned long long>;
template <class T>
inline constexpr bool is_pointer_v = !is_same_v<remove_pointer_t<T>, T>;
template <class T>
inline constexpr bool is_reference_v = !is_same_v<remove_reference_t<T>, T>;
template <class T>
inline constexpr bool is_enum_v = __is_enum(T);
template <class T>
inline constexpr bool is_empty_v = __is_empty(T);
template <class From, class To>
inline constexpr bool is_convertible_v = __is_convertible_to(From, To);

template <class T, bool = is_integral_v<T>>
inline constexpr bool is_signed_v = is_floating_point_v<T>;
template <class T>
inline constexpr bool is_signed_v<T, true> = !(T(0) < T(-1));
template <class T>
inline constexpr bool is_unsigned_v = is_integral_v<T> && !is_signed_v<T>;
// For the words of float and double alone.
template <class T>
using make_signed_t = enable_if_t<sizeof(T) >= 4, conditional_t<sizeof(T) == 4, int32_t, int64_t>>;

template <class T>
inline constexpr size_t extent_v = 0;
template <class T, size_t N>
inline constexpr size_t extent_v<T[N]> = N;
template <class T>
inline constexpr bool is_array_v = extent_v<T> != 0;
template <class T>
inline constexpr bool is_array_v<T[]> = true;

template <class T, T... I>
struct integer_sequence {};
template <class T, size_t N, T... I>
struct count_down : count_down<T, N - 1, static_cast<T>(N - 1), I...> {};
template <class T, T... I>
struct count_down<T, 0, I...> : type_identity<integer_sequence<T, I...>> {};
template <class T, T N>
using make_integer_sequence = typename count_down<T, N>::type;
template <size_t... I>
using index_sequence = integer_sequence<size_t, I...>;
template <size_t N>
using make_index_sequence = make_integer_sequence<size_t, N>;

template <class T, class U>
constexpr T exchange(T& object, U value) {
  const T old = object;
  object = value;
  return old;
}

}  // namespace gammut::detail::std

// For the code outside detail. Where CuPy or Jitify declares one of these names in std, that hides this one, and does
// not clash with it.
namespace std {
using namespace ::gammut::detail::std;
}

#endif
