// The logarithm of the multivariate gamma function: d (d - 1) ln(π)/4 + Σ lgamma(a - j/2) over 0 <= j < d.
//
// The 64 least terms are added in two words. The others, if any, have arguments from 32 up, and telescope: there is a
// T with T(y + 1/2) - T(y) = lgamma(y + 1/4), and Stirling's series in the Euler-Maclaurin formula gives
//
//   T(y) = (y² - y + 7/48) ln y - 3y²/2 + (1 + ln 2π) y + P(1/y),   T′(y) = (2y - 1) ln y - 2y + Q(1/y).
//
// Their differences between two ends L and U are taken on paper, in U - L and ln(U/L). Nothing cancels by more than
// half, so the error is a few roundings.
#if !defined(GAMMUT_DETAIL_SPECIAL_MULTIGAMMALN)
#define GAMMUT_DETAIL_SPECIAL_MULTIGAMMALN

#include <gammut/detail/special/lgamma.hpp>
#include <gammut/detail/tables/multigammaln.hpp>

namespace gammut::detail {
// An integer d must not promote a float result to double. An operation's counts are its first inputs, so a is declared
// a count along with d, and an integer a does not promote either.
template <int Outputs>
struct multigammaln_op : operation<2, Outputs, 2> {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/special/multigammaln.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// The sums of lgamma and digamma over `count` arguments from `first` up, in steps of 1/2.
template <class V>
GAMMUT_RARE values<V, 2> telescoped_lgammas(V first, V count) {
  using T = typename V::value_type;
  constexpr T linear = 1 + 2 * constants<T>::half_ln_2pi, of_log = static_cast<T>(7.0 / 48);
  const V low = first - 0.25, width = count * 0.5, high = low + width;
  const V log_high = log(high), log_ratio = nonnegative_log1p(width / low), near_width = low * log_ratio;
  const V series = polynomial<multigamma_series>(1 / high) - polynomial<multigamma_series>(1 / low);
  const V slope = polynomial<multigamma_slope_series>(1 / high) - polynomial<multigamma_slope_series>(1 / low);
  return {{width * ((high + low) * (log_high - 1.5) + (linear - log_high)) +
               ((low - 1) * near_width + (of_log * log_ratio + series)),
           count * (log_high - 1) + ((near_width + near_width) + (slope - log_ratio))}};
}

template <int Outputs, class T>
GAMMUT_INLINE values<lane<T>, Outputs> formula(multigammaln_op<Outputs> /*op*/, lane<T> a, lane<T> d) {
  using V = lane<T>;
  constexpr T most_terms = 64, quarter_log_pi = log_pi<T>::hi / 4, last_odd = T(std::uint64_t{1} << format<T>::digits);
  // The least argument. Each form is exact where that is small.
  const V least = select(d < last_odd, a - (d - 1) * 0.5, (a - d * 0.5) + 0.5);
  const auto is_valid = is_nonnegative_finite(d) && is_whole(d) && !is_nan(a) && least > 0;
  const V count = select(is_valid, d, V(0)), first = select(is_valid, least, V(1));

  double_word<V> sums[Outputs] = {{(count * quarter_log_pi) * (count - 1), 0}};
  for (masked_loop<V> j(0, smaller(count, V(most_terms))); j.any_left(); j.next()) {
    const auto terms = evaluate(std::conditional_t<Outputs == 1, lgamma_op, lgamma_grad_op>{}, first + j.index() * 0.5);
    for (int i = 0; i < Outputs; ++i) j.update(sums[i], accumulate(sums[i], terms.v[i]));
  }
  if (const auto has_more = count > most_terms && is_finite(first); any(has_more)) {
    const auto more = telescoped_lgammas(first + most_terms / 2, count - most_terms);
    for (int i = 0; i < Outputs; ++i) sums[i] = select(has_more, accumulate(sums[i], more.v[i]), sums[i]);
  }
  values<V, Outputs> y;
  for (int i = 0; i < Outputs; ++i) {
    y.v[i] = select(is_valid, select(is_finite(sums[i].hi), rounded(sums[i]), sums[i].hi), quiet_nan<V>());
  }
  return y;
}

#endif
