// The divergence KL(Gamma(p, rate_p) ‖ Gamma(q, rate_q)). With w = (p/rate_p)/(q/rate_q) the ratio of their means,
// and R as in kl_remainder.hpp, it is q·excess(w) + R(q, p). Neither term is negative, and w - 1 comes from exact
// products, so the error is a few roundings.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_GAMMA_KL)
#define GAMMUT_DETAIL_DISTRIBUTIONS_GAMMA_KL

#include <gammut/detail/distributions/kl_remainder.hpp>
#include <gammut/detail/drivers/domain.hpp>

namespace gammut::detail {
template <int Outputs>
struct gamma_kl_op : composite<4, Outputs> {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/gamma_kl.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class V>
struct mean_ratio {
  V delta, ratio;  // w - 1 and w
};

template <class V>
GAMMUT_INLINE mean_ratio<V> ratio_of_means(V p, V rate_p, V q, V rate_q) {
  const auto above = two_product(p, rate_q), below = two_product(q, rate_p);
  return {(above - below).hi / below.hi, above.hi / below.hi};
}

template <class V>
GAMMUT_OUT_OF_LINE V gamma_kl(V p, V q, V delta, V ratio) {
  return q * log_excess(delta, ratio) + kl_remainder(p, q, q - p);
}

// In float, q·w must stay in range. Double has room for any ratio of products of moderate numbers.
template <class T>
inline constexpr int mean_ratio_binades = (format<T>::single ? 2 : 4) * moderate_binades<T>;

template <int Outputs, class V>
GAMMUT_INLINE typename V::mask is_ordinary(gamma_kl_op<Outputs> /*op*/, V p, V rate_p, V q, V rate_q) {
  constexpr int limit = mean_ratio_binades<typename V::value_type>;
  return is_moderate(p) && is_moderate(rate_p) && is_moderate(q) && is_moderate(rate_q) &&
         in_binades((p * rate_q) / (q * rate_p), -limit, limit);
}

// By p: (p - q) H(p) + (w - 1) q/p. By q: G(p) - G(q) - ln w. By the rates: ∓(w - 1) q / rate.
template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(gamma_kl_op<Outputs> /*op*/, V p, V rate_p, V q, V rate_q) {
  const auto w = ratio_of_means(p, rate_p, q, rate_q);
  const V value = gamma_kl(p, q, w.delta, w.ratio);
  if constexpr (Outputs == 1) {
    return {value};
  } else {
    const auto falling = q < p;
    const V shift = w.delta * q, drop = digamma_gap_drop(select(falling, q, p), select(falling, p, q), abs(q - p));
    return {{value, (p - q) * trigamma_gap(p) + shift / p, (0 - shift) / rate_p,
             select(falling, -drop, drop) - log_of_ratio(w.delta, w.ratio), shift / rate_q}};
  }
}

template <int Outputs, class V>
GAMMUT_FN special<V> special_value(gamma_kl_op<Outputs> /*op*/, V p, V rate_p, V q, V rate_q) {
  return all_positive_finite(p, rate_p, q, rate_q) ? not_special<V>() : outside_domain<V>();
}

#endif
