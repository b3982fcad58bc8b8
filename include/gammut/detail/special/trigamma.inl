// The trigamma function ψ′.

// 1/x² + rest, for |x| that is clear of the pole. The leading square is exact.
template <class V>
GAMMUT_INLINE V double_pole_plus(V x, V inverse, V rest) {
  const auto pole = refine_reciprocal(x, inverse);
  return pole.head * pole.head + (pole.tail * (pole.head + inverse) + rest);
}

// For x that is clear of the pole.
template <class V>
GAMMUT_INLINE V positive_trigamma(V x) {
  const auto piece = has_piece(x);
  const V y = any(piece) ? rounded(evaluate_piece<trigamma_pieces>(select(piece, x, V(1)))) : x;
  if (all(piece)) return y;

  // ψ′(x) = ψ′(1 + x) + 1/x² below the table, and DLMF 5.15.8 above it.
  const V inverse = 1 / x, square = inverse * inverse;
  const V below = double_pole_plus(x, inverse, polynomial<trigamma_small_series>(x));
  const V above = inverse + square * (inverse * polynomial<trigamma_large_series>(square) + 0.5);
  return select(piece, y, select(x < 1, below, above));
}

// Everything that is not clear of the pole.
template <class V>
GAMMUT_RARE V unusual_trigamma(V x) {
  const V z = abs(x), r = split_whole(z).r, inverse = 1 / r;
  // ψ′(-z) = (π / sin πr)² - ψ′(1 + z) (DLMF 5.15.6). The first term is at least six times the second.
  const V reflected = double_pole_plus(r, inverse, polynomial<cosecant_series>(r * r) - positive_trigamma(z + 1));
  const V finite = select(is_clear_of_pole(abs(r)), reflected, inverse / r);
  return select(is_finite(x), finite, select(is_nan(x) || sign_bit(x), quiet_nan<V>(), V(0)));
}

template <class V>
GAMMUT_INLINE values<V, 1> formula(trigamma_op /*op*/, V x) {
  const V y = positive_trigamma(x);
  const auto usual = is_clear_of_pole(x);
  return {all(usual) ? y : select(usual, y, unusual_trigamma(x))};
}
