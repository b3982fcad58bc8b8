// The KL divergence of Dir(q) from Dir(p), with totals P and Q:
//
//   KL = Σ q·excess(p Q / (q P)) + Σ R(q, p) - R(Q, P),     excess(w) = w - 1 - ln w
//
// where R(q, p) >= 0 is what lgamma(q) - lgamma(p) - (q - p) ψ(p) exceeds q ln(q/p) + p - q by.
//
// The functions read rows through a Rows type (see row_layouts.inl), which decides what the elements of a lane are.

// By the shifted Stirling form of stirling.inl, a sum of three terms that are not negative. d = q - p.
template <class V>
GAMMUT_INLINE V kl_remainder(V p, V q, V d) {
  const V p_next = p + 1, q_next = q + 1, cross = p * q_next;
  return log_excess(d / p_next, q_next / p_next) * 0.5 +
         (q_next * log_excess(d / cross, (q * p_next) / cross) + stirling_bregman(p, q, d));
}

template <class V>
struct kl_totals {
  double_word<V> p, q, d;  // d = Σ(q - p) is summed on its own, since Q - P can cancel
  typename V::mask moderate;
};

template <class Rows, class V = typename Rows::lane_type>
GAMMUT_FN kl_totals<V> sum_totals(const Rows& rows) {
  typename Rows::sum p_sum(rows), q_sum(rows), d_sum(rows);
  auto moderate = V(1) == V(1);
  for (std::size_t i = 0; i < rows.steps(); ++i) {
    const V p = rows.p(i), q = rows.q(i);
    moderate = moderate && is_moderate(p) && is_moderate(q);
    p_sum.add(i, rows.without_padding(i, p));
    q_sum.add(i, rows.without_padding(i, q));
    d_sum.add(i, two_sum(q, -p));
  }
  return {normalised(p_sum.total()), normalised(q_sum.total()), normalised(d_sum.total()), moderate};
}

// p Q/P - q: what q lacks of being proportional to p. Q/P is kept in two words, and less 1 where it is not small.
template <class V>
class shortfall_by_ratio {
 public:
  template <class Rows>
  GAMMUT_INLINE shortfall_by_ratio(const Rows& /*rows*/, const kl_totals<V>& totals)
      : less_one_(totals.q.hi + totals.q.hi > totals.p.hi), ratio_(select(less_one_, totals.d, totals.q) / totals.p) {}

  GAMMUT_INLINE V operator()(V p, V q, double_word<V> d) const {
    const auto expected = two_product(p, ratio_.hi), seen = select(less_one_, d, double_word<V>{q, 0});
    return (expected.hi - seen.hi) + ((expected.lo - seen.lo) + p * ratio_.lo);
  }

 private:
  typename V::mask less_one_;
  double_word<V> ratio_;
};

// The same for parameters of any size, where no fixed precision is enough for Q/P. Measuring each component against
// the one with the largest p is exact, and leaves only a correction that is no larger than the shortfalls.
template <class V>
class shortfall_by_pivot {
 public:
  template <class Rows>
  GAMMUT_FN shortfall_by_pivot(const Rows& rows, const kl_totals<V>& totals) : p_(0), q_(0), correction_{0, 0} {
    for (std::size_t i = 0; i < rows.steps(); ++i) {
      if (rows.p(i) > p_) p_ = rows.p(i), q_ = rows.q(i);
    }
    for (std::size_t i = 0; i < rows.steps(); ++i) correction_ = correction_ + cross(rows.p(i), rows.q(i));
    correction_ = correction_ / totals.p;
  }

  GAMMUT_FN V operator()(V p, V q, double_word<V> /*d*/) const { return (cross(p, q) - correction_ * p).hi / p_; }

 private:
  GAMMUT_FN double_word<V> cross(V p, V q) const { return two_product(p, q_) - two_product(q, p_); }

  V p_, q_;
  double_word<V> correction_;
};

