// The log-density of the gamma distribution with shape a, at z = rate·x. density.hpp has the formula. Near the mean of
// a large shape z - a cancels, so z is an exact product in two words.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_GAMMA_LOGPDF)
#define GAMMUT_DETAIL_DISTRIBUTIONS_GAMMA_LOGPDF

#include <gammut/detail/distributions/density.hpp>
#include <gammut/detail/drivers/domain.hpp>
#include <gammut/detail/special/polygamma_gaps.hpp>

namespace gammut::detail {
template <int Outputs>
struct gamma_logpdf_op : tame_composite<3, Outputs> {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/gamma_logpdf.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class V>
GAMMUT_INLINE V gamma_logpdf(V x, V a, V rate) {
  const auto z = two_product(rate, x);
  return gamma_log_density(a, rate, z.hi, ((z.hi - a) - 1) + z.lo);
}

// By a: ln(z/a) + G(a). By the rate: (a - z)/rate. By x: (a - 1 - z)/x.
template <class V>
GAMMUT_INLINE values<V, 3> gamma_logpdf_slopes(V x, V a, V rate) {
  const auto z = two_product(rate, x);
  const V surplus = (a - z.hi) - z.lo, d_rate = surplus / rate;
  return {{log_of_ratio(-surplus / a, z.hi / a) + digamma_gap(a), d_rate, (two_sum(a, V(-1)) - z).hi / x}};
}

// The upper triangle over a, the rate and x. Each is a single term.
template <class V>
GAMMUT_INLINE values<V, 6> gamma_logpdf_curvatures(V x, V a, V rate) {
  const V by_x = is_on_boundary(x) ? V(0) : ((1 - a) / x) / x;
  return {{-trigamma_from_gap(a), 1 / rate, slope_of_log(x), -((a / rate) / rate), -1, by_x}};
}

template <int Outputs, class V>
GAMMUT_INLINE typename V::mask is_ordinary(gamma_logpdf_op<Outputs> /*op*/, V x, V a, V rate) {
  return is_moderate(a) && is_moderate(rate) && is_ordinary_point(x) && is_ordinary_point(rate * x);
}

template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(gamma_logpdf_op<Outputs> /*op*/, V x, V a, V rate) {
  const V value = gamma_logpdf(x, a, rate);
  if constexpr (Outputs == 1) {
    return {value};
  } else {
    const auto slopes = gamma_logpdf_slopes(x, a, rate);
    const values<V, 4> first{{value, slopes.v[0], slopes.v[1], slopes.v[2]}};
    if constexpr (Outputs == 4) {
      return first;
    } else {
      return with_curvatures(first, gamma_logpdf_curvatures(x, a, rate));
    }
  }
}

// At x = 0 with a shape of 1, the density is the rate, which may have any size.
template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> exponential_at_zero(V rate) {
  using T = typename V::value_type;
  const auto r = scalar::widened(rate.r);
  const V value = log_of_ratio(r - 1, r).template to<T>();
  if constexpr (Outputs == 1) {
    return {value};
  } else {
    values<V, Outputs> y{{value, -infinity<V>(), (1 / r).template to<T>(), -rate}};
    if constexpr (Outputs > 4) {
      const auto second = gamma_logpdf_curvatures<scalar::wide>(0, 1, r);
      for (int i = 0; i < 6; ++i) y.v[4 + i] = second.v[i].template to<T>();
    }
    return y;
  }
}

template <int Outputs, class V>
GAMMUT_FN special_outputs<V, Outputs> special_value(gamma_logpdf_op<Outputs> /*op*/, V x, V a, V rate) {
  if (!is_positive_finite(a) || !is_positive_finite(rate) || is_nan(x)) return outside_domain<V>();
  if (is_zero(x) && a == 1) return exponential_at_zero<Outputs>(rate);
  if (is_zero(x)) return at_boundary(a);
  return is_positive_finite(x) ? not_special<V>() : outside_support<V>();
}

#endif
