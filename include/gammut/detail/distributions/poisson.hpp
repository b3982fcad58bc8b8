// The Poisson log-pmf, k ln(mean) - mean - ln k!. For k = 0 it is -mean. For k >= 1 it is, as in deviance.hpp,
//
//   -k·excess(mean/k) - (ln k! - k ln k + k).
//
// Neither term is positive, so the error is a few roundings, most of them in the excess.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_POISSON)
#define GAMMUT_DETAIL_DISTRIBUTIONS_POISSON

#include <gammut/detail/drivers/domain.hpp>
#include <gammut/detail/special/stirling.hpp>
#include <gammut/detail/tables/distributions.hpp>

namespace gammut::detail {
template <int Outputs>
struct poisson_op : tame_composite<2, Outputs, 1> {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/poisson.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// ln k! - k ln k + k = ln(2πk)/2 + S(k), for k >= 1.
template <class V>
GAMMUT_INLINE V stirling_factorial_rest(V k) {
  constexpr auto half_ln_2pi = constants<typename V::value_type>::half_ln_2pi;
  return one_word_log(reduce_log(k)) * 0.5 + (shifted_stirling(k - 1) + half_ln_2pi);
}

// The same, from a table for the small counts that most data hold.
template <class V>
GAMMUT_INLINE V listed_factorial_rest(V k) {
  if constexpr (is_wide<V>) {
    return stirling_factorial_rest(k);
  } else {
    using T = typename V::value_type;
    constexpr int size = factorial_rest<T>::size;
    const auto listed = k < T(size);
    const auto index = bits(k + T(std::uint64_t{1} << format<T>::fraction_bits)) & V::pattern(size - 1);
    const auto y = table_rows<T>(factorial_rest<T>::rows(), index).template at<0>();
    return all(listed) ? y : select(listed, y, stirling_factorial_rest(k));
  }
}

template <class V>
GAMMUT_OUT_OF_LINE V poisson_logpmf(V k, V mean) {
  return 0 - select(k == 0, mean, k * log_excess((mean - k) / k, mean / k) + listed_factorial_rest(k));
}

// k/mean - 1, which is -1 for k = 0 even at a mean of 0.
template <class V>
GAMMUT_INLINE V poisson_slope(V k, V mean) {
  return select(k == 0, V(-1), (k - mean) / mean);
}

template <int Outputs, class V>
GAMMUT_INLINE typename V::mask is_ordinary(poisson_op<Outputs> /*op*/, V k, V mean) {
  return is_moderate_count(k) && (is_moderate(mean) || (is_zero(mean) && is_zero(k)));
}

template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(poisson_op<Outputs> /*op*/, V k, V mean) {
  if constexpr (Outputs == 1) {
    return {poisson_logpmf(k, mean)};
  } else {
    return {{poisson_logpmf(k, mean), poisson_slope(k, mean)}};
  }
}

template <int Outputs, class V>
GAMMUT_FN special<V> special_value(poisson_op<Outputs> /*op*/, V k, V mean) {
  if (!is_nonnegative_finite(mean) || is_nan(k)) return outside_domain<V>();
  return is_count_up_to(k, is_zero(mean) ? mean : k) ? not_special<V>() : outside_support<V>();
}

#endif
