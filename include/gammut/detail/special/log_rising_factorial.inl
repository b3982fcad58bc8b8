// For d >= 0 and z = x + d, the shifted Stirling form of stirling.inl gives
//   lgamma(z) - lgamma(x) = d (ln(z+1) - 1) - ln(z/x) + (x + 1/2) ln((z+1)/(x+1)) + S(z+1) - S(x+1).
// The first two terms cancel where the result crosses zero, so they are kept in two words.
template <class V>
GAMMUT_INLINE V lgamma_rise(V x, V d) {
  const auto z = two_sum(x, d), next = accumulate(z, V(1));
  auto next_log = accumulate(log_words(reduce_log(next.hi)), V(-1));
  next_log.lo = next_log.lo + next.lo / next.hi;
  const V growth = d / x;
  const auto leading = accumulate(normalised(next_log) * d, -log_words(reduce_log(growth, growth + 1)));
  const V rest = (x + 0.5) * quick_log1p(d / (x + 1));
  return (leading.hi + rest) + (leading.lo - series_drop<stirling_series>(x, z.hi, d));
}

template <class V>
GAMMUT_INLINE values<V, 1> formula(log_rising_factorial_op /*op*/, V x, V d) {
  const auto falling = d < 0;
  const V rise = lgamma_rise(select(falling, x + d, x), abs(d));
  return {select(falling, -rise, rise) + 0};  // the sum turns -0 into +0
}