// ∂/∂p = (p - q)(ψ′(p) - ψ′(P)) + Σ_others(q - p) ψ′(P). Its terms are at most twice those of the textbook form, and
// far smaller when this component dominates.
template <class V>
GAMMUT_FN V kl_slope_p(V p, V q, double_word<V> d, const kl_totals<V>& totals, V total_trigamma) {
  const V other_p = without(totals.p, p);
  // The low word of a large difference would hide the others' in the total's.
  const V other_d = select(abs(d.hi) > totals.p.hi * 0.25, without(totals.q, q) - other_p,
                           (totals.d.hi - d.hi) + (totals.d.lo - d.lo));
  return other_d * total_trigamma - d.hi * trigamma_drop(p, totals.p.hi, other_p);
}

// ∂/∂q = [ψ(q) - ψ(p)] - [ψ(Q) - ψ(P)] = [ψ(P) - ψ(p)] - [ψ(Q) - ψ(q)].
// The second form has the smaller terms just where q > P or p > Q.
template <class V>
GAMMUT_FN V kl_slope_q(V p, V q, V d, const kl_totals<V>& totals, V total_rise) {
  const auto second = q > totals.p.hi || p > totals.q.hi;
  const V rise = digamma_rise(p, select(second, totals.p.hi, q), select(second, without(totals.p, p), d));
  if (!any(second)) return rise - total_rise;
  return rise - select(second, digamma_rise(q, totals.q.hi, without(totals.q, q)), total_rise);
}

// The divergence. It also hands the rows each derivative that they want.
template <class Rows, class V>
GAMMUT_FN V dirichlet_kl(Rows& rows, const kl_totals<V>& totals) {
  constexpr bool any_size = std::is_same_v<V, scalar::wide>;
  const std::conditional_t<any_size, shortfall_by_pivot<V>, shortfall_by_ratio<V>> shortfall(rows, totals);
  const V total_p = totals.p.hi, total_q = totals.q.hi;
  const V total_trigamma = rows.wants_d_p() ? quick_trigamma(total_p) : total_p;
  V total_rise = 0;
  if constexpr (Rows::can_want_d_q) {
    if (rows.wants_d_q()) total_rise = digamma_rise(total_p, total_q, totals.d.hi);
  }

  const V total_remainder = kl_remainder(total_p, total_q, totals.d.hi);

  typename Rows::sum sum(rows);
  for (std::size_t i = 0; i < rows.steps(); ++i) {
    const V p = rows.p(i), q = rows.q(i);
    const auto d = two_sum(q, -p);
    const V proportion = q * log_excess(shortfall(p, q, d) / q, (p / total_p) * (total_q / q));
    sum.add(i, rows.without_padding(i, proportion + kl_remainder(p, q, d.hi)));
    if (rows.wants_d_p()) rows.set_d_p(i, kl_slope_p(p, q, d, totals, total_trigamma));
    if constexpr (Rows::can_want_d_q) {
      if (rows.wants_d_q()) rows.set_d_q(i, kl_slope_q(p, q, d.hi, totals, total_rise));
    }
  }
  const V kl = without(sum.total(), total_remainder);
  // With one component, both distributions are the point mass at 1.
  return rows.width() == 1 ? V(0) : select(kl > 0, kl, V(0));
}

template <class Rows, class V = typename Rows::lane_type>
GAMMUT_INLINE kl_totals<V> first_pass(dirichlet_kl_op /*op*/, const Rows& rows) {
  return sum_totals(rows);
}

template <class Rows, class V>
GAMMUT_INLINE V second_pass(dirichlet_kl_op /*op*/, Rows& rows, const kl_totals<V>& totals) {
  return dirichlet_kl(rows, totals);
}

#if GAMMUT_VECTOR_BYTES == 0
template <class Rows, class V = typename Rows::lane_type>
GAMMUT_FN special<V> special_row(dirichlet_kl_op /*op*/, const Rows& row) {
  bool valid = true;
  for (std::size_t i = 0; i < row.steps(); ++i) valid = valid && all_positive_finite(row.p(i), row.q(i));
  return valid ? not_special<V>() : outside_domain<V>();
}
#endif

// Rows of two components that are already in lanes, as a layout. No member is indexed or chosen by address, which would
// put them all in a GPU's local memory.
template <class V, bool CanWantDQ>
struct pair_rows {
  using lane_type = V;
  using sum = running_sum<V>;
  static constexpr bool can_want_d_q = CanWantDQ;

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
