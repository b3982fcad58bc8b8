// Tables of polynomials with 16 pieces a binade, so that the leading bits of x give the row. tools/tables/gamma.py fits
// them. Those of lgamma and digamma cover [1/16, 32), and hold a logarithm in two parts for what lies beyond. There a
// short series is enough, and neither function has a root.
#if !defined(GAMMUT_DETAIL_SPECIAL_PIECES)
#define GAMMUT_DETAIL_SPECIAL_PIECES

#include <gammut/detail/elementary/log.hpp>

namespace gammut::detail {
// A function whose first stage finds its argument's piece.
struct piecewise {};
template <int Outputs>
struct piecewise_op : staged<Outputs>, piecewise {
  static constexpr bool reads_rows = true;
};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/special/pieces.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

inline constexpr int first_piece_binade = -4, end_piece_binade = 5, piece_index_bits = 4;
template <class T>
inline constexpr int piece_length = format<T>::single ? 8 : 12;

// Positive finite numbers, but for those so small that only the pole at zero matters: below 2^-(digits + 8), all else
// is under 1/256 ULP.
template <class V>
GAMMUT_INLINE typename V::mask is_clear_of_pole(V x) {
  using F = format<typename V::value_type>;
  return bits_within(x, F::power_of_two(-F::digits - 8), F::infinity);
}

// Where |x| lies in a table. One without a piece is moved into the last binade, which holds the logarithm of the
// mantissa, so one row per element serves both.
template <class V>
struct piece_location {
  V x, point;
  typename V::mask has_piece;
  typename V::words row_start;
};

// The offset of the row for `point`, in a table that starts at 2^first_binade.
template <class T>
GAMMUT_INLINE typename lane<T>::words piece_row(lane<T> point, int first_binade) {
  const auto from_first = bits(point) - lane<T>::pattern(format<T>::power_of_two(first_binade));
  return (from_first >> (format<T>::fraction_bits - piece_index_bits)) * piece_length<T>;
}

template <class T>
GAMMUT_INLINE piece_location<lane<T>> first_stage(piecewise /*op*/, lane<T> x) {
  using V = lane<T>;
  using F = format<T>;
  const auto has_piece = in_binades(abs(x), first_piece_binade, end_piece_binade);
  const V moved = V::from_bits((bits(x) & V::pattern(F::fraction)) | V::pattern(F::power_of_two(end_piece_binade)));
  const V point = select(has_piece, abs(x), moved);
  return {x, point, has_piece, piece_row(point, first_piece_binade)};
}

// The row for x > 0. After the rows come the negative numbers, by their whole part, which sets their steps.
template <class T>
GAMMUT_INLINE lane<T> group_of(piecewise op, lane<T> x) {
  using V = lane<T>;
  using F = format<T>;
  constexpr int rows = (end_piece_binade + 1 - first_piece_binade) << piece_index_bits, most_steps = 32;
  const auto from_first = bits(first_stage(op, x).point) - V::pattern(F::power_of_two(first_piece_binade));
  const V row = unbiased<T>((from_first >> (F::fraction_bits - piece_index_bits)) + V::pattern(F::bias));
  return select(sign_bit(x), smaller(-x, V(most_steps)) + T(rows), row);
}

// The table's polynomial, as two words that are not normalised.
template <class V>
struct piece_value {
  V x;
  typename V::mask has_piece;
  double_word<V> y;
};

// A row is a centre c and the coefficients in t = x - c, the slope in two parts. The centre is a root, or a point whose
// value is within 1/128 ULP of a number, and t times the slope's head is exact. So the sum is good to a fraction of an
// ULP even beside a root. With InexactRoot, a constant that is not zero may still be smaller than that product.
template <template <class> class Pieces, bool InexactRoot = false, class T>
GAMMUT_INLINE piece_value<lane<T>> evaluate_piece(const piece_location<lane<T>>& at) {
  using V = lane<T>;
  static_assert(Pieces<T>::row_length == piece_length<T>);
  table_rows<T> row(Pieces<T>::rows(), at.row_start);
  const V t = at.point - row.template at<0>(), value = row.template at<1>();
  const V step = t * row.template at<2>(), slope_tail = row.template at<3>();
  const auto leading = InexactRoot ? two_sum(value, step) : fast_two_sum(value, step);
  const V rest = t * (slope_tail + t * estrin_at<4, piece_length<T> - 4>(row, t));
  return {at.x, at.has_piece, {leading.hi, leading.lo + rest}};
}

// head + tail, where the head has half of the format's digits.
template <class V>
struct short_head {
  V head, tail;
};

// ln x - less, from the logarithm of the mantissa of x, for x without a piece.
template <class T>
GAMMUT_INLINE short_head<lane<T>> finish_log(lane<T> x, double_word<lane<T>> mantissa_log, lane<T> less) {
  using V = lane<T>;
  const V e = unbiased<T>(bits(x) >> format<T>::fraction_bits);
  const V whole = ln2_head_times(e) - less, rest = mantissa_log.lo + ln2_tail_times(e);
  const V head = leading_half((whole + mantissa_log.hi) + rest);
  return {head, ((whole - head) + mantissa_log.hi) + rest};
}

// 1/x, from its rounded value. The residual 1 - head·x is exact to twice the digits.
template <class V>
GAMMUT_INLINE short_head<V> refine_reciprocal(V x, V inverse) {
  const V head = leading_half(inverse), x_head = leading_half(x);
  return {head, ((1 - head * x_head) - head * (x - x_head)) * inverse};
}

// For x < 0, the reflection formulas have an absolute error near 2^-(digits + 12). A result below this has too few
// digits left, and is computed again.
inline constexpr double beside_root = 0x1p-10;

// z = whole + r with |r| <= 1/2, exactly, for z >= 0.
template <class V>
struct nearest_whole {
  V whole, r;
};
template <class V>
GAMMUT_INLINE nearest_whole<V> split_whole(V z) {
  const V whole = round_to_whole(z);
  return {whole, z - whole};
}

#endif
