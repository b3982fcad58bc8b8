#include <gammut/beta_binomial.hpp>

#include "case.hpp"
#include "functions/beta_binomial.hpp"

#if defined(GAMMUT_TEST_CHECKS)
#include <gammut/digamma_difference.hpp>
#endif

namespace test::beta_binomial_case {

struct with_floors : beta_binomial_logpmf {
  template <class N>
  static std::vector<N> floors(const N& /*epsilon*/, const N& k, const N& n, const N& a, const N& b) {
    return {0, brackets<1>(a, k, a + b, n), brackets<1>(b, n - k, a + b, n)};
  }
};

GAMMUT_FORM(beta_binomial_logpmf, with_floors, 0x2607b085388364f9, 0x1756ee2ba597c3b6);
GAMMUT_FORM(beta_binomial_logpmf_grad, with_floors, 0xb6b36559b9051cfa, 0x602fd3706a89dc08);

#if defined(GAMMUT_TEST_CHECKS)

TEST_BOTH_TYPES("beta_binomial_logpmf is -inf with a zero gradient outside the support") {
  for (const T n : {T{0}, T{3}, T{100}}) {
    for (const T k : {n + 1, T{-1}, T{0.5}, tiniest<T>, inf<T>, -inf<T>}) {
      with_gradient<T>("beta_binomial_logpmf").expect({k, n, 2, 3}, -inf<T>, 0);
      with_gradient<T>("beta_binomial_logpmf").expect({k, n, tiniest<T>, largest<T>}, -inf<T>, 0);
    }
  }
}

TEST_BOTH_TYPES("beta_binomial_logpmf and its gradient are NaN outside the domain, whatever k is") {
  for (const T k : {T{0}, T{1}, T{-1}, T{0.5}}) {
    for (const T n : {T{-1}, T{2.5}, tiniest<T>, inf<T>, -inf<T>, nan<T>})
      with_gradient<T>("beta_binomial_logpmf").expect({k, n, 2, 3}, nan<T>, nan<T>);
    for (const T bad : {T{0}, T{-0.0}, T{-1}, inf<T>, -inf<T>, nan<T>}) {
      for (const T n : {T{0}, T{3}, T{100}}) {
        with_gradient<T>("beta_binomial_logpmf").expect({k, n, bad, 3}, nan<T>, nan<T>);
        with_gradient<T>("beta_binomial_logpmf").expect({k, n, 2, bad}, nan<T>, nan<T>);
      }
    }
  }
  with_gradient<T>("beta_binomial_logpmf").expect({nan<T>, 3, 2, 3}, nan<T>, nan<T>);
}

TEST_BOTH_TYPES("no successes in no trials are certain") {
  for (const T a : {tiniest<T>, T{2}, largest<T>}) {
    expect_exactly(form<T>("beta_binomial_logpmf"), {{0, 0, a, 3, 0}});
    CHECK(form<T>("beta_binomial_logpmf_grad").results({0, 0, 3, a}) == std::vector<T>{0, 0, 0});
  }
}

TEST_BOTH_TYPES("the beta-binomial pmf sums to 1, and its score has mean 0") {
  random_source<T> random;
  for (const int n : {1, 2, 3, 7, 8, 9, 12, 40, 300}) {
    for (int i = 0; i < 20; ++i) {
      const T a = samples::parameter(random, i % 2 == 0 ? spread::ordinary : spread::wide);
      const T b = samples::parameter(random, i % 2 == 0 ? spread::ordinary : spread::wide);
      INFO("n = ", n, "; a, b = ", show<T>({a, b}));
      double mass = 0;
      double score = 0;
      // Each term's error is proportional to max(1, |log-pmf|), and the score's to its opposing terms as well.
      double mass_scale = 0;
      double score_scale = 0;
      for (int k = 0; k <= n; ++k) {
        const auto result = form<T>("beta_binomial_logpmf_grad").results({static_cast<T>(k), static_cast<T>(n), a, b});
        const double p = std::exp(double{result[0]});
        const double opposing = gammut::digamma_difference(a + b + static_cast<T>(k), static_cast<T>(n - k));
        mass += p;
        score += p * result[1];
        mass_scale += p * (1 - result[0]);
        score_scale += p * (1 - result[0]) * (std::abs(result[1]) + opposing);
      }
      expect_close<T>(mass, 1, 17 + n / 2.0, {mass_scale});
      expect_close<T>(score, 0, 33 + n / 2.0, {score_scale});
    }
  }
}

TEST_BOTH_TYPES("beta_binomial_logpmf is never above 0") {
  random_source<T> random;
  table<T> cases;
  for (int i = 0; i < 3000; ++i) {
    const auto [k, n] = samples::successes_and_trials(random, i % 2 == 0 ? spread::ordinary : spread::wide);
    cases.push_back({k, n, i % 3 == 0 ? random.any_positive() : random.binades(-38, 38), random.binades(-38, 38)});
    cases.push_back({n - k, n, cases.back()[3], cases.back()[2]});
  }
  for (const auto& result : evaluate(form<T>("beta_binomial_logpmf"), cases)) {
    CHECK(result[0] <= 0);
    CHECK(result[0] > -inf<T>);
  }
}

TEST_BOTH_TYPES("with a = b = 1 every count is equally likely") {
  for (const int n : {1, 8, 9, 1000, 1'000'000}) {
    for (const int k : {0, 1, n / 3, n}) {
      const double want = -std::log(n + 1.0);
      expect_close<T>(form<T>("beta_binomial_logpmf")(k, n, 1, 1), want, 17, {want, 1});
    }
  }
}

/// Arguments with k at an end, next to one, anywhere, or near its expectation, where the log-pmf cancels most.
template <class T>
std::vector<T> with_k(random_source<T>& random, const std::vector<T>& n_a_b) {
  const T n = n_a_b[0];
  const T a = n_a_b[1];
  const T b = n_a_b[2];
  const T anywhere = std::floor(n * (random.binades(0, 1) - 1));
  const T deviation = std::sqrt(n) * random.either_sign(random.binades(-4, 0));
  const T likely = std::clamp(std::round(n / (1 + b / a) + deviation), T{0}, n);
  return {random.pick({T{0}, n, T{1}, n - 1, anywhere, anywhere, likely, likely}), n, a, b};
}

TEST_ACCURACY("beta_binomial_logpmf and its gradient keep their bound") {
  bound_check<T> check("beta_binomial_logpmf_grad");
  random_source<T>& random = check.random;
  const auto draw = [&](auto n, int low, int high) {
    return with_k<T>(random, {static_cast<T>(n), random.binades(low, high), random.binades(low, high)});
  };
  check.on("few trials", 200, [&] { return draw(random.between(1, 8), -7, 10); });
  check.on("both sides of the product form's limit", 120, [&] { return draw(random.between(8, 9), -20, 38); });
  check.on("ordinary", 250, [&] { return draw(random.count(10), -7, 7); });
  check.on("wide", 200, [&] { return draw(random.count(24), -20, 40); });
  check.on("nearly certain", 80, [&] {
    return std::vector<T>{0, static_cast<T>(random.count(14)), random.binades(-40, 0), random.binades(0, 30)};
  });
}

TEST_ACCURACY("beta_binomial_logpmf and its gradient hold their bound for extreme arguments") {
  bound_check<T> check("beta_binomial_logpmf_grad");
  random_source<T>& random = check.random;
  const auto trials = [&] { return static_cast<T>(random.count(random.one_in(2) ? 3 : 24)); };
  check.on("ends of the vector range", 60, [&] {
    return with_k<T>(random, {trials(), at_vector_limits(random), at_vector_limits(random)});
  });
  check.on("extreme parameters", extreme_cases<T>(20), [&] {
    return with_k<T>(random, {trials(), extreme(random), extreme(random)});
  });
  check.on("huge counts", 40, [&] {
    return with_k<T>(random, {std::floor(random.binades(24, 125)), random.binades(-10, 125), random.binades(-10, 125)});
  });
  check.on("extreme counts", extreme_cases<T>(6), [&] {
    return with_k<T>(random, {std::ceil(extreme(random)), extreme(random), extreme(random)});
  });
}

#endif

}  // namespace test::beta_binomial_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(beta_binomial) {
  const names both = {"beta_binomial_logpmf", "beta_binomial_logpmf_grad"};
  time_on(both, "n=3", {counts(10, 3), constant(3, 1), concentrations(8), concentrations(9)});
  time_on(both, "n=100", {counts(11, 100), constant(100, 1), concentrations(8), concentrations(9)});
  textbook_peers("beta_binomial_logpmf",
                 [](auto lib, auto k, auto n, auto a, auto b) { return textbook::beta_binomial(lib, k, n, a, b); });
  textbook_peers("beta_binomial_logpmf_grad", [](auto lib, auto k, auto n, auto a, auto b) {
    return textbook::beta_binomial_grad(lib, k, n, a, b);
  });
}
#endif
