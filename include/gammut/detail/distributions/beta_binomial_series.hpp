// The tails of the beta-binomial for many trials, one element at a time, from a series of O(√n) terms.
//
// X > k when the (k + 1)th least of n uniform numbers, which is Beta(c, d) with c = k + 1 and d = n - k, lies below
// the chance of a hit, which is Beta(a, b). Write g(a, b, c, d) for that probability, so that P(X <= k) is
// g(b, a, d, c). With N = a + b + c + d and h = B(a + c, b + d) / (B(a, b) B(c, d)):
//
//   - raising b by 1 lowers g by h/b, by DLMF 8.17.21 for the incomplete beta function;
//   - raising k by 1 after that lowers g by one term of the pmf, which is h (a + b)/(b c).
//
// So g is a sum of positive terms, which ends after d of them:
//
//   g(a, b, c, d) = h (a + b + c)/(b c) + g(a, b + 1, c + 1, d - 1),
//
// where each step multiplies h by ρ = (a + b)(a + c)(d - 1) / (b c N). A sum over k alone has to cross the law, which
// can be as wide as n. Here the law also moves away from k, and the terms soon fall like a Gaussian's, or faster.
//
// One tail is summed, and the other is 1 less that. So all is in two words of double, or of `wide`, for floats too, and
// the error is that of the last exponential or logarithm.
#pragma once

#include <gammut/detail/drivers/domain.hpp>
#include <gammut/detail/elementary/exp.hpp>
#include <gammut/detail/special/precise_log.hpp>
#include <gammut/detail/tables/fine.hpp>

namespace gammut {
/// The most terms that the tail functions sum for one tail. It is no limit on n, though no tail has more than n terms.
inline constexpr int beta_binomial_cdf_max_n = (1 << 24) - 1;
}  // namespace gammut

namespace gammut::detail {
namespace {
namespace scalar {

// A tail below this is never taken as 1 less the other. That one is good to 2^-86, which leaves this one 54 bits.
inline constexpr double least_complement = 0x1p-32;

// The table (a, b; c, d). Turning it or reflecting it leaves h, its overlap, as it is.
template <class V>
struct beta_pair {
  double_word<V> a, b, c, d;

