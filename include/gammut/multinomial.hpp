// The multinomial distribution.
//
// Family:   distributions
// Method:   As for `binomial_logpmf`, Stirling's formula turns the factorials into each count's deviance from its mean,
//           so large counts do not cancel.
// Limits:   The result moves by about N · (Σp - 1), so merely rounding p costs N · ε. `multinomial_logit_logpmf` has
//           chances that sum to exactly 1, and that may be as near 0 or 1 as a model makes them.
// Example:  std::vector<int> counts{1, 0, 4};
//           std::vector<double> p{0.25, 0, 0.75}, d_p(3);
//           double logp = gammut::multinomial_logpmf_grad(counts, p, d_p);  // logp = -0.927585, d_p = {4, 0, 5.33333}
#pragma once

#include <gammut/detail/distributions/dirichlet_call.hpp>
#include <gammut/detail/distributions/multinomial.hpp>

namespace gammut {

/// ln P(counts), for N = Σcounts draws from K >= 1 classes with the chances p. It takes two arrays; in a CUDA kernel,
/// two views. The counts may be integers. p is taken as it is, and not normalised.
///   ln P(counts) = ln N! - Σ ln counts[i]! + Σ counts[i] ln p[i]
///
/// Domain:   0 <= p <= 1 and |Σp - 1| <= 2^-10; NaN elsewhere.
/// Special:  a class with a count of 0 adds nothing, even if its p is 0. -inf unless every count is a whole number
///           >= 0, and is 0 where p is. The result is never above 0: where Σp > 1 lifts the formula above 0, it is 0.
/// Error:    under 16 ULP of the result or its floor.
/// Floor:    N (ε + Σp - 1) if Σp > 1, where the formula can cross zero, and otherwise N ε, which is what rounding p
///           costs. There is none if one class has all the counts.
template <class Counts, class P>
[[nodiscard]] GAMMUT_API detail::real_for<P> multinomial_logpmf(const Counts& counts, const P& p) {
  return detail::dirichlet_row<detail::multinomial_op>("multinomial_logpmf", p, counts);
}

/// The log-pmf of each row. Either of counts and p may be one row, which then serves for all.
template <class Counts, class P, class Out>
GAMMUT_HOST_API void multinomial_logpmf(const Counts& counts, const P& p, Out&& out) {
  detail::dirichlet_rows<detail::multinomial_op>(detail::on_host{"multinomial_logpmf"}, p, counts, out);
}

/// multinomial_logpmf(counts, p), which also writes the formula's derivatives, d_p[i] = counts[i]/p[i]. Each p varies
/// alone, with no constraint on their sum.
///
/// Special:  a derivative is 0 for a count of 0. All are NaN where the value is, and 0 for counts outside the support.
/// Error:    under 16 ULP. The value keeps its floor, and each derivative is one division.
/// Worst:    4.3 ULP in float and in double, the value included.
template <class Counts, class P, class DP>
GAMMUT_API detail::real_for<P> multinomial_logpmf_grad(const Counts& counts, const P& p, DP&& d_p) {
  return detail::dirichlet_row<detail::multinomial_op>("multinomial_logpmf_grad", p, counts, d_p);
}

/// The same for each row. The gradient has a row per value, even where one row of p serves for all.
template <class Counts, class P, class Value, class DP>
GAMMUT_HOST_API void multinomial_logpmf_grad(const Counts& counts, const P& p, Value&& value, DP&& d_p) {
  detail::dirichlet_rows<detail::multinomial_op>(detail::on_host{"multinomial_logpmf_grad"}, p, counts, value, d_p);
}

}  // namespace gammut
