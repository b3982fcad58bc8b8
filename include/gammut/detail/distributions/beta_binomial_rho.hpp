// The beta-binomial by its mean p and its correlation ρ: a = p·s and b = q·s, with s = (1 - ρ)/ρ and q = 1 - p.
// The value takes the forms of beta_binomial.hpp, or at ρ = 0 the binomial's. Rounding a and b would move the mean, so
// the surplus k - n·p is taken from p itself.
//
// The chain rule on the derivatives by a and b would cancel as ρ vanishes. So each difference of ψ is split, as
// ψ(x + j) - ψ(x) = ln(1 + j/x) + Δ(x, j) with Δ(x, j) = G(x) - G(x + j), and the logarithms are combined. Let
//
//   w = (a + k)/(p (s + n)) = 1 + surplus/(p (s + n))      w′ = (b + m)/(q (s + n)) = 1 - surplus/(q (s + n)).
//
// As ds/dρ = -1/ρ² and p (w - 1) + q (w′ - 1) = 0,
//
//   ∂/∂p = s [ln(w/w′) + Δ(a, k) - Δ(b, m)]
//   ρ² ∂/∂ρ = p [excess(w) - Δ(a, k)] + q [excess(w′) - Δ(b, m)] + Δ(s, n).
//
// Where a derivative crosses zero, its error is a few ULP of these terms.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_BETA_BINOMIAL_RHO)
#define GAMMUT_DETAIL_DISTRIBUTIONS_BETA_BINOMIAL_RHO

#include <gammut/detail/distributions/beta_binomial.hpp>
#include <gammut/detail/distributions/binomial.hpp>
#include <gammut/detail/drivers/domain.hpp>
#include <gammut/detail/special/polygamma_gaps.hpp>

