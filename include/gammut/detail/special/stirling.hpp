// Stirling's remainder S, and differences of ψ and ψ′ that do not cancel. For x > 0 and y = x + 1, one step of the
// recurrences (DLMF 5.5.1, 5.5.2, 5.15.5) takes out the pole at 0, and Stirling's formula (5.11.1, 5.11.2) gives
//
//   lgamma(x) = -ln x + (y - 1/2) ln y - y + ln(2π)/2 + S(y)
//        ψ(x) = -1/x + ln y - G(y)
//       ψ′(x) = 1/x² + ψ′(y)
//
// Each of S(y), G(y) and ψ′(y) is one fitted series f(v) = v P(v) in v = 1/(x + 3/2), so there are no regions. Every
// term's difference has a closed form with the step as a factor, and all those of ψ or of ψ′ have one sign. So their
// relative errors are a few roundings. docs/internals/notation.md defines the words.
//
// A function that takes (x, z, d) needs z = x + d > 0, each of the three with a small relative error.
#if !defined(GAMMUT_DETAIL_SPECIAL_STIRLING)
#define GAMMUT_DETAIL_SPECIAL_STIRLING

#include <gammut/detail/elementary/log.hpp>
#include <gammut/detail/tables/stirling.hpp>

#define GAMMUT_KERNELS "gammut/detail/special/stirling.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

inline constexpr double series_offset = 1.5;

template <class V>
GAMMUT_INLINE V series_variable(V x) {
  return 1 / (x + series_offset);
}

template <class V>
GAMMUT_INLINE V stirling_at_variable(V v) {
  return v * polynomial<stirling_value_series>(v);
}

// S(x + 1) for x >= 0, to a small absolute error.
template <class V>
GAMMUT_INLINE V shifted_stirling(V x) {
  return stirling_at_variable(series_variable(x));
}

// Three series variables from one division. The product of the three arguments must be in range.
template <class V>
GAMMUT_INLINE values<V, 3> series_variables(V x, V y, V z) {
  const V first = x + series_offset, second = y + series_offset, whole = z + series_offset, both = first * second;
  const V per_all = 1 / (both * whole), per_both = per_all * whole;
  return {{per_both * second, per_both * first, per_all * both}};
}

// S(x + 1) + S(y + 1) - S(z + 1), from those.
template <class V>
GAMMUT_INLINE V stirling_of_parts(const values<V, 3>& at) {
  return (stirling_at_variable(at.v[0]) + stirling_at_variable(at.v[1])) - stirling_at_variable(at.v[2]);
}

// S(x) for x > 0, to a small absolute error. Below 1 it uses S(x) = S(x + 1) + (x + 1/2) ln(1 + 1/x) - 1.
template <class V>
GAMMUT_FN V stirling(V x) {
  const auto below_one = x < 1;
  const V y = shifted_stirling(select(below_one, x, x - 1));
  return any(below_one) ? select(below_one, (y - 1) + (x + 0.5) * nonnegative_log1p(1 / x), y) : y;
}

// A series at x less that at z: f(v) - f(w) = (v - w) f[v, w], where v - w = d v w.
template <template <class> class Series, class V>
GAMMUT_INLINE V series_drop_at(V v, V w, V d) {
  return ((d * w) * v) * synthetic_division<Series>(v, w, w, w).first;
}
template <template <class> class Series, class V>
GAMMUT_INLINE V series_drop(V x, V z, V d) {
  return series_drop_at<Series>(series_variable(x), series_variable(z), d);
}

// A series' mixed difference, for g, h >= 0. Let v, v_h, w and w_h be its variable at x, x + h, x + g and x + g + h.
// As in series_drop, the step h takes h v v_h f[v, v_h] off it at x, and h w w_h f[w, w_h] at x + g. They differ by
//
//   h (v v_h - w w_h) f[w, w_h] + h v v_h (f[v, v_h] - f[w, w_h]).
//
// Moving one variable at a time gives each bracket in terms of v - w = g v w and v_h - w_h = g v_h w_h:
//
//   v v_h - w w_h = (v - w) v_h + w (v_h - w_h)
//   f[v, v_h] - f[w, w_h] = (v - w) f[v_h, w, v] + (v_h - w_h) f[v_h, w, w_h].
template <template <class> class Series, class V>
GAMMUT_INLINE V series_mixed_difference(V x, V g, V h) {
  const V v = series_variable(x), v_h = series_variable(x + h);
  const V w = series_variable(x + g), w_h = series_variable((x + g) + h);
  const V drop = (g * w) * v, drop_h = (g * w_h) * v_h;  // v - w and v_h - w_h
  const auto f = synthetic_division<Series>(v_h, w, v, w_h);
  const V of_factors = drop * (h * v_h) + ((h * w_h) * (g * w)) * v_h;
  const V last_slope = f.first - drop_h * f.second_d;  // f[w, w_h], from f[v_h, w]
  const V of_slopes = drop * f.second_c + drop_h * f.second_d;
  return of_factors * last_slope + ((h * v_h) * v) * of_slopes;
}

// The mixed difference of 1/x, which is g h (2x + g + h) / (x (x + g)(x + h)(x + g + h)). Each quotient stays in range.
template <class V>
GAMMUT_INLINE V inverse_mixed_difference(V x, V g, V h) {
  const V x_g = x + g;
  return (((g / x_g) / x) * (h / (x + h))) * (x / (x_g + h) + 1);
}

// How far S lies above its tangent: S(z + 1) - S(x + 1) - d S′(x + 1) = d² v² w (f[v, v] + w f[v, v, w]) >= 0, where v
// and w are the series variables of x and z.
template <class V>
GAMMUT_INLINE V stirling_above_tangent(V v, V w, V d) {
  const V step = d * v;
  const auto f = synthetic_division<stirling_series>(v, v, w, w);
  return (step * (step * w)) * (f.first + w * f.second_c);
}

// ψ(z) - ψ(x) = d/(x z) + [G(x + 1) - G(z + 1)] + ln(1 + d/(x + 1)).
template <class V>
GAMMUT_FN V digamma_rise(V x, V z, V d) {
  const V y = x + 1;
  return ((d / z) / x + series_drop<digamma_remainder_series>(x, z, d)) + one_word_log(reduce_log(d / y, (z + 1) / y));
}

// [ψ(x + h) - ψ(x)] - [ψ(x + g + h) - ψ(x + g)] >= 0, for g, h >= 0. It is the mixed difference of -ψ, term by term.
// That of -ln(x + 1) is ln(1 + g h / ((x + 1)(x + g + h + 1))).
template <class V>
GAMMUT_FN V digamma_mixed_difference(V x, V g, V h) {
  const V pole = inverse_mixed_difference(x, g, h);
  const V logarithm = nonnegative_log1p((h / (((x + g) + h) + 1)) * (g / (x + 1)));
  return (pole + series_mixed_difference<digamma_remainder_series>(x, g, h)) + logarithm;
}

// ψ′(x) - ψ′(z), for d of either sign. The poles differ by 1/x² - 1/z² = (d/z)(x/z + 1)/x².
template <class V>
GAMMUT_INLINE V trigamma_drop(V x, V z, V d) {
  return ((d / z) * (x / z + 1)) / (x * x) + series_drop<trigamma_remainder_series>(x, z, d);
}
template <class V>
GAMMUT_OUT_OF_LINE V outlined_trigamma_drop(V x, V z, V d) {
  return trigamma_drop(x, z, d);
}

#endif
