// A scalar lane with double's digits and an int for an exponent. A formula whose intermediate values would overflow
// or underflow is run again, unchanged, on this type. It has no infinity and no NaN.
#pragma once

#include <gammut/detail/lanes/lanes.hpp>

namespace gammut::detail {
namespace {
namespace scalar {

class wide {
  using real = lane<double>;
  using F = format<double>;

 public:
  static constexpr int size = 1;
  using value_type = double;
  using mask = bool;

  // No call may be left that takes the address of a wide, not even a copy; see GAMMUT_INLINE in config.hpp.
  wide() = default;
  GAMMUT_ALWAYS_INLINE wide(const wide&) = default;
  GAMMUT_ALWAYS_INLINE wide& operator=(const wide&) = default;
  GAMMUT_MEMBER wide(double x) : wide(from_double(x)) {}  // NOLINT(google-explicit-constructor): as for lane

  GAMMUT_HOST_DEVICE static wide broadcast(const double* p) { return *p; }

  // The nearest T: zero or infinity where the value is out of its range.
  template <class T>
  GAMMUT_MEMBER T to() const {
    return narrowed<T>(*this);
  }

  friend GAMMUT_HOST_DEVICE wide operator+(wide a, wide b) { return sum(a, b); }
  friend GAMMUT_HOST_DEVICE wide operator-(wide a, wide b) { return sum(a, -b); }
  friend GAMMUT_HOST_DEVICE wide operator*(wide a, wide b) {
    return scaled(a.mantissa_ * b.mantissa_, a.exponent_ + b.exponent_);
  }
  friend GAMMUT_HOST_DEVICE wide operator/(wide a, wide b) {
    return scaled(a.mantissa_ / b.mantissa_, a.exponent_ - b.exponent_);
  }
  friend GAMMUT_HOST_DEVICE wide operator-(wide a) { return {-a.mantissa_, a.exponent_}; }

  friend GAMMUT_HOST_DEVICE bool operator<(wide a, wide b) { return (a - b).mantissa_ < 0; }
  friend GAMMUT_HOST_DEVICE bool operator<=(wide a, wide b) { return !(b < a); }
  friend GAMMUT_HOST_DEVICE bool operator>(wide a, wide b) { return b < a; }
  friend GAMMUT_HOST_DEVICE bool operator>=(wide a, wide b) { return !(a < b); }
  friend GAMMUT_HOST_DEVICE bool operator==(wide a, wide b) { return (a - b).mantissa_ == 0; }

  friend GAMMUT_HOST_DEVICE wide select(bool m, wide a, wide b) { return m ? a : b; }
  friend GAMMUT_HOST_DEVICE wide abs(wide a) { return {abs(a.mantissa_), a.exponent_}; }
  friend GAMMUT_HOST_DEVICE wide larger(wide a, wide b) { return a < b ? b : a; }
  friend GAMMUT_HOST_DEVICE wide smaller(wide a, wide b) { return a < b ? a : b; }
  friend GAMMUT_HOST_DEVICE wide multiply_add(wide a, wide b, wide c) { return a * b + c; }
  friend GAMMUT_HOST_DEVICE wide sqrt(wide a) { return root(a); }

  // For 0 <= a < 2^1024.
  friend GAMMUT_HOST_DEVICE wide round_to_whole(wide a) { return round_to_whole(real(a.to<double>())).r; }
  // a · 2^-halvings, for a whole number of halvings above -2^20.
  friend GAMMUT_HOST_DEVICE wide halved(wide a, wide halvings) {
    const real count = halvings.to<double>(), most = -exponent_of_zero;
    return scaled(a.mantissa_, a.exponent_ - static_cast<int>(select(count < most, count, most).r));
  }

  friend GAMMUT_HOST_DEVICE wide leading_half(wide a) { return {leading_half(a.mantissa_), a.exponent_}; }
  friend GAMMUT_HOST_DEVICE wide product_error(wide a, wide b, wide /*product*/) {
    return scaled(two_product(a.mantissa_, b.mantissa_).lo, a.exponent_ + b.exponent_);
  }
  friend GAMMUT_HOST_DEVICE binade<wide> split_binade(wide a) {
    const int carry = a.mantissa_ < 1.5 ? 0 : 1, e = a.exponent_ + carry;
    return {wide(a.mantissa_, -carry), convert<double>(e), wide(1, -e)};
  }

 private:
  // Below any other exponent, and far from overflowing when a few are added.
  static constexpr int exponent_of_zero = -(1 << 24);

  GAMMUT_MEMBER wide(real mantissa, int exponent) : mantissa_(mantissa), exponent_(exponent) {}

  GAMMUT_HOST_DEVICE static real power_of_two(int e) { return real::from_bits(F::power_of_two(e)); }

