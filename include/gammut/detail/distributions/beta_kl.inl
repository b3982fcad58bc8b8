// The KL divergence between beta distributions: the Dirichlet's, on rows of two components that are already in lanes.

// A layout, as in row_layouts.inl. No member is indexed or chosen by address, which would put them all in a GPU's
// local memory.
template <class V>
struct beta_pair {
  using lane_type = V;
  using sum = running_sum<V>;
  static constexpr bool can_want_d_q = true;

  V a_p, b_p, a_q, b_q;
  bool gradient;
  V d_a_p, d_b_p, d_a_q, d_b_q;

  GAMMUT_INLINE std::size_t width() const { return 2; }
  GAMMUT_INLINE std::size_t steps() const { return 2; }
  GAMMUT_INLINE V p(std::size_t i) const { return i == 0 ? V(a_p) : V(b_p); }
  GAMMUT_INLINE V q(std::size_t i) const { return i == 0 ? V(a_q) : V(b_q); }
  GAMMUT_INLINE V without_padding(std::size_t /*i*/, V x) const { return x; }
  GAMMUT_INLINE bool wants_d_p() const { return gradient; }
  GAMMUT_INLINE bool wants_d_q() const { return gradient; }
  GAMMUT_INLINE void set_d_p(std::size_t i, V x) { d_a_p = i == 0 ? x : V(d_a_p), d_b_p = x; }
  GAMMUT_INLINE void set_d_q(std::size_t i, V x) { d_a_q = i == 0 ? x : V(d_a_q), d_b_q = x; }
};

template <int Outputs, class V>
GAMMUT_INLINE typename V::mask is_ordinary(beta_kl_op<Outputs> /*op*/, V a_p, V b_p, V a_q, V b_q) {
  return is_moderate(a_p) && is_moderate(b_p) && is_moderate(a_q) && is_moderate(b_q);
}

template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(beta_kl_op<Outputs> /*op*/, V a_p, V b_p, V a_q, V b_q) {
  beta_pair<V> rows{a_p, b_p, a_q, b_q, Outputs > 1, 0, 0, 0, 0};
  const V value = dirichlet_kl(rows, sum_totals(rows));
  if constexpr (Outputs == 1) {
    return {value};
  } else {
    return {{value, rows.d_a_p, rows.d_b_p, rows.d_a_q, rows.d_b_q}};
  }
}

#if GAMMUT_VECTOR_BYTES == 0
template <int Outputs, class V>
GAMMUT_FN special<V> special_value(beta_kl_op<Outputs> /*op*/, V a_p, V b_p, V a_q, V b_q) {
  return all_positive_finite(a_p, b_p, a_q, b_q) ? not_special<V>() : outside_domain<V>();
}
#endif
