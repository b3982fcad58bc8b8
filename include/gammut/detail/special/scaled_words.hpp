// Products and quotients in two words that have an exponential as a factor. Its power of two is applied last, so that
// nothing overflows or underflows before the result does.
#if !defined(GAMMUT_DETAIL_SPECIAL_SCALED_WORDS)
#define GAMMUT_DETAIL_SPECIAL_SCALED_WORDS

#include <gammut/detail/elementary/exp.hpp>
#include <gammut/detail/special/precise_log.hpp>

#define GAMMUT_KERNELS "gammut/detail/special/scaled_words.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// (y.hi + y.lo) · scale · second_scale, where y is normalised.
template <class V>
struct scaled_words {
  double_word<V> y;
  V scale, second_scale;

  GAMMUT_INLINE V scaled(V part) const { return (part * scale) * second_scale; }
  GAMMUT_INLINE V value() const { return scaled(y.hi); }
  // Both words, for a value that does not overflow.
  GAMMUT_INLINE double_word<V> words() const { return {scaled(y.hi), scaled(y.lo)}; }
  GAMMUT_INLINE scaled_words with(double_word<V> other) const {
    return {fast_two_sum(other.hi, other.lo), scale, second_scale};
  }
  // For a normalised factor.
  GAMMUT_INLINE scaled_words times(double_word<V> factor) const { return with(multiply(y, factor)); }
};

// The exponential of a reduced argument, to about 1/4 ULP.
template <class V>
GAMMUT_INLINE scaled_words<V> exp_words_of_reduced(const exp_argument<V>& power) {
  const auto y = reduced_exp(power);
  return {fast_two_sum(y.hi, y.lo), power.scale, power.second_scale};
}

// exp(x.hi + x.lo), likewise.
template <class V>
GAMMUT_INLINE scaled_words<V> exp_words(double_word<V> x) {
  return exp_words_of_reduced(reduce_exp(x));
}

// factor · exp(exponent), rounded once. The factor's power of two joins the exponent, so the factor may have any size
// that is a few binades clear of overflow.
template <class V>
GAMMUT_OUT_OF_LINE V times_exp(double_word<V> factor, double_word<V> exponent) {
  const auto parts = split_binade(abs(factor.hi));
  const double_word<V> digits{factor.hi * parts.inverse_scale, factor.lo * parts.inverse_scale};
  return exp_words(normalised(accumulate(exponent, ln2_times(parts.exponent)))).times(digits).value();
}

// 2^64 for a tiny x >= 0, which that makes normal and keeps 1/x in range; else 1.
template <class V>
GAMMUT_INLINE V lift_of(V x) {
  return select(x < 0x1p-64, V(0x1p64), V(1));
}
template <class V>
GAMMUT_INLINE V binades_of_lift(V lift) {
  return select(lift > 1, V(64), V(0));
}

// n/d for a normalised d, and normalised. Its products are of half words, so unlike operator/ it takes any size.
template <class V>
GAMMUT_INLINE double_word<V> quotient_words(double_word<V> n, double_word<V> d) {
  const V head = leading_half(n.hi / d.hi), d_head = leading_half(d.hi);
  const V residual = ((n.hi - head * d_head) - head * (d.hi - d_head)) + (n.lo - head * d.lo);
  return fast_two_sum(head, residual / d.hi);
}

// A constant that a table holds as `hi` and `lo`.
template <template <class> class Constant, class V>
GAMMUT_INLINE double_word<V> words_of() {
  constexpr auto hi = Constant<typename V::value_type>::hi, lo = Constant<typename V::value_type>::lo;
  return {hi, lo};
}

#endif
