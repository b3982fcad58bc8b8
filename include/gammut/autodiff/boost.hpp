// Lets the elementwise functions take Boost.Math's autodiff variables, of order 1 in each. See docs/guide/autodiff.md.
#pragma once

#include <boost/math/differentiation/autodiff.hpp>
#include <cstddef>
#include <gammut/autodiff.hpp>

namespace gammut {
namespace detail {

using boost::math::differentiation::detail::fvar;

// fvar has no way to set a coefficient, and building one by its arithmetic would turn an infinity into NaN.
template <class V, std::size_t Order>
GAMMUT_ALWAYS_INLINE V& coefficient_of(fvar<V, Order>& x, std::size_t i) {
  return const_cast<V&>(x[i]);
}

// The variables of make_ftuple differ in type.
template <class V, std::size_t M, class W, std::size_t N>
struct common_scalar<fvar<V, M>, fvar<W, N>> {
  using type = boost::math::differentiation::promote<fvar<V, M>, fvar<W, N>>;
};

}  // namespace detail

/// An fvar holds the coefficients of a Taylor series. Up to order 1, those are the value and the derivative.
template <class V, std::size_t Order>
struct autodiff_traits<detail::fvar<V, Order>> {
 private:
  using S = detail::fvar<V, Order>;

 public:
  GAMMUT_ALWAYS_INLINE static const V& value(const S& x) { return x[0]; }
  GAMMUT_ALWAYS_INLINE static std::size_t size(const S& /*x*/) {
    static_assert(Order <= 1,
                  "gammut: a Boost autodiff variable must be of order 1; for second derivatives, nest two of those");
    return Order;
  }
  GAMMUT_ALWAYS_INLINE static const V& derivative(const S& x, std::size_t i) { return x[i + 1]; }
  GAMMUT_ALWAYS_INLINE static S make(const V& value, std::size_t /*size*/) {
    S x{};
    detail::coefficient_of(x, 0) = value;
    return x;
  }
  GAMMUT_ALWAYS_INLINE static void set_derivative(S& x, std::size_t i, const V& derivative) {
    detail::coefficient_of(x, i + 1) = derivative;
  }
};

/// make_ftuple wraps its later variables in levels of order 0. Those hold no derivative, so they are not nesting.
template <class W, std::size_t Order>
struct autodiff_traits<detail::fvar<detail::fvar<W, Order>, 0>> {
 private:
  using S = detail::fvar<detail::fvar<W, Order>, 0>;
  using inner = autodiff_traits<detail::fvar<W, Order>>;
  using V = detail::value_of_t<detail::fvar<W, Order>>;

 public:
  GAMMUT_ALWAYS_INLINE static const V& value(const S& x) { return inner::value(x[0]); }
  GAMMUT_ALWAYS_INLINE static std::size_t size(const S& x) { return inner::size(x[0]); }
  GAMMUT_ALWAYS_INLINE static const V& derivative(const S& x, std::size_t i) { return inner::derivative(x[0], i); }
  GAMMUT_ALWAYS_INLINE static S make(const V& value, std::size_t size) {
    S x{};
    detail::coefficient_of(x, 0) = inner::make(value, size);
    return x;
  }
  GAMMUT_ALWAYS_INLINE static void set_derivative(S& x, std::size_t i, const V& derivative) {
    inner::set_derivative(detail::coefficient_of(x, 0), i, derivative);
  }
};

}  // namespace gammut
