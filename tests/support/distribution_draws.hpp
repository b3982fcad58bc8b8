// Arguments for the distributions' accuracy tests.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "support/bound_check.hpp"

namespace test {

template <class T>
using draw_one = std::function<T()>;

/// Runs `check` on `count` cases of ordinary parameters, as many from 1e-6 to 1e12, and fewer out to the type's limits.
/// `make` builds a case from parameters that it draws.
template <class T>
void check_parameter_ranges(bound_check<T>& check, const std::string& group, std::size_t count,
                            const std::function<std::vector<T>(const draw_one<T>&)>& make) {
  random_source<T>& random = check.random;
  const auto on = [&](const char* range, std::size_t cases, const draw_one<T>& parameter) {
    check.on(group + range, std::max(cases, std::size_t{1}), [&] { return make(parameter); });
  };
  on(", ordinary", count, [&] { return random.binades(-5, 7); });
  on(", 1e-6 to 1e12", count, [&] { return random.binades(-20, 40); });
  on(", ends of the vector range", count / 4, [&] { return at_vector_limits(random); });
  on(", extreme", extreme_cases<T>(count) / 24, [&] { return extreme(random); });
}

/// A value in [0, 1).
template <class T>
T uniform(random_source<T>& random) {
  return random.binades(0, 1) - 1;
}

/// A positive value within a few standard deviations of the mean, where a log-density or a log-pmf cancels most.
template <class T>
T beside(random_source<T>& random, double mean, double variance) {
  const double x = mean + std::sqrt(variance) * random.either_sign(random.binades(-6, 3));
  return static_cast<T>(std::clamp<double>(x > 0 ? x : mean / 2, tiniest<T>, largest<T>));
}

/// A value in (0, 1) made from a positive parameter: its reciprocal if need be, or 1 less a fraction.
template <class T>
T chance_from(random_source<T>& random, T parameter) {
  if (random.one_in(4)) return stepped(T{1}, -random.count(fraction_bits<T>));
  return parameter < 1 ? parameter : std::max(T{0.5} / parameter, tiniest<T>);
}

/// A count of n trials: at an end, next to one, anywhere, or likely.
template <class T>
T count_of(random_source<T>& random, T n, double p, double rho = 0) {
  const T likely = std::min(n, std::round(beside(random, n * p, n * p * (1 - p) * (1 + n * rho))));
  const T anywhere = std::floor(n * uniform(random));
  return random.pick({T{0}, n, T{1}, n - 1, std::min(n, T{2}), anywhere, likely, likely, likely});
}

/// A number of trials: a few, an ordinary one or up to 2^40.
template <class T>
T trials(random_source<T>& random) {
  return static_cast<T>(random.count(random.pick({3, 10, 40})));
}

}  // namespace test
