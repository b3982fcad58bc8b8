// The multinomial distribution, by its chances and by its logits, for one row at a time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gammut/reference/dirichlet.hpp>
#include <gammut/reference/softmax.hpp>
#include <vector>

namespace gammut::reference {
namespace detail {

/// ln N! - Σ ln counts[i]!, or -inf unless all are counts. It is exactly 0 if one class has them all.
template <class Real>
Real ln_arrangements(const std::vector<Real>& counts) {
  if (!std::all_of(counts.begin(), counts.end(), is_count<Real>)) return -infinity;
  if (std::count_if(counts.begin(), counts.end(), are_positive<Real>) <= 1) return 0;
  Real sum = ln_gamma(total(counts) + 1);
  for (const Real& k : counts) sum = sum - ln_gamma(k + 1);
  return sum;
}

}  // namespace detail

template <class Real>
[[nodiscard]] Real multinomial_logpmf(detail::row<Real> counts, detail::row<Real> p) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::multinomial_logpmf<tracked>, counts, p);
  require_rows("multinomial_logpmf", counts.size(), p.size());
  if (!std::all_of(p.begin(), p.end(), is_chance<Real>) || magnitude(total(p) - 1) > off_simplex || has_nan(counts)) {
    return not_a_number;
  }
  Real sum = ln_arrangements(counts);
  if (!is_finite(sum)) return sum;
  for (std::size_t i = 0; i < p.size(); ++i) sum = sum + times_ln(counts[i], p[i]);
  // A sum above 0 becomes 0, and keeps its error in case its sign is not sure.
  return sum > 0 ? sum - magnitude(sum) : sum;
}

template <class Real>
Real multinomial_logpmf_grad(detail::row<Real> counts, detail::row<Real> p, std::vector<Real>& d_p) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::multinomial_logpmf_grad<tracked>, counts, p, d_p);
  Real value = reference::multinomial_logpmf<Real>(counts, p);
  d_p.assign(p.size(), slope_of_special(value));
  if (!is_finite(value)) return value;
  for (std::size_t i = 0; i < p.size(); ++i) d_p[i] = over(counts[i], p[i]);
  return value;
}

template <class Real>
[[nodiscard]] Real multinomial_logit_logpmf(detail::row<Real> counts, detail::row<Real> logits) {
  using namespace detail;
  if constexpr (is_fixed<Real>) return settled_in<Real>(reference::multinomial_logit_logpmf<tracked>, counts, logits);
  require_rows("multinomial_logit_logpmf", counts.size(), logits.size());
  if (!are_logits(logits) || has_nan(counts)) return not_a_number;
  Real sum = ln_arrangements(counts);
  if (!is_finite(sum)) return sum;
  std::vector<Real> log_p;
  reference::log_softmax<Real>(logits, log_p);
  for (std::size_t i = 0; i < logits.size(); ++i) {
    if (!is_zero(counts[i])) sum = sum + counts[i] * log_p[i];
  }
  return sum;
}

template <class Real>
Real multinomial_logit_logpmf_grad(detail::row<Real> counts, detail::row<Real> logits, std::vector<Real>& d_logits) {
  using namespace detail;
  if constexpr (is_fixed<Real>) {
    return settled_in<Real>(reference::multinomial_logit_logpmf_grad<tracked>, counts, logits, d_logits);
  }
  Real value = reference::multinomial_logit_logpmf<Real>(counts, logits);
  d_logits.assign(logits.size(), slope_of_special(value));
  if (!is_finite(value)) return value;
  std::vector<Real> p;
  reference::softmax<Real>(logits, p);
  const Real n = total(counts);
  for (std::size_t i = 0; i < logits.size(); ++i) d_logits[i] = counts[i] - n * p[i];
  return value;
}

}  // namespace gammut::reference
