// The second derivatives of the beta-binomial log-pmf by p and ρ. The symbols, the domain, the value and the gradient
// are beta_binomial_rho.hpp's. With θ = 1/s = ρ/(1 - ρ), the log-pmf is a constant plus
//
//   Σ ln(p + j θ) over j < k   +   Σ ln(q + j θ) over j < m   -   Σ ln(1 + j θ) over j < n.
//
// So each outcome has a dispersion of its own, α = θ/p or θ/q, and is handled as in dispersion_curvature.hpp.
//
//   by p twice    -N/p² for each outcome, with N = Σ 1/(1 + j α)². Nothing cancels.
//   by p and θ    the misses' Σ j/(q + j θ)², less the hits' Σ j/(p + j θ)².
//   by θ twice    P is a product of negative binomials: that of k at the mean n p, times that of m at n q, over that of
//                 n at n. Their dispersions are θ/p, θ/q and θ, and their second derivatives add up.
//
// By the log-odds η, for which dp/dη = p q, the chain rule would cancel as p vanishes. But the second derivative of one
// term ln(p + j θ) is -p q (p² - (q - p) j θ)/(p + j θ)². So that of the log-pmf is
//
//   -p q [N of the hits + N of the misses + (q - p) θ · (the derivative by p and θ)].
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_BETA_BINOMIAL_RHO_HESSIAN)
#define GAMMUT_DETAIL_DISTRIBUTIONS_BETA_BINOMIAL_RHO_HESSIAN

#include <gammut/detail/distributions/beta_binomial_rho.hpp>
#include <gammut/detail/distributions/no_hits_curvature.hpp>

