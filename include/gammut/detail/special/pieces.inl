// What lgamma, digamma and trigamma share for x > 0: a table of polynomials on [1/16, 32), and beyond it a logarithm
// or a reciprocal in two parts. The tables come from tools/tables/gamma.py.

inline constexpr int first_piece_binade = -4, end_piece_binade = 5, piece_index_bits = 4;

template <class V>
GAMMUT_INLINE typename V::mask has_piece(V x) {
  return in_binades(x, first_piece_binade, end_piece_binade);
}

// Positive finite numbers, but for those so small that only the pole at zero matters.
template <class V>
GAMMUT_INLINE typename V::mask is_clear_of_pole(V x) {
  using F = format<typename V::value_type>;
  return bits_within(x, F::power_of_two(-F::digits - 8), F::infinity);
}

// The table's polynomial at x, as two words that are not normalised. Its constant is accurate to 1/128 ULP and its
// leading product is exact, so the sum is good to a fraction of an ULP even beside a root.
// With InexactRoot, the constant may be smaller than that product without being zero.
template <template <class> class Pieces, bool InexactRoot = false, class T>
GAMMUT_INLINE double_word<lane<T>> evaluate_piece(lane<T> x) {
  using V = lane<T>;
  using F = format<T>;
  constexpr int length = Pieces<T>::row_length;
  V row[length];
  load_rows(Pieces<T>::rows(),
            (bits(x) - V::pattern(F::power_of_two(first_piece_binade))) >> (F::fraction_bits - piece_index_bits), row);
  const V t = x - row[0];
  const auto leading = InexactRoot ? two_sum(row[1], t * row[2]) : fast_two_sum(row[1], t * row[2]);
  return {leading.hi, leading.lo + t * (row[3] + t * estrin<length - 4>(lane_coefficients<V>{row + 4}, t))};
}

// Where x has no piece, the point of the table's last binade that holds the logarithm of x's mantissa.
// So one row per element serves both.
template <class V>
GAMMUT_INLINE V piece_or_log_point(typename V::mask piece, V x) {
  using F = format<typename V::value_type>;
  return select(piece, x,
                V::from_bits((bits(x) & V::pattern(F::fraction)) | V::pattern(F::power_of_two(end_piece_binade))));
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
