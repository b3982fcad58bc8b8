// How a draw x moves with a shape a while its tail F(x, a) stays as it is: dx/da = -(∂F/∂a)/(∂F/∂x) (Figurnov, Mohamed
// and Mnih, "Implicit reparameterization gradients", 2018).
//
// Far out, both derivatives underflow. But a direct_tail holds each of them over the tail itself, so their quotient is
// never 0/0.
#if !defined(GAMMUT_DETAIL_RANDOM_IMPLICIT_SLOPES)
#define GAMMUT_DETAIL_RANDOM_IMPLICIT_SLOPES

#include <gammut/detail/tails/beta_tail.hpp>
#include <gammut/detail/tails/gamma_tail.hpp>
#include <gammut/detail/tails/law.hpp>

namespace gammut::detail {
// Of (x, a): dx/da, and then d(ln x)/da.
template <int Outputs>
struct gamma_slope_op : composite<2, Outputs> {
  static constexpr bool floats_fit_double = true;
};

// Of (2⁶⁴ x, a, b): the derivatives of ln(x/(1 - x)) by a and b. x is *lifted* so, since beside a huge b it may be
// subnormal while its digits still matter.
struct beta_slope_op : composite<3, 2> {
  static constexpr bool floats_fit_double = true;
  GAMMUT_MEMBER static constexpr float filler(int input) { return input == 0 ? 0x1p62F : 0.25F; }
};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/random/implicit_slopes.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// The derivative of ln x, or for the beta of ln(x/(1 - x)), given that of the tail's logarithm.
template <class V>
GAMMUT_INLINE V implicit_slope(const direct_tail<V>& t, V of_tail) {
  return select(t.is_upper, of_tail, -of_tail) / t.rate;
}

template <int Outputs, class V>
GAMMUT_INLINE typename V::mask is_ordinary(gamma_slope_op<Outputs> /*op*/, V x, V a) {
  return is_ordinary_point(x) && is_moderate(a);
}

// d(ln x)/da from the upper tail, which is xᵃ exp(-x)/Γ(a) over the continued fraction of gamma_tail.hpp.
template <class V>
GAMMUT_SHARED_ON_HOST V slope_by_fraction(V x, V a, typename V::mask is_wanted) {
  const V of_power = one_word_log(reduce_log(x / a)) + digamma_gap(a);  // ln x - ψ(a)
  const auto fraction = gamma_fraction<1>(a, x - a, select(is_wanted, gamma_terms(a, x, is_wanted), V(0)));
  return (of_power - fraction.by_a / fraction.v) / fraction.v;
}

// For a small shape, the series' derivative loses up to 5 bits to cancellation as x nears 1. So the fraction takes over
// earlier than it does for a tail, and needs up to a third more terms.
template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(gamma_slope_op<Outputs> /*op*/, V x, V a) {
  const auto is_late = a < 0.25 && x >= 0.75 && x < 1;
  V of_log = 0;
  if (all(is_late)) {
    of_log = slope_by_fraction(x, a, is_late);
  } else {
    const direct_tail<V> t = direct_tail_at<1>(gamma_point_at(a, x));
    of_log = implicit_slope(t, t.by_a);
    if (V::size > 1 && any(is_late)) of_log = select(is_late, slope_by_fraction(x, a, is_late), of_log);
  }
  values<V, Outputs> y;
  y.v[0] = x * of_log;
  if constexpr (Outputs > 1) y.v[1] = of_log;
  return y;
}

// As x vanishes, dx/da tends to -x ln(x)/a, and as it grows to ln x.
template <int Outputs, class V>
GAMMUT_FN special<V> special_value(gamma_slope_op<Outputs> /*op*/, V x, V a) {
  if (!is_positive_finite(a) || is_nan(x) || (sign_bit(x) && !is_zero(x))) return outside_domain<V>();
  if (is_positive_finite(x)) return not_special<V>();
  return is_zero(x) ? special<V>{true, 0, infinity<V>()} : special<V>{true, x, 0};
}

template <class V>
GAMMUT_INLINE typename V::mask is_ordinary(beta_slope_op /*op*/, V lifted, V a, V b) {
  return is_ordinary_point(lifted * 0x1p-64) && is_moderate(a) && is_moderate(b);
}

template <class V>
GAMMUT_INLINE values<V, 2> formula(beta_slope_op /*op*/, V lifted, V a, V b) {
  const direct_tail<V> t = direct_tail_at<2>(beta_point_at(a, b, lifted * 0x1p-64));
  return {{implicit_slope(t, t.by_a), implicit_slope(t, t.by_b)}};
}

template <class V>
GAMMUT_FN special<V> special_value(beta_slope_op /*op*/, V lifted, V a, V b) {
  return all_positive_finite(lifted, a, b) ? not_special<V>() : outside_domain<V>();
}

// A draw may be known only by its logarithm. But once x (b + 1) is below a rounding, the lower tail is a constant times
// xᵃ. From there on the slope by a is a straight line in ln x, of gradient -1/a, and that by b is constant.
// For the gamma, b is 0.
template <class V>
GAMMUT_INLINE V start_of_power_law() {
  return by_format<V>(0x1p-30, 0x1p-60);
}

// d(ln x)/da for a draw from Gamma(a, 1).
template <class V>
GAMMUT_OUT_OF_LINE V gamma_log_slope(V x, V log_x, V a) {
  const V start = start_of_power_law<V>();
  const V slope = evaluate(gamma_slope_op<2>{}, larger(x, start), a).v[1];
  const auto is_deep = x < start;
  return any(is_deep) ? select(is_deep, slope + (log(start) - log_x) / a, slope) : slope;
}

// 2⁶⁴ x, from ln x <= 0, which may be -inf.
template <class V>
GAMMUT_OUT_OF_LINE V lifted_exp(double_word<V> log_x) {
  log_x.hi = larger(log_x.hi, V(-0x1p20));  // far beyond any range, but finite
  return exp_of_words(accumulate(log_x, ln2_times(V(64))));
}

// The derivatives of ln(x/y) by a and b, for a draw from Beta(a, b) with y = 1 - x. The lesser of x and y says where it
// is, and `swapped` whether that is y. It is given lifted, and `log_lesser` need be its logarithm only where it is
// tiny.
template <class V>
GAMMUT_OUT_OF_LINE values<V, 2> beta_logit_slopes(typename V::mask swapped, V lifted, double_word<V> log_lesser, V a,
                                                  V b) {
  const V own = select(swapped, b, a), other = select(swapped, a, b);
  const V start = (start_of_power_law<V>() * 0x1p64) / (other + 1);
  auto slopes = evaluate(beta_slope_op{}, larger(lifted, start), own, other);
  if (const auto is_deep = lifted < start; any(is_deep)) {
    const auto reduced = reduce_log(start);
    const auto log_start = log_words(log_argument<V>{reduced.e - 64, reduced.f});
    const V depth = (log_start.hi - log_lesser.hi) + (log_start.lo - log_lesser.lo);
    slopes.v[0] = select(is_deep, slopes.v[0] + depth / own, slopes.v[0]);
  }
  return {{select(swapped, -slopes.v[1], slopes.v[0]), select(swapped, -slopes.v[0], slopes.v[1])}};
}

// slope · factor, which is 0 where the factor is, even if the slope has overflowed.
template <class V>
GAMMUT_INLINE V slope_times(V slope, V factor) {
  return select(is_zero(factor), V(0), slope * factor);
}

#endif
