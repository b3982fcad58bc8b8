// Gradients through a Dirichlet draw.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gammut/reference/dirichlet.hpp>
#include <gammut/reference/tail_laws.hpp>
#include <vector>

namespace gammut::reference {
namespace detail {

/// How u = ln(x/y) moves with one shape while its tails stay as they are. For the gamma, u is ln x.
inline tracked implicit_slope(const shaped_law& law, tracked shaped_law::*shape, const tail_point& at) {
  const tracked_tails here = law.tails(at);
  const bool is_upper = here.logsf < here.logcdf;
  const tracked size =
      law.log_slope(shape, at, here, is_upper) * exponential(here.of(is_upper, true) - law.ln_density(at));
  return is_upper ? size : -size;
}

/// The point of a beta whose x, or if it is `swapped` whose y, has this logarithm.
inline tail_point point_of_log_share(const tracked& log, bool swapped) {
  const tracked share = exponential(log), ln_rest = ln_1p(-share);
  return swapped ? tail_point{1 - share, share, ln_rest, log} : tail_point{share, 1 - share, log, ln_rest};
}

inline tracked total_without(std::vector<tracked> terms, std::size_t j) {
  terms[j] = 0;
  return total(terms);
}

/// The slope of component j's logit by its own concentration. The lesser of x[j] and the others' sum places the beta.
inline tracked component_logit_slope(const std::vector<tracked>& log_x, const std::vector<tracked>& alpha,
                                     std::size_t j) {
  std::vector<tracked> others = log_x;
  others.erase(others.begin() + static_cast<std::ptrdiff_t>(j));
  const tracked top = *std::max_element(others.begin(), others.end()), b = total_without(alpha, j);
  if (!is_finite(log_x[j])) return infinity;
  if (!is_finite(top)) return psi_step(alpha[j], b) / b;  // the limit as y vanishes
  for (tracked& other : others) other = exponential(other - top);
  const tracked log_rest = top + ln(total(others)), lesser = std::min({log_x[j], log_rest, ln(tracked(0.5))});
  return implicit_slope({alpha[j], b}, &shaped_law::a, point_of_log_share(lesser, log_rest < log_x[j]));
}

inline void dirichlet_backward(const std::vector<tracked>& log_x, const std::vector<tracked>& alpha,
                               const std::vector<tracked>& d_log_x, std::vector<tracked>& d_alpha) {
  d_alpha.assign(alpha.size(), not_a_number);
  std::vector<tracked> x;
  for (const tracked& log : log_x) {
    if (!(log <= 0)) return;
    x.push_back(exponential(log));
  }
  if (!are_concentrations(alpha)) return;
  for (std::size_t j = 0; j < x.size(); ++j) {
    const tracked bracket = d_log_x[j] * total_without(x, j) - x[j] * total_without(d_log_x, j);
    const bool is_still = is_zero(bracket) && (bracket.error() == no_error || x.size() == 1 || !is_finite(log_x[j]));
    d_alpha[j] = is_still ? 0 : component_logit_slope(log_x, alpha, j) * bracket;
  }
}

}  // namespace detail

template <class Real>
void dirichlet_log_sample_backward(detail::row<Real> log_x, detail::row<Real> alpha, detail::row<Real> d_log_x,
                                   std::vector<Real>& d_alpha) {
  using namespace detail;
  require_rows("dirichlet_log_sample_backward", log_x.size(), alpha.size());
  require_rows("dirichlet_log_sample_backward", d_log_x.size(), alpha.size());
  if constexpr (is_fixed<Real>) {
    settled_in<Real>(dirichlet_backward, log_x, alpha, d_log_x, d_alpha);
  } else {
    dirichlet_backward(log_x, alpha, d_log_x, d_alpha);
  }
}

template <class Real>
void dirichlet_sample_backward(detail::row<Real> x, detail::row<Real> alpha, detail::row<Real> d_x,
                               std::vector<Real>& d_alpha) {
  using namespace detail;
  require_rows("dirichlet_sample_backward", x.size(), alpha.size());
  require_rows("dirichlet_sample_backward", d_x.size(), alpha.size());
  if constexpr (is_fixed<Real>) {
    settled_in<Real>(reference::dirichlet_sample_backward<tracked>, x, alpha, d_x, d_alpha);
  } else {
    std::vector<tracked> log_x, d_log_x;
    for (std::size_t i = 0; i < x.size(); ++i) {
      log_x.push_back(ln(x[i]));
      d_log_x.push_back(is_zero(x[i]) ? 0 : d_x[i] * x[i]);
    }
    dirichlet_backward(log_x, alpha, d_log_x, d_alpha);
  }
}

}  // namespace gammut::reference