  // It takes a value, since a pointer would put the number in a GPU's local memory.
  template <class T>
  GAMMUT_HOST_DEVICE GAMMUT_NEVER_INLINE static T narrowed(wide x) {
    constexpr int limit = 2000;  // half of it is a normal exponent, and all of it is out of range
    const int e = x.exponent_ < -limit ? -limit : x.exponent_ > limit ? limit : x.exponent_;
    return convert<T>((x.mantissa_ * power_of_two(e / 2) * power_of_two(e - e / 2)).r);
  }

  // A constant folds to a constant.
  GAMMUT_HOST_DEVICE static wide from_double(double x) {
    const auto word = bit_cast<F::word>(x);
    if (word == 0) return {0, exponent_of_zero};
    return (word & F::infinity) == 0 ? scaled(x, 0) : from_normal(word, 0);
  }

  GAMMUT_HOST_DEVICE static wide from_normal(F::word word, int e) {
    const int own = static_cast<int>((word & F::infinity) >> F::fraction_bits) - F::bias;
    return {real::from_bits((word & ~F::infinity) | F::power_of_two(0)), e + own};
  }

  // x · 2^e.
  GAMMUT_HOST_DEVICE GAMMUT_NEVER_INLINE static wide scaled(real x, int e) {
    if (is_zero(x) || e < exponent_of_zero / 2) return {x * opaque(0.0), exponent_of_zero};
    const bool subnormal = (bits(x) & F::infinity) == 0;
    return subnormal ? from_normal(bits(x * power_of_two(F::width)), e - F::width) : from_normal(bits(x), e);
  }

  GAMMUT_HOST_DEVICE GAMMUT_NEVER_INLINE static wide root(wide a) {
    const int odd = a.exponent_ & 1;
    return scaled(sqrt(a.mantissa_ * power_of_two(odd)), (a.exponent_ - odd) / 2);
  }

  GAMMUT_HOST_DEVICE GAMMUT_NEVER_INLINE static wide sum(wide a, wide b) {
    const wide greater = a.exponent_ < b.exponent_ ? b : a, lesser = a.exponent_ < b.exponent_ ? a : b;
    const int gap = greater.exponent_ - lesser.exponent_;
    return gap > F::width ? greater
                          : scaled(greater.mantissa_ + lesser.mantissa_ * power_of_two(-gap), greater.exponent_);
  }

  real mantissa_;  // zero, or of magnitude in [1, 2)
  int exponent_;
};

template <class T>
GAMMUT_HOST_DEVICE GAMMUT_NEVER_INLINE wide widened(T x) {
  return convert<double>(x);
}

// A number that becomes infinite in any T.
template <>
[[maybe_unused]] GAMMUT_HOST_DEVICE inline wide infinity<wide>() {
  return wide(0x1p1000) * 0x1p1000;
}

// One copy of each of these keeps the code for outliers small, and quick to compile.
#define GAMMUT_SHARED_STEP(name, First, Second)                                      \
  template <int = 0>                                                                 \
  GAMMUT_HOST_DEVICE GAMMUT_NEVER_INLINE double_word<wide> name(First a, Second b) { \
    return name<wide>(a, b); /* NOLINT(bugprone-macro-parentheses): a template */    \
  }
GAMMUT_SHARED_STEP(two_sum, wide, wide)
GAMMUT_SHARED_STEP(fast_two_sum, wide, wide)
GAMMUT_SHARED_STEP(two_product, wide, wide)
GAMMUT_SHARED_STEP(accumulate, double_word<wide>, wide)
GAMMUT_SHARED_STEP(accumulate, double_word<wide>, double_word<wide>)
GAMMUT_SHARED_STEP(multiply, double_word<wide>, wide)
GAMMUT_SHARED_STEP(multiply, double_word<wide>, double_word<wide>)
#undef GAMMUT_SHARED_STEP

// Every series has an argument of at most 1 and a constant term, so double's range is enough for it.
template <template <class> class Series>
GAMMUT_HOST_DEVICE GAMMUT_NEVER_INLINE wide polynomial(wide x) {
  return polynomial<Series>(lane<double>(x.to<double>())).r;
}

template <template <class> class Series>
GAMMUT_HOST_DEVICE GAMMUT_NEVER_INLINE divided_differences<wide> synthetic_division(wide a, wide b, wide c, wide d) {
  const auto f =
      synthetic_division<Series, lane<double>>(a.to<double>(), b.to<double>(), c.to<double>(), d.to<double>());
  return {f.value.r, f.first.r, f.second_c.r, f.second_d.r};
}

template <template <class> class Series>
GAMMUT_HOST_DEVICE GAMMUT_NEVER_INLINE wide symmetric_sum(wide a, wide b, wide c, wide d) {
  return symmetric_sums<Series, lane<double>>(a.to<double>(), b.to<double>(), c.to<double>(), d.to<double>()).v[3].r;
}

}  // namespace scalar

template <class V>
inline constexpr bool is_wide = std::is_same_v<V, scalar::wide>;

}  // namespace
}  // namespace gammut::detail
