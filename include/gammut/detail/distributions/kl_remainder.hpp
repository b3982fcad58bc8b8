// The part of a divergence between gamma distributions that remains when their means are equal. It is how far
//
//   f(x) = lgamma(x) - x ln x + x = -ln(x + 1)/2 + (x + 1) ln(1 + 1/x) + S(x + 1) + a constant
//
// lies at q above its tangent at p: R(q, p) = f(q) - f(p) - (q - p) f′(p) >= 0. With G and H as in polygamma_gaps.hpp,
// f′ = -G and f″ = H. Below, d = q - p. Each of the three terms of f is convex and is taken above its own tangent, so
// R has a relative error of a few roundings, however near q is to p.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_KL_REMAINDER)
#define GAMMUT_DETAIL_DISTRIBUTIONS_KL_REMAINDER

#include <gammut/detail/special/polygamma_gaps.hpp>

#define GAMMUT_KERNELS "gammut/detail/distributions/kl_remainder.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// start_ratio for above/below, given step = above - below, with one division for the two quotients. Below 1/2 the
// excess would magnify an error in the step, so there the division gives the ratio. Elsewhere it gives ratio - 1. On
// lanes the ratio and its inverse must be normal numbers, which makes each product below exact.
template <class V>
GAMMUT_INLINE started_ratio<V> start_quotient(V above, V below, V step) {
  const auto by_ratio = above < abs(step);
  const V quotient = select(by_ratio, above, step) / below;
  const V lacking = select(by_ratio, V(0), V(1));  // ratio - quotient
  const V ratio = quotient + lacking, less_one = quotient + (lacking - 1);
  if constexpr (is_wide<V>) {
    return {less_one, ratio};
  } else {
    const auto parts = split_binade(ratio);
    const V scale = parts.inverse_scale;
    const V f = multiply_add(quotient, scale, multiply_add(lacking, scale, V(-1)));  // ratio · scale - 1
    return {less_one, start_log(log_argument<V>{parts.exponent, f})};
  }
}

// R(q, p) = excess((q + 1)/(p + 1))/2 + (q + 1) excess(w) + d² S[p, p, q], where w = (1 + 1/p)/(1 + 1/q) and the last
// factor is a divided difference of S(x + 1). No term is negative, and the last is at most 1/23 of R.
template <class V>
struct kl_remainder_terms {
  V logarithms, series;  // the first two terms, and the last
  V first_less_one;      // d/(p + 1)
  V w_less_one, excess_w;
  V at_p, at_q;  // the series variables of p and q
};

// One division gives both series variables. A product of two parameters must be in range.
template <class V>
GAMMUT_INLINE kl_remainder_terms<V> split_kl_remainder(V p, V q, V d) {
  const V p_offset = p + series_offset, q_offset = q + series_offset, per_offsets = 1 / (p_offset * q_offset);
  const V at_p = q_offset * per_offsets, at_q = p_offset * per_offsets;
  const V q_next = q + 1, product = p * q;
  const auto first = start_quotient(q_next, p + 1, d), w = start_quotient(product + q, product + p, d);
  const V series = stirling_above_tangent(at_p, at_q, d);
  const V excess_first = finish(first).excess, excess_w = finish(w).excess;
  return {excess_first * 0.5 + q_next * excess_w, series, first.delta, w.delta, excess_w, at_p, at_q};
}

template <class V>
GAMMUT_INLINE V kl_remainder(V p, V q, V d) {
  const auto terms = split_kl_remainder(p, q, d);
  return terms.logarithms + terms.series;
}

// G(p) - G(q), as digamma_gap_drop has it, from the logarithm in R(q, p). For q < p its terms cancel by at most half.
template <class V>
GAMMUT_INLINE V kl_gap_drop(V q, V d, const kl_remainder_terms<V>& terms) {
  return (terms.w_less_one / q + series_drop_at<digamma_gap_series>(terms.at_p, terms.at_q, d)) + terms.excess_w;
}

// A component (p, q) and the totals (P, Q) = (p + u, q + v), with u <= p. R(q, p) - R(Q, P) vanishes with u and v, so
// the two functions below give it in terms that each have u or v as a factor.
template <class V>
struct part_of_totals {
  V p, q, u, v;
  V step, total_p, total_q, total_d;  // v - u, P, Q and Q - P
};

// excess(a·c) - excess(a) = (a - 1)(c - 1) + excess(c).
template <class V>
GAMMUT_INLINE V excess_gain(V a_less_one, const started_ratio<V>& c) {
  return a_less_one * c.delta + finish(c).excess;
}

// The difference of the first two terms. `total` is that of R(Q, P). Each excess in R(q, p) has c times the argument
// of that in R(Q, P). With B = (Q + 1)/(P + 1),
//
//   the first has    c = (q + 1)(P + 1) / ((p + 1)(Q + 1)),   whose step is (u q - v p) - (v - u);
//   the second has   c = q (Q + 1 + B u/p) / (Q (q + 1)),     whose step is (u q - v p + u q (B - 1))/p.
template <class V>
GAMMUT_INLINE V kl_logarithms_difference(const part_of_totals<V>& x, const kl_remainder_terms<V>& total) {
  const V p = x.p, q = x.q, u = x.u, v = x.v, d = q - p, q_next = q + 1, total_next = x.total_q + 1;
  // u q - v p. Where q is near p, the products of the differences are the smaller.
  const V cross = select(abs(d) < p * 0.5, u * d - x.step * p, u * q - v * p);
  const V b_less_one = total.first_less_one, per_p = 1 / p, share = u * per_p;
  const auto first = start_quotient(q_next * (x.total_p + 1), (p + 1) * total_next, cross - x.step);
  const auto second = start_quotient(q * (total_next + share * (b_less_one + 1)), x.total_q * q_next,
                                     cross * per_p + share * (q * b_less_one));
  const V of_first = excess_gain(b_less_one, first), of_second = excess_gain(total.w_less_one, second);
  return of_first * 0.5 + (q_next * of_second - v * total.excess_w);
}

// The difference of the last terms, given a positive one of R(Q, P). It is
//
//   d² (S[p, p, q] - S[P, P, Q]) - (v - u)(d + Q - P) S[P, P, Q].
//
// Moving the nodes one at a time turns the bracket into -v S[p, p, q, Q] - u S[p, p, P, Q] - u S[p, P, P, Q]. Each of
// those is minus the product of its nodes' series variables, times their symmetric sum.
template <class V>
GAMMUT_INLINE V kl_series_difference(const part_of_totals<V>& x, V total_series) {
  const V d = x.q - x.p, at_p = series_variable(x.p), at_q = series_variable(x.q);
  const V past_p = series_variable(x.p + x.u), past_q = series_variable(x.q + x.v);
  const V by_q = (at_p * at_q) * symmetric_sum<stirling_series>(at_p, at_p, at_q, past_q);
  const V by_p = past_p * (at_p * symmetric_sum<stirling_series>(at_p, at_p, past_p, past_q) +
                           past_p * symmetric_sum<stirling_series>(at_p, past_p, past_p, past_q));
  const V scale = (d * at_p) * (d * past_q);
  return ((scale * x.v) * by_q + (scale * x.u) * by_p) - (total_series * (x.step / x.total_d)) * (d / x.total_d + 1);
}

#endif
