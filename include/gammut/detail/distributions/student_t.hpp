// Student's t distribution with ν degrees of freedom. Its square is Fisher's F with 1 and ν, which beta_cdf.hpp
// describes, and the tail beyond t is half of that F's upper tail. An infinite ν is a limit, which `off_limits`
// reaches.
//
// With a = ν/2, Stirling's formula turns the log-density into terms that are all negative:
//
//   -ln(2π)/2 - a · excess(1 + 1/ν) - [S(a) - S(a + 1/2)] - (a + 1/2) ln(1 + t²/ν).
//
// Twice its derivative by ν is [G(a) - G(a + 1/2)] - excess((ν + 1)/(ν + t²)), in which the terms in 1/ν have
// cancelled.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_STUDENT_T)
#define GAMMUT_DETAIL_DISTRIBUTIONS_STUDENT_T

#include <gammut/detail/tails/beta_root.hpp>
#include <gammut/detail/tails/quantile_op.hpp>
#include <gammut/detail/tails/tail_op.hpp>

namespace gammut::detail {
struct student_t_law : law<2> {};
template <int Outputs>
struct student_t_logpdf_op : tame_composite<2, Outputs> {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/student_t.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class V>
GAMMUT_INLINE typename V::mask are_valid(student_t_law /*law*/, V df) {
  return !is_nan(df) && df > 0;
}

template <class V>
GAMMUT_INLINE support<V> support_of(student_t_law /*law*/, V /*df*/) {
  return {-infinity<V>(), infinity<V>()};
}

template <class V>
GAMMUT_INLINE typename V::mask is_ordinary(student_t_law /*law*/, V t, V df) {
  return (is_moderate(t * t) || is_zero(t)) && is_moderate(df);
}

template <class V>
struct student_t_point {
  beta_point<V> square;
  V t;
};

template <class V>
GAMMUT_INLINE student_t_point<V> point_of(student_t_law /*law*/, V t, V df) {
  const V nonzero = select(t == 0, V(1), t);
  return {point_by_ratio(halves_of(V(1), off_limits(df)), two_product(nonzero, nonzero)), t};
}

template <class V>
GAMMUT_INLINE V group_at(student_t_point<V> at) {
  return group_at(at.square);
}

// The tail away from 0.
template <int N, class V>
GAMMUT_INLINE direct_tail<V> direct_tail_at(student_t_point<V> at) {
  const direct_tail<V> square = direct_tail_at<0>(at.square);
  const auto is_direct = square.is_upper && !(at.t == 0);
  direct_tail<V> t = no_tail<V>(at.t > 0);
  t.factor = select(is_direct, square.factor, select(at.t == 0, V(1), tails_of(square).other)) * 0.5;
  t.exponent = select(is_direct, square.exponent, t.exponent);
  return t;
}

// The two tails beyond |t| have twice the smaller of p and 1 - p, which is exact.
template <class V>
GAMMUT_INLINE V quantile_of(student_t_law /*law*/, bool is_upper, V p, V df) {
  const auto is_median = p == 0.5;
  const V outer = select(is_median, V(0.5), smaller(p, 1 - p) * 2);
  const tail_root<V> root = find_root(halves_of(V(1), off_limits(df)), chances_of(outer, true));
  const V size = shifted<V>({sqrt(root.ratio.hi), 0}, times_power_of_two(root.shift, V(0.5)));
  return select(is_median, V(0), select(is_upper ? p > 0.5 : p < 0.5, -size, size));
}

// t is near z (1 + (z² + 1)/(4ν)), the start of Fisher's series.
template <class V>
GAMMUT_INLINE V quantile_group(student_t_law /*law*/, V z, V df) {
  const V t = z * ((z * z + 1) / (df * 4) + 1), square = t * t;
  return group_at(beta_point_at(V(0.5), df * 0.5, square / (square + df)));
}

template <int Outputs, class V>
GAMMUT_INLINE typename V::mask is_ordinary(student_t_logpdf_op<Outputs> /*op*/, V t, V df) {
  return (is_moderate(abs(t)) || is_zero(t)) && is_moderate(df);
}

template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(student_t_logpdf_op<Outputs> /*op*/, V t, V df) {
  df = off_limits(df);
  const V a = df * 0.5, next = a + 0.5, inverse = 1 / df, square = t * t;
  const V height = (a * log_excess(inverse, inverse + 1) + (stirling(a) - stirling(next))) +
                   +constants<typename V::value_type>::half_ln_2pi;
  values<V, Outputs> y;
  y.v[0] = -(height + next * nonnegative_log1p(square * inverse));
  if constexpr (Outputs > 1) {
    // The excess doubles the relative error of delta, so that has a second word. Below 3/8 it reads the ratio instead.
    const auto exact = two_product(t, t), total = normalised(accumulate(exact, df));
    const auto delta = normalised(accumulate(-exact, V(1))) / total;
    const V ratio = (df + 1) / total.hi, correction = select(ratio > 0.375, delta.lo * delta.hi / ratio, V(0));
    y.v[1] = ((digamma_gap_drop(a, next, V(0.5)) - correction) - outlined_log_excess(delta.hi, ratio)) * 0.5;
    y.v[2] = -(ratio * t);
  }
  return y;
}

template <int Outputs, class V>
GAMMUT_FN special<V> special_value(student_t_logpdf_op<Outputs> /*op*/, V t, V df) {
  if (is_nan(t) || !are_valid(student_t_law{}, df)) return outside_domain<V>();
  return is_finite(t) ? not_special<V>() : outside_support<V>();
}

#endif
