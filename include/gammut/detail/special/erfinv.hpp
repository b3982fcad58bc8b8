// The inverses of erf and erfc. Each finds the z >= 0 with erf(z) = y and erfc(z) = q = 1 - y. The one of y and q that
// is below 1/2 is exact in the argument.
//
//   y <= 1/2   z = y + y P(y²), for a fitted P. The second term is at most 0.12 of the first.
//   q < 1/2    z is a smooth function of s = √(-ln q), and within 0.4 of it. A table as in pieces.hpp holds it up to
//              s = 32, which is beyond the least q. Its slope is within 8% of 1, so the low word of s is just added.
//
// There is no iteration. The error is the last rounding, and about 1/4 ULP from the logarithm and the fit.
// The derivative is √π/2 exp(z²). An error in z would grow 2z² times there, so exp(z²) is taken as erfcx(z)/q.
#if !defined(GAMMUT_DETAIL_SPECIAL_ERFINV)
#define GAMMUT_DETAIL_SPECIAL_ERFINV

#include <gammut/detail/special/erfcx.hpp>
#include <gammut/detail/tables/erfinv.hpp>

namespace gammut::detail {
template <int Outputs>
struct erf_root_op : operation<1, Outputs> {
  static constexpr bool reads_rows = true;
};
template <int Outputs>
struct erfinv_op : erf_root_op<Outputs> {};
template <int Outputs>
struct erfcinv_op : erf_root_op<Outputs> {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/special/erfinv.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

inline constexpr int first_root_binade = -1, end_root_binade = 5;

// √x for a normalised x > 0. The head's square is exact, and cannot overflow.
template <class V>
GAMMUT_INLINE double_word<V> root_words(double_word<V> x) {
  const V root = sqrt(x.hi), head = leading_half(root);
  return {root, (((x.hi - head * head) - (root - head) * (root + head)) + x.lo) / (root + root)};
}

// -ln q for 0 < q <= 1, normalised.
template <class V>
GAMMUT_INLINE double_word<V> depth_of(V q) {
  const V lift = lift_of(q);
  auto reduced = reduce_log(q * lift);
  reduced.e = select(lift > 1, reduced.e - 64, reduced.e);
  const auto log = log_words(reduced);
  return -fast_two_sum(log.hi, log.lo);
}

// z, normalised: from y where that is central, and else from depth = -ln q, if its root is within the table.
template <class V>
GAMMUT_INLINE double_word<V> erf_root(typename V::mask is_central, double_word<V> y, double_word<V> depth) {
  double_word<V> z = y;
  if (any(is_central)) z.lo = y.lo + y.hi * polynomial<erfinv_series>(y.hi * y.hi);
  if (!all(is_central)) {
    const auto s = root_words(depth);
    const auto has_piece = in_binades(s.hi, first_root_binade, end_root_binade);
    const V point = select(has_piece, s.hi, V(1));
    const auto piece = evaluate_piece<erfc_root_pieces>(
                           piece_location<V>{point, point, has_piece, piece_row(point, first_root_binade)})
                           .y;
    z = select(is_central, z, double_word<V>{piece.hi, piece.lo + s.lo});
  }
  return fast_two_sum(z.hi, z.lo);
}

// 0 for the series, and then a group for each binade of q, since near ones share a row of the table.
template <class V>
GAMMUT_INLINE V erf_root_group(V q) {
  return select(q < 0.5, -split_binade(q).exponent, V(0));
}

template <int Outputs, class V>
GAMMUT_INLINE V group_of(erfinv_op<Outputs> /*op*/, V y) {
  return erf_root_group(1 - abs(y));
}

template <int Outputs, class V>
GAMMUT_INLINE V group_of(erfcinv_op<Outputs> /*op*/, V q) {
  return erf_root_group(smaller(q, 2 - q));
}

// factor · erfcx(z)/q, for q > 0.
template <class V>
GAMMUT_INLINE V root_slope(double_word<V> z, double_word<V> factor, double_word<V> q) {
  const V lift = lift_of(q.hi);
  return quotient_words(multiply(erfcx_words(z), factor), {q.hi * lift, q.lo}).hi * lift;
}

// The root and its derivative's size, where q is positive. Otherwise both are infinite at q = 0, and else NaN.
template <class V>
struct erf_inverse {
  double_word<V> z;
  V slope;
  typename V::mask is_regular;
  V otherwise;

  // The outputs, given the size of the first.
  template <int Outputs>
  GAMMUT_INLINE values<V, Outputs> outputs(V size, typename V::mask is_negative, V sign_of_slope) const {
    values<V, Outputs> y;
    size = select(is_regular, size, otherwise);
    y.v[0] = select(is_negative, -size, size);
    if constexpr (Outputs > 1) y.v[1] = select(is_regular, slope, otherwise) * sign_of_slope;
    return y;
  }
};

template <class V>
GAMMUT_INLINE erf_inverse<V> inverse_at(double_word<V> z, V q) {
  return {z, 0, is_positive_finite(q), select(is_zero(q), infinity<V>(), quiet_nan<V>())};
}

// `factor` stands in the derivative for √π/2.
template <int Outputs, class V>
GAMMUT_INLINE erf_inverse<V> invert_erf(V y, double_word<V> q, double_word<V> factor) {
  const auto is_central = y <= 0.5;
  auto inverse = inverse_at(erf_root<V>(is_central, {y, 0}, all(is_central) ? q : depth_of(q.hi)), q.hi);
  if constexpr (Outputs > 1) inverse.slope = root_slope(inverse.z, factor, q);
  return inverse;
}

// The same for erfc(±z) = q, with q from 0 to 2.
template <int Outputs, class V>
GAMMUT_INLINE erf_inverse<V> invert_erfc(V q, double_word<V> factor) {
  return invert_erf<Outputs, V>(abs(1 - q), {select(q > 1, 2 - q, q), 0}, factor);
}

template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(erfinv_op<Outputs> /*op*/, V y) {
  const auto inverse = invert_erf<Outputs>(abs(y), fast_two_sum(V(1), -abs(y)), words_of<half_root_pi, V>());
  return inverse.template outputs<Outputs>(inverse.z.hi, sign_bit(y), 1);
}

template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(erfcinv_op<Outputs> /*op*/, V q) {
  const auto inverse = invert_erfc<Outputs>(q, words_of<half_root_pi, V>());
  return inverse.template outputs<Outputs>(inverse.z.hi, q > 1, -1);
}

#endif
