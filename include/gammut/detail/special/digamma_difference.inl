template <class V>
GAMMUT_INLINE values<V, 1> formula(digamma_difference_op /*op*/, V x, V d) {
  return {digamma_rise(x, x + d, d) + 0};  // the sum turns -0 into +0
}
