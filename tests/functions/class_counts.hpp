// The counts that the multinomial's two cases draw.
#pragma once

#include "case.hpp"

#if defined(GAMMUT_TEST_CHECKS)
namespace test {

/// A row of parameters, and then counts for classes with these chances. The counts are likely, unrelated, nearly all in
/// the likeliest class, or all in one class.
template <class T>
std::vector<T> with_class_counts(random_source<T>& random, std::vector<T> row, const std::vector<double>& p, T n) {
  const std::size_t kind = random.below(7), place = random.below(p.size());
  const auto likeliest = static_cast<std::size_t>(std::max_element(p.begin(), p.end()) - p.begin());
  for (std::size_t i = 0; i < p.size(); ++i) {
    const T likely = std::round(beside(random, n * p[i], n * p[i])), few = static_cast<T>(random.below(3));
    const T by_kind[] = {likely,
                         likely,
                         static_cast<T>(std::round(n * p[i])),
                         std::floor(n * uniform(random)),
                         i == likeliest ? n : few,
                         i == likeliest ? n : 0,
                         i == place ? n : 0};
    row.push_back(by_kind[kind]);
  }
  return row;
}

/// Runs `check` on rows of several widths, with totals from a few to the largest. `make(width, n)` draws a case.
template <class T, class Make>
void check_totals(bound_check<T>& check, const std::string& group, const Make& make) {
  random_source<T>& random = check.random;
  for (const std::size_t width : {2, 3, 10, 33}) {
    check.on(group + ", K = " + std::to_string(width), 120 / width, [&] { return make(width, trials(random)); });
  }
  check.on(group + ", N up to 2^70", 20, [&] { return make(3, std::floor(random.binades(36, 70))); });
  check.on(group + ", N at the end of the vector range", 6,
           [&] { return make(3, random.close_to(std::ldexp(T{1}, vector_range<T>), 0)); });
  check.on(group + ", any N", extreme_cases<T>(2),
           [&] { return make(3, std::floor(random.binades(70, overflow_exponent<T> - 1))); });
}

/// What both functions make of counts outside the support. `row` has valid parameters, of which the first has a chance.
template <class T>
void expect_support_of_counts(const rows_of<T>& f, const std::vector<T>& row) {
  std::vector<T> counts(row.size(), 0);
  expect_special(f.results(row, counts), T{0}, T{0});
  for (const T k : {T{-1}, T{0.5}, tiniest<T>, inf<T>, -inf<T>}) {
    counts[0] = k;
    expect_special(f.results(row, counts), -inf<T>, T{0});
  }
  counts.back() = nan<T>;
  expect_special(f.results(row, counts), nan<T>, nan<T>);
}

/// The chances of all the ways to put 9 draws into three classes, added up.
template <class T>
double mass_of_nine_draws(const rows_of<T>& f, const std::vector<T>& row) {
  double mass = 0;
  for (int i = 0; i <= 9; ++i) {
    for (int j = 0; i + j <= 9; ++j) mass += std::exp(double{f.results(row, {T(i), T(j), T(9 - i - j)})[0]});
  }
  return mass;
}

}  // namespace test
#endif
