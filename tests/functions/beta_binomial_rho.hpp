// The arguments of the beta-binomial's log-pmf by p and rho, which its Hessian takes too.
#pragma once

#include "case.hpp"

namespace test {

struct beta_binomial_rho_logpmf : elementwise_arguments<4> {
  static constexpr std::size_t pinned_per_spread = 101;

  template <class T>
  static std::vector<T> draw(random_source<T>& random, spread kind) {
    std::vector<T> drawn = samples::binomial(random, kind);
    drawn.push_back(random.one_in(6) ? 0 : samples::fraction(random, kind));
    return drawn;
  }

  template <class T>
  static detail::argument_lists<T, 4> hard() {
    return detail::with_specials<T, 4>({{3, 7, 0.25, 0.125},
                                        {3, 7, 0.25, 1e-18},
                                        {3, 7, 0.25, 0x1.fffffep-1},
                                        {0, 7, 1e-20, 0.5},
                                        {0, 7, 0, 0.5},
                                        {7, 7, 1, 0.5},
                                        {7, 7, 1, 0}});
  }

  template <class N>
  static std::vector<N> floors(const N& /*epsilon*/, const N& k, const N& n, const N& p, const N& rho) {
    return floors_by_chances(k, n, p, 1 - p, rho);
  }

  /// The last three are the Hessian's.
  template <class N>
  static std::vector<N> floors_by_chances(const N& k, const N& n, const N& p, const N& q, const N& rho) {
    const bool at_end = n > 1 && ((k == 0 && p > 0) || (k == n && q > 0));
    const N size = at_end ? N(0) : n / (1 + (n - 1) * rho), by_rho = size / (1 - rho);
    const N s = (1 - rho) / rho, m = n - k;
    const N by_p = rho == 0 ? N(0) : larger(over(k, p * (p * s + k)), over(m, q * (q * s + m)));
    return {0, by_p, by_rho, 0, size * size, by_rho * by_rho};
  }
};

}  // namespace test
