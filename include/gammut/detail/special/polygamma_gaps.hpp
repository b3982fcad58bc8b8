// The gaps between ψ and ln x, and between ψ′ and 1/x:
//
//   G(x) = ln x - ψ(x) ≈ 1/(2x)      H(x) = ψ′(x) - 1/x = -G′(x) ≈ 1/(2x²)      (DLMF 5.11.2, 5.15.8)
//
// For large parameters a distribution's derivatives are made of these: the logarithms cancel on paper. As in
// stirling.hpp, whose conventions hold here, one step of the recurrence leaves a pole and a series for all x > 0:
//
//   G(x) = excess(1 + 1/x) + G(x + 1)      H(x) = 1/(x² (x + 1)) + H(x + 1)
//
// Every term is positive and falls with x. So values and drops have relative errors of a few roundings.
#if !defined(GAMMUT_DETAIL_SPECIAL_POLYGAMMA_GAPS)
#define GAMMUT_DETAIL_SPECIAL_POLYGAMMA_GAPS

#include <gammut/detail/special/stirling.hpp>
#include <gammut/detail/tables/distributions.hpp>

#define GAMMUT_KERNELS "gammut/detail/special/polygamma_gaps.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// G(x + 1).
template <class V>
GAMMUT_OUT_OF_LINE V shifted_digamma_gap(V x) {
  const V v = series_variable(x);
  return v * polynomial<digamma_gap_series>(v);
}

// G(x).
template <class V>
GAMMUT_INLINE V digamma_gap(V x) {
  const V inverse = 1 / x;
  return outlined_log_excess(inverse, inverse + 1) + shifted_digamma_gap(x);
}

// G(x) - G(z) for d >= 0. With t = d/(x (z + 1)), 1 + 1/x is (1 + t)(1 + 1/z). So by the rule for the excess of a
// product, the poles differ by t/z + excess(1 + t).
template <class V>
GAMMUT_OUT_OF_LINE V digamma_gap_drop(V x, V z, V d) {
  const V t = (d / (z + 1)) / x;
  return (t / z + series_drop<digamma_gap_series>(x, z, d)) + log_excess(t, t + 1);
}

// ψ(z) - ψ(x) - ln((z + 1)/(x + 1)) = d/(x z) + G(x + 1) - G(z + 1), given G(z + 1). Subtracting the two values of G
// is cheaper than a divided difference, but leaves an absolute error, near an ULP of 1/x.
template <class V>
GAMMUT_INLINE V digamma_rise_less_log(V x, V z, V d, V shifted_gap_at_z) {
  return (d / z) / x + (shifted_digamma_gap(x) - shifted_gap_at_z);
}

// H(x + 1).
template <class V>
GAMMUT_OUT_OF_LINE V shifted_trigamma_gap(V x) {
  const V v = series_variable(x);
  return (v * v) * polynomial<trigamma_gap_series>(v);
}

// H(x).
template <class V>
GAMMUT_INLINE V trigamma_gap(V x) {
  return 1 / ((x * x) * (x + 1)) + shifted_trigamma_gap(x);
}

// ψ′(x), to a few roundings. Unlike trigamma.hpp's, it can run on `wide`.
template <class V>
GAMMUT_INLINE V trigamma_from_gap(V x) {
  return 1 / x + trigamma_gap(x);
}

// A point z with 1/z, 1/(z + 1) and its series variable w, for many steps that end there.
template <class V>
struct gap_end {
  V per_z, per_next, w;
};

template <class V>
struct gap_step {
  V scaled_drop;  // x (H(x) - H(z)); the factor x keeps it clear of underflow
  V at_end;       // H(z)
};

// For d = z - x >= 0, and v the series variable of x. With r = x/z, the pole at z is r² (x + 1)/(z + 1) times that at
// x, so
//
//   x · (the poles' drop) = (d/z) (r x/(z + 1) + r + 1) / (x (x + 1)).
//
// H(x + 1) is v f(v) and H(z + 1) is w f(w), which differ by d v w (f(w) + v f[w, v]).
template <class V>
GAMMUT_INLINE gap_step<V> trigamma_gap_step(V x, V v, const gap_end<V>& end, V d) {
  const V per_z = end.per_z, per_next = end.per_next, w = end.w, r = x * per_z;
  const auto f = synthetic_division<trigamma_gap_slope_series>(w, v, v, v);
  const V of_pole = (d * per_z) * ((r * (x * per_next) + (r + 1)) / (x * (x + 1)));
  const V of_series = ((d * w) * (x * v)) * (f.value + v * f.first);
  return {of_pole + of_series, (per_z * per_z) * per_next + w * f.value};
}

// The mixed difference of ψ′, [ψ′(x) - ψ′(x + h)] - [ψ′(x + g) - ψ′(x + g + h)] >= 0, for g, h >= 0.
//
// The step h takes A(x) B(x) off the pole 1/x², where A(x) = 1/x - 1/(x + h) and B(x) = 1/x + 1/(x + h). The step g
// then takes [A(x) - A(x + g)] B(x) + A(x + g) [B(x) - B(x + g)] off that product.
template <class V>
GAMMUT_OUT_OF_LINE V trigamma_mixed_difference(V x, V g, V h) {
  const V x_g = x + g, x_h = x + h, x_gh = x_g + h;
  const V a_drop = inverse_mixed_difference(x, g, h), b = 1 / x + 1 / x_h;
  const V a_after = (h / x_gh) / x_g, b_drop = (g / x_g) / x + (g / x_gh) / x_h;
  const V pole = a_drop * b + a_after * b_drop;
  return pole + series_mixed_difference<trigamma_curvature_series>(x, g, h);
}

#endif
