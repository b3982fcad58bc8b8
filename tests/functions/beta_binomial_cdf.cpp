#include <gammut/beta_binomial_cdf.hpp>

#include "case.hpp"
#include "functions/beta_binomial.hpp"
#include "functions/tails.hpp"

namespace test::beta_binomial_cdf_case {

struct of_tails : beta_binomial_logpmf {
  static constexpr std::size_t pinned_per_spread = 101;

  /// n stays small, since the time grows with it. A few are large enough for the series.
  template <class T>
  static std::vector<T> draw(random_source<T>& random, spread kind) {
    const int least = random.one_in(16) ? 3000 : 0;
    const int n = least + static_cast<int>(random.count(kind == spread::wide ? 8 : 4));
    const T k = samples::or_wild(random, kind, static_cast<T>(random.between(-1, n)));
    const T trials = kind == spread::wild && random.one_in(8) ? random.special() : static_cast<T>(n);
    return {k, trials, samples::parameter(random, kind), samples::parameter(random, kind)};
  }
};

struct beta_binomial_ppf : elementwise_arguments<4> {
  static constexpr std::size_t pinned_per_spread = 17;

  template <class T>
  static std::vector<T> draw(random_source<T>& random, spread kind) {
    return tails::count_quantile_arguments(random, kind, [&](spread here) {
      const T n = here == spread::wild && random.one_in(8) ? random.template pick<T>({-1, 0.5, 3000})
                                                           : static_cast<T>(random.count(6));
      return std::vector<T>{n, samples::parameter(random, here), samples::parameter(random, here)};
    });
  }

