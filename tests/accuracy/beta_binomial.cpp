#include <algorithm>
#include <cmath>
#include <vector>

#include "support/bound_check.hpp"

namespace test {
namespace {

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

template <class T>
bound_check<T> make_check() {
  return {compiled::beta_binomial_logpmf_grad<T>(), oracle::formula::beta_binomial_logpmf_grad, 16};
}

TEST_BOTH_TYPES("beta_binomial_logpmf and its gradient are within 16 ULP") {
  bound_check<T> check = make_check<T>();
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
  check.on("hard inputs", as_table(hard_inputs::beta_binomial_logpmf<T>()));
}

TEST_BOTH_TYPES("beta_binomial_logpmf and its gradient hold their bound for extreme arguments") {
  bound_check<T> check = make_check<T>();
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

}  // namespace
}  // namespace test
