// The negative binomial log-pmf by mean and dispersion. With r = 1/dispersion and odds = mean/r,
//
//   P = Γ(k + r) / (k! Γ(r)) · odds^k / (1 + odds)^(k + r).
//
//   dispersion = 0    the Poisson's
//   k = 0             -r ln(1 + odds)
//   k >= 1            -column_term of deviance.hpp, for k over r in a table whose rows are in the ratio of the odds
//
// No large term is positive, so the value's error is a few roundings.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_NEGATIVE_BINOMIAL)
#define GAMMUT_DETAIL_DISTRIBUTIONS_NEGATIVE_BINOMIAL

#include <gammut/detail/distributions/deviance.hpp>
#include <gammut/detail/distributions/poisson.hpp>
#include <gammut/detail/drivers/domain.hpp>
#include <gammut/detail/special/polygamma_gaps.hpp>

namespace gammut::detail {
template <int Outputs>
struct negative_binomial_op : tame_composite<3, Outputs, 1> {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/negative_binomial.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class V>
GAMMUT_OUT_OF_LINE V negative_binomial_logpmf(V k, V mean, V dispersion) {
  const auto poisson = dispersion == 0, none = k == 0;
  V y = any(poisson) ? poisson_logpmf(k, mean) : k;
  if (all(poisson)) return y;
  const V r = 1 / dispersion, odds = mean * dispersion, bottom = 1 / (odds + 1);
  if (any(none)) y = select(none && !poisson, 0 - log_of_ratio(odds, odds + 1) * r, y);
  if (all(none)) return y;
  return select(none || poisson, y, -rounded(column_term(k, r, (k - mean) * bottom, odds * bottom, bottom)));
}

// The derivative by the dispersion, r² [excess(w) - (G(r) - G(r + k))] with w = (r + k)/(r + mean). As the dispersion
// vanishes, it tends to ((k - mean)² - k)/2. Its two terms cancel where it crosses zero.
//
// For k = 1 they also cancel as the mean vanishes. But P(1) = P(0) · mean/(1 + odds), so below a mean of 1 it is taken
// as the derivative at k = 0, less mean/(1 + odds).
template <class V>
GAMMUT_INLINE V dispersion_slope(V count, V mean, V dispersion) {
  const auto one = count == 1 && mean < 1;
  const V k = select(one, V(0), count), surplus = k - mean, r = 1 / dispersion, per_total = 1 / (r + mean);
  const V by_r = outlined_log_excess(surplus * per_total, (r + k) * per_total) - digamma_gap_drop(r, r + k, k);
  const V slope = select(dispersion == 0, (surplus * surplus - k) * 0.5, (by_r * r) * r);
  return select(one, slope - mean / (mean * dispersion + 1), slope);
}

// The odds are ordinary from 2^-this to 2^this. For k = 0 and small odds, the excess in dispersion_slope is odds²/2,
// and must not underflow before r² scales it up. In float, 56 keeps it 13 binades above the subnormals. Double has room
// for any product of two moderate numbers.
template <class T>
inline constexpr int odds_binades = format<T>::single ? 56 : 2 * moderate_binades<T>;

template <int Outputs, class V>
GAMMUT_INLINE typename V::mask is_ordinary(negative_binomial_op<Outputs> /*op*/, V k, V mean, V dispersion) {
  constexpr int limit = odds_binades<typename V::value_type>;
  const auto odds_fit = in_binades(mean * dispersion, -limit, limit) || is_zero(mean);
  return is_ordinary(poisson_op<1>{}, k, mean) && (is_zero(dispersion) || (is_moderate(dispersion) && odds_fit));
}

template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(negative_binomial_op<Outputs> /*op*/, V k, V mean, V dispersion) {
  const V value = negative_binomial_logpmf(k, mean, dispersion);
  if constexpr (Outputs == 1) {
    return {value};
  } else {
    return {{value, poisson_slope(k, mean) / (mean * dispersion + 1), dispersion_slope(k, mean, dispersion)}};
  }
}

template <int Outputs, class V>
GAMMUT_FN special<V> special_value(negative_binomial_op<Outputs> /*op*/, V k, V mean, V dispersion) {
  return is_nonnegative_finite(dispersion) ? special_value(poisson_op<1>{}, k, mean) : outside_domain<V>();
}

#endif
