// Lets the elementwise functions take the scalars of forward-mode automatic differentiation, and carry their analytic
// derivatives into them. See docs/guide/autodiff.md. The headers in autodiff/ adapt Eigen's, Ceres's and Boost's types.
#pragma once

#include <gammut/detail/autodiff/call.hpp>
#include <gammut/gammut.hpp>

namespace gammut {

/// Specialise this for a type S that holds a value and its derivatives. Each of those is a V: float, double, or for
/// second derivatives another autodiff scalar.
///
///   static V value(const S& x);
///   static std::size_t size(const S& x);                 how many derivatives x has; those beyond count as 0
///   static V derivative(const S& x, std::size_t i);      for i < size(x)
///   static S make(const V& value, std::size_t size);     with derivatives of 0; a type of fixed size ignores `size`
///   static void set_derivative(S& x, std::size_t i, const V& derivative);
///
/// If S is an expression, `make` returns, and `set_derivative` takes, the type that stores its result. No operator of S
/// is used. `Enable` is void, for a specialisation with a condition.
template <class S, class Enable>
struct autodiff_traits;

}  // namespace gammut