namespace gammut::detail {
template <int Outputs>
struct beta_binomial_rho_op : tame_composite<4, Outputs, 2> {
  GAMMUT_MEMBER static constexpr float filler(int input) { return input < 2 ? 1 : 0.5F; }
};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/beta_binomial_rho.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// The determinant k·b - m·a of the table is surplus · s.
template <class V>
GAMMUT_OUT_OF_LINE V beta_binomial_rho_logpmf(V k, V m, V n, V p, V rho) {
  const auto binomial = rho == 0 || n == 0, no_hits = k == 0, at_end = !binomial && (no_hits || m == 0);
  const auto inside = !binomial && !at_end;
  const V s = (1 - rho) / rho, a = p * s, b = (1 - p) * s;
  V y = any(binomial) ? binomial_logpmf(k, m, n, p) : k;
  if (any(at_end)) y = select(at_end, no_hits_logpmf(n, select(no_hits, a, b), select(no_hits, b, a)) + 0, y);
  if (any(inside)) y = select(inside, table_logpmf(k, m, n, a, b, hits_over_mean(k, n, p) * s), y);
  return y;
}

// The trials, with the outcomes named so that p <= 1/2. Then only a can be far smaller than s.
//
// A small a makes both excess(w) and Δ(a, k) large, so the first hit is taken out of them on paper. Write w as
// u (1 + 1/a). Then Δ(a, k) = excess(1 + 1/a) + Δ(a + 1, k - 1), and by the rule for the excess of a product,
//
//   excess(w) - Δ(a, k) = excess(u) + (u - 1)/a - Δ(a + 1, k - 1).
//
// With no hit there is nothing to take out: u is w, and the terms in 1/a are left out. In either case, with `later`
// hits after the first, u = (1 + later/(a + 1)) s/(s + n) and u - 1 = ((later - n·p) s - n) / ((a + 1)(s + n)).
template <class V>
struct rare_hits {
  V k, m, n, p, q;
  V surplus;               // k - n·p
  V later, later_surplus;  // max(k - 1, 0), and that less n·p
  V miss_lead;             // -surplus/q, which is (w′ - 1)(s + n)
};

template <class V>
GAMMUT_INLINE rare_hits<V> with_rare_hits(V hits, V misses, V n, V chance, typename V::mask swapped) {
  const V k = select(swapped, misses, hits), m = select(swapped, hits, misses);
  const V p = select(swapped, 1 - chance, chance), q = select(swapped, chance, 1 - chance);
  const V over_mean = hits_over_mean(hits, n, chance), surplus = select(swapped, -over_mean, over_mean);
  return {k, m, n, p, q, surplus, select(k == 0, k, k - 1), select(k <= 1, -n * p, surplus - 1), -surplus / q};
}

// What both derivatives need, for ρ > 0.
template <class V>
struct rho_terms {
  V s, a, b;
  V later_drop, miss_drop;  // Δ(a + 1, later) and Δ(b, m)
};

template <class V>
GAMMUT_INLINE rho_terms<V> terms_of_slopes(const rare_hits<V>& x, V rho) {
  const V s = (1 - rho) / rho, a = x.p * s, b = x.q * s, a_next = a + 1;
  return {s, a, b, digamma_gap_drop(a_next, a_next + x.later, x.later), digamma_gap_drop(b, b + x.m, x.m)};
}

// ∂/∂p. Here w/w′ = (1 + k/a) b/(b + m) = 1 + surplus/(p (b + m)). With no hit p may be 0, and surplus/p is -n.
template <class V>
GAMMUT_INLINE V slope_by_chance(const rare_hits<V>& x, const rho_terms<V>& t) {
  const auto none = x.k == 0;
  const V per_a = select(none, V(0), 1 / t.a), misses = t.b + x.m;
  const V hit_drop = outlined_log_excess(per_a, per_a + 1) + t.later_drop;  // Δ(a, k)
  const V logarithm = log_of_ratio(select(none, -x.n, x.surplus / x.p) / misses, (x.k * per_a + 1) * (t.b / misses));
  return (logarithm + (hit_drop - t.miss_drop)) * t.s;
}

// ρ² ∂/∂ρ, in the general form.
template <class V>
GAMMUT_INLINE V scaled_rho_slope(const rare_hits<V>& x, const rho_terms<V>& t) {
  const V s = t.s, a_next = t.a + 1, per_total = 1 / (s + x.n);
  const V u = (x.later / a_next + 1) * (s * per_total), u_less_one = ((x.later_surplus * s - x.n) / a_next) * per_total;
  const V of_first_hit = select(x.k == 0, V(0), u_less_one / s);  // p (u - 1)/a
  const V of_hits = x.p * (outlined_log_excess(u_less_one, u) - t.later_drop) + of_first_hit;
  const V miss_excess = outlined_log_excess(x.miss_lead * per_total, ((t.b + x.m) / x.q) * per_total);  // of w′
  return of_hits + (x.q * (miss_excess - t.miss_drop) + digamma_gap_drop(s, s + x.n, x.n));
}

// ρ² ∂/∂ρ for k = 0, where the general form would cancel as p or s vanishes. It is p Σ j/((b + j)(s + j)) over
// 0 < j < n, which is p times the rise of ψ from s + 1 to s + n, less q times its mixed difference from b + 1 with the
// steps a and n - 1. Those two cancel for a large s, so ψ is split as above. With u = (n - 1)/(s + n) and
// t = u a/(b + 1), the logarithms are
//
//   -p ln(1 - u) - q ln(1 + t) = p excess(1 - u) + p u/(b + 1) + q excess(1 + t).
//
// Then every term has the factor p, and they sum to about half of their magnitudes.
template <class V>
GAMMUT_OUT_OF_LINE V no_hits_rho_slope(V n, V p, V q, V s) {
  const V steps = n - 1, a = p * s, b = q * s, u = steps / (s + n), t = u * (a / (b + 1));
  const V logarithms = outlined_log_excess(-u, (s + 1) / (s + n)) + u / (b + 1);
  const V split = p * (logarithms + series_drop<digamma_gap_series>(s, s + steps, steps)) +
                  q * (outlined_log_excess(t, t + 1) - series_mixed_difference<digamma_gap_series>(b, a, steps));
  // Below this, the series of G is too coarse for a mixed difference, and those of ψ itself hardly cancel.
  constexpr double split_from = 2;
  const auto unsplit = s < split_from;
  if (!any(unsplit)) return split;
  return select(unsplit, p * digamma_rise(s + 1, s + n, steps) - q * digamma_mixed_difference(b + 1, a, steps), split);
}

// ∂/∂ρ at ρ = 0. As s grows, 1/ρ² tends to s², excess(1 + δ) to δ²/2 and Δ(x, j) to j/(2x²). So with
// lead = (later - n·p)/p, twice the limit of the general form is
//
//   [lead (later - n·p + 2) - later/p] + [q miss_lead² - m/q] + n.
//
// With no hit, the 2 is left out, and n - m/q is -miss_lead. For k <= 1 nothing is divided by p.
template <class V>
GAMMUT_INLINE V rho_slope_at_zero(const rare_hits<V>& x) {
  const auto none = x.k == 0, no_later = x.k <= 1;
  const V lead = select(no_later, -x.n, x.later_surplus / x.p);
  const V of_hits = lead * (x.later_surplus + select(none, V(0), V(2))) - select(no_later, V(0), x.later / x.p);
  const V rest = (x.q * x.miss_lead) * x.miss_lead + select(none, -x.miss_lead, x.n - x.m / x.q);
  return (of_hits + rest) * 0.5;
}

// The derivatives by p and by ρ. With at most one trial, ρ has no effect.
template <class V>
GAMMUT_OUT_OF_LINE values<V, 2> beta_binomial_rho_slopes(V k, V m, V n, V p, V rho) {
  const auto swapped = p > 0.5;
  const auto x = with_rare_hits(k, m, n, p, swapped);
  const auto terms = terms_of_slopes(x, rho);
  const V d_p = slope_by_chance(x, terms);
  V scaled = scaled_rho_slope(x, terms);
  if (const auto none = x.k == 0, at_end = none || x.m == 0; any(at_end && n > 1)) {
    scaled = select(at_end, no_hits_rho_slope(n, select(none, x.p, x.q), select(none, x.q, x.p), terms.s), scaled);
  }
  const auto binomial = rho == 0;
  return {{select(binomial, binomial_slope(k, n, p), select(swapped, -d_p, d_p) + 0),
           select(n <= 1, V(0), select(binomial, rho_slope_at_zero(x), (scaled / rho) / rho))}};
}

// The binomial's range, with s and the lesser of a and b moderate too.
template <int Outputs, class V>
GAMMUT_INLINE typename V::mask is_ordinary(beta_binomial_rho_op<Outputs> /*op*/, V k, V n, V p, V rho) {
  const V lesser = select(p > 0.5, 1 - p, p), s = (1 - rho) / rho;
  const auto parameters_fit = is_moderate(s) && (is_moderate(lesser * s) || is_zero(lesser));
  return is_ordinary(binomial_op<1>{}, k, n, p) && (is_zero(rho) || parameters_fit);
}

template <int Outputs, class V>
GAMMUT_INLINE values<V, Outputs> formula(beta_binomial_rho_op<Outputs> /*op*/, V k, V n, V p, V rho) {
  const V value = beta_binomial_rho_logpmf(k, n - k, n, p, rho);
  if constexpr (Outputs == 1) {
    return {value};
  } else {
    const auto slopes = beta_binomial_rho_slopes(k, n - k, n, p, rho);
    return {{value, slopes.v[0], slopes.v[1]}};
  }
}

template <int Outputs, class V>
GAMMUT_FN special<V> special_value(beta_binomial_rho_op<Outputs> /*op*/, V k, V n, V p, V rho) {
  return is_nonnegative_finite(rho) && rho < 1 ? special_value(binomial_op<1>{}, k, n, p) : outside_domain<V>();
}

#endif
