// The derivatives that no `_grad` or `_hessian` returns, because they are other functions.
#pragma once

#include <gammut/detail/autodiff/derivatives.hpp>
#include <gammut/detail/elementary/exp.hpp>
#include <gammut/detail/elementary/log.hpp>
#include <gammut/detail/special/digamma_grad.hpp>
#include <gammut/detail/special/expit.hpp>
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

// A link function's value and slope from its `_grad`, and a second derivative that is `factor` times the slope.
template <class T>
GAMMUT_MEMBER values<T, 3> with_slope_times(values<T, 2> y, scalar::lane<T> factor) {
  return {{y.v[0], y.v[1], pin((scalar::lane<T>::from_raw(y.v[1]) * factor).r)}};
}

// The factor is 1 - 2 expit(x), which would cancel near 0. For x >= 0 it is also e/(e + 2), with
// e = expm1(-x), and it is odd in x.
template <>
struct derivatives<expit_op<1>, 2> : in_order {
  template <class T>
  GAMMUT_MEMBER static values<T, 3> at(expit_op<1> /*op*/, T x) {
    const auto given = scalar::lane<T>::from_raw(pin(x)), e = result_of_call(expm1_op{}, (-abs(given)).r);
    return with_slope_times(detail::call(expit_op<2>{}, x), select(sign_bit(given), -e, e) / (e + T(2)));
  }
};

// The slope of softplus is expit(x), and that of log_expit is expit(-x).
template <>
struct derivatives<softplus_op<1>, 2> : in_order {
  template <class T>
  GAMMUT_MEMBER static values<T, 3> at(softplus_op<1> op, T x) {
    const auto y = outputs_of<softplus_op<2>>::at(op, x);
    const auto second = scalar::lane<T>::from_raw(detail::call(expit_op<2>{}, x).v[1]);
    return {{y.v[0], y.v[1], pin((op.is_mirrored ? -second : second).r)}};
  }
};

template <>
struct derivatives<logit_op<1>, 2> : in_order {
  template <class T>
  GAMMUT_MEMBER static values<T, 3> at(logit_op<1> /*op*/, T p) {
    const auto y = detail::call(logit_op<2>{}, p);
    return with_slope_times(y, (scalar::lane<T>::from_raw(pin(p)) * T(2) - T(1)) * scalar::lane<T>::from_raw(y.v[1]));
  }
};

template <>
struct derivatives<log1mexp_op<1>, 2> : in_order {
  template <class T>
  GAMMUT_MEMBER static values<T, 3> at(log1mexp_op<1> /*op*/, T x) {
    const auto y = detail::call(log1mexp_op<2>{}, x);
    return with_slope_times(y, scalar::lane<T>(1) - scalar::lane<T>::from_raw(y.v[1]));
  }
};

// Each second derivative is the product of the two first ones, and the mixed one has a minus sign.
template <>
struct derivatives<logaddexp_op<1>, 2> {
  using first = places<1, 2>;
  using second = places<3, 4, 4, 3>;

  template <class T>
  GAMMUT_MEMBER static values<T, 5> at(logaddexp_op<1> /*op*/, T a, T b) {
    const auto y = detail::call(logaddexp_op<3>{}, a, b);
    const auto product = scalar::lane<T>::from_raw(y.v[1]) * scalar::lane<T>::from_raw(y.v[2]);
    return {{y.v[0], y.v[1], y.v[2], pin(product.r), pin((-product).r)}};
  }
};

}  // namespace
}  // namespace gammut::detail
