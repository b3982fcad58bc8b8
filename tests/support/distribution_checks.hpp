// What the behaviour tests of the elementwise distributions share.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <vector>

#include "support/compiled_distributions.hpp"
#include "support/elementwise_checks.hpp"

namespace test {

/// A function and the form that also gives its derivatives.
template <class T>
struct with_gradient {
  elementwise<T> f, grad;

  /// Both give `value` for these arguments, and every derivative is `slope`.
  void expect(std::vector<T> arguments, T value, T slope) const {
    arguments.push_back(value);
    expect_exactly(f, {arguments});
    arguments.resize(grad.inputs + grad.outputs, slope);
    expect_exactly(grad, {arguments});
  }

  /// Each of `bad` in place of the argument at `position` gives NaN throughout.
  void expect_nan(std::vector<T> arguments, std::size_t position, std::initializer_list<T> bad) const {
    for (const T x : bad) {
      arguments[position] = x;
      expect(arguments, nan<T>, nan<T>);
    }
  }

  void expect_positive_parameter(const std::vector<T>& arguments, std::size_t position) const {
    expect_nan(arguments, position, {0, -T{0}, -tiniest<T>, -1, inf<T>, -inf<T>, nan<T>});
  }

  /// Each of `outside` in place of the first argument gives -inf and no slope, and a NaN there gives NaN.
  void expect_outside_support(std::vector<T> arguments, std::initializer_list<T> outside) const {
    for (const T x : outside) {
      arguments[0] = x;
      expect(arguments, -inf<T>, 0);
    }
    expect_nan(arguments, 0, {nan<T>});
  }

  /// Over arguments of every kind: the gradient form has the plain form's bits, a value that is finite has derivatives
  /// that are not NaN, and no value lies beyond `limit` on the side of `sign`.
  void expect_consistent(T sign, T limit) const {
    random_source<T> random;
    for (const spread kind : all_spreads) {
      table<T> cases;
      for (int i = 0; i < 500; ++i) cases.push_back(f.sample(random, kind));
      const table<T> values = evaluate(f, cases), results = evaluate(grad, cases);
      for (std::size_t i = 0; i < cases.size(); ++i) {
        const T value = values[i][0];
        bool holds =
            same_bits(value, results[i][0]) && !(sign * value > limit) && (kind == spread::wild || value == value);
        for (const T slope : results[i]) holds = holds && (slope == slope || !(value < inf<T>));
        if (!holds) FAIL_CHECK(std::string(f.name), " at ", show(cases[i]), " gives ", show(results[i]));
      }
    }
  }

  void expect_arrays() const {
    expect_array_contract(f);
    expect_array_contract(grad);
  }
};

#define GAMMUT_TEST_WITH_GRADIENT(name) \
  with_gradient<T> { compiled::name<T>(), compiled::name##_grad<T>() }

}  // namespace test
