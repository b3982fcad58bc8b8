// The distributions and their floors by their textbook definitions, as in oracle_formulas.hpp.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "support/oracle_formulas.hpp"

namespace oracle {

template <unsigned Bits>
struct distribution_formulas : formulas<Bits> {
  using F = formulas<Bits>;
  using N = number<Bits>;
  using result = typename F::result;
  using results = typename F::results;

  /// factor · ln x and factor / x, where a factor of 0 gives 0 at x = 0 too.
  static N times_ln(const N& factor, const N& x) { return factor.value == 0 ? N(0) : factor * ln(x); }
  static N over(const N& factor, const N& x) { return factor.value == 0 ? N(0) : factor / x; }

  static N positive_part(const N& x) { return x.value > 0 ? x : N(0); }
  static N digamma_gap(const N& x) { return ln(x) - psi(x); }

  static results poisson(const N& k, const N& mean) {
    return {{times_ln(k, mean) - mean - ln_gamma(k + 1)}, {over(k, mean) - 1}};
  }

  static results binomial(const N& k, const N& n, const N& p) {
    const N m = n - k;
    return {{F::ln_choose(n, k) + times_ln(k, p) + times_ln(m, 1 - p)}, {over(k, p) - over(m, 1 - p)}};
  }

  static results negative_binomial(const N& k, const N& mean, const N& dispersion) {
    const N floor = k / (1 + k * dispersion);
    if (dispersion.value == 0) {
      const results limit = poisson(k, mean);
      return {limit[0], limit[1], {((k - mean) * (k - mean) - k) / 2, floor}};
    }
    if (const N odds = mean * dispersion; k.value == 0 && odds.value < 0x1p-50) {  // by the series of ln(1 + odds)
      return {{mean * (odds / 2 - 1)}, {-1 / (1 + odds)}, {mean * mean * (0.5 - 2 * odds / 3)}};
    }
    const N r = 1 / dispersion;
    const N ln_chance = ln(r / (r + mean));
    const N value = ln_gamma(k + r) - ln_gamma(r) - ln_gamma(k + 1) + r * ln_chance + times_ln(k, mean / (r + mean));
    const N by_r = psi(k + r) - psi(r) + ln_chance + (mean - k) / (r + mean);
    return {{value}, {over(k, mean) - (k + r) / (r + mean)}, {0 - by_r * r * r, floor}};
  }

  static results beta_binomial_rho(const N& k, const N& n, const N& p, const N& rho) {
    const N m = n - k;
    const N q = 1 - p;
    const N floor = n / ((1 - rho) * (1 + (n - 1) * rho));
    if (rho.value == 0) {
      const results limit = binomial(k, n, p);
      return {limit[0], limit[1], {(over(k * (k - 1), p) + over(m * (m - 1), q) - n * (n - 1)) / 2, floor}};
    }
    const N s = (1 - rho) / rho;
    const N a = p * s;
    const N b = q * s;
    const auto ln_rising = [](const N& x, const N& j) { return j.value == 0 ? N(0) : ln_gamma(x + j) - ln_gamma(x); };
    const auto rise = [](const N& x, const N& j) { return j.value == 0 ? N(0) : psi(x + j) - psi(x); };
    const N of_hits = rise(a, k);
    const N of_misses = rise(b, m);
    return {{F::ln_choose(n, k) + ln_rising(a, k) + ln_rising(b, m) - ln_rising(s, n)},
            {s * (of_hits - of_misses), F::larger_magnitude(over(k, p * (a + k)), over(m, q * (b + m)))},
            {(rise(s, n) - p * of_hits - q * of_misses) / (rho * rho), floor}};
  }

  static results beta_binomial_hessian(const N& k, const N& n, const N& a, const N& b) {
    const N before = psi1(a + b);
    const N after = psi1(a + b + n);
    const auto curvature = [&](const N& own, const N& count) {
      if (count.value == 0) return result{before - after};
      const N between = psi1(a + b + count);
      return F::opposed(between - after, psi1(own) - psi1(own + count) - before + between);
    };
    results all = F::beta_binomial(k, n, a, b);
    all.insert(all.end(), {curvature(a, k), {before - after}, curvature(b, n - k)});
    return all;
  }

  /// Every term and factor is positive, so nothing cancels.
  static results beta_binomial_tails(double k, double n, const N& a, const N& b) {
    const auto exact = [](const N& x) { return N(x.value); };
    const auto trials = static_cast<int>(n);
    N term = 1;
    for (int j = 0; j < trials; ++j) term = exact(term * (b + j) / (a + b + j));
    N lower = 0;
    N upper = 0;
    for (int j = 0; j <= trials; ++j) {
      N& tail = j <= k ? lower : upper;
      tail = tail + term;
      if (j < trials) term = exact(term * (n - j) * (a + j) / ((b + (n - j - 1)) * (j + 1)));
    }
    // Beside 1, ln(1 - other) by its series.
    const auto logarithm = [](const N& tail, const N& other) {
      return other.value < 0x1p-50 ? 0 - other - other * other / 2 : ln(tail);
    };
    return {{lower}, {upper}, {logarithm(lower, upper)}, {logarithm(upper, lower)}};
  }

