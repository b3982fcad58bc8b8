// The multinomial distribution, by its logits.
//
// Family:   distributions
// Method:   The deviances of `multinomial_logpmf`. The exponentials have one and a half words, so the difference
//           between a count and its mean keeps its digits, and the other classes are summed apart from the likeliest.
// Example:  std::vector<int> counts{1, 0, 4};
//           std::vector<float> logits{0, -200, 30}, d_logits(3);
//           float logp = gammut::multinomial_logit_logpmf_grad(counts, logits, d_logits);  // logp = -28.3906
#pragma once

#include <gammut/detail/distributions/dirichlet_call.hpp>
#include <gammut/detail/distributions/multinomial_logit.hpp>

namespace gammut {

/// `multinomial_logpmf` with the chances p = softmax(logits), which are never rounded. It takes two arrays of K >= 1
/// elements; in a CUDA kernel, two views. The counts may be integers, and N is their total. It is never above 0.
///   ln P(counts) = ln N! - Σ ln counts[i]! + Σ counts[i] (logits[i] - ln Σ exp(logits))
///
/// Domain:   logits that are finite or -inf, and not all -inf; NaN elsewhere.
/// Special:  a class with a logit of -inf and a count of 0 adds nothing. -inf unless every count is a whole number
///           >= 0, and is 0 where the logit is -inf.
/// Error:    under 16 ULP of the result or its floor.
/// Floor:    √ε Σ|counts - N p| + ε² N. It exceeds the result only for N above 1/ε, where counts are rounded, which
///           moves the result by more. There is none if one class has all the counts, however near 0 the result is.
template <class Counts, class Logits>
[[nodiscard]] GAMMUT_API detail::real_for<Logits> multinomial_logit_logpmf(const Counts& counts, const Logits& logits) {
  return detail::dirichlet_row<detail::multinomial_logit_op>("multinomial_logit_logpmf", logits, counts);
}

/// The log-pmf of each row. Either of counts and logits may be one row, which then serves for all.
template <class Counts, class Logits, class Out>
GAMMUT_HOST_API void multinomial_logit_logpmf(const Counts& counts, const Logits& logits, Out&& out) {
  detail::dirichlet_rows<detail::multinomial_logit_op>(detail::on_host{"multinomial_logit_logpmf"}, logits, counts,
                                                       out);
}

/// multinomial_logit_logpmf(counts, logits), which also writes the derivatives, d_logits[i] = counts[i] - N p[i].
///
/// Special:  the derivatives are NaN where the value is, and 0 for counts outside the support.
/// Error:    under 16 ULP of the result or its floor.
/// Floor:    a derivative crosses zero where its count k is the mean, and its floor is √ε k (N - k)/N.
/// Worst:    5.0 ULP in float and in double, the value included.
template <class Counts, class Logits, class DLogits>
GAMMUT_API detail::real_for<Logits> multinomial_logit_logpmf_grad(const Counts& counts, const Logits& logits,
                                                                  DLogits&& d_logits) {
  return detail::dirichlet_row<detail::multinomial_logit_op>("multinomial_logit_logpmf_grad", logits, counts, d_logits);
}

/// The same for each row. The gradient has a row per value, even where one row of logits serves for all.
template <class Counts, class Logits, class Value, class DLogits>
GAMMUT_HOST_API void multinomial_logit_logpmf_grad(const Counts& counts, const Logits& logits, Value&& value,
                                                   DLogits&& d_logits) {
  detail::dirichlet_rows<detail::multinomial_logit_op>(detail::on_host{"multinomial_logit_logpmf_grad"}, logits, counts,
                                                       value, d_logits);
}

}  // namespace gammut
