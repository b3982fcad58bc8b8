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

// Of (x, a, b): the derivatives of ln(x/(1 - x)) by a and b.
struct beta_slope_op : composite<3, 2> {
  static constexpr bool floats_fit_double = true;
  GAMMUT_MEMBER static constexpr float filler(int /*input*/) { return 0.25; }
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

template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(gamma_slope_op<Outputs> /*op*/, V x, V a) {
  const direct_tail<V> t = direct_tail_at<1>(gamma_point_at(a, x));
  const V of_log = implicit_slope(t, t.by_a);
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
GAMMUT_INLINE typename V::mask is_ordinary(beta_slope_op /*op*/, V x, V a, V b) {
  return is_ordinary_point(x) && is_moderate(a) && is_moderate(b);
}

template <class V>
GAMMUT_INLINE values<V, 2> formula(beta_slope_op /*op*/, V x, V a, V b) {
  const direct_tail<V> t = direct_tail_at<2>(beta_point_at(a, b, x));
  return {{implicit_slope(t, t.by_a), implicit_slope(t, t.by_b)}};
}

template <class V>
GAMMUT_FN special<V> special_value(beta_slope_op /*op*/, V x, V a, V b) {
  return all_positive_finite(x, a, b) ? not_special<V>() : outside_domain<V>();
}

// A draw may be known only by its logarithm. But once x (b + 1) is below a rounding, the lower tail is a constant times
// xᵃ. From there on the slope by a is a straight line in ln x, of gradient -1/a, and that by b is constant.
// For the gamma, b is 0.
template <class V>
GAMMUT_INLINE V start_of_power_law(V b) {
  return larger(by_format<V>(0x1p-30, 0x1p-60) / (b + 1), V::from_bits(V::pattern(1)));
}

// d(ln x)/da for a draw from Gamma(a, 1).
template <class V>
GAMMUT_OUT_OF_LINE V gamma_log_slope(V x, V log_x, V a) {
  const V start = start_of_power_law(V(0));
  const V slope = evaluate(gamma_slope_op<2>{}, larger(x, start), a).v[1];
  const auto is_deep = x < start;
  return any(is_deep) ? select(is_deep, slope + (log(start) - log_x) / a, slope) : slope;
}

// The derivatives of ln(x/y) by a and b, for a draw from Beta(a, b) with y = 1 - x. The lesser of x and y says where it
// is, and `log_lesser` need be its logarithm only where it is tiny.
template <class V>
GAMMUT_OUT_OF_LINE values<V, 2> beta_logit_slopes(V x, V y, V log_lesser, V a, V b) {
  const auto swapped = x > y;
  const V lesser = select(swapped, y, x), own = select(swapped, b, a), other = select(swapped, a, b);
  const V start = start_of_power_law(other);
  auto slopes = evaluate(beta_slope_op{}, larger(lesser, start), own, other);
  if (const auto is_deep = lesser < start; any(is_deep)) {
    slopes.v[0] = select(is_deep, slopes.v[0] + (log(start) - log_lesser) / own, slopes.v[0]);
  }
  return {{select(swapped, -slopes.v[1], slopes.v[0]), select(swapped, -slopes.v[0], slopes.v[1])}};
}

// slope · factor, which is 0 where the factor is, even if the slope has overflowed.
template <class V>
GAMMUT_INLINE V slope_times(V slope, V factor) {
  return select(is_zero(factor), V(0), slope * factor);
}

#endif