  [[nodiscard]] GAMMUT_MEMBER beta_pair turned() const { return {b, d, a, c}; }
  [[nodiscard]] GAMMUT_MEMBER beta_pair mirrored() const { return {b, a, d, c}; }
  [[nodiscard]] GAMMUT_MEMBER double_word<V> total() const { return (a + b) + (c + d); }
};

[[maybe_unused]] GAMMUT_HOST_DEVICE GAMMUT_ALWAYS_INLINE doubles as_double(doubles x) { return x; }
[[maybe_unused]] GAMMUT_HOST_DEVICE GAMMUT_ALWAYS_INLINE doubles as_double(wide x) { return x.to<double>(); }

// As for `polynomial` in wide.hpp, double's range is enough for a series.
template <template <class> class Series, int Skipped = 0>
GAMMUT_HOST_DEVICE GAMMUT_NEVER_INLINE double_word<wide> precise_polynomial(double_word<wide> x) {
  const auto y = precise_polynomial<Series, Skipped>(double_word<doubles>{as_double(x.hi), as_double(x.lo)});
  return {y.hi.r, y.lo.r};
}

// a·b, normalised. It and the next are calls, since a copy at each use would be slow to compile.
template <class V>
GAMMUT_HOST_DEVICE GAMMUT_NEVER_INLINE double_word<V> times(double_word<V> a, double_word<V> b) {
  return product_words(a, b);
}
template <class V>
GAMMUT_HOST_DEVICE GAMMUT_NEVER_INLINE double_word<V> fine_log(double_word<V> x) {
  return normalised(precise_log<fine_log_series>(x));
}

// ratio - 1 - ln(ratio), for ratio = 1 + delta. Near 1, with s = delta/(2 + delta) and 2 atanh(s) = 2s + s³ Q(s²), it
// is s (delta - s² Q), which does not cancel. The limits are those of reduce_log, which keep |s| <= 1/5.
template <class V>
GAMMUT_HOST_DEVICE GAMMUT_ALWAYS_INLINE double_word<V> fine_log_excess(double_word<V> delta, double_word<V> ratio) {
  if (ratio.hi < 0.75 || ratio.hi > 1.5) return delta - fine_log(ratio);
  const auto s = delta / accumulate(delta, V(2)), square = times(s, s);
  return times(s, delta - times(square, precise_polynomial<fine_log_series, 1>(square)));
}

// Stirling's remainder S(x) = lgamma(x) - (x - 1/2) ln x + x - ln(2π)/2. Its series holds for x from this on.
inline constexpr double fine_stirling_from = 7.5;
template <class V>
GAMMUT_HOST_DEVICE GAMMUT_NEVER_INLINE double_word<V> fine_stirling(double_word<V> x) {
  const auto inverse = reciprocal(x);
  return times(inverse, precise_polynomial<fine_stirling_series>(times(inverse, inverse)));
}

// ln h. It is the four margins' lgammas, less the four cells' and that of N. By Stirling's formula,
//
//   ln h = -Σ cell · excess(expected / cell) + ln(N a b c d / (2π Π margin))/2 + Σ S(margin) - Σ S(cell) - S(N),
//
// with excess(w) = w - 1 - ln w. A cell's expected value is row · column / N, which for a is a + (b c - a d)/N.
// A small cell is first raised, by h(a) = h(a + 1) · a N / ((a + b)(a + c)). Each turn brings another cell to a.
template <class V>
GAMMUT_HOST_DEVICE GAMMUT_ALWAYS_INLINE double_word<V> log_of_overlap(beta_pair<V> t) {
  double_word<V> scale{1, 0};  // h is scale · 2^exponent times that of the raised table
  V exponent = 0;
  for (int turn = 0; turn < 4; ++turn, t = t.turned()) {
    for (; t.a.hi < fine_stirling_from; t.a = normalised(accumulate(t.a, V(1)))) {
      scale = times(scale, times(t.a, t.total())) / times(t.a + t.b, t.a + t.c);
      const auto parts = split_binade(scale.hi);
      scale = {scale.hi * parts.inverse_scale, scale.lo * parts.inverse_scale};
      exponent = exponent + parts.exponent;
    }
  }

  using constant = fine_constants<double>;
  const auto total = t.total();
  auto shortfall = (times(t.b, t.c) - times(t.a, t.d)) / total, squared_prefactor = times(total, times(scale, scale));
  auto sum = -(fine_stirling(total) + double_word<V>{+constant::half_ln_2pi, +constant::half_ln_2pi_low});
  for (int turn = 0; turn < 4; ++turn, t = t.turned(), shortfall = -shortfall) {
    const auto row = t.a + t.b, share = t.a / row;
    const auto excess = fine_log_excess(shortfall / t.a, (t.a + t.c) / times(total, share));
    sum = sum + ((fine_stirling(row) - fine_stirling(t.a)) - times(t.a, excess));
    squared_prefactor = times(squared_prefactor, share);
  }
  return sum + (fine_log(squared_prefactor) * V(0.5) + ln2_times(exponent));
}

// g/h, or 0 if that needs too many terms. Neither ρ nor a term's factor (a + b + c)/(b c) grows from step to step, so
// all that follows a term is at most ρ/(1 - ρ) of it.
template <class V>
GAMMUT_HOST_DEVICE GAMMUT_ALWAYS_INLINE double_word<V> tail_over_overlap(const beta_pair<V>& t) {
  constexpr double negligible = least_complement * 0x1p-56;  // an eighth of a rounding, even of 1 less the sum
  const auto top = t.a + t.b, left = t.a + t.c, weight = top + t.c, total = t.total();
  // If even the last ρ allowed is this near to 1, all the steps take less than e^32 off h: give up at once.
  constexpr double too_slow = 1 - 0x1p-19;
  const V last = double{beta_binomial_cdf_max_n};
  const V last_rho =
      (t.a.hi / (t.b.hi + last) + 1) * (t.a.hi / (t.c.hi + last) + 1) * ((t.d.hi - last) / (total.hi + last));
  if (last_rho > too_slow) return {0, 0};

  auto corner = times(t.b, t.c), part = reciprocal(corner);  // part is this step's h/(b c), over the first h
  double_word<V> sum{0, 0};
  V j = 0;
  for (int terms = 0; terms < beta_binomial_cdf_max_n; ++terms) {
    const V next = j + 1;
    const auto term = multiply(part, accumulate(weight, j + j)), grown = accumulate(total, j);
    const auto gain = multiply(multiply(accumulate(top, j), accumulate(left, j)), accumulate(t.d, -next));
    sum = normalised(accumulate(sum, term));
    const V rho = gain.hi / (corner.hi * grown.hi);
    if (term.hi * rho <= (sum.hi * negligible) * (1 - rho)) return sum;
    corner = multiply(accumulate(t.b, next), accumulate(t.c, next));
    part = multiply(part, gain) / multiply(corner, grown);
    j = next;
  }
  return {0, 0};
}

// The logarithm of the tail that was summed.
struct summed_tail {
  double_word<doubles> logarithm;
  bool found, is_upper;
};

// For whole 0 <= k < n.
template <class V>
GAMMUT_HOST_DEVICE GAMMUT_NEVER_INLINE summed_tail sum_one_tail(V k, V n, V a, V b) {
  const beta_pair<V> upper{{a, 0}, {b, 0}, two_sum(k, V(1)), two_sum(n, -k)};
  const auto log_overlap = log_of_overlap(upper);

  // The tail that leads away from the mean falls from the start, and is the one to sum if it is small. It is at most
  // its first term over 1 - ρ, which is h N / (|b c - a d| + (a + b)(a + c)/(a + b + c)). Otherwise either tail will
  // do. A step moves b c - a d by a + b + c for the upper one, and by a + b + d for the lower: take the quicker.
  const V lead = (times(upper.b, upper.c) - times(upper.a, upper.d)).hi;
  bool is_upper = lead >= 0;
  const V top = a + b, left = is_upper ? a + upper.c.hi : b + upper.d.hi, weight = left + (is_upper ? b : a);
  const V least_overlap = ((abs(lead) + top * (left / weight)) / (top + n)) * least_complement;
  if (log_overlap.hi > log_of_ratio(least_overlap - 1, least_overlap)) is_upper = upper.c.hi >= upper.d.hi;

  // That tail can still hold nearly all, as with a tiny a or b. Then the other is summed instead.
  for (bool second = false;; second = true, is_upper = !is_upper) {
    const auto sum = tail_over_overlap(is_upper ? upper : upper.mirrored());
    if (sum.hi == 0) return {{0, 0}, false, is_upper};
    const auto y = log_overlap + fine_log(sum);
    if (second || y.hi < -least_complement) return {{as_double(y.hi), as_double(y.lo)}, true, is_upper};
  }
}

// The upper or the lower tail, or its logarithm, for whole 0 <= k < n. NaN if it needs too many terms.
template <class V>
GAMMUT_HOST_DEVICE GAMMUT_ALWAYS_INLINE V tail_by_series(V k, V n, V a, V b, bool upper, bool logarithm) {
  const auto tail = is_moderate(a) && is_moderate(b) && is_moderate(n)
                        ? sum_one_tail(k, n, a, b)
                        : sum_one_tail(widened(k.r), widened(n.r), widened(a.r), widened(b.r));
  if (!tail.found) return quiet_nan<V>();
  const V summed = exp_of_words(tail.logarithm);
  if (tail.is_upper == upper) return logarithm ? tail.logarithm.hi : summed;
  const V complement = -formula(expm1_op{}, tail.logarithm.hi).v[0];
  return logarithm ? log_of_ratio(-summed, complement) : complement;
}

}  // namespace scalar
}  // namespace
}  // namespace gammut::detail
