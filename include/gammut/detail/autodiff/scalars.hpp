// Reads the types of autodiff scalars, and the scalars themselves, through gammut::autodiff_traits.
#pragma once

#include <gammut/detail/lanes/convert.hpp>

namespace gammut {

// <gammut/autodiff.hpp> specifies it.
template <class S, class Enable = void>
struct autodiff_traits {};

namespace detail {

// The type that holds both of two different autodiff scalars, if an adapter names one. Each must convert to it.
template <class A, class B>
struct common_scalar {
  using type = void;
};

namespace {

template <class S>
using value_of_t = std::decay_t<decltype(autodiff_traits<S>::value(std::declval<const S&>()))>;

// Of an autodiff scalar: how deep it nests, the type that stores it, and the type at its root. Anything else is its own
// root, at depth 0.
template <class S, class = void>
struct nesting {
  static constexpr int depth = 0;
  using stored = S;
  using root = S;
};
template <class S>
struct nesting<S, std::void_t<value_of_t<S>>> {
  static constexpr int depth = 1 + nesting<value_of_t<S>>::depth;
  using stored = decltype(autodiff_traits<S>::make(std::declval<value_of_t<S>>(), std::size_t{0}));
  using root = typename nesting<value_of_t<S>>::root;
};

template <class S>
inline constexpr bool is_autodiff = nesting<S>::depth > 0;
template <class S>
using stored_t = typename nesting<S>::stored;

// The type of the result, from the autodiff scalars among A. Where they have none in common it is one of theirs, so
// that the caller's code raises no further error.
template <class... A>
struct joint_scalar {
  using type = void;
  static constexpr bool exists = true;
};
template <class A, class... More>
struct joint_scalar<A, More...> {
  using others = typename joint_scalar<More...>::type;
  using own = std::conditional_t<is_autodiff<A>, stored_t<A>, others>;
  using common = std::conditional_t<std::is_void_v<others> || std::is_same_v<own, others>, own,
                                    typename common_scalar<own, others>::type>;
  using type = std::conditional_t<std::is_void_v<common>, own, common>;
  static constexpr bool exists = joint_scalar<More...>::exists && std::is_same_v<type, common>;
};

// These take a plain number too, as a constant.

template <class S>
GAMMUT_HOST_DEVICE auto value_of(const S& x) {
  if constexpr (is_autodiff<S>) {
    return autodiff_traits<S>::value(x);
  } else {
    return x;
  }
}

template <class T, class S>
GAMMUT_HOST_DEVICE T root_of(const S& x) {
  if constexpr (is_autodiff<S>) {
    return detail::root_of<T>(autodiff_traits<S>::value(x));
  } else {
    return convert<T>(x);
  }
}

template <class S>
GAMMUT_HOST_DEVICE std::size_t derivative_count([[maybe_unused]] const S& x) {
  if constexpr (is_autodiff<S>) {
    return autodiff_traits<S>::size(x);
  } else {
    return 0;
  }
}

template <class... S>
GAMMUT_HOST_DEVICE std::size_t most_derivatives(const S&... x) {
  const std::size_t counts[] = {detail::derivative_count(x)...};
  std::size_t most = 0;
  for (const std::size_t count : counts) most = count > most ? count : most;
  return most;
}

template <class S>
GAMMUT_HOST_DEVICE S zero_scalar() {
  if constexpr (is_autodiff<S>) {
    return autodiff_traits<S>::make(zero_scalar<stored_t<value_of_t<S>>>(), 0);
  } else {
    return 0;
  }
}

// An autodiff scalar of another type as a Result, and anything else as it is.
template <class Result, class S>
GAMMUT_HOST_DEVICE decltype(auto) promoted(const S& x) {
  if constexpr (is_autodiff<S> && !std::is_same_v<stored_t<S>, Result>) {
    return Result(x);
  } else {
    return x;
  }
}

}  // namespace
}  // namespace detail
}  // namespace gammut
