// The binomial log-pmf, for k hits and m = n - k misses, with q = 1 - p. For k = 0 it is n ln q, and for k = n it is
// n ln p. Between them it is, as in deviance.hpp,
//
//   -k·excess(n p/k) - m·excess(n q/m) + ln(n / (2π k m))/2 + S(n) - S(k) - S(m).
//
// No term is positive but the small S(n), so the error is a few roundings, most of them in the excesses.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_BINOMIAL)
#define GAMMUT_DETAIL_DISTRIBUTIONS_BINOMIAL

#include <gammut/detail/distributions/deviance.hpp>
#include <gammut/detail/drivers/domain.hpp>

namespace gammut::detail {
template <int Outputs>
struct binomial_op : tame_composite<3, Outputs, 2> {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/binomial.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// The surplus k - n·p, to a small relative error.
template <class V>
GAMMUT_INLINE V hits_over_mean(V k, V n, V p) {
  const auto mean = two_product(n, p);
  return (k - mean.hi) - mean.lo;
}

// One logarithm serves all three cases. Either k or m may have been rounded from n less the other.
template <class V>
GAMMUT_OUT_OF_LINE V binomial_logpmf(V k, V m, V n, V p) {
  constexpr auto inverse_2pi = constants<typename V::value_type>::inverse_2pi;
  const V q = 1 - p;
  const auto no_hits = k == 0, at_end = no_hits || m == 0;
  const V squared_prefactor = (n / (k * m)) * inverse_2pi,
          ratio = select(at_end, select(no_hits, q, p), squared_prefactor);
  const V logarithm = one_word_log(reduce_log(select(no_hits, -p, ratio - 1), ratio));
  V y = n * logarithm + 0;  // the sum turns -0 into +0
  if (all(at_end)) return y;
  const V surplus = hits_over_mean(k, n, p);
  const V deviance = cell_deviance(k, -surplus, p, n) + cell_deviance(m, surplus, q, n);
  const V remainders = shifted_stirling(n - 1) - shifted_stirling(k - 1) - shifted_stirling(m - 1);
  return select(at_end, y, (logarithm * 0.5 + remainders) - deviance);
}

// k/p - m/q = (k - n·p)/(p q), where an outcome that was not seen takes no part even if its chance is 0.
template <class V>
GAMMUT_INLINE V binomial_slope(V k, V n, V p) {
  const auto no_hits = k == 0, no_misses = k == n;
  const V numerator = select(no_hits, 0 - n, select(no_misses, n, hits_over_mean(k, n, p)));
  return numerator / (select(no_hits, V(1), p) * select(no_misses, V(1), 1 - p));
}

// Whether k can be seen, given valid n and p.
template <class V>
GAMMUT_INLINE typename V::mask is_possible_count(V k, V n, V p) {
  return is_count_up_to(k, n) && (p > 0 || k == 0) && (p < 1 || k == n);
}

template <int Outputs, class V>
GAMMUT_INLINE typename V::mask is_ordinary(binomial_op<Outputs> /*op*/, V k, V n, V p) {
  return is_moderate_count(n) && (is_moderate(p) || is_zero(p)) && p <= 1 && is_possible_count(k, n, p);
}

template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(binomial_op<Outputs> /*op*/, V k, V n, V p) {
  if constexpr (Outputs == 1) {
    return {binomial_logpmf(k, n - k, n, p)};
  } else {
    return {{binomial_logpmf(k, n - k, n, p), binomial_slope(k, n, p)}};
  }
}

template <int Outputs, class V>
GAMMUT_FN special<V> special_value(binomial_op<Outputs> /*op*/, V k, V n, V p) {
  if (!is_nonnegative_finite(p) || p > 1 || !is_count_up_to(n, n) || is_nan(k)) return outside_domain<V>();
  return is_possible_count(k, n, p) ? not_special<V>() : outside_support<V>();
}

#endif
