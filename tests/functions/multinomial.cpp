#include <gammut/multinomial.hpp>

#include "case.hpp"
#include "functions/class_counts.hpp"
#include "functions/reported.hpp"

namespace test::multinomial_case {

struct multinomial_logpmf : row_function_arguments {
  static constexpr row_pin pins[] = {{{"multinomial_logpmf", 0x3d89646b8be5f09b, 0x5aef7d53c0a4759b}}};

  /// The chances are whole multiples of 2^-24 that add up to 1, or nearly to 1. In some rows the counts are their
  /// means.
  template <class T>
  static void draw(random_source<T>& random, spread kind, std::size_t width, samples::dirichlet_rows<T>& drawn) {
    const std::size_t sparsity = random.one_in(3) ? width : 1, halvings = random.below(60);
    std::size_t left = (std::size_t{1} << 24U) - random.below(3);
    for (std::size_t j = 0; j < width; ++j) {
      const spread here = samples::somewhere(random, kind, width);
      const std::size_t part = j + 1 == width ? left : random.one_in(6) ? 0 : 1 + random.below(left / (width - j));
      left -= part;
      const T k = halvings < 20             ? static_cast<T>(part >> halvings)
                  : random.one_in(sparsity) ? samples::count(random, here)
                                            : 0;
      const bool is_tiny = part == 0 && here != spread::ordinary && random.one_in(2);
      const T p = is_tiny ? random.binades(-140, -30) : static_cast<T>(part) * T{0x1p-24};
      drawn.p.push_back(samples::or_wild(random, here, p));
      drawn.q.push_back(part == 0 && !is_tiny && here != spread::wild ? 0 : k);
    }
  }

  template <class T>
  static detail::row_pairs<T> hard() {
    return detail::halved(detail::with_specials<T, 6>({{4, 0, 9, 0.25, 0, 0.75},
                                                       {489, 0, 511, 0.7, 0, 0.3},
                                                       {0, 1, 0, 0, 0.05, 0.95},
                                                       {0, 0, 0, 0.25, 0.25, 0.5},
                                                       {1e12, 1e12, 2e12, 0.25, 0.25, 0.5},
                                                       {1e7, 1, 0, 0.9999999, 1e-7, 0},
                                                       {3, 1, 0, 1, 1e-42, 1e-42},
                                                       {1e6, 1e6, 0, 0.5004, 0.5004, 0},
                                                       {1, 1, 1, 0.5, 0.25, 0.26}}));
  }

