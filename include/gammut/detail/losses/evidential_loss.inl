// The evidential loss of one sample: w · -ln BetaBinomial(k | n, α1, α0) + kl_weight · KL(Dir(α) ‖ Dir(prior)).

// Rows of two components that are already in lanes, as a layout for dirichlet_kl. No member is indexed or chosen by
// address, which would put them all in a GPU's local memory.
template <class V, bool Gradient>
struct pair_rows {
  using lane_type = V;
  using sum = running_sum<V>;
  static constexpr bool can_want_d_q = false;

  V alpha0, alpha1, prior0, prior1, d_alpha0, d_alpha1;

  GAMMUT_INLINE std::size_t width() const { return 2; }
  GAMMUT_INLINE std::size_t steps() const { return 2; }
  GAMMUT_INLINE V p(std::size_t i) const { return i == 0 ? V(alpha0) : V(alpha1); }
  GAMMUT_INLINE V q(std::size_t i) const { return i == 0 ? V(prior0) : V(prior1); }
  GAMMUT_INLINE V without_padding(std::size_t /*i*/, V x) const { return x; }
  GAMMUT_INLINE bool wants_d_p() const { return Gradient; }
  GAMMUT_INLINE void set_d_p(std::size_t i, V x) { d_alpha0 = i == 0 ? x : V(d_alpha0), d_alpha1 = x; }
};

template <class V, class T>
GAMMUT_INLINE V setting(T x) {
  if constexpr (std::is_same_v<T, typename V::value_type>) {
    return V(x);
  } else {
    return V(convert<double>(x));
  }
}

template <class T, int Outputs, class V>
GAMMUT_INLINE typename V::mask is_ordinary(const evidential_votes_op<T, Outputs>& op, V alpha0, V alpha1, V k) {
  const evidential_head<T>& head = op.head;
  const V weights = (V(head.positive_weight) + head.negative_weight) + (V(head.kl_weight) + 1);
  return is_moderate(alpha0) && is_moderate(alpha1) && is_finite(k) && is_moderate(weights) &&
         is_moderate(V(head.prior[0])) && is_moderate(V(head.prior[1]));
}

template <class T, int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(const evidential_votes_op<T, Outputs>& op, V alpha0, V alpha1, V k) {
  const evidential_head<T>& head = op.head;
  const V n = setting<V>(head.raters), kl_weight = setting<V>(head.kl_weight);
  const V weight =
      select(k >= setting<V>(head.majority), setting<V>(head.positive_weight), setting<V>(head.negative_weight));

  pair_rows<V, Outputs == 3> rows{alpha0, alpha1, setting<V>(head.prior[0]), setting<V>(head.prior[1]), 0, 0};
  const V kl = any(kl_weight > 0) ? dirichlet_kl(rows, sum_totals(rows)) : V(0);
  const V loss = kl_weight * kl - weight * beta_binomial_logpmf(k, n, alpha1, alpha0);
  if constexpr (Outputs == 1) {
    return {loss};
  } else {
    const auto slopes = beta_binomial_slopes(k, n, alpha1, alpha0);
    const V batch = setting<V>(head.batch_size);
    return {{loss, (kl_weight * rows.d_alpha0 - weight * slopes.v[1]) / batch,
             (kl_weight * rows.d_alpha1 - weight * slopes.v[0]) / batch}};
  }
}

// The votes are counted here, in the working type, before any element is handed to a wider one.
template <class T, int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(const evidential_op<T, Outputs>& op, V alpha0, V alpha1, V label) {
  const auto valid = is_nonnegative_finite(label) && label <= 1;
  const V k = select(valid, round_to_whole(label * op.head.raters), quiet_nan<V>());
  return evaluate(evidential_votes_op<T, Outputs>{{}, op.head}, alpha0, alpha1, k);
}

#if GAMMUT_VECTOR_BYTES == 0
template <class T, int Outputs, class V>
GAMMUT_FN special<V> special_value(const evidential_votes_op<T, Outputs>& /*op*/, V alpha0, V alpha1, V k) {
  return is_positive_finite(alpha0) && is_positive_finite(alpha1) && is_finite(k) ? not_special<V>()
                                                                                  : outside_domain<V>();
}
#endif
