#include <cmath>
#include <vector>

#include "support/elementwise_checks.hpp"

namespace test {
namespace {

/// Both forms give `value` for these arguments, and the gradient is `slope` twice.
template <class T>
void expect_special(T k, T n, T a, T b, T value, T slope) {
  expect_exactly(compiled::beta_binomial_logpmf<T>(), {{k, n, a, b, value}});
  expect_exactly(compiled::beta_binomial_logpmf_grad<T>(), {{k, n, a, b, value, slope, slope}});
}

TEST_BOTH_TYPES("beta_binomial_logpmf is -inf with a zero gradient outside the support") {
  for (const T n : {T{0}, T{3}, T{100}}) {
    for (const T k : {n + 1, T{-1}, T{0.5}, tiniest<T>, inf<T>, -inf<T>}) {
      expect_special<T>(k, n, 2, 3, -inf<T>, 0);
      expect_special<T>(k, n, tiniest<T>, largest<T>, -inf<T>, 0);
    }
  }
}

TEST_BOTH_TYPES("beta_binomial_logpmf and its gradient are NaN outside the domain, whatever k is") {
  for (const T k : {T{0}, T{1}, T{-1}, T{0.5}}) {
    for (const T n : {T{-1}, T{2.5}, tiniest<T>, inf<T>, -inf<T>, nan<T>})
      expect_special<T>(k, n, 2, 3, nan<T>, nan<T>);
    for (const T bad : {T{0}, T{-0.0}, T{-1}, inf<T>, -inf<T>, nan<T>}) {
      for (const T n : {T{0}, T{3}, T{100}}) {
        expect_special<T>(k, n, bad, 3, nan<T>, nan<T>);
        expect_special<T>(k, n, 2, bad, nan<T>, nan<T>);
      }
    }
  }
  expect_special<T>(nan<T>, 3, 2, 3, nan<T>, nan<T>);
}

TEST_BOTH_TYPES("no successes in no trials are certain") {
  for (const T a : {tiniest<T>, T{2}, largest<T>}) {
    expect_exactly(compiled::beta_binomial_logpmf<T>(), {{0, 0, a, 3, 0}});
    CHECK(compiled::beta_binomial_logpmf_grad<T>().results({0, 0, 3, a}) == std::vector<T>{0, 0, 0});
  }
}

TEST_BOTH_TYPES("beta_binomial_logpmf_grad has the bits of beta_binomial_logpmf") {
  expect_part_of(compiled::beta_binomial_logpmf<T>(), compiled::beta_binomial_logpmf_grad<T>());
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
        const auto result =
            compiled::beta_binomial_logpmf_grad<T>().results({static_cast<T>(k), static_cast<T>(n), a, b});
        const double p = std::exp(double{result[0]});
        const double opposing = compiled::digamma_difference<T>()(a + b + static_cast<T>(k), n - k);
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
  for (const auto& result : evaluate(compiled::beta_binomial_logpmf<T>(), cases)) {
    CHECK(result[0] <= 0);
    CHECK(result[0] > -inf<T>);
  }
}

TEST_BOTH_TYPES("with a = b = 1 every count is equally likely") {
  for (const int n : {1, 8, 9, 1000, 1'000'000}) {
    for (const int k : {0, 1, n / 3, n}) {
      const double want = -std::log(n + 1.0);
      expect_close<T>(compiled::beta_binomial_logpmf<T>()(k, n, 1, 1), want, 17, {want, 1});
    }
  }
}

TEST_SUITE("arrays") {
  TEST_BOTH_TYPES("beta_binomial_logpmf on arrays") { expect_array_contract(compiled::beta_binomial_logpmf<T>()); }
  TEST_BOTH_TYPES("beta_binomial_logpmf_grad on arrays") {
    expect_array_contract(compiled::beta_binomial_logpmf_grad<T>());
  }
}

}  // namespace
}  // namespace test
