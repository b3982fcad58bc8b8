// A draw from Gamma(a, rate) or its logarithm, with the derivatives by a and by the rate.
#if !defined(GAMMUT_DETAIL_RANDOM_GAMMA)
#define GAMMUT_DETAIL_RANDOM_GAMMA

#include <gammut/detail/random/implicit_slopes.hpp>
#include <gammut/detail/random/standard_gamma.hpp>

namespace gammut::detail {
template <int Outputs, bool Logarithm>
struct gamma_sampler : sampler<stream_of::gamma, 2, Outputs> {};
template <int Outputs>
using gamma_draw = draw_op<gamma_sampler<Outputs, false>>;
template <int Outputs>
using gamma_log_draw = draw_op<gamma_sampler<Outputs, true>>;
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/random/gamma.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <int Outputs, bool Logarithm, class V>
GAMMUT_INLINE typename V::mask are_parameters(gamma_sampler<Outputs, Logarithm> /*tag*/, V a, V rate) {
  return all_positive_finite(a, rate);
}

// A tiny rate may bring back a draw that has underflowed, so there its power of two joins the boost's logarithm.
template <class V>
GAMMUT_RARE V over_tiny_rate(gamma_factors<V> g, V a, V rate) {
  const V lift = lift_of(rate);
  const auto parts = split_binade(rate * lift);
  const V log_boost = larger(-g.depth / a, V(-0x1p20));  // far beyond any range, but finite
  return times_exp<V>({g.body / parts.mantissa, 0},
                      accumulate(ln2_times(binades_of_lift(lift) - parts.exponent), log_boost));
}

// ln(body/rate), whose quotient may be out of range. A difference of two logarithms would round away the digits of a
// narrow draw, where the shape and the rate are both large.
template <class V>
GAMMUT_INLINE V log_over_rate(V body, V rate) {
  const V lift = lift_of(rate);
  const auto above = split_binade(body), below = split_binade(rate * lift);
  const auto rest = reduce_log(above.mantissa / below.mantissa);
  const V binades = (above.exponent - below.exponent) + binades_of_lift(lift);
  return rounded(log_words(log_argument<V>{binades + rest.e, rest.f}));
}

template <int Outputs, bool Logarithm, class V>
GAMMUT_INLINE values<V, Outputs> drawn(gamma_sampler<Outputs, Logarithm> /*tag*/, bit_source<V>& source, V a, V rate) {
  const auto g = standard_gamma(source, draw_part::first, a);
  values<V, Outputs> y;
  V x = 0;
  if constexpr (!Logarithm || Outputs > 1) x = boosted(g, a);
  if constexpr (Logarithm) {
    y.v[0] = log_over_rate(g.body, rate) - g.depth / a;
  } else {
    y.v[0] = x / rate;
    const auto has_lost_digits = rate < 1 && bits_within(x, 0, format<typename V::value_type>::fraction + 1);
    if (any(has_lost_digits)) y.v[0] = select(has_lost_digits, over_tiny_rate(g, a, rate), y.v[0]);
  }
  if constexpr (Outputs > 1) {
    const V stretch = Logarithm ? V(1) : y.v[0];
    y.v[1] = slope_times(gamma_log_slope(x, log(g.body) - g.depth / a, a), stretch);
    y.v[2] = 0 - stretch / rate;
  }
  return y;
}

#endif
