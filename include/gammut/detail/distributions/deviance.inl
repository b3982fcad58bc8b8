// The terms that Stirling's formula turns a log-pmf or a log-density into. Its huge logarithms cancel on paper, and
// leave deviances, which measure how far a value is from the expected one (Loader, "Fast and accurate computation of
// binomial probabilities", 2000). Below, excess(w) = w - 1 - ln w.

// cell ln(cell / expected) + expected - cell, where expected = cell + surplus = share · column.
template <class V>
GAMMUT_FN V cell_deviance(V cell, V surplus, V share, V column) {
  return cell * log_excess(surplus / cell, share * (column / cell));
}

// A product that need not be in range, though y is a factor of 2 clear of its ends.
template <class V>
GAMMUT_INLINE log_argument<V> reduce_log_of_product(V x, V y) {
  const auto parts = split_binade(x);
  const auto rest = reduce_log(parts.mantissa * y);
  return {parts.exponent + rest.e, rest.f};
}

// One column of a table whose rows are counts and concentrations: a count k >= 1 over a concentration a. The rows hold
// the shares `top` and `bottom` of the table, and k is `surplus` above top · (k + a).
//
// The result is the column's deviance, plus what lgamma(k + 1) + lgamma(a) - lgamma(k + a) exceeds its leading terms
// k ln k + a ln a - (k + a) ln(k + a) by. With y = a + 1 and w = bottom · (k + a)/y, that is
//
//   deviance of k + a·excess(w) + (w - 1) + ln(2π k (k + a) y / a²)/2 + S(k) + S(y) - S(k + a).
//
// The logarithm can be large, so the result has two words.
template <class V>
GAMMUT_RARE double_word<V> column_cost(V k, V a, V surplus, V top, V bottom) {
  constexpr auto half_ln_2pi = constants<typename V::value_type>::half_ln_2pi;
  const V column = k + a, per_y = 1 / (a + 1), per_a = 1 / a, delta = (surplus - 1) * per_y;
  const V deviance =
      k * log_excess(-surplus / k, top * (column / k)) + a * log_excess(delta, bottom * (column * per_y));
  const auto spread = log_words(reduce_log_of_product(k * per_a, column * (per_a + 1)));
  const V remainders = (shifted_stirling(a) - shifted_stirling(column - 1)) + shifted_stirling(k - 1);
  return accumulate(double_word<V>{spread.hi * 0.5, spread.lo * 0.5 + remainders}, deviance + (delta + half_ln_2pi));
}

// ln(rate · a / (a + 1)^(3/2)).
template <class V>
GAMMUT_INLINE V gamma_spread(V a, V rate, V per_y) {
  const V scaled = rate * (a * per_y);
  return quick_log(reduce_log_of_product(scaled, scaled * per_y)) * 0.5;
}

// The log-density of Gamma(a, rate) at z / rate is its height at z = a + 1, less its fall from there. With
// w = z/(a + 1), these are
//
//   gamma_spread - ln(2π)/2 - S(a + 1)   and   (a - 1)·excess(w) + 2(w - 1).
//
// `gap` is z - a - 1, to a small relative error or a small absolute one. At z = 0, a must be 1.
template <class V>
GAMMUT_RARE V gamma_log_density(V a, V rate, V z, V gap) {
  constexpr auto half_ln_2pi = constants<typename V::value_type>::half_ln_2pi;
  const V per_y = 1 / (a + 1), delta = gap * per_y;
  const V fall = (a - 1) * log_excess(delta, z * per_y) + (delta + delta);
  return (gamma_spread(a, rate, per_y) - (shifted_stirling(a) + half_ln_2pi)) - fall;
}

// total·x - a, to a small relative error however much it cancels.
template <class V>
GAMMUT_INLINE V offset_from_mean(double_word<V> total, V x, V a) {
  const auto high = two_product(total.hi, x), low = two_product(total.lo, x), middle = two_sum(high.lo, low.hi);
  return ((high.hi - a) + middle.hi) + (middle.lo + low.lo);
}

// A point of a density: it may be far smaller than a moderate parameter, as the samples of a small shape are.
template <class T>
GAMMUT_INLINE mask_of<T> is_ordinary_point(lane<T> x) {
  return format<T>::single ? in_binades(x, -80, 40) : in_binades(x, -800, 120);
}

#if GAMMUT_VECTOR_BYTES == 0
[[maybe_unused]] GAMMUT_INLINE bool is_ordinary_point(wide /*x*/) { return true; }

// A density with a factor x^(a - 1), at x = 0.
template <class V>
GAMMUT_INLINE special<V> at_boundary(V a) {
  if (a == 1) return not_special<V>();
  return a < 1 ? special<V>{true, infinity<V>(), quiet_nan<V>()} : outside_support<V>();
}
#endif

// Whether x is 0, which of all the inputs of a density's formula only an outlier can be. The parameter is then 1.
template <class V>
GAMMUT_INLINE bool is_on_boundary(V x) {
  if constexpr (std::is_same_v<V, scalar::wide>) {
    return x == 0;
  } else {
    return false;
  }
}
