// The second derivative by ρ of the beta-binomial's ln P(k = 0), with the symbols of beta_binomial_rho.hpp. The general
// form would cancel as p or s vanishes. Trial j, counted from 0, multiplies P by (q + (j - q) ρ)/(1 + (j - 1) ρ). So
// the derivative is minus the sum over 0 < j < n of
//
//   g(j) = X² - Y², where X = (j - q)/(q + (j - q) ρ) and Y = (j - 1)/(1 + (j - 1) ρ).
//
// Every g(j) is positive and has the factor p, and the result keeps its relative accuracy.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_NO_HITS_CURVATURE)
#define GAMMUT_DETAIL_DISTRIBUTIONS_NO_HITS_CURVATURE

#include <gammut/detail/distributions/beta_binomial.hpp>
#include <gammut/detail/distributions/dispersion_curvature.hpp>

#define GAMMUT_KERNELS "gammut/detail/distributions/no_hits_curvature.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// g(j) = (X - Y)(X + Y), where X - Y is p j over the two denominators.
template <class V>
GAMMUT_FN V trial_curvature(V j, V p, V q, V rho) {
  const V before = j - 1, top = before + p, per_x = 1 / (q + top * rho), per_y = 1 / (before * rho + 1);
  return ((j * per_y) * (p * per_x)) * (top * per_x + before * per_y);
}

// The sum for ρ > 0. The first derivative is U/ρ², with U = Σ [1/(s + j) - q/(b + j)]. As 1/ρ = s + 1, the sum of g is
// D U/ρ³, where D stands for 2 + (s + 1) d/ds. As in no_hits_rho_slope, with u = (n - 1)/(s + n) and t = u a/(b + 1),
//
//   U = p excess(1 - u) + q excess(1 + t) + p u/(b + 1) + [G(s + 1) - G(s + n)] - q [G(b + 1) - G(b + n)].
//
// D takes the first three terms to these, in which κ is the cubic_excess:
//
//   p κ u³      q (κ t + u + (s + 1)/(s (b + 1))) t²/(1 + t)      p u (u + p/(b + 1))/(b + 1).
//
// In the brackets, the first term of G(x + 1), which is 1/(2x + 3), would cancel under D for a large s. But it is half
// of a term of U at j = 3/2, so it gives (g(3/2) - g(n + 1/2))/2. What is left of G, and of its slope -H, is small.
template <class V>
GAMMUT_OUT_OF_LINE V summed_trial_curvatures(V n, V p, V q, V rho) {
  const V steps = n - 1, s = (1 - rho) / rho, s_next = s + 1, a = p * s, b = q * s, per_next = 1 / (b + 1);
  const V u = steps / (s + n), t = u * (a * per_next);
  const V of_total = p * (u * (cubic_excess_below(u, s_next / (s + n)) * (u * u) + (u + p * per_next) * per_next));
  const V of_misses = (q * t) * (t / (t + 1)) * ((cubic_excess_above(t) * t + u) + (s_next / s) * per_next);
  const V of_digamma = p * series_drop<digamma_gap_rest_series>(s, s + steps, steps) -
                       q * series_mixed_difference<digamma_gap_rest_series>(b, a, steps);
  const V of_trigamma = (p * (q + 1)) * series_drop<trigamma_gap_rest_series>(s, s + steps, steps) -
                        q * (q * series_mixed_difference<trigamma_gap_rest_series>(b, a, steps));
  const V scaled = (of_total + of_misses) + (of_digamma * 2 - of_trigamma * s_next);
  const V of_ends = trial_curvature(V(1.5), p, q, rho) - trial_curvature(n + 0.5, p, q, rho);
  return ((scaled / rho) / rho) / rho + of_ends * 0.5;
}

// Whether ρ is too small to move any g(j) by a rounding. This also keeps a huge s from the two series, which have no
// constant term, so that even `wide` would let them underflow.
template <class V>
GAMMUT_INLINE typename V::mask is_nearly_binomial(V n, V q, V rho) {
  return n * rho <= q * (format<typename V::value_type>::single ? 0x1p-26 : 0x1p-55);
}

// For the elements of `wanted`. At ρ = 0, g(j) is p j ((1 + q) j - 2q)/q², which is summed on paper.
template <class V>
GAMMUT_OUT_OF_LINE V no_hits_rho_curvature(V n, V p, V q, V rho, typename V::mask wanted) {
  const auto few = n <= few_trials, binomial = !few && is_nearly_binomial(n, q, rho);
  V sum = 0;
  for (masked_loop<V> j(1, select(wanted && few, n, V(0))); j.any_left(); j.next()) {
    j.update(sum, sum + trial_curvature(j.index(), p, q, rho));
  }
  if (any(wanted && binomial)) {
    sum = select(binomial, (p * (n / q)) * ((n - 1) / q) * ((q + 1) * ((n - 0.5) / 3) - q), sum);
  }
  if (const auto rest = !few && !binomial; any(wanted && rest)) {
    sum = select(rest, summed_trial_curvatures(n, p, q, rho), sum);
  }
  return 0 - sum;
}

#endif
