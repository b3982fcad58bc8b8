// The gamma's log-density, of which the beta's and the Dirichlet's are made, and its boundary at 0. By definition it is
// ln(rate) + (a - 1) ln z - z - lgamma(a), at z = rate·x. Stirling's formula at a + 1 cancels the terms that grow with
// a. What is left can still cancel where the density is near 1, and there the error is absolute.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_DENSITY)
#define GAMMUT_DETAIL_DISTRIBUTIONS_DENSITY

#include <gammut/detail/drivers/domain.hpp>
#include <gammut/detail/special/stirling.hpp>

#define GAMMUT_KERNELS "gammut/detail/distributions/density.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// ln(rate · a / (a + 1)^(3/2)), given per_y = 1/(a + 1).
template <class V>
GAMMUT_INLINE V gamma_log_prefactor(V a, V rate, V per_y) {
  const V scaled = rate * (a * per_y);
  return one_word_log(reduce_log_of_product(scaled, scaled * per_y)) * 0.5;
}

// The log-density of Gamma(a, rate) at z / rate is its height at z = a + 1, less its fall from there. With
// w = z/(a + 1), these are
//
//   gamma_log_prefactor - ln(2π)/2 - S(a + 1)   and   (a - 1)·excess(w) + 2(w - 1).
//
// `distance` is z - a - 1, to a small relative error or a small absolute one. At z = 0, a must be 1.
template <class V>
GAMMUT_OUT_OF_LINE V gamma_log_density(V a, V rate, V z, V distance) {
  constexpr auto half_ln_2pi = constants<typename V::value_type>::half_ln_2pi;
  const V per_y = 1 / (a + 1), delta = distance * per_y;
  const V fall = (a - 1) * log_excess(delta, z * per_y) + (delta + delta);
  return (gamma_log_prefactor(a, rate, per_y) - (shifted_stirling(a) + half_ln_2pi)) - fall;
}

// total·x - a: what a lacks of making x the mean. It has a small relative error however much it cancels.
template <class V>
GAMMUT_INLINE V shortfall_from_mean(double_word<V> total, V x, V a) {
  const auto high = two_product(total.hi, x), low = two_product(total.lo, x), middle = two_sum(high.lo, low.hi);
  return ((high.hi - a) + middle.hi) + (middle.lo + low.lo);
}

// A density with a factor x^(a - 1), at x = 0.
template <class V>
GAMMUT_INLINE special<V> at_boundary(V a) {
  if (a == 1) return not_special<V>();
  return a < 1 ? special<V>{true, infinity<V>(), quiet_nan<V>()} : outside_support<V>();
}

// Whether x is 0, which of all the inputs of a density's formula only an outlier can be. The parameter is then 1.
template <class V>
GAMMUT_INLINE bool is_on_boundary(V x) {
  if constexpr (V::size == 1 && !format<typename V::value_type>::single) {  // the types of outliers
    return x == 0;
  } else {
    return false;
  }
}

// 1/x, the slope of ln x.
template <class V>
GAMMUT_INLINE V slope_of_log(V x) {
  return is_on_boundary(x) ? infinity<V>() : 1 / x;
}

// A density of two parameters has ten outputs: its value, three slopes, and these.
template <class V>
GAMMUT_INLINE values<V, 10> with_curvatures(const values<V, 4>& first, const values<V, 6>& second) {
  return {{first.v[0], first.v[1], first.v[2], first.v[3], second.v[0], second.v[1], second.v[2], second.v[3],
           second.v[4], second.v[5]}};
}

#endif
