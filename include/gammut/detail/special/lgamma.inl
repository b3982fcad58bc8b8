// ln|Γ(x)| and the sign of Γ(x).

// For x that is clear of the pole, as two words that are not normalised.
template <class V>
GAMMUT_INLINE double_word<V> positive_lgamma(V x) {
  const auto piece = has_piece(x);
  const auto y = evaluate_piece<lgamma_pieces>(piece_or_log_point(piece, x));
  if (all(piece)) return y;

  const auto small = x < 1;
  const auto m = finish_log(x, y, select(small, V(0), V(1)));
  // lgamma(x) = lgamma(1 + x) - ln x.
  const double_word<V> below{-m.head, x * polynomial<lgamma_small_series>(x) - m.tail};
  // Stirling's series (DLMF 5.11.1) as x·m - m/2 + (ln 2π - 1)/2 + S(x), with m = ln x - 1.
  constexpr auto constant = constants<typename V::value_type>::half_ln_2pi - 0.5F;
  const V inverse = 1 / x, x_head = leading_half(x);
  const V remainder = inverse * polynomial<lgamma_large_series>(inverse * inverse) + constant;
  const V rest = ((x - x_head) * m.head + (x - 0.5) * m.tail) + (remainder - m.head * 0.5);
  return select(piece, y, select(small, below, double_word<V>{x_head * m.head, rest}));
}

// For -24 < x < 0, where the result can cross zero. With x = r - n, 1/Γ(x) = x (x+1) ... (x+n) / Γ(1 + r): each factor
// is exact, the product is kept in two words, and one logarithm ends it. Other elements must bring n = 0.
template <class V>
GAMMUT_FN V near_negative_lgamma(V r, V n) {
  auto product = multiply(precise_polynomial<inverse_gamma_series>(double_word<V>{r, 0}), r);
  for (V j = 1; any(j <= n); j = j + 1) product = multiply(product, select(j <= n, r - j, V(1)));
  const auto y = log_words(reduce_log(abs(product.hi)));
  return -(y.hi + (y.lo + product.lo / product.hi));
}

// Everything that is not clear of the pole, given positive_lgamma(|x|).
template <class V>
GAMMUT_RARE V unusual_lgamma(V x, double_word<V> mirrored) {
  // Below -24 no double is so near to a pole that the two terms of the reflection formula cancel by much.
  constexpr double far = 24;
  const V z = abs(x);
  const auto [n, r] = split_whole(z);
  const auto regular = is_clear_of_pole(z) && !is_zero(r), near = regular && z < far;
  V y = select(is_nan(x), x, infinity<V>());
  if (const auto tiny = is_finite(x) && z < 1 && !regular; any(tiny)) y = select(tiny, -log(z), y);
  if (any(near)) y = select(near, near_negative_lgamma(-r, select(near, n, V(0))), y);
  if (const auto reflected = regular && !near; any(reflected)) {  // DLMF 5.5.3
    const auto sine = log_words(reduce_log(z * abs(r) * polynomial<sinc_series>(r * r)));
    y = select(reflected, -rounded(accumulate(mirrored, sine)), y);
  }
  return y;
}

template <class V>
GAMMUT_INLINE V lgamma(V x) {
  const auto y = positive_lgamma(abs(x));
  const auto usual = is_clear_of_pole(x);
  return all(usual) ? rounded(y) : select(usual, rounded(y), unusual_lgamma(x, y));
}

template <class V>
GAMMUT_INLINE values<V, 1> formula(lgamma_op /*op*/, V x) {
  return {lgamma(x)};
}

template <class V>
GAMMUT_INLINE values<V, 2> formula(lgamma_grad_op /*op*/, V x) {
  return {{lgamma(x), digamma(x)}};
}

// Γ is negative on (-1, 0), (-3, -2)...: where |x|/2 lies less than 1/2 above a whole number.
template <class V>
GAMMUT_INLINE values<V, 1> formula(gammasgn_op /*op*/, V x) {
  const V z = abs(x);
  const auto negative = sign_bit(x);
  const auto undefined = is_nan(x) || (negative && !is_zero(x) && is_whole(z));
  const V sign = select(negative && split_whole(z * 0.5).r >= 0, V(-1), V(1));
  return {select(undefined, quiet_nan<V>(), sign)};
}
