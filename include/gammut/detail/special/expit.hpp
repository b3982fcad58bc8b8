// The logistic function, its inverse, and logarithms of sums of exponentials. With t = exp(-|x|), which is at most 1,
//
//   expit(x)        = t/(1 + t) for x < 0, and 1/(1 + t) elsewhere
//   softplus(x)     = max(x, 0) + ln(1 + t) = -log_expit(-x)
//   logaddexp(a, b) = max(a, b) + ln(1 + t), for x = a - b
//   log1mexp(x)     = ln(1 - t)
//
// So nothing overflows. t has two words, as do the quotients and the logarithms' arguments, and a quotient gets the
// power of two in t last. The error is that of the last step, and about 1/4 ULP each from exp and from ln.
#if !defined(GAMMUT_DETAIL_SPECIAL_EXPIT)
#define GAMMUT_DETAIL_SPECIAL_EXPIT

#include <gammut/detail/special/scaled_words.hpp>

namespace gammut::detail {
template <int Outputs>
struct expit_op : operation<1, Outputs> {};

enum class softplus_form { plain, mirrored };  // the second is -softplus(-x)
template <int Outputs>
struct softplus_op : operation<1, Outputs> {
  bool is_mirrored;
  GAMMUT_MEMBER constexpr softplus_op(softplus_form form)  // NOLINT(google-explicit-constructor): a call names the form
      : is_mirrored(form == softplus_form::mirrored) {}
};

template <int Outputs>
struct logit_op : operation<1, Outputs> {};
template <int Outputs>
struct log1mexp_op : operation<1, Outputs> {};
template <int Outputs>
struct logaddexp_op : operation<2, Outputs> {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/special/expit.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// t = exp(-|x|), which means nothing for a NaN.
template <class T>
GAMMUT_INLINE scaled_words<lane<T>> exp_of_minus_abs(lane<T> x) {
  return exp_words_of_reduced(reduce_exp(larger(-abs(x), lane<T>(-exp_limit<T>))));
}

// 1 + t for |t| <= 1. Its low word is small against its high one, unless t is near -1.
template <class V>
GAMMUT_INLINE double_word<V> words_plus_one(double_word<V> t) {
  const auto sum = fast_two_sum(V(1), t.hi);
  return {sum.hi, sum.lo + t.lo};
}

// ln(2^e (1 + f)), not normalised. The low word of f is so small that 1 - f will do for the slope 1/(1 + f).
template <class V>
GAMMUT_INLINE double_word<V> log_of_reduced_words(V e, double_word<V> f) {
  const auto y = log_words(log_argument<V>{e, f.hi});
  return {y.hi, y.lo + f.lo * (1 - f.hi)};
}

// expit(x), given t.
template <class V>
GAMMUT_INLINE V expit_from_exp(const scaled_words<V>& t, typename V::mask is_negative) {
  const V share = quotient_words(select(is_negative, t.y, double_word<V>{1, 0}), words_plus_one(t.words())).hi;
  return select(is_negative, t.scaled(share), share);
}

// ln(1 + t), not normalised. From t = 1/2 on, 1 + t is 2 (1 + (t - 1)/2), where the difference is exact.
template <class V>
GAMMUT_INLINE double_word<V> log1p_of_exp(const scaled_words<V>& power) {
  const auto t = power.words();
  const V e = select(t.hi < 0.5, V(0), V(1)), scale = 1 - e * 0.5;
  return log_of_reduced_words<V>(e, {(t.hi - e) * scale, t.lo * scale});
}

// The derivative is t/(1 + t)².
template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(expit_op<Outputs> /*op*/, V x) {
  const auto t = exp_of_minus_abs(x);
  const V value = select(is_nan(x), x, expit_from_exp(t, x < 0));
  if constexpr (Outputs == 1) {
    return {value};
  } else {
    const auto sum = words_plus_one(t.words());
    return {{value, select(is_nan(x), x, t.scaled(quotient_words(t.y, product_words(sum, sum)).hi))}};
  }
}

template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(softplus_op<Outputs> op, V x) {
  const auto t = exp_of_minus_abs(x);
  const V z = op.is_mirrored ? -x : x, y = select(z < 0, V(0), z) + rounded(log1p_of_exp(t));
  const V value = select(is_nan(x), x, op.is_mirrored ? -y : y);
  if constexpr (Outputs == 1) {
    return {value};
  } else {
    return {{value, select(is_nan(x), x, expit_from_exp(t, z < 0))}};
  }
}

// An absolute error in a - b is a relative one in t, so the difference is exact. The two terms of the result can
// cancel, so they are added exactly too.
template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(logaddexp_op<Outputs> /*op*/, V a, V b) {
  const V top = select(a < b, b, a);
  const auto below_top = two_sum(select(a < b, a, b), -top);
  // Equal infinities have no difference, and count as any other tie.
  const auto t = exp_words(select(is_nan(below_top.hi), double_word<V>{0, 0}, below_top));
  const auto invalid = is_nan(a) || is_nan(b);
  const V sum = select(is_finite(top), rounded(accumulate(normalised(log1p_of_exp(t)), top)), top);
  const V value = select(invalid, quiet_nan<V>(), sum);
  if constexpr (Outputs == 1) {
    return {value};
  } else {
    return {
        {value, select(invalid, value, expit_from_exp(t, a < b)), select(invalid, value, expit_from_exp(t, b < a))}};
  }
}

// Near x = 0 the two words of t hold 1 + x + x²/2 + ..., with an error that is small against x. So u = 1 - t has a
// small relative error everywhere. The derivative is -t/u.
template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(log1mexp_op<Outputs> /*op*/, V x) {
  const auto t = exp_of_minus_abs(x);
  const auto sum = words_plus_one(-t.words());
  const V lift = lift_of(abs(x));
  const auto u = times_power_of_two(fast_two_sum(sum.hi, sum.lo), lift);
  const auto parts = split_binade(u.hi);
  const V e = parts.exponent - binades_of_lift(lift);
  // Where u needs no scaling, f is -t itself, which has digits that u has lost.
  const auto f = select(e == 0, -t.words(), double_word<V>{parts.mantissa - 1, u.lo * parts.inverse_scale});
  const V y = -abs(rounded(log_of_reduced_words(e, f)));  // -0 on underflow

  const auto inside = sign_bit(x) && !is_zero(x) && !is_nan(x);
  const V elsewhere = select(is_zero(x), -infinity<V>(), quiet_nan<V>());
  if constexpr (Outputs == 1) {
    return {select(inside, y, elsewhere)};
  } else {
    return {{select(inside, y, elsewhere), select(inside, -t.scaled(quotient_words(t.y, u).hi) * lift, elsewhere)}};
  }
}

// With s the smaller of p and 1 - p, which is exact, the result is ±ln(s/(1 - s)). That quotient is 2^e (1 + f) for
//
//   f = (2^-e s - (1 - s))/(1 - s),
//
// whose numerator is exact where it cancels. To spare a division, e comes from s (1 + 2s). That is at most 9/8 of the
// quotient, so f >= -1/3, which is as far as the logarithm's series reaches. The derivative is 1/s + 1/(1 - s).
template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(logit_op<Outputs> /*op*/, V p) {
  const auto is_upper = p > 0.5;
  const V s = select(is_upper, 1 - p, p), lift = lift_of(s), lifted = s * lift;
  const auto rest = fast_two_sum(V(1), -s);
  const auto parts = split_binade(lifted * ((s + s) + 1));
  const auto f = quotient_words(double_word<V>{(lifted * parts.inverse_scale - rest.hi) - rest.lo, 0}, rest);
  const V finite = rounded(log_of_reduced_words(parts.exponent - binades_of_lift(lift), f));
  const V y = select(is_zero(s), -infinity<V>(), finite);

  const auto valid = is_nonnegative_finite(s);
  const V value = select(valid, select(is_upper, -y, y), quiet_nan<V>());
  if constexpr (Outputs == 1) {
    return {value};
  } else {
    return {{value, select(valid, 1 / abs(s) + 1 / rest.hi, value)}};
  }
}

#endif
