// The derivatives that no `_grad` or `_hessian` returns, because they are other functions.
#pragma once

#include <gammut/detail/autodiff/derivatives.hpp>
#include <gammut/detail/elementary/exp.hpp>
#include <gammut/detail/elementary/log.hpp>
#include <gammut/detail/special/digamma_grad.hpp>
#include <gammut/detail/special/lgamma.hpp>
#include <gammut/detail/special/polygamma.hpp>

namespace gammut::detail {
namespace {

// A function of one argument, whose `at` gives f, f′ and f″.
struct in_order {
  using first = places<1>;
  using second = places<2>;
};

template <class Op, class T, class... More>
GAMMUT_MEMBER scalar::lane<T> result_of_call(Op op, T x, More... more) {
  return scalar::lane<T>::from_raw(detail::call(op, x, more...).v[0]);
}

// Outside the domain the derivatives are NaN too.
template <class T>
GAMMUT_MEMBER values<T, 3> unless_nan(scalar::lane<T> f, scalar::lane<T> first, scalar::lane<T> second) {
  return {{f.r, pin(select(is_nan(f), f, first).r), pin(select(is_nan(f), f, second).r)}};
}

template <int Order>
struct derivatives<exp_op, Order> : in_order {
  template <class T>
  GAMMUT_MEMBER static values<T, 3> at(exp_op op, T x) {
    const auto y = result_of_call(op, x);
    return unless_nan(y, y, y);
  }
};

template <int Order>
struct derivatives<expm1_op, Order> : in_order {
  template <class T>
  GAMMUT_MEMBER static values<T, 3> at(expm1_op op, T x) {
    const auto slope = result_of_call(exp_op{}, x);
    return unless_nan(result_of_call(op, x), slope, slope);
  }
};

// The derivatives of ln u are 1/u and -1/u². The slope at -0 is that at +0.
template <class T>
GAMMUT_MEMBER values<T, 3> of_logarithm(scalar::lane<T> log_u, scalar::lane<T> u) {
  const auto slope = scalar::lane<T>(1) / abs(u);
  return unless_nan(log_u, slope, -(slope * slope));
}

template <int Order>
struct derivatives<log_op, Order> : in_order {
  template <class T>
  GAMMUT_MEMBER static values<T, 3> at(log_op op, T x) {
    return of_logarithm(result_of_call(op, x), scalar::lane<T>::from_raw(x));
  }
};

template <int Order>
struct derivatives<log1p_op, Order> : in_order {
  template <class T>
  GAMMUT_MEMBER static values<T, 3> at(log1p_op op, T x) {
    return of_logarithm(result_of_call(op, x), scalar::lane<T>::from_raw(x) + T(1));
  }
};

template <>
struct derivatives<lgamma_op, 2> : in_order {
  template <class T>
  GAMMUT_MEMBER static values<T, 3> at(lgamma_op op, T x) {
    const auto psi = detail::call(digamma_grad_op{}, x);
    return {{result_of_call(op, x).r, psi.v[0], psi.v[1]}};
  }
};

template <>
struct derivatives<digamma_op, 2> : in_order {
  template <class T>
  GAMMUT_MEMBER static values<T, 3> at(digamma_op /*op*/, T x) {
    const auto psi = detail::call(digamma_grad_op{}, x);
    return {{psi.v[0], psi.v[1], result_of_call(polygamma_op{}, T(2), x).r}};
  }
};

// The derivative of ψ⁽ⁿ⁾ is ψ⁽ⁿ⁺¹⁾.
template <int Order, class T>
GAMMUT_MEMBER values<T, 3> of_polygamma(scalar::lane<T> value, scalar::lane<T> n, T x) {
  const auto first = result_of_call(polygamma_op{}, (n + T(1)).r, x);
  return unless_nan(value, first, Order == 1 ? first : result_of_call(polygamma_op{}, (n + T(2)).r, x));
}

template <int Order>
struct derivatives<trigamma_op, Order> : in_order {
  template <class T>
  GAMMUT_MEMBER static values<T, 3> at(trigamma_op op, T x) {
    return of_polygamma<Order>(result_of_call(op, x), scalar::lane<T>(1), x);
  }
};

template <int Order>
struct derivatives<polygamma_op, Order> {
  using first = places<0, 1>;
  using second = places<0, 0, 0, 2>;

  template <class T>
  GAMMUT_MEMBER static values<T, 3> at(polygamma_op op, T n, T x) {
    return of_polygamma<Order>(result_of_call(op, n, x), scalar::lane<T>::from_raw(n), x);
  }
};

}  // namespace
}  // namespace gammut::detail
