// The second derivative of the negative binomial log-pmf by its dispersion α, and the sums beside it. The
// beta-binomial's are made of the same.
//
// With r = 1/α, negative_binomial.hpp gives the first derivative as r² excess(w) - r² Δ, where w = (r + k)/(r + mean)
// and Δ = G(r) - G(r + k). Both terms fall as α grows, at the rates that `excess_fall` and `gap_fall` give. The second
// derivative is the difference of the two rates, and cancels only where it crosses zero.
//
// Each factor r is multiplied into a term that vanishes with α. So no formula here holds r itself, and α may be 0.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_DISPERSION_CURVATURE)
#define GAMMUT_DETAIL_DISTRIBUTIONS_DISPERSION_CURVATURE

#include <gammut/detail/special/stirling.hpp>
#include <gammut/detail/tables/curvature.hpp>

#define GAMMUT_KERNELS "gammut/detail/distributions/dispersion_curvature.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// The κ > 0 in 2 excess(w) = δ² (1 + κ |δ|) / max(w, 1), for w = 1 + δ. Beside w = 1 it is 2/3 below, and 1/3 above.
// So the caller gives |δ| and the side, which holds even where δ has vanished with α.
//
// With h = 1/(2 + δ) and s = δ h, ln w = 2s + s³ P(s²). The first two orders then cancel on paper, and leave
// h (1 + 2 h² P) below 1, and h (1 - 2 w h² P) above.
template <class V>
GAMMUT_OUT_OF_LINE V cubic_excess(typename V::mask above, V size, V w) {
  const V h = 1 / (w + 1), s = size * h;
  const V by_series = h + h * ((select(above, w * -2, V(2)) * h) * (h * polynomial<cubic_log_series>(s * s)));
  // Beyond the series, w is over 3 or under 1/3, and the definition loses at most two bits.
  const auto beyond = s > 0.5;
  if (!any(beyond)) return by_series;
  const V per_size = 1 / size, excess = log_excess(select(above, size, -size), w);
  return select(beyond, ((excess * per_size) * (select(above, w, V(1)) * per_size) * 2 - 1) * per_size, by_series);
}

// κ at w = 1 + t, and at w = 1 - t, for t >= 0.
template <class V>
GAMMUT_INLINE V cubic_excess_above(V t) {
  return cubic_excess(t >= 0, t, t + 1);
}
template <class V>
GAMMUT_INLINE V cubic_excess_below(V t, V w) {
  return cubic_excess(t < 0, t, w);
}

// -d/dα of r² excess(w), given surplus = k - mean. As dδ/dr = -δ/(r + mean), it is r³ (2 excess(w) - δ² r/(r + k)).
// With c the lesser of k and the mean, and D = r δ, that is D² (κ |D| + c/(1 + c α)) / max(w, 1).
template <class V>
GAMMUT_INLINE V excess_fall(V k, V mean, V surplus, V alpha) {
  const V top = k * alpha + 1, per_bottom = 1 / (mean * alpha + 1), w = top * per_bottom, lead = surplus * per_bottom;
  const auto above = surplus > 0;
  const V of_lesser = select(above, mean, k) * select(above, per_bottom, 1 / top);
  return (lead * select(above, surplus / top, lead)) *
         (cubic_excess(above, abs(lead) * alpha, w) * abs(lead) + of_lesser);
}

// What the series of G gives for the `later` = k - 1 counts after the first. G(r + 1) - G(r + k) is f(v) - f(w), where
// v = 1/(r + 3/2) and w = 1/(r + later + 3/2). With R_v = r v and R_w = r w,
//
//   r² (G(r + 1) - G(r + k)) = later R_v R_w f[v, w].
//
// Its derivatives follow from dv/dr = -v², and from dv/dα = R_v² and dR_v/dα = -(3/2) R_v²; and likewise for w.
template <class V>
struct later_gaps {
  V drop;           // r² (G(r + 1) - G(r + k))
  V trigamma_drop;  // r³ (H(r + 1) - H(r + k))
  V fall;           // -d/dα of `drop`
};

template <class V>
GAMMUT_OUT_OF_LINE later_gaps<V> gaps_of_later(V later, V alpha) {
  const V end = later + 1.5, r_v = 1 / (alpha * 1.5 + 1), r_w = 1 / (alpha * end + 1);
  const V v = alpha * r_v, w = alpha * r_w, scale = (later * r_w) * r_v;
  const auto f = synthetic_division<digamma_gap_rest_series>(v, w, v, w);
  const V slope = f.first + 0.5, by_v = r_v * f.second_c, by_w = r_w * f.second_d;
  return {scale * slope, scale * ((r_v + r_w) * slope + (v * by_v + w * by_w)),
          scale * ((r_v * 1.5 + r_w * end) * slope - (r_v * by_v + r_w * by_w))};
}

// -d/dα of r² Δ, for k >= 1. The first count's share of Δ is excess(1 + α), whose fall is that of k = 1 at a mean of 0.
template <class V>
GAMMUT_INLINE V gap_fall(V alpha, const later_gaps<V>& gaps) {
  return cubic_excess_above(alpha) / (alpha + 1) + gaps.fall;
}

// The second derivative. For k = 1 the two rates also cancel as the mean vanishes. So below a mean of 1 it is taken, as
// the first derivative is, from that at k = 0, which it exceeds by (mean/(1 + mean α))².
template <class V>
GAMMUT_OUT_OF_LINE V dispersion_curvature(V k, V mean, V surplus, V alpha, later_gaps<V> gaps) {
  const auto one = k == 1 && mean < 1;
  const V expected = mean / (mean * alpha + 1);
  const V gain = select(one, expected * expected, select(k == 0, V(0), gap_fall(alpha, gaps)));
  return gain - excess_fall(select(one, V(0), k), mean, select(one, -mean, surplus), alpha);
}

// max(k - 1, 0).
template <class V>
GAMMUT_INLINE V after_first(V k) {
  return select(k == 0, V(0), k - 1);
}

template <class V>
GAMMUT_INLINE V dispersion_curvature(V k, V mean, V alpha) {
  return dispersion_curvature(k, mean, k - mean, alpha, gaps_of_later(after_first(k), alpha));
}

#endif