  /// Newton's method from the start in Minka, "Estimating a Dirichlet distribution". Its sixth step is far below 2^-70.
  static results inverse_digamma(double y) {
    N x = y < -2.22 ? N(-1) / (y + 0.5772156649) : N(exp(real<Bits>(y))) + 0.5;
    for (int step = 0; step < 7; ++step) x = N((x - (psi(x) - y) / psi1(x)).value);
    return {{x}};
  }

  static results gamma_logpdf(const N& x, const N& a, const N& rate) {
    const N ln_z = ln(rate * x);
    const N from_pole = a.value < 1 ? positive_part((a - 1) * ln_z) : N(0);
    return {{ln(rate) + (a - 1) * ln_z - rate * x - ln_gamma(a),
             F::larger_magnitude(F::larger_magnitude(1, positive_part(ln(rate))), from_pole)},
            {ln_z - psi(a), digamma_gap(a)},
            {a / rate - x},
            {(a - 1) / x - rate}};
  }

  static results beta_logpdf(const N& x, const N& a, const N& b) {
    const N from_a = (a - 1) * ln(x);
    const N from_b = (b - 1) * ln(1 - x);
    const N from_poles = F::larger_magnitude(positive_part(from_a), positive_part(from_b));
    const N psi_total = psi(a + b);
    const auto slope = [&](const N& own, const N& point) -> result {
      const N rise = psi_total - psi(own);
      return {ln(point) + rise, rise - ln((a + b) / own)};
    };
    return {{from_a + from_b - F::ln_beta(a, b), F::larger_magnitude(1 + ln(1 + a + b), from_poles)},
            slope(a, x),
            slope(b, 1 - x),
            F::opposed((a - 1) / x, (b - 1) / (1 - x))};
  }

  static results gamma_kl(const N& p, const N& rate_p, const N& q, const N& rate_q) {
    const N psi_p = psi(p);
    const N psi1_p = psi1(p);
    const N ln_rates = ln(rate_p / rate_q);
    const N rise = psi(q) - psi_p;
    return {{(p - q) * psi_p - ln_gamma(p) + ln_gamma(q) + q * ln_rates + p * (rate_q - rate_p) / rate_p},
            {(p - q) * psi1_p + rate_q / rate_p - 1, (p - q) * (psi1_p - 1 / p)},
            {(q - p * rate_q / rate_p) / rate_p},
            {rise + ln_rates, rise - ln(q / p)},
            {p / rate_p - q / rate_q}};
  }

  static results dirichlet_multinomial(const std::vector<N>& alpha, const std::vector<N>& counts) {
    const N total = F::total(alpha);
    const N n = F::total(counts);
    const N psi_before = psi(total);
    const N psi_after = psi(total + n);
    results all{{ln_gamma(n + 1) + ln_gamma(total) - ln_gamma(total + n)}};
    for (std::size_t i = 0; i < alpha.size(); ++i) {
      const N& a = alpha[i];
      const N& k = counts[i];
      if (k.value == 0) {
        all.push_back({psi_before - psi_after});
        continue;
      }
      all[0].value = all[0].value + ln_gamma(a + k) - ln_gamma(a) - ln_gamma(k + 1);
      const N psi_between = psi(total + k);
      all.push_back(F::opposed(psi(a + k) - psi(a) - psi_between + psi_before, psi_after - psi_between));
    }
    return all;
  }

  static results dirichlet_logpdf(const std::vector<N>& alpha, const std::vector<N>& x, const N& epsilon) {
    const std::size_t size = alpha.size();
    const N total = F::total(alpha);
    const N psi_total = psi(total);
    const N overshoot = F::larger_magnitude(F::total(x) - 1, 0);
    results all(1 + 2 * size, {0});
    all[0] = {ln_gamma(total), static_cast<double>(size - 1) * (1 + ln(1 + total)) + total * (overshoot + epsilon)};
    for (std::size_t i = 0; i < size; ++i) {
      const N& a = alpha[i];
      const N power = (a - 1) * ln(x[i]);
      const N rise = psi_total - psi(a);
      all[0] = {all[0].value + power - ln_gamma(a), all[0].floor + positive_part(power)};
      all[1 + i] = {ln(x[i]) + rise, F::larger_magnitude(rise - ln(total / a), epsilon)};
      all[1 + size + i] = {(a - 1) / x[i]};
    }
    return all;
  }

  static results dirichlet_entropy(const std::vector<N>& alpha) {
    const N total = F::total(alpha);
    const N beyond_uniform = total - static_cast<double>(alpha.size());
    const N shared = 1 - beyond_uniform * psi1(total);
    results all{{beyond_uniform * psi(total) - ln_gamma(total), 1}};
    for (const N& a : alpha) {
      all[0].value = all[0].value + ln_gamma(a) - (a - 1) * psi(a);
      all.push_back(F::opposed(1 - (a - 1) * psi1(a), shared));
    }
    return all;
  }

  static results dirichlet_expected_log(const std::vector<N>& alpha) {
    const N psi_total = psi(F::total(alpha));
    results all;
    for (const N& a : alpha) all.push_back({psi(a) - psi_total});
    return all;
  }
};

}  // namespace oracle
