// The arguments of the negative binomial's log-pmf, which its Hessian takes too.
#pragma once

#include "case.hpp"

namespace test {

struct negative_binomial_logpmf : elementwise_arguments<3> {
  static constexpr std::size_t pinned_per_spread = 101;

  template <class T>
  static std::vector<T> draw(random_source<T>& random, spread kind) {
    std::vector<T> drawn = samples::poisson(random, kind);
    drawn.push_back(random.one_in(6)   ? 0
                    : random.one_in(2) ? samples::fraction(random, kind)
                                       : samples::parameter(random, kind));
    return drawn;
  }

  template <class T>
  static detail::argument_lists<T, 3> hard() {
    return detail::with_specials<T, 3>(
        {{3, 2.5, 0.25}, {3, 2.5, 1e-18}, {1e7, 1e7, 1e-9}, {0, 1e-10, 1e-10}, {0, 1e10, 1e10}, {0, 0, 2}, {0, 0, 0}});
  }

  /// The last three are the Hessian's.
  template <class N>
  static std::vector<N> floors(const N& /*epsilon*/, const N& k, const N& mean, const N& dispersion) {
    const N size = k == 1 && mean < 1 ? mean : k, by_dispersion = size / (1 + size * dispersion);
    const N spread = mean * (1 + mean * dispersion);
    return {0, 0, by_dispersion, over(k, spread * spread), 0, by_dispersion * by_dispersion};
  }
};

}  // namespace test
