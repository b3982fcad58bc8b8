// What the functions of the form f(x + d) - f(x) have in common.
#pragma once

#include "case.hpp"

namespace test {

struct log_rising_factorial : elementwise_arguments<2> {
  template <class T>
  static std::vector<T> draw(random_source<T>& random, spread kind) {
    const T x = samples::parameter(random, kind);
    if (kind != spread::ordinary && random.one_in(3))
      return {x, negated(stepped(x, -random.count(fraction_bits<T> + 4)))};
    return {x, random.one_in(3) ? static_cast<T>(random.count(6)) : samples::parameter(random, kind)};
  }

  /// It serves digamma_difference and trigamma_difference too.
  template <class T>
  static detail::argument_lists<T, 2> hard() {
    return detail::with_specials<T, 2>(
        {{2.5, 3}, {1, 1}, {1e15, 1}, {1e-20, 1e-25}, {1.4616321449683622, 1e-5}, {3, -3}, {3, -0x1.7ffffep+1}});
  }
};

#if defined(GAMMUT_TEST_CHECKS)

/// `limit(x)` is the result for d = inf.
template <class T>
void expect_special_values_of_shift(
    const elementwise<T>& f, T (*limit)(T) = [](T /*x*/) { return inf<T>; }) {
  for (const T x : {tiniest<T>, T{1}, T{2.5}, largest<T>}) {
    expect_exactly(f, {{x, 0, 0}, {x, -0.0, 0}, {x, inf<T>, limit(x)}});
    expect_exactly(f, {{x, -x, nan<T>}, {x, -stepped(x, 1), nan<T>}, {x, -inf<T>, nan<T>}, {x, nan<T>, nan<T>}});
  }
  for (const T x : {T{0}, T{-0.0}, T{-0.5}, -inf<T>, inf<T>, nan<T>}) {
    expect_exactly(f, {{x, 0, nan<T>}, {x, 3, nan<T>}, {x, inf<T>, nan<T>}});
  }
}

/// Runs `check` over pairs (x, d) with x > 0 and x + d > 0.
template <class T>
void check_shifts(bound_check<T>& check) {
  using pair = std::vector<T>;
  random_source<T>& random = check.random;
  const auto down_by_fraction = [&](T x) { return pair{x, -x * random.binades(-30, 0)}; };
  const auto down_to_almost_zero = [&](T x) { return pair{x, -stepped(x, -random.count(fraction_bits<T>))}; };
  // The larger value is x where d is negative, so that x + d stays positive.
  const auto either_way = [&](const pair& two) {
    const auto [low, high] = std::minmax(two[0], two[1]);
    return low < high && random.one_in(3) ? pair{high, -low} : two;
  };
  check.on("ordinary", 500, [&] { return either_way({random.binades(-7, 7), random.binades(-7, 7)}); });
  check.on("whole shifts", 200, [&] { return pair{random.binades(-7, 12), static_cast<T>(random.count(7))}; });
  check.on("wide", 300, [&] { return either_way({random.binades(-38, 38), random.binades(-38, 38)}); });
  check.on("small shifts near the roots and the minimum of lgamma", 150, [&] {
    const T x = random.close_to(random.template pick<T>({1, static_cast<T>(1.4616321449683622), 2}));
    return pair{x, random.either_sign(random.binades(-38, -2))};
  });
  check.on("down by a fraction of x", 150, [&] { return down_by_fraction(random.binades(-7, 30)); });
  check.on("down to almost zero", 150, [&] { return down_to_almost_zero(random.binades(-38, 38)); });
  check.on("ends of the vector range", 80, [&] {
    return either_way({at_vector_limits(random), at_vector_limits(random)});
  });
  check.on("extreme", extreme_cases<T>(50), [&] { return either_way({extreme(random), extreme(random)}); });
}

#endif

}  // namespace test
