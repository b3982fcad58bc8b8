// A draw x from Beta(a, b) or its logit, with the derivatives by a and b.
// The derivative of x by its logit is x (1 - x).
#if !defined(GAMMUT_DETAIL_RANDOM_BETA)
#define GAMMUT_DETAIL_RANDOM_BETA

#include <gammut/detail/random/implicit_slopes.hpp>
#include <gammut/detail/random/standard_gamma.hpp>

namespace gammut::detail {
template <int Outputs, bool Logit>
struct beta_sampler : sampler<stream_of::beta, 2, Outputs> {};
template <int Outputs>
using beta_draw = draw_op<beta_sampler<Outputs, false>>;
template <int Outputs>
using beta_logit_draw = draw_op<beta_sampler<Outputs, true>>;
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/random/beta.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <int Outputs, bool Logit, class V>
GAMMUT_INLINE typename V::mask are_parameters(beta_sampler<Outputs, Logit> /*tag*/, V a, V b) {
  return all_positive_finite(a, b);
}

// The bodies' logarithms have two words, since they cancel for large shapes.
template <int Outputs, bool Logit, class V>
GAMMUT_INLINE values<V, Outputs> drawn(beta_sampler<Outputs, Logit> /*tag*/, bit_source<V>& source, V a, V b) {
  const auto shares = standard_beta(source, a, b);
  double_word<V> logit{0, 0};
  if constexpr (Logit || Outputs > 1) {
    const auto of_first = log_words(reduce_log(shares.first_body)),
               of_second = log_words(reduce_log(shares.second_body));
    const auto of_bodies = normalised(accumulate(of_first, -of_second));
    logit = accumulate(of_bodies, shares.log_boost);
    logit.lo = select(is_finite(logit.lo), logit.lo, V(0));
  }
  values<V, Outputs> y;
  y.v[0] = Logit ? logit.hi : shares.x;
  if constexpr (Outputs > 1) {
    const auto swapped = shares.x > shares.y;
    const auto log_lesser = select(swapped, -logit, logit);
    const V lesser = smaller(shares.x, shares.y);
    V lifted = lesser * 0x1p64;
    const auto has_lost_digits = bits_within(lesser, 0, format<typename V::value_type>::fraction + 1);
    if (any(has_lost_digits)) lifted = select(has_lost_digits, lifted_exp(log_lesser), lifted);
    const auto slopes = beta_logit_slopes(swapped, lifted, log_lesser, a, b);
    for (int j = 0; j < 2; ++j) y.v[j + 1] = Logit ? slopes.v[j] : slope_times(slopes.v[j], shares.x * shares.y);
  }
  return y;
}

#endif