  template <class T>
  static detail::argument_lists<T, 4> hard() {
    return {{0.25, 10, 2.5, 1.5}, {0x1p-60, 100, 200, 1},   {0, 5, 1, 2}, {1, 5, 1, 2}, {0.25, 0, 1, 2},
            {0.25, 5, 0, 2},      {detail::nan<T>, 5, 1, 2}};
  }
};

GAMMUT_FORM(beta_binomial_cdf, of_tails, 0xe33eeb75c758e86b, 0x409fc3f4b4fc44a3);
GAMMUT_FORM(beta_binomial_sf, of_tails, 0xa379d3f68a5364dd, 0x5fb92394a0e1c325);
GAMMUT_FORM(beta_binomial_logcdf, of_tails, 0x10f73c681a26c823, 0xe1ac53937519eced);
GAMMUT_FORM(beta_binomial_logsf, of_tails, 0x016c1c2f235daf6b, 0xef46f95104f3cf1d);
GAMMUT_FORM(beta_binomial_ppf, beta_binomial_ppf, 0xbf15c283ee35cffb, 0xb5cdbc8a4f0ab3ae);
GAMMUT_FORM(beta_binomial_isf, beta_binomial_ppf, 0x52327c6a2d47ed21, 0xd6d7c52f893c2bae);

#if defined(GAMMUT_TEST_CHECKS)

static_assert(std::is_same_v<decltype(gammut::beta_binomial_sf(1, 3, 2.F, 1.F)), float>);

template <class T>
std::array<elementwise<T>, 4> four_tails() {
  return {form<T>("beta_binomial_cdf"), form<T>("beta_binomial_sf"), form<T>("beta_binomial_logcdf"),
          form<T>("beta_binomial_logsf")};
}

/// The cdf, sf, logcdf and logsf have these values.
template <class T>
void expect_tails(const std::vector<T>& arguments, const std::array<T, 4>& want) {
  for (std::size_t i = 0; i < want.size(); ++i) expect_exactly(four_tails<T>()[i], {joined<T>({arguments, {want[i]}})});
}

TEST_BOTH_TYPES("the beta-binomial's tails are 0 and 1 beyond the support") {
  for (const T n : {T{0}, T{7}, T{gammut::beta_binomial_cdf_max_n}, largest<T>}) {
    for (const T a : {T{2}, tiniest<T>}) {
      for (const T k : {-tiniest<T>, T{-1}, -inf<T>}) expect_tails<T>({k, n, a, 3}, {0, 1, -inf<T>, 0});
      for (const T k : {n, n + 2, inf<T>}) expect_tails<T>({k, n, a, 3}, {1, 0, 0, -inf<T>});
    }
  }
}

TEST_BOTH_TYPES("the beta-binomial's tails are NaN outside the domain") {
  constexpr std::array<T, 4> nans{nan<T>, nan<T>, nan<T>, nan<T>};
  for (const T k : {T{-1}, T{1}, inf<T>}) {
    for (const T n : {T{-1}, T{2.5}, inf<T>, nan<T>}) {
      expect_tails<T>({k, n, 2, 3}, nans);
    }
    for (const T bad : {T{0}, T{-1}, inf<T>, nan<T>}) {
      expect_tails<T>({k, 5, bad, 3}, nans);
      expect_tails<T>({k, 5, 2, bad}, nans);
    }
  }
  expect_tails<T>({nan<T>, 5, 2, 3}, nans);
}

TEST_CASE("the beta-binomial's tails are NaN where too many terms matter") {
  const auto cdf = form<double>("beta_binomial_cdf");
  CHECK(std::isnan(cdf(0x1p43, 0x1p44, 1e30, 1e30)));    // found by running out of terms
  CHECK(std::isnan(cdf(0, largest<double>, 1e-20, 2)));  // known before any is added
}

TEST_BOTH_TYPES("the beta-binomial's tails are steps that keep to their ranges and add up to 1") {
  const auto [cdf, sf, logcdf, logsf] = four_tails<T>();
  random_source<T> random;
  for (int i = 0; i < 300; ++i) {
    const auto n = static_cast<int>(random.count(i % 4 == 0 ? 16 : 6));
    const auto k = static_cast<T>(random.between(0, n - 1));
    const T a = i % 3 == 0 ? random.any_positive() : random.binades(-30, 30);
    const T b = i % 5 == 0 ? random.any_positive() : random.binades(-30, 30);
    INFO("at ", show<T>({k, static_cast<T>(n), a, b}));
    const std::array<T, 4> y{cdf(k, n, a, b), sf(k, n, a, b), logcdf(k, n, a, b), logsf(k, n, a, b)};
    for (const T p : {y[0], y[1]}) CHECK((p >= 0 && p <= 1));
    for (const T logarithm : {y[2], y[3]}) CHECK((logarithm <= 0 && logarithm > -inf<T>));
    expect_close<T>(double{y[0]} + y[1], 1, 2, {1});
    expect_tails<T>({stepped(k + 1, -1), static_cast<T>(n), a, b}, y);
  }
}

TEST_CASE("beta_binomial_sf is right where other libraries fail") {
  constexpr double want = 1.05232831867225380871308373919e-35;
  expect_close<double>(form<double>("beta_binomial_sf")(60, 100, 2, 200), want, 8, {want});
}

template <class T>
table<T> all_tails(const table<T>& cases) {
  table<T> results(cases.size());
  for (const auto& f : four_tails<T>()) {
    const table<T> one = evaluate(f, cases);
    for (std::size_t i = 0; i < cases.size(); ++i) results[i].push_back(one[i][0]);
  }
  return results;
}

TEST_ACCURACY("the beta-binomial's tails and their logarithms keep their bound") {
  bound_check<T> check({"beta_binomial_cdf", "beta_binomial_sf", "beta_binomial_logcdf", "beta_binomial_logsf"});
  random_source<T>& random = check.random;
  const auto draw = [&](int bits, T a, T b) {
    const auto n = static_cast<T>(random.count(bits));
    const T k = count_of(random, n, 1 / (1 + double{b} / a), 1 / (1.0 + a + b));
    return std::vector<T>{std::min(k, n - 1), n, a, b};
  };
  check_parameter_ranges<T>(check, "any count", 150, [&](const draw_one<T>& parameter) {
    const T a = parameter();
    return draw(8, a, parameter());
  });
  const auto beyond_full_sums = [&](int low, int high, T a, T b) {
    const T n = std::ceil(random.binades(low, high));
    const T k = count_of(random, n, 1 / (1 + double{b} / a), 1 / (1.0 + a + b));
    return std::vector<T>{std::min(k, n - 1), n, a, b};
  };
  // The reference adds up the whole pmf for the first group, so that checks the series itself.
  check.on("thousands of trials", 16, [&] {
    const T a = random.binades(-45, 30);
    return beyond_full_sums(10, 13, a, random.binades(-45, 30));
  });
  check_parameter_ranges<T>(check, "many trials", 20, [&](const draw_one<T>& parameter) {
    const T a = parameter();
    return beyond_full_sums(14, 20, a, parameter());
  });
  check.on("counts that are not all representable", 30, [&] {
    const T n = std::ceil(random.binades(24, 100));
    const T k = random.one_in(2) ? static_cast<T>(random.below(5)) : n * random.binades(-8, 0);
    return std::vector<T>{k, n, random.binades(-8, 8), random.binades(-8, 8)};
  });
  check.on("the last of the full sums, and the first series", {{700, 2048, 3, 5}, {700, 2049, 3, 5}});
  check.on("nearly all on the side away from the mean",
           {{0, 1e6, 0x1p-40, 0x1p-21}, {1e6 - 1, 1e6, 0x1p-60, 0x1p-100}});
  check.on("a small tail whose own series is too slow", {{0x1p29, 0x1p54, 2, 0x1p29}});
  check.on("a logarithm beyond any exponent", {{0x1p39, 0x1p42, 0x1p60, 0x1p60}});
  table<T> into_underflow;
  for (int k = 0; k < 140; k += 3) into_underflow.push_back({static_cast<T>(k), 140, 3, 1e5});
  check.on("down through the subnormals, and beyond", into_underflow);
}

TEST_ACCURACY("the beta-binomial's tails are right near either end of many trials") {
  // The cdf, sf, logcdf and logsf, from the first terms of the pmf in 80 digits.
  const std::vector<std::pair<std::array<T, 4>, std::array<double, 4>>> known{
      {{2, 2e7, 2, 50},
       {3.8249681889281198612e-11, 0.99999999996175031811, -23.986885872310686023, -3.8249681890012717695e-11}},
      {{3, 0x1p30, 0.5, 0.25},
       {0.000022563208025818588885, 0.99997743679197418141, -10.699189941717837353, -0.000022563462578825825904}},
      {{2, 2e7, 0x1p-50, 50},
       {0.99999999999998986654, 1.0133458990211170895e-14, -1.0133458990211222239e-14, -32.222933674893716038}},
      {{100, 0x1p60, 1.5, 0x1p54},
       {0.62939748160641095137, 0.37060251839358904863, -0.46299229562070160708, -0.99262516970445487444}}};
  for (const auto& [x, want] : known) {
    const auto [k, n, a, b] = x;
    const std::vector<T> got = all_tails<T>({{k, n, a, b}})[0];
    // The mirror image has its tails exchanged. T holds its count only for the smaller n.
    const T mirror = (n - 1) - k;
    const std::vector<T> mirrored = all_tails<T>({{mirror, n, b, a}})[0];
    for (std::size_t i = 0; i < want.size(); ++i) {
      expect_close<T>(got[i], want[i], 4, {want[i]});
      if (n - mirror == k + 1) expect_close<T>(mirrored[i ^ 1U], want[i], 4, {want[i]});
    }
  }
  constexpr double uniform = 5.9604641222677157958e-8;
  expect_close<T>(form<T>("beta_binomial_cdf")(0, 16777216, 1, 1), uniform, 4, {uniform});
}

TEST_ACCURACY("the beta-binomial's tails keep their bound at the middle of many trials") {
  // With b = 1, P(X <= k) = Π (k + j)/(n + j) over j = 1...a.
  constexpr double n = gammut::beta_binomial_cdf_max_n, k = 12'345'678;
  const double cdf = ((k + 1) * (k + 2)) / ((n + 1) * (n + 2));
  expect_close<T>(form<T>("beta_binomial_cdf")(k, n, 2, 1), cdf, 4, {cdf});
  // With a = b, the halves of an odd n are mirror images. These parameters make every factor round.
  expect_close<T>(form<T>("beta_binomial_sf")((n - 1) / 2, n, 1e5 / 3, 1e5 / 3), 0.5, 4, {0.5});
}

TEST_CASE("the beta-binomial's tails are numbers up to 2^40 trials") {
  // The middle of a binomial law takes millions of terms.
  expect_close<double>(form<double>("beta_binomial_cdf")(0x1p39 - 1, 0x1p40 - 1, 1e30, 1e30), 0.5, 4, {0.5});
}

TEST_BOTH_TYPES("beta_binomial_ppf is the least count that reaches its probability") {
  tails::expect_ends<T>("beta_binomial", {5, 2, 3}, -1, 5);
  // With both shapes 1, each count has the chance 1/(n + 1).
  expect_exactly(form<T>("beta_binomial_ppf"), {{0.9F, 100, 1, 1, 90}, {0.25, 1e6, 1, 1, 250000}});
  expect_exactly(form<T>("beta_binomial_isf"), {{0.9F, 100, 1, 1, 10}});
  tails::expect_least_counts<T>("beta_binomial", 600);
}

#endif

}  // namespace test::beta_binomial_cdf_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(beta_binomial_cdf) {
  time_on({"beta_binomial_cdf", "beta_binomial_sf", "beta_binomial_logcdf", "beta_binomial_logsf"}, "n=20",
          {counts(20, 19), constant(20), concentrations(16), concentrations(17)});
  time_on({"beta_binomial_ppf"}, "n=100", {chances(), constant(100), concentrations(41), concentrations(42)});
  // The lower tail sums the pmf, and the others follow from it.
  const auto add_tail = [](const char* function, auto from_lower) {
    textbook_peers(function, [=](auto lib, auto k, auto n, auto a, auto b) {
      using T = decltype(k);
      const T shared = lib.lgamma(n + 1) - lib.lgamma(a + b + n) - textbook::lbeta(lib, a, b);
      T lower = 0;
      for (int hits = 0; T(hits) <= k; ++hits) {
        const T j = T(hits);
        lower +=
            std::exp(shared + lib.lgamma(a + j) + lib.lgamma(b + n - j) - lib.lgamma(j + 1) - lib.lgamma(n - j + 1));
      }
      return from_lower(lower);
    });
  };
  add_tail("beta_binomial_cdf", [](auto lower) { return lower; });
  add_tail("beta_binomial_sf", [](auto lower) { return 1 - lower; });
  add_tail("beta_binomial_logcdf", [](auto lower) { return std::log(lower); });
  add_tail("beta_binomial_logsf", [](auto lower) { return std::log(1 - lower); });
}
#endif
