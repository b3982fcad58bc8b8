// The digamma function ψ.

// For x that is clear of the pole.
template <class V>
GAMMUT_INLINE V positive_digamma(const piece_value<V>& table) {
  const auto [x, piece, y] = table;
  if (all(piece)) return rounded(y);

  // ψ(x) = ψ(1 + x) - 1/x.
  const V inverse = 1 / x, square = inverse * inverse;
  const auto pole = refine_reciprocal(x, inverse);
  const V below = (polynomial<digamma_small_series>(x) - pole.tail) - pole.head;
  // DLMF 5.11.2.
  const auto ln = finish_log(x, y, V(0));
  const V above = ln.head + (ln.tail - (inverse * 0.5 + square * polynomial<digamma_large_series>(square)));
  return select(piece, rounded(y), select(x < 1, below, above));
}

// ln x with an absolute error near 2^-(digits + 12), for a moderate x >= 1.
template <class V>
GAMMUT_INLINE double_word<V> precise_log(double_word<V> x) {
  const auto [e, f] = reduce_log(x.hi);
  const auto s = multiply(reciprocal(fast_two_sum(V(2), f)), f);
  const auto series = multiply(s, precise_polynomial<precise_log_series>(multiply(s, s)));
  constexpr auto ln2 = constants<typename V::value_type>::ln2, ln2_low = constants<typename V::value_type>::ln2_low;
  const auto y = accumulate(multiply(double_word<V>{ln2, ln2_low}, e), series);
  return {y.hi, y.lo + x.lo / x.hi};
}

// ψ(-z) = ψ(1 + z) + π cot(πr), for z = n + r (DLMF 5.5.4). It has a root between any two poles, so both terms are
// kept in two words.
template <class V>
GAMMUT_FN V negative_digamma(V z, V r) {
  // The series for ψ holds from half below this on; ψ(y) = ψ(y + 1) - 1/y climbs there.
  constexpr double asymptotic = 8;
  const V gap = asymptotic - round_to_whole(z), steps = select(gap > 1, gap, V(1));
  const auto y = two_sum(z, steps), inverse = reciprocal(y), square = multiply(inverse, inverse);
  const auto series = multiply(square, precise_polynomial<precise_digamma_series>(square));
  auto sum = accumulate(precise_log(y), -accumulate(series, double_word<V>{inverse.hi * 0.5, inverse.lo * 0.5}));
  const auto cotangent = multiply(precise_polynomial<cotangent_series>(two_product(r, r)), r);
  sum = accumulate(sum, accumulate(reciprocal(double_word<V>{r, 0}), -cotangent));
  for (V j = 1; any(j < steps); j = j + 1) sum = select(j < steps, accumulate(sum, -reciprocal(two_sum(z, j))), sum);
  return rounded(sum);
}

// Everything that is not clear of the pole.
template <class V>
GAMMUT_RARE V unusual_digamma(V x) {
  const V z = abs(x), r = split_whole(z).r;
  V y = select(is_finite(x) && z < 1, -1 / x, select(sign_bit(x), quiet_nan<V>(), x));
  if (const auto regular = is_clear_of_pole(-x) && !is_zero(r); any(regular)) {
    y = select(regular, negative_digamma(select(regular, z, V(16)), r), y);
  }
  return y;
}

template <class V>
GAMMUT_INLINE piece_value<V> second_stage(digamma_op /*op*/, const piece_location<V>& at) {
  return evaluate_piece<digamma_pieces, true>(at);
}

template <class V>
GAMMUT_INLINE values<V, 1> formula(digamma_op /*op*/, const piece_value<V>& table) {
  const V y = positive_digamma(table);
  const auto usual = is_clear_of_pole(table.x);
  return {all(usual) ? y : select(usual, y, unusual_digamma(table.x))};
}
