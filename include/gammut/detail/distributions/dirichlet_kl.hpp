// The divergence KL(Dir(p) ‖ Dir(q)), with totals P and Q. By definition it is
// lgamma(P) - lgamma(Q) + Σ [lgamma(q) - lgamma(p) + (p - q)(ψ(p) - ψ(P))]. With R as in kl_remainder.hpp, that is
//
//   KL = Σ q·excess(p Q / (q P)) + Σ R(q, p) - R(Q, P).
//
// The ratio in the first sum is 1 + shortfall/q, where shortfall = p Q/P - q. Only the last term is subtracted. So the
// error comes from the shortfalls, which take two words, and from that subtraction, which kl_from_terms limits.
//
// The functions read rows through a Rows type (see rows/layouts.hpp), which decides what the elements of a lane are.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_DIRICHLET_KL)
#define GAMMUT_DETAIL_DISTRIBUTIONS_DIRICHLET_KL

#include <gammut/detail/distributions/dirichlet_rows.hpp>
#include <gammut/detail/distributions/kl_remainder.hpp>
#include <gammut/detail/drivers/domain.hpp>

namespace gammut::detail {
struct dirichlet_kl_op : dirichlet_op {
  static constexpr const char *p_name = "p", *q_name = "q";
};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/dirichlet_kl.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class V>
struct kl_totals {
  double_word<V> p, q, d;  // d = Σ(q - p) is summed on its own, since Q - P can cancel
  typename V::mask moderate;
};

// q - p exactly: two_sum, with the sign of p taken into its steps.
template <class V>
GAMMUT_INLINE double_word<V> exact_rise(V p, V q) {
  if constexpr (is_wide<V>) {
    return two_sum(q, -p);  // which is a call there
  } else {
    const V rise = q - p, of_p = q - rise;
    return {rise, (q - (rise + of_p)) + (of_p - p)};
  }
}

// Whether step i of a layout is component i of its rows.
template <class Rows>
inline constexpr bool steps_by_component = std::is_same_v<typename Rows::sum, serial_sum<typename Rows::lane_type>>;

// For two components. The sums have the bits that running_sum would give them, in half the steps.
template <class Rows, class V = typename Rows::lane_type>
GAMMUT_INLINE kl_totals<V> pair_totals(const Rows& rows) {
  const V a_p = rows.p(0), b_p = rows.p(1), a_q = rows.q(0), b_q = rows.q(1);
  return {two_sum(a_p, b_p), two_sum(a_q, b_q), normalised(accumulate(exact_rise(a_p, a_q), exact_rise(b_p, b_q))),
          is_moderate(a_p) && is_moderate(b_p) && is_moderate(a_q) && is_moderate(b_q)};
}

template <class Rows, class V = typename Rows::lane_type>
GAMMUT_FN kl_totals<V> sum_totals(const Rows& rows) {
  if constexpr (steps_by_component<Rows> && !is_wide<V>) {
    if (rows.width() == 2) return pair_totals(rows);
  }
  typename Rows::sum p_sum(rows), q_sum(rows), d_sum(rows);
  auto moderate = V(1) == V(1);
#if defined(GAMMUT_BACKEND_CUDA) && defined(__NVCC__)  // clang warns where it cannot unroll
#pragma unroll 4                                       // so that a thread waits for eight loads at once
#endif
  for (std::size_t i = 0; i < rows.steps(); ++i) {
    const V p = rows.p(i), q = rows.q(i);
    const auto p_fits = is_moderate(p), q_fits = is_moderate(q);  // apart, so that && makes no branch between loads
    moderate = moderate && p_fits && q_fits;
    p_sum.add(i, rows.without_padding(i, p));
    q_sum.add(i, rows.without_padding(i, q));
    d_sum.add(i, exact_rise(p, q));
  }
  return {normalised(p_sum.total()), normalised(q_sum.total()), normalised(d_sum.total()), moderate};
}

// Σ(q - p) over the other components.
template <class V>
GAMMUT_INLINE V others_difference(V p, V q, double_word<V> d, const kl_totals<V>& totals) {
  // Up to this share of P, the difference of a dominant component is exact. Beyond, its low word would hide the rest.
  constexpr double exact_share = 0.25;
  const auto large = abs(d.hi) > totals.p.hi * exact_share;
  return select(large, without(totals.q, q) - without(totals.p, p), (totals.d.hi - d.hi) + (totals.d.lo - d.lo));
}

// p Q/P - q: what q lacks of being proportional to p. Q/P is kept in two words. Near 1, it is kept less 1, and the
// differences q - p stand in for the q. There the difference of a dominant component is exact.
template <class V>
class shortfall_by_ratio {
  static constexpr double near_one = 0.375;  // the most that Q/P is from 1 there

 public:
  template <class Rows>
  GAMMUT_INLINE shortfall_by_ratio(const Rows& /*rows*/, const kl_totals<V>& totals)
      : less_one_(abs(totals.d.hi) < totals.p.hi * near_one),
        p_(totals.p),
        seen_(select(less_one_, totals.d, totals.q)),
        ratio_(seen_ / p_) {}