namespace gammut::detail {
struct beta_binomial_rho_hessian_op : beta_binomial_rho_op<6> {};

// The second derivatives alone, from k, m, n, p, ρ and the derivative by ρ.
struct rho_curvature_op : tame_composite<6, 3> {
  GAMMUT_MEMBER static constexpr float filler(int input) { return input < 2 ? 1 : input == 2 ? 2 : 0.5F; }
  bool by_log_odds;
};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/beta_binomial_rho_hessian.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// The sums of one outcome, written for the hits. The terms with j > 0 are differences of ψ and ψ′ from a + 1 to a + k.
// Splitting those into logarithms, poles and gaps gives, with y = (a + 1)/(a + k) and poles = later/((1 + α)(1 + k α)),
//
//   N = 1 + poles + α trigamma_drop      Σ j/(p + j θ)² = s² excess(y) + (poles + drop - trigamma_drop)/p².
template <class V>
struct outcome_sums {
  V chance;       // p, but 1 for an outcome that was not seen, where p may be 0 and takes no part
  V later;        // the count after the first
  V first, last;  // p + θ and p + k θ, whose ratio is y
  V squares;      // N
  V weighted;     // Σ j/(p + j θ)², less s² excess(y)
  V curvature;    // its negative binomial's second derivative by θ
};

template <class V>
GAMMUT_OUT_OF_LINE outcome_sums<V> sums_of_outcome(V k, V n, V p, V surplus, V theta) {
  const V chance = select(k == 0, V(1), p), per_chance = 1 / chance, alpha = theta * per_chance, later = after_first(k);
  const V first = chance + theta, last = first + later * theta, poles = (later * (chance / last)) * (chance / first);
  const auto gaps = gaps_of_later(later, alpha);
  return {chance,
          later,
          first,
          last,
          select(k == 0, V(0), (poles + alpha * gaps.trigamma_drop) + 1),
          ((poles + (gaps.drop - gaps.trigamma_drop)) * per_chance) * per_chance,
          (dispersion_curvature(k, n * p, surplus, alpha, gaps) * per_chance) * per_chance};
}

// s² (excess(y′) - excess(y)), for the misses' y′ and the hits' y. Each excess may be far larger than their difference.
// So let y < y′, and z = s (1 - y/y′). By the rule for the excess of a product, the difference is minus
//
//   s² excess(y/y′) + z s (1 - y′),
//
// in which the first term is z² (1 + κ z θ)/2, with κ the cubic_excess.
template <class V>
GAMMUT_INLINE V excess_difference(const outcome_sums<V>& hits, const outcome_sums<V>& misses, V theta) {
  const V lead = (misses.chance * hits.later - hits.chance * misses.later) + theta * (hits.later - misses.later);
  const auto by_hits = lead > 0;
  const V straight = misses.first * hits.last, crossed = hits.first * misses.last;
  const V per_greater = 1 / select(by_hits, straight, crossed), z = abs(lead) * per_greater, shortfall = z * theta;
  const V kappa = cubic_excess_below(shortfall, select(by_hits, crossed, straight) * per_greater);
  const V of_lesser = select(by_hits, misses.later, hits.later) / select(by_hits, misses.last, hits.last);
  const V size = z * ((z * 0.5) * (kappa * shortfall + 1) + of_lesser);
  return select(by_hits, -size, size);
}

// The square of a count over its chance must not overflow. And with one outcome only, terms as small as the other's
// chance times ρ⁴ must not underflow. The gradient's ordinary range sees to both in double, but not in float.
template <class V>
GAMMUT_INLINE typename V::mask is_ordinary(rho_curvature_op /*op*/, V k, V m, V n, V p, V rho, V /*d_rho*/) {
  constexpr double largest_quotient = 0x1p60, least_term = 0x1p-120;
  const V q = 1 - p, unseen = select(k == 0, p, select(m == 0, q, V(0))), square = rho * rho;
  return k <= p * largest_quotient && m <= q * largest_quotient &&
         (n <= few_trials || unseen == 0 || is_nearly_binomial(n, select(k == 0, q, p), rho) ||
          (unseen * square) * square > least_term);
}

template <class V>
GAMMUT_FN special<V> special_value(rho_curvature_op /*op*/, V /*k*/, V /*m*/, V /*n*/, V /*p*/, V /*rho*/,
                                   V /*d_rho*/) {
  return not_special<V>();
}

// P(1 of n) is P(0 of n - 1) times n p (1 - ρ)/(1 + (n - 2) ρ). This is the second derivative of that factor's
// logarithm, a difference of two squares. For n = 3 it vanishes with ρ, which the general form would lose.
template <class V>
GAMMUT_INLINE V one_hit_curvature(V n, V rho) {
  const V others = n - 2, per_both = 1 / ((others * rho + 1) * (1 - rho));
  return (((n - 3) - (others + others) * rho) * per_both) * ((n - 1) * per_both);
}

// dθ/dρ is 1/(1 - ρ)², and its own derivative is 2/(1 - ρ) times that.
template <class V>
GAMMUT_LONG_SHARED_ON_HOST values<V, 3> formula(rho_curvature_op op, V k, V m, V n, V p, V rho, V d_rho) {
  const V q = 1 - p, per_rest = 1 / (1 - rho), theta = rho * per_rest, theta_slope = per_rest * per_rest;
  const V surplus = hits_over_mean(k, n, p);
  const auto hits = sums_of_outcome(k, n, p, surplus, theta), misses = sums_of_outcome(m, n, q, -surplus, theta);
  const V d_p_theta = excess_difference(hits, misses, theta) + (misses.weighted - hits.weighted);
  const V d_theta_theta = (hits.curvature + misses.curvature) - gap_fall(theta, gaps_of_later(after_first(n), theta));
  V d_rho_rho = (d_theta_theta * theta_slope) * theta_slope + (d_rho * per_rest) * 2;
  const auto hits_fewer = k <= m;
  const V fewer = select(hits_fewer, k, m);
  if (const auto one = fewer == 1 && n <= few_trials, at_end = one || fewer == 0; any(at_end)) {
    const V of_rest = no_hits_rho_curvature(n - fewer, select(hits_fewer, p, q), select(hits_fewer, q, p), rho, at_end);
    d_rho_rho = select(at_end, select(one, of_rest + one_hit_curvature(n, rho), of_rest), d_rho_rho);
  }
  if (op.by_log_odds) {
    const V variance = p * q, squares = hits.squares + misses.squares;
    return {
        {0 - variance * (squares + ((q - p) * theta) * d_p_theta), (d_p_theta * variance) * theta_slope, d_rho_rho}};
  }
  const V d_p_p = hits.squares / (hits.chance * hits.chance) + misses.squares / (misses.chance * misses.chance);
  return {{0 - d_p_p, d_p_theta * theta_slope, d_rho_rho}};
}

// The upper triangle. It has outliers of its own, so that the value and the gradient keep their range and their bits.
template <class V>
GAMMUT_INLINE values<V, 3> rho_curvatures(bool by_log_odds, V k, V m, V n, V p, V rho, V d_rho) {
  const rho_curvature_op op{{}, by_log_odds};
  if constexpr (format<typename V::value_type>::single) {
    return evaluate(op, k, m, n, p, rho, d_rho);
  } else {
    return formula(op, k, m, n, p, rho, d_rho);
  }
}

template <class V>
GAMMUT_INLINE values<V, 6> formula(beta_binomial_rho_hessian_op /*op*/, V k, V n, V p, V rho) {
  const auto first = formula(beta_binomial_rho_op<3>{}, k, n, p, rho);
  const auto second = rho_curvatures(false, k, n - k, n, p, rho, first.v[2]);
  return {{first.v[0], first.v[1], first.v[2], second.v[0], second.v[1], second.v[2]}};
}

#endif
