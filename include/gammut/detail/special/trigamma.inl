// The trigamma function ψ′.

// 1/x² as two words, for |x| that is clear of the pole. The leading square is exact.
template <class V>
GAMMUT_INLINE double_word<V> inverse_square(V x, V inverse) {
  const auto pole = refine_reciprocal(x, inverse);
  return {pole.head * pole.head, pole.tail * (pole.head + inverse)};
}

// ψ′(x) = 1/x² + v + v² P(v), with v = 1/(x + 3/2), for x that is clear of the pole. All the terms are positive.
template <class V>
GAMMUT_INLINE V positive_trigamma(V x) {
  // The sum's low word is wrong below 1, where the pole outweighs it.
  const auto shifted = fast_two_sum(x, V(1.5));
  const V v = 1 / shifted.hi;
  const auto pole = inverse_square(x, 1 / x);
  const V rest = pole.lo + (v * v) * (polynomial<trigamma_series>(v) - shifted.lo);
  const auto pole_leads = pole.hi > v;
  return select(pole_leads, pole.hi, v) + (select(pole_leads, v, pole.hi) + rest);
}

// Everything that is not clear of the pole.
template <class V>
GAMMUT_RARE V unusual_trigamma(V x) {
  const V z = abs(x), r = split_whole(z).r, inverse = 1 / r;
  // ψ′(-z) = (π / sin πr)² - ψ′(1 + z) (DLMF 5.15.6). The first term is at least six times the second.
  const auto pole = inverse_square(r, inverse);
  const V reflected = pole.hi + (pole.lo + (polynomial<cosecant_series>(r * r) - positive_trigamma(z + 1)));
  const V finite = select(is_clear_of_pole(abs(r)), reflected, inverse / r);
  return select(is_finite(x), finite, select(is_nan(x) || sign_bit(x), quiet_nan<V>(), V(0)));
}

template <class V>
GAMMUT_INLINE values<V, 1> formula(trigamma_op /*op*/, V x) {
  const V y = positive_trigamma(x);
  const auto usual = is_clear_of_pole(x);
  return {all(usual) ? y : select(usual, y, unusual_trigamma(x))};
}
