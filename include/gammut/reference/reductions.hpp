// Sums and products in Boost's big integers, rounded once to nearest with ties to even. So their type may also be
// float or double, which gives the very bits of gammut::sum, dot and cumsum for elements of that type.
//
// Elements are float, double, or integers that double holds. An exact zero is +0, and infinities and NaN follow
// IEEE 754. A matrix is any type with rows(), cols() and (i, j), and a product comes out row after row.
#pragma once

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gammut/reference/bad_call.hpp>
#include <iterator>
#include <limits>
#include <type_traits>
#include <vector>

namespace gammut::reference {

template <class Real>
class accumulator {
 public:
  /// Adds a number, or each element of an array.
  template <class X>
  void add(const X& x) {
    if constexpr (std::is_arithmetic_v<X>) {
      add_product(static_cast<double>(x), 1);
    } else {
      for (std::size_t i = 0; i < static_cast<std::size_t>(std::size(x)); ++i) add(x[i]);
    }
  }

  void add_product(double a, double b) {
    if (!std::isfinite(a) || !std::isfinite(b)) {
      not_finite_ += a * b;
    } else if (a != 0 && b != 0) {
      int exponent = 0;
      term_ = significand(a, exponent);
      term_ *= significand(b, exponent);
      add_term(exponent);
    }
  }

  template <class X, class Y>
  void add_products(const X& x, const Y& y) {
    const auto size = static_cast<std::size_t>(std::size(x));
    detail::require_equal_sizes("accumulator::add_products", size, std::size(y));
    for (std::size_t i = 0; i < size; ++i) add_product(static_cast<double>(x[i]), static_cast<double>(y[i]));
  }

  void merge(const accumulator& other) {
    not_finite_ += other.not_finite_;
    term_ = other.numerator_;
    add_term(other.exponent_);
  }

  [[nodiscard]] Real value() const {
    if (!std::isfinite(not_finite_)) return static_cast<Real>(not_finite_);
    if (numerator_.is_zero()) return 0;
    if constexpr (limits::is_specialized) {
      const Real magnitude = rounded_magnitude();
      return numerator_.sign() < 0 ? Real(-magnitude) : magnitude;
    } else {
      return Real::from_integer(numerator_, exponent_);  // the number that `settle` computes in
    }
  }

 private:
  using integer =
      boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;
  using limits = std::numeric_limits<Real>;

  /// x as an integer, whose power of two is added to `exponent`.
  static std::int64_t significand(double x, int& exponent) {
    constexpr int digits = std::numeric_limits<double>::digits;
    int own = 0;
    const double fraction = std::frexp(x, &own);
    exponent += own - digits;
    return static_cast<std::int64_t>(std::ldexp(fraction, digits));
  }

  /// Adds term_ · 2^exponent.
  void add_term(int exponent) {
    if (exponent < exponent_) {
      numerator_ <<= exponent_ - exponent;
      exponent_ = exponent;
    }
    term_ <<= exponent - exponent_;
    numerator_ += term_;
  }

  [[nodiscard]] Real rounded_magnitude() const {
    using std::ldexp;
    integer kept = boost::multiprecision::abs(numerator_);
    int dropped = std::max(0, static_cast<int>(msb(kept)) + 1 - limits::digits);
    if constexpr (std::is_arithmetic_v<Real>) {
      dropped = std::max(dropped, limits::min_exponent - limits::digits - exponent_);  // a subnormal has fewer digits
    }
    const bool half = dropped > 0 && bit_test(kept, static_cast<unsigned>(dropped - 1));
    const bool more_than_half = half && static_cast<int>(lsb(kept)) < dropped - 1;
    kept >>= dropped;
    if (more_than_half || (half && bit_test(kept, 0))) ++kept;
    return ldexp(static_cast<Real>(kept), exponent_ + dropped);  // exact, unless it overflows
  }

  /// The finite terms add up to numerator_ · 2^exponent_.
  integer numerator_;
  int exponent_ = 0;
  double not_finite_ = 0;
  integer term_;  // a member only to reuse its memory
};

template <class Real, class X>
[[nodiscard]] Real sum(const X& x) {
  accumulator<Real> total;
  total.add(x);
  return total.value();
}

template <class Real, class X, class Y>
[[nodiscard]] Real dot(const X& x, const Y& y) {
  detail::require_equal_sizes("dot", std::size(x), std::size(y));
  accumulator<Real> total;
  total.add_products(x, y);
  return total.value();
}

template <class Real, class X>
void cumsum(const X& x, std::vector<Real>& out) {
  accumulator<Real> total;
  out.resize(static_cast<std::size_t>(std::size(x)));
  for (std::size_t i = 0; i < out.size(); ++i) {
    total.add(x[i]);
    out[i] = total.value();
  }
}

/// The true product, from which gammut::matmul differs by its rounding errors.
template <class Real, class A, class B>
void matmul(const A& a, const B& b, std::vector<Real>& c) {
  detail::require_equal_sizes("matmul", a.cols(), b.rows());
  const auto inner = static_cast<std::size_t>(a.cols());
  const auto cols = static_cast<std::size_t>(b.cols());
  c.resize(static_cast<std::size_t>(a.rows()) * cols);
  for (std::size_t cell = 0; cell < c.size(); ++cell) {
    accumulator<Real> total;
    for (std::size_t i = 0; i < inner; ++i) total.add_product(a(cell / cols, i), b(i, cell % cols));
    c[cell] = total.value();
  }
}

template <class Real, class A, class X>
void matvec(const A& a, const X& x, std::vector<Real>& y) {
  struct column {
    const X& x;
    [[nodiscard]] auto rows() const { return std::size(x); }
    [[nodiscard]] std::size_t cols() const { return 1; }
    auto operator()(std::size_t i, std::size_t /*j*/) const { return x[i]; }
  };
  detail::require_equal_sizes("matvec", a.cols(), std::size(x));
  reference::matmul<Real>(a, column{x}, y);
}

}  // namespace gammut::reference
