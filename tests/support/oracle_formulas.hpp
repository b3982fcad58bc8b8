// Each function and floor by its textbook definition. Precision, not rearrangement, deals with the cancellation.
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

#include "support/oracle_number.hpp"

namespace oracle {

template <unsigned Bits>
struct formulas {
  using N = number<Bits>;

  struct result {
    N value;
    N floor = 0;
  };
  using results = std::vector<result>;

  static N larger_magnitude(const N& x, const N& y) {
    return {std::max(abs(x.value), abs(y.value)), std::max(x.scale, y.scale)};
  }

  /// x - y, with the larger of the two opposing terms as its floor.
  static result opposed(const N& x, const N& y) { return {x - y, larger_magnitude(x, y)}; }

  /// Of two ways to write one difference, the one with the smaller terms sets the floor.
  static result better_of(const result& x, const result& y) {
    return {x.value, {std::min(x.floor.value, y.floor.value), std::max(x.floor.scale, y.floor.scale)}};
  }

  static N negative_axis_floor(const N& x) { return x.value < 0 ? 0x1p-10 : 0; }

  static N total(const std::vector<N>& terms) { return std::accumulate(terms.begin(), terms.end(), N(0)); }
  static N ln_beta(const N& a, const N& b) { return ln_gamma(a) + ln_gamma(b) - ln_gamma(a + b); }
  static N ln_choose(const N& n, const N& k) { return ln_gamma(n + 1) - ln_gamma(k + 1) - ln_gamma(n - k + 1); }

  static results lbeta_grad(const N& a, const N& b) {
    const N psi_total = psi(a + b);
    return {{ln_beta(a, b), 1}, {psi(a) - psi_total}, {psi(b) - psi_total}};
  }

  static result log_rising_factorial(const N& x, const N& d) {
    const N shift(std::min(abs(d.value), real<Bits>(1)));
    return {ln_gamma(x + d) - ln_gamma(x), larger_magnitude(shift, ln((x + d) / x) / 8)};
  }

  static results beta_binomial(const N& k, const N& n, const N& a, const N& b) {
    const N psi_before = psi(a + b);
    const N psi_after = psi(a + b + n);
    const auto slope = [&](const N& own, const N& count) {
      const N psi_between = psi(a + b + count);
      return opposed(psi(own + count) - psi(own) - psi_between + psi_before, psi_after - psi_between);
    };
    const bool at_an_end = k.value == 0 || k.value == n.value;
    const N value = ln_choose(n, k) + ln_beta(a + k, b + (n - k)) - ln_beta(a, b);
    return {{value, at_an_end ? 0.0 : 1.0}, slope(a, k), slope(b, n - k)};
  }

  static results dirichlet_kl(const std::vector<N>& p, const std::vector<N>& q) {
    const std::size_t size = p.size();
    const N p_total = total(p);
    const N q_total = total(q);
    const N psi_p_total = psi(p_total);
    const N psi_q_total = psi(q_total);
    const N psi1_total = psi1(p_total);
    const N total_gap = p_total - q_total;
    const N ratio = q_total / p_total;

    results all(1 + 2 * size, {0});
    all[0] = {ln_gamma(p_total) - ln_gamma(q_total), ratio - 1 - ln(ratio)};
    for (std::size_t i = 0; i < size; ++i) {
      const N gap = p[i] - q[i];
      const N psi_p = psi(p[i]);
      const N psi_q = psi(q[i]);
      const N psi1_p = psi1(p[i]);
      all[0].value = all[0].value + ln_gamma(q[i]) - ln_gamma(p[i]) + gap * (psi_p - psi_p_total);
      all[1 + i] = better_of(opposed(gap * psi1_p, total_gap * psi1_total),
                             opposed(gap * (psi1_p - psi1_total), (total_gap - gap) * psi1_total));
      all[1 + size + i] = better_of(opposed(psi_q - psi_p, psi_q_total - psi_p_total),
                                    opposed(psi_p_total - psi_p, psi_q_total - psi_q));
    }
    return all;
  }

  static results evidential_sample(const std::vector<N>& x) {
    const N& n = x[0];
    const N& weight = x[1];
    const N& kl_weight = x[2];
    const N& k = x[7];
    const results fit = beta_binomial(k, n, x[6], x[5]);
    const results kl = dirichlet_kl({x[5], x[6]}, {x[3], x[4]});
    const auto combined = [&](const result& of_fit, const result& of_kl) -> result {
      return {kl_weight * of_kl.value - weight * of_fit.value, kl_weight * of_kl.floor + weight * of_fit.floor};
    };
    return {{combined(fit[0], kl[0]).value}, combined(fit[2], kl[1]), combined(fit[1], kl[2])};
  }
};

}  // namespace oracle
