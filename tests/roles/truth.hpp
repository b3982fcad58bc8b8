// The role that adds a function's definition from <gammut/reference.hpp>, with its floors and hard inputs.
#pragma once

#include <cstddef>
#include <gammut/reference.hpp>
#include <gammut/testing/points.hpp>
#include <gammut/testing/sweep.hpp>
#include <utility>
#include <vector>

#include "support/calling.hpp"

#define GAMMUT_TEST_DEFINER(definer, function)             \
  struct definer {                                         \
    template <class N, class... Arguments>                 \
    static auto in(Arguments&&... arguments) {             \
      return gammut::reference::function<N>(arguments...); \
    }                                                      \
  }

#define GAMMUT_FORM(function, arguments, float_pin, double_pin) \
  GAMMUT_TEST_DEFINER(define_##function, function);             \
  [[maybe_unused]] const bool added_##function =                \
      add(definition_of<of_elements<define_##function, arguments>, arguments>(#function))

#define GAMMUT_ROW_FORMS(function, gradient, arguments) \
  GAMMUT_TEST_DEFINER(define, gradient);                \
  [[maybe_unused]] const bool added = add(definition_of<of_rows<define, arguments>, arguments>(#gradient))

namespace test {

namespace detail = gammut::testing::detail;
using fifty_digits = boost::multiprecision::cpp_bin_float_50;

/// `Formula` has `values(x)` and `floors(epsilon, x)`, for a vector of arguments.
template <class Formula>
std::vector<truth> settled(const std::vector<double>& arguments, double epsilon) {
  return gammut::reference::settle([&](auto zero) {
    using N = decltype(zero);
    const std::vector<N> x(arguments.begin(), arguments.end()), values = Formula::values(x);
    std::vector<N> floors = epsilon != 0 && is_finite(values[0]) ? Formula::floors(N(epsilon), x) : std::vector<N>();
    floors.resize(values.size());
    std::vector<std::pair<N, N>> both;
    for (std::size_t i = 0; i < values.size(); ++i) both.emplace_back(values[i], floors[i]);
    return both;
  });
}

template <class Formula>
std::vector<truth> in_fifty_digits(const std::vector<double>& arguments) {
  std::vector<truth> all;
  for (const fifty_digits& y : Formula::values(std::vector<fifty_digits>(arguments.begin(), arguments.end()))) {
    all.push_back(gammut::testing::make_truth(y));
  }
  return all;
}

/// Each input as one row of arguments. Of two rows, the concentrations come first.
template <class Inputs>
table<double> flattened(const Inputs& inputs, bool other_is_first = false) {
  table<double> all;
  const auto append = [&](const auto&... arguments) {
    std::vector<double>& row = all.emplace_back();
    for (const auto& part : {detail::as_vector(arguments)...}) {
      row.insert(other_is_first ? row.begin() : row.end(), part.begin(), part.end());
    }
  };
  for (const auto& input : inputs) detail::call_with(append, input);
  return all;
}

template <class Formula, class Case>
definition definition_of(const char* name) {
  return {name,
          settled<Formula>,
          in_fifty_digits<Formula>,
          {[] { return flattened(Case::template hard<float>(), Formula::other_is_first); },
           [] { return flattened(Case::template hard<double>(), Formula::other_is_first); }}};
}

template <class Define, class Case>
struct of_elements {
  static constexpr bool other_is_first = false;

  template <class N>
  static std::vector<N> values(const std::vector<N>& x) {
    const auto result = with_indices<Case::inputs>([&](auto... i) { return Define::template in<N>(x[i]...); });
    std::vector<N> all(sizeof result / sizeof(N[1]));
    store_results(result, all.data());
    return all;
  }

  template <class N>
  static std::vector<N> floors(const N& epsilon, const std::vector<N>& x) {
    return with_indices<Case::inputs>([&](auto... i) { return Case::floors(epsilon, x[i]...); });
  }
};

template <class Define, class Case>
struct of_rows {
  static constexpr bool other_is_first = Case::other_is_first;

  template <class N>
  static std::vector<N> values(const std::vector<N>& x) {
    const auto [alpha, other] = split(x);
    const auto &first = other_is_first ? other : alpha, &second = other_is_first ? alpha : other;
    std::vector<N> value, d_alpha, d_other, common;
    if constexpr (!Case::has_value && Case::has_other) {
      Define::template in<N>(first, second, d_alpha);
    } else if constexpr (!Case::has_value) {
      Define::template in<N>(alpha, d_alpha);
    } else if constexpr (Case::is_hessian) {
      const auto at = Define::template in<N>(first, second, d_alpha, d_other);
      value = {at.value}, common = {at.common};
    } else if constexpr (!Case::has_other) {
      value = {Define::template in<N>(alpha, d_alpha)};
    } else if constexpr (Case::matrices == 1) {
      value = {Define::template in<N>(first, second, d_alpha)};
    } else {
      value = {Define::template in<N>(first, second, d_alpha, d_other)};
    }
    return detail::joined<N>({value, d_alpha, d_other, common});
  }

  template <class N>
  static std::vector<N> floors(const N& epsilon, const std::vector<N>& x) {
    const auto [alpha, other] = split(x);
    return Case::floors(epsilon, alpha, other);
  }

 private:
  template <class N>
  static std::pair<std::vector<N>, std::vector<N>> split(const std::vector<N>& x) {
    const auto middle = x.begin() + static_cast<std::ptrdiff_t>(Case::has_other ? x.size() / 2 : x.size());
    return {{x.begin(), middle}, {middle, x.end()}};
  }
};

}  // namespace test