  template <class N>
  static std::vector<N> floors(const N& epsilon, const std::vector<N>& p, const std::vector<N>& counts) {
    const N n = total(counts);
    if (n == *std::max_element(counts.begin(), counts.end())) return {};
    return {n * (epsilon + positive_part(total(p) - 1))};
  }
};

GAMMUT_ROW_FORMS(multinomial_logpmf, multinomial_logpmf_grad, multinomial_logpmf);

#if defined(GAMMUT_TEST_CHECKS)

template <class T>
std::vector<T> logpmf(const std::vector<T>& counts, const std::vector<T>& p) {
  return row_form<T>("multinomial_logpmf").results(p, counts);
}

TEST_CASE("multinomial_logpmf is right where other libraries are not") {
  expect_known_row<float>("multinomial_logpmf", {489, 0, 511}, {0x1.666666p-1F, 0, 0x1.333334p-2F},
                          -100.41865467898950378);
  expect_known_row<double>("multinomial_logpmf", {0, 1, 0}, {0, 0x1.999999999999ap-5, 0x1.e666666666666p-1},
                           -2.9957322735539909379);
}

TEST_BOTH_TYPES("multinomial_logpmf is 0 for no counts, and -inf outside the support") {
  expect_support_of_counts<T>(row_form<T>("multinomial_logpmf"), {0.25, 0.75});
  expect_support_of_counts(row_form<T>("multinomial_logpmf"), std::vector<T>(64, T{1} / 64));
  expect_special(logpmf<T>({1, 2}, {0, 1}), -inf<T>, T{0});
}

TEST_BOTH_TYPES("a class with no count and no chance adds nothing to multinomial_logpmf") {
  const std::vector<T> without = logpmf<T>({4, 9}, {0.25, 0.75});
  for (const T zero : {T{0}, -T{0}}) {
    expect_same_bits(logpmf<T>({4, zero, 9}, {0.25, zero, 0.75}), {without[0], 16, 0, 12});
  }
  expect_same_bits(logpmf<T>({0, 7}, {0, 1}), {0, 0, 7});
}

TEST_BOTH_TYPES("multinomial_logpmf takes chances as they are, if they nearly add up to 1") {
  const table<T> invalid{{0.5, 0.75, -0.25}, {0.5, 0.25, 0.2512F}, {0.5, 0.25, 0.2488F}, {0, 0, 0},
                         {1.0001F, 0, 0},    {inf<T>, 0, 0},       {0.5, nan<T>, 0.5}};
  for (const std::vector<T>& p : invalid) {
    for (const T k : {T{0}, T{1}, T{-1}}) expect_special(logpmf<T>({k, 0, 0}, p), nan<T>, nan<T>);
  }
  for (const T p : {T{0.5} + T{0x1p-10}, T{0.5} - T{0x1p-10}}) {
    expect_close<T>(logpmf<T>({1, 1}, {0.5, p})[0], std::log(double{p}), 16, {0.5});
  }
  // The formula gives about +1,900 here, but a log-pmf is never above 0.
  expect_same_bits<T>({logpmf<T>({1e6, 1e6}, {0.5, T{0.5} + T{0x1p-10}})[0]}, {0});
}

TEST_BOTH_TYPES("the multinomial pmf sums to 1") {
  expect_close<T>(mass_of_nine_draws<T>(row_form<T>("multinomial_logpmf"), {0.125, 0.25, 0.625}), 1, 60, {1});
}

TEST_CASE("multinomial_logpmf takes integer counts, against one row of chances") {
  const std::vector<int> counts{3, 0, 9, 1, -1, 2};
  const std::vector<double> p{0.25, 0.25, 0.5};
  std::vector<double> out(2);
  gammut::multinomial_logpmf(gammut::rows(counts, 3), p, out);
  expect_same_bits(out, {logpmf<double>({3, 0, 9}, p)[0], -inf<double>});
}

TEST_ACCURACY("multinomial_logpmf and its gradient keep their bound") {
  bound_check<T> check("multinomial_logpmf_grad");
  random_source<T>& random = check.random;
  const auto from_weights = [&](int lowest) {
    return [&random, lowest](size_t width, T n) {
      std::vector<T> row(width);
      for (T& weight : row) weight = random.binades(lowest, 0);
      const std::vector<double> p = means(row);
      for (size_t i = 0; i < width; ++i) row[i] = std::max(static_cast<T>(p[i]), tiniest<T>);
      return with_class_counts(random, row, p, n);
    };
  };
  check_totals(check, "like chances", from_weights(-3));
  check_totals(check, "unlike chances", from_weights(-30));
  check_totals(check, "any chances", from_weights(subnormal_exponent<T>));
  check_totals(check, "chances that add up to exactly 1", [&](size_t width, T n) {
    std::vector<T> row(width);
    for (T& p : row) p = static_cast<T>(1 + random.below((size_t{1} << 24U) / width)) * T{0x1p-24};
    row[0] = 1 - std::accumulate(row.begin() + 1, row.end(), T{0});
    return with_class_counts(random, row, {row.begin(), row.end()}, n);
  });
}

#endif

}  // namespace test::multinomial_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(multinomial) {
  const names both = {"multinomial_logpmf", "multinomial_logpmf_grad"};
  time_on(both, "K=16", {normalised(concentrations(29), 16), counts(28, 100)}, 16);
  time_on(both, "K=1024", {normalised(concentrations(30), 1024), counts(28, 100)}, 1024);
  textbook_row_peers("multinomial_logpmf", [](auto lib, auto r) {
    auto y = lib.lgamma(r.total(r.other) + 1);
    for (std::size_t i = 0; i < r.size; ++i) {
      const auto p = r.alpha[i], k = r.other[i];
      y += k * std::log(p) - lib.lgamma(k + 1);
      if (r.with_gradient) r.d_alpha[i] = k / p;
    }
    return y;
  });
}
#endif
