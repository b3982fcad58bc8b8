// The normal distribution, at z = (x - mean)/sd. Rounding z would cost z² ULP in a tail, so it has two words. The tail
// away from the mean is exp(-z²/2) erfcx(|z|/√2)/2, as in special/ndtr.hpp.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_NORMAL)
#define GAMMUT_DETAIL_DISTRIBUTIONS_NORMAL

#include <gammut/detail/special/ndtri.hpp>
#include <gammut/detail/tails/quantile_op.hpp>
#include <gammut/detail/tails/tail_op.hpp>

namespace gammut::detail {
struct normal_law : law<3> {};
template <int Outputs>
struct normal_logpdf_op : tame_composite<3, Outputs> {};
struct normal_quantile_op : on_tail<normal_law, operation<3>> {
  GAMMUT_MEMBER constexpr normal_quantile_op(tail which)
      : normal_quantile_op::on_tail(which) {}  // NOLINT(google-explicit-constructor)
};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/normal.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class V>
GAMMUT_INLINE typename V::mask are_valid(normal_law /*law*/, V mean, V sd) {
  return is_finite(mean) && is_positive_finite(sd);
}

template <class V>
GAMMUT_INLINE support<V> support_of(normal_law /*law*/, V /*mean*/, V /*sd*/) {
  return {-infinity<V>(), infinity<V>()};
}

template <class V>
GAMMUT_INLINE typename V::mask is_ordinary(normal_law /*law*/, V x, V mean, V sd) {
  const V distance = abs(x - mean);
  return is_moderate(sd) && (is_zero(distance) || (is_moderate(distance) && distance < sd * 0x1p40));
}

template <class V>
struct normal_point {
  double_word<V> z;
};

template <class V>
GAMMUT_INLINE normal_point<V> point_of(normal_law /*law*/, V x, V mean, V sd) {
  return {two_sum(x, -mean) / double_word<V>{sd, 0}};
}

// Every element takes the same steps.
template <class V>
GAMMUT_INLINE V group_at(normal_point<V> /*at*/) {
  return 0;
}

template <int N, class V>
GAMMUT_INLINE direct_tail<V> direct_tail_at(normal_point<V> at) {
  direct_tail<V> t = no_tail<V>(at.z.hi > 0);
  t.factor = half_erfcx(abs(at.z.hi) * words_of<inverse_root_two, V>().hi);
  t.exponent = times_power_of_two(product_words(at.z, at.z), V(-0.5));
  return t;
}

// Where sd · z overflows, the sum need not.
template <class V>
GAMMUT_INLINE values<V, 1> formula(normal_quantile_op op, V p, V mean, V sd) {
  const V lower = formula(ndtri_op<1>{}, p).v[0], z = op.is_upper ? -lower : lower, offset = sd * z;
  const V halved_twice = (mean * 0.5 + sd * (z * 0.5)) * 2;
  return {select(are_valid(normal_law{}, mean, sd), select(is_finite(offset), mean + offset, halved_twice),
                 quiet_nan<V>())};
}

template <int Outputs, class V>
GAMMUT_INLINE typename V::mask is_ordinary(normal_logpdf_op<Outputs> /*op*/, V x, V mean, V sd) {
  return is_ordinary(normal_law{}, x, mean, sd);
}

// The derivative by sd is (z² - 1)/sd, whose factors z ± 1 come from exact sums.
template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(normal_logpdf_op<Outputs> /*op*/, V x, V mean, V sd) {
  const auto distance = two_sum(x, -mean);
  const V z = distance.hi / sd;
  values<V, Outputs> y;
  y.v[0] = (z * -0.5) * z - (one_word_log(reduce_log(sd)) + +constants<typename V::value_type>::half_ln_2pi);
  if constexpr (Outputs > 1) {
    const V below = ((distance.hi - sd) + distance.lo) / sd, above = ((distance.hi + sd) + distance.lo) / sd;
    y.v[1] = z / sd, y.v[2] = (below * above) / sd, y.v[3] = -y.v[1];
  }
  return y;
}

template <int Outputs, class V>
GAMMUT_FN special<V> special_value(normal_logpdf_op<Outputs> /*op*/, V x, V mean, V sd) {
  if (is_nan(x) || !are_valid(normal_law{}, mean, sd)) return outside_domain<V>();
  return is_finite(x) ? not_special<V>() : outside_support<V>();
}

#endif
