#include "support/exact_arithmetic.hpp"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "support/bits.hpp"

namespace test::exact {
namespace {

using integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

/// The rational number numerator_ · 2^exponent_, and apart from it the terms that are not finite.
template <class T>
class rational_sum {
 public:
  void add_product(T x, T y) {
    if (!std::isfinite(x) || !std::isfinite(y)) {
      not_finite_ += x * y;
      return;
    }
    if (x == 0 || y == 0) return;
    int exponent = 0;
    term_ = significand(x, exponent);
    term_ *= significand(y, exponent);
    if (exponent < exponent_) {
      numerator_ *= integer(1) << (exponent_ - exponent);
      exponent_ = exponent;
    }
    term_ <<= exponent - exponent_;
    if ((x < 0) == (y < 0)) {
      numerator_ += term_;
    } else {
      numerator_ -= term_;
    }
  }

  T rounded(int doublings) {
    if (!std::isfinite(not_finite_)) return not_finite_;
    if (numerator_.is_zero()) return 0;
    term_ = numerator_;
    if (numerator_.sign() < 0) term_.backend().negate();
    const int exponent = exponent_ + doublings;
    const int dropped =
        std::max({0, static_cast<int>(msb(term_)) - fraction_bits<T>, subnormal_exponent<T> - exponent});
    const bool half = dropped > 0 && bit_test(term_, static_cast<unsigned>(dropped - 1));
    const bool more_than_half = half && static_cast<int>(lsb(term_)) < dropped - 1;
    term_ >>= dropped;
    auto kept = term_.convert_to<std::uint64_t>();
    if (more_than_half || (half && kept % 2 == 1)) ++kept;
    // Exact, unless it overflows.
    const T magnitude = std::ldexp(static_cast<T>(kept), exponent + dropped);
    return numerator_.sign() < 0 ? -magnitude : magnitude;
  }

 private:
  /// |x| as an integer, whose power of two is added to `exponent`.
  static std::uint64_t significand(T x, int& exponent) {
    int e = 0;
    const T fraction = std::frexp(std::abs(x), &e);
    exponent += e - limits<T>::digits;
    return static_cast<std::uint64_t>(std::ldexp(fraction, limits<T>::digits));
  }

  integer numerator_;
  int exponent_ = 0;
  T not_finite_ = 0;
  integer term_;  // a member only to reuse its memory
};

}  // namespace

template <class T>
std::vector<T> prefixes(const std::vector<T>& x) {
  rational_sum<T> total;
  std::vector<T> all(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    total.add_product(x[i], 1);
    all[i] = total.rounded(0);
  }
  return all;
}

template <class T>
T dot(const std::vector<T>& x, const std::vector<T>& y, int doublings) {
  rational_sum<T> total;
  for (std::size_t i = 0; i < x.size(); ++i) total.add_product(x[i], y[i]);
  return total.rounded(doublings);
}

template std::vector<float> prefixes(const std::vector<float>&);
template std::vector<double> prefixes(const std::vector<double>&);
template float dot(const std::vector<float>&, const std::vector<float>&, int);
template double dot(const std::vector<double>&, const std::vector<double>&, int);

}  // namespace test::exact
