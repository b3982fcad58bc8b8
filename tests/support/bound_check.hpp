// Holding a function to its error bound against the oracle.
//
// GAMMUT_TEST_SEED=n draws other cases, and GAMMUT_TEST_EFFORT=n draws n times as many. For the worst error of
// each group: gammut_accuracy_tests --success | grep -B2 "the worst".
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <gammut/testing/hard_inputs.hpp>
#include <string>
#include <utility>
#include <vector>

#include "support/compiled.hpp"
#include "support/expect.hpp"
#include "support/oracle.hpp"
#include "support/random.hpp"

namespace test {

namespace hard_inputs = gammut::testing::hard_inputs;
using gammut::testing::detail::around;

template <class T>
class bound_check {
 public:
  /// Turns the arguments of each case into its results, in the oracle's orders.
  using evaluator = std::function<table<T>(const table<T>&)>;

  bound_check(evaluator f, oracle::formula truth, double ulps);
  bound_check(const elementwise<T>& f, oracle::formula truth, double ulps);

  void on(const std::string& group, const table<T>& cases);
  void on(const std::string& group, std::size_t count, const std::function<std::vector<T>()>& draw);

  /// For functions of one argument.
  void on(const std::string& group, std::size_t count, const std::function<T()>& draw);
  void on_each(const std::string& group, const std::vector<T>& arguments);

  random_source<T> random;

 private:
  evaluator f_;
  oracle::formula truth_;
  double ulps_;
};

extern template class bound_check<float>;
extern template class bound_check<double>;

/// Hard inputs as cases. Two rows are joined.
template <class T, std::size_t N>
table<T> as_table(const std::vector<std::array<T, N>>& inputs) {
  return gammut::testing::detail::as_rows(inputs);
}
template <class T>
table<T> as_table(const std::vector<std::pair<std::vector<T>, std::vector<T>>>& inputs) {
  table<T> cases;
  for (const auto& [first, second] : inputs) cases.push_back(joined<T>({first, second}));
  return cases;
}

/// Runs `check` over x > 0, and on those of the hard inputs that are not below 0.
template <class T>
void check_positive_axis(bound_check<T>& check, std::vector<T> hard);

/// Runs `check` between the poles, next to them, out to the last non-integer, and on the hard inputs below 0.
template <class T>
void check_negative_axis(bound_check<T>& check, std::vector<T> hard);

/// Runs `check` over pairs (x, d) with x > 0 and x + d > 0.
template <class T>
void check_shifts(bound_check<T>& check);

/// Composites run vector code for parameters within 2^±vector_range, and a slower path beyond.
template <class T>
constexpr int vector_range = sizeof(T) == 4 ? 40 : 120;

/// A parameter at or next to an end of the vector range, or an ordinary one.
template <class T>
T at_vector_limits(random_source<T>& random);

/// A subnormal parameter, one near overflow, an ordinary one, or one from anywhere between.
template <class T>
T extreme(random_source<T>& random);

/// How many cases of `extreme` parameters to draw: the oracle takes some 25 times longer on those of double.
template <class T>
constexpr std::size_t extreme_cases(std::size_t in_double) {
  return sizeof(T) == 4 ? 5 * in_double : in_double;
}

}  // namespace test