  // Q/P in one word.
  GAMMUT_INLINE V total_ratio() const { return select(less_one_, ratio_.hi + 1, ratio_.hi); }

  GAMMUT_INLINE V operator()(V p, V q, double_word<V> d) const {
    const auto expected = two_product(p, ratio_.hi), seen = select(less_one_, d, double_word<V>{q, 0});
    const V shortfall = (expected.hi - seen.hi) + ((expected.lo - seen.lo) + p * ratio_.lo);
    // Where the other components lie within an ULP of p, the ratio holds less than a word of them.
    const auto alone = p == p_.hi;
    if (!any(alone)) return shortfall;
    return select(alone, ((seen_.hi - seen.hi) + (seen_.lo - seen.lo)) - ratio_.hi * p_.lo, shortfall);
  }

 private:
  typename V::mask less_one_;
  double_word<V> p_, seen_, ratio_;
};

// The same for parameters of any size, where no fixed precision is enough for Q/P. Measuring each component against
// the one with the largest p is exact, and leaves only a correction that is no larger than the shortfalls.
template <class V>
class shortfall_by_pivot {
 public:
  template <class Rows>
  GAMMUT_FN shortfall_by_pivot(const Rows& rows, const kl_totals<V>& totals)
      : p_(0), q_(0), total_ratio_(totals.q.hi / totals.p.hi), correction_{0, 0} {
    for (std::size_t i = 0; i < rows.steps(); ++i) {
      if (rows.p(i) > p_) p_ = rows.p(i), q_ = rows.q(i);
    }
    for (std::size_t i = 0; i < rows.steps(); ++i) correction_ = correction_ + cross(rows.p(i), rows.q(i));
    correction_ = correction_ / totals.p;
  }

  GAMMUT_FN V total_ratio() const { return total_ratio_; }

  GAMMUT_FN V operator()(V p, V q, double_word<V> /*d*/) const { return (cross(p, q) - correction_ * p).hi / p_; }

 private:
  GAMMUT_FN double_word<V> cross(V p, V q) const { return two_product(p, q_) - two_product(q, p_); }

  V p_, q_, total_ratio_;
  double_word<V> correction_;
};

// The derivatives split ψ(x) into ln x - G(x), and ψ′(x) into 1/x + H(x). For large parameters the parts from ln x and
// 1/x nearly cancel, and what is left of them follows from the shortfall.
//
//   ∂/∂p = shortfall/p + (p - q)(H(p) - H(P)) + Σ_others(q - p) H(P)
//
// `at_p` is the series variable of p, and `at_total` has the reciprocals at P.
template <class V>
GAMMUT_FN V kl_slope_p(V p, V q, double_word<V> d, V shortfall, V at_p, const kl_totals<V>& totals,
                       const gap_end<V>& at_total) {
  const auto gap = trigamma_gap_step(p, at_p, at_total, without(totals.p, p));
  return (shortfall - d.hi * gap.scaled_drop) / p + others_difference(p, q, d, totals) * gap.at_end;
}

//   ∂/∂q + ln(p Q / (q P)) = [G(p) - G(q)] - [G(P) - G(Q)] = [G(p) - G(P)] - [G(q) - G(Q)]
//
// The second form has the smaller terms where q > P or p > Q. It costs more, and gains over a factor of 2 only if the
// lesser of p and q is most of its own total.
template <class V>
GAMMUT_INLINE V kl_gap_slope_q(V p, V q, V d, const kl_remainder_terms<V>& remainder, const kl_totals<V>& totals,
                               V total_drop) {
  const V total_p = totals.p.hi, total_q = totals.q.hi;
  const auto second = (q > total_p && p + p > total_p) || (p > total_q && q + q > total_q);
  const V first = kl_gap_drop(q, d, remainder) - total_drop;
  if (!any(second)) return first;
  const V of_p = digamma_gap_drop(p, total_p, without(totals.p, p));
  return select(second, of_p - digamma_gap_drop(q, total_q, without(totals.q, q)), first);
}

// A component, and its terms of the divergence: the one in the first sum, and the two parts of R.
template <class V>
struct kl_component {
  V p, q, proportion, logarithms, series;

