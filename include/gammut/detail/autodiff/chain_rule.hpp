// The chain rule on autodiff scalars. For y = f(x₁, …, xₙ), the j-th derivative of y is
//
//   y′ⱼ = Σᵢ ∂ᵢf · x′ᵢⱼ,   summed from the first argument to the last.
//
// A term whose tangent x′ᵢⱼ is 0 is left out, since ∂ᵢf may be infinite or NaN: an argument that does not move then
// acts as a plain number would. In nested scalars each factor is itself a scalar, and the same holds at each level.
//
// The arithmetic is that of the scalar lane, so it is never fused. It needs a default_fp_mode in scope.
#pragma once

#include <gammut/detail/autodiff/scalars.hpp>
#include <gammut/detail/lanes/lanes.hpp>

namespace gammut::detail {
namespace {

// sum + partial · tangent. In scalars, its j-th derivative is sum′ⱼ + tangent · partial′ⱼ + partial · tangent′ⱼ.
template <class V, class Tangent>
GAMMUT_HOST_DEVICE V plus_product(const V& sum, const V& partial, const Tangent& tangent) {
  if constexpr (is_autodiff<V>) {
    using traits = autodiff_traits<V>;
    using T = value_of_t<V>;
    const std::size_t size = detail::most_derivatives(sum, partial, tangent);
    const T p = traits::value(partial), t = detail::value_of(tangent);
    V y = traits::make(detail::plus_product<T>(traits::value(sum), p, t), size);
    for (std::size_t j = 0; j < size; ++j) {
      T d = j < traits::size(sum) ? traits::derivative(sum, j) : 0;
      if (j < traits::size(partial)) d = detail::plus_product<T>(d, traits::derivative(partial, j), t);
      if (j < detail::derivative_count(tangent)) {
        d = detail::plus_product<T>(d, p, autodiff_traits<Tangent>::derivative(tangent, j));
      }
      traits::set_derivative(y, j, d);
    }
    return y;
  } else {
    const auto t = scalar::lane<V>::from_raw(pin(tangent));
    return is_zero(t) ? sum : pin((scalar::lane<V>::from_raw(sum) + scalar::lane<V>::from_raw(partial) * t).r);
  }
}

// Adds partial · x′ⱼ.
template <class V, class S>
GAMMUT_HOST_DEVICE void add_term([[maybe_unused]] V& sum, [[maybe_unused]] const V& partial,
                                 [[maybe_unused]] const S& x, [[maybe_unused]] std::size_t j) {
  if constexpr (is_autodiff<S>) {
    if (j < autodiff_traits<S>::size(x)) sum = detail::plus_product(sum, partial, autodiff_traits<S>::derivative(x, j));
  }
}

// f(x...), from its value and its partial derivative by each argument.
template <class Result, class V, class... S>
GAMMUT_HOST_DEVICE Result chained(const V& value, const V* partials, const S&... x) {
  const std::size_t size = detail::most_derivatives(x...);
  Result y = autodiff_traits<Result>::make(value, size);
  for (std::size_t j = 0; j < size; ++j) {
    V sum = zero_scalar<V>();
    const V* partial = partials;
    (detail::add_term(sum, *partial++, x, j), ...);
    autodiff_traits<Result>::set_derivative(y, j, sum);
  }
  return y;
}

}  // namespace
}  // namespace gammut::detail