  GAMMUT_INLINE V total() const { return proportion + (logarithms + series); }
};

template <class V>
GAMMUT_INLINE kl_component<V> select(typename V::mask m, const kl_component<V>& a, const kl_component<V>& b) {
  return {select(m, a.p, b.p), select(m, a.q, b.q), select(m, a.proportion, b.proportion),
          select(m, a.logarithms, b.logarithms), select(m, a.series, b.series)};
}

// The one x of a row that is not zero, in all the lanes that hold the row.
template <class Rows, class V>
GAMMUT_INLINE V only_value(const Rows& rows, V x) {
  if constexpr (steps_by_component<Rows>) {
    return x;
  } else {
    typename Rows::sum sum(rows);
    sum.add(0, x);
    return sum.total().hi;
  }
}

// A difference is kept while what was subtracted is at most this many times the result. Its terms' errors grow by
// that factor, to about 20 ULP of the 32 allowed.
inline constexpr double kl_cancellation = 1.5;

// The divergence, from the sum of all components' terms. Where one p is most of P, its R can be nearly R(Q, P). Their
// difference is then taken on paper: that of the logarithms, and if that is not enough, that of the series too.
template <class Rows, class V>
GAMMUT_INLINE V kl_from_terms(const Rows& rows, const kl_totals<V>& totals, double_word<V> sum,
                              const kl_component<V>& found, const kl_remainder_terms<V>& total) {
  const V total_remainder = total.logarithms + total.series, plain = without(sum, total_remainder);
  auto cancels = plain * kl_cancellation < total_remainder;
  if (!any(cancels)) return plain;

  const kl_component<V> most{only_value(rows, found.p), only_value(rows, found.q), only_value(rows, found.proportion),
                             only_value(rows, found.logarithms), only_value(rows, found.series)};
  cancels = cancels && most.p > 0;
  const V p = most.p, q = most.q, step = others_difference(p, q, exact_rise(p, q), totals);
  const V u = without(totals.p, p), v = without(totals.q, q);
  const part_of_totals<V> part{p, q, u, v, step, totals.p.hi, totals.q.hi, totals.d.hi};
  const V rest = (without(sum, most.total()) + most.proportion) + kl_logarithms_difference(part, total);
  const V kl = select(cancels, rest + (most.series - total.series), plain);
  cancels = cancels && kl < total.series * kl_cancellation;
  return any(cancels) ? select(cancels, rest + kl_series_difference(part, total.series), kl) : kl;
}

// The divergence. It also hands the rows each derivative that they want.
// Always inlined: CUDA 12.1's optimiser never finishes where it is left a call for the layout of multiclass.hpp.
template <class Rows, class V>
GAMMUT_INLINE V dirichlet_kl(Rows& rows, const kl_totals<V>& totals) {
  const std::conditional_t<is_wide<V>, shortfall_by_pivot<V>, shortfall_by_ratio<V>> shortfall_of(rows, totals);
  const V total_p = totals.p.hi, total_q = totals.q.hi;
  const auto total_remainder = split_kl_remainder(total_p, total_q, totals.d.hi);
  const V total_ratio = shortfall_of.total_ratio();
  gap_end<V> at_total{0, 0, total_remainder.at_p};
  if (rows.wants_d_p()) at_total.per_z = 1 / total_p, at_total.per_next = 1 / (total_p + 1);
  V total_drop = 0;
  if constexpr (Rows::can_want_d_q) {
    if (rows.wants_d_q()) total_drop = kl_gap_drop(total_q, totals.d.hi, total_remainder);
  }

  typename Rows::sum sum(rows);
  kl_component<V> most{0, 0, 0, 0, 0};  // the one whose p is over half of P; a derivative may overwrite it in the row
  for (std::size_t i = 0; i < rows.steps(); ++i) {
    const V p = rows.p(i), q = rows.q(i);
    const auto d = exact_rise(p, q);
    const V shortfall = shortfall_of(p, q, d);
    const auto started = start_quotient(p * total_ratio, q, shortfall);
    const auto remainder = split_kl_remainder(p, q, d.hi);
    const auto ratio = finish(started);
    const kl_component<V> component{p, q, q * ratio.excess, remainder.logarithms, remainder.series};
    sum.add(i, rows.without_padding(i, component.total()));
    most = select(rows.without_padding(i, p) > total_p * 0.5, component, most);
    if (rows.wants_d_p()) rows.set_d_p(i, kl_slope_p(p, q, d, shortfall, remainder.at_p, totals, at_total));
    if constexpr (Rows::can_want_d_q) {
      if (rows.wants_d_q()) rows.set_d_q(i, kl_gap_slope_q(p, q, d.hi, remainder, totals, total_drop) - ratio.log);
    }
  }
  // With one component, both distributions are the point mass at 1.
  if (rows.width() == 1) return 0;
  const V kl = kl_from_terms(rows, totals, sum.total(), most, total_remainder);
  return select(kl > 0, kl, V(0));
}

template <class Rows, class V = typename Rows::lane_type>
GAMMUT_INLINE kl_totals<V> first_pass(dirichlet_kl_op /*op*/, const Rows& rows) {
  return sum_totals(rows);
}

template <class Rows, class V>
GAMMUT_INLINE V second_pass(dirichlet_kl_op /*op*/, Rows& rows, const kl_totals<V>& totals) {
  return dirichlet_kl(rows, totals);
}

template <class Rows, class V = typename Rows::lane_type>
GAMMUT_FN special<V> special_row(dirichlet_kl_op /*op*/, const Rows& row) {
  bool valid = true;
  for (std::size_t i = 0; i < row.steps(); ++i) valid = valid && all_positive_finite(row.p(i), row.q(i));
  return valid ? not_special<V>() : outside_domain<V>();
}

#endif
