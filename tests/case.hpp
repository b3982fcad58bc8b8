// What a file in functions/ is written in. Such a case describes the functions of one public header, and the build
// compiles it once for each role: to call them, to know their true values, to run its own tests, on a GPU and beside
// their peers. A role gives GAMMUT_FORM and GAMMUT_ROW_FORMS their meaning, and the runners loop over what they add.
//
//   GAMMUT_FORM(name, arguments, float_pin, double_pin)   an elementwise function
//   GAMMUT_ROW_FORMS(name, name_of_gradient, arguments)   a function of Dirichlet rows, one to a namespace
//
// `arguments` is a struct that derives from one of the two below. For a new pin write 0, and copy it from the failure.
// The case's own tests stand under GAMMUT_TEST_CHECKS.
#pragma once

#include <cstddef>
#include <gammut/testing/points.hpp>
#include <vector>

#include "support/floors.hpp"
#include "support/records.hpp"
#include "support/samples.hpp"

namespace test {

// What lists of hard inputs are made of.
namespace detail = gammut::testing::detail;

/// A struct that derives from this has these static templates too:
///   draw(random, spread)   one list of arguments. They should reach every path, since the pins are taken over them.
///   hard<T>()              the hard inputs, which are published under the struct's name in gammut::testing.
template <std::size_t Inputs>
struct elementwise_arguments {
  static constexpr std::size_t inputs = Inputs;
  /// It is odd, so that every vector width leaves a tail.
  static constexpr std::size_t pinned_per_spread = 301;

  /// The floors of the first results, in the reference's numbers, where the value is finite. The others have none.
  template <class N, class... More>
  static std::vector<N> floors(const N& /*epsilon*/, const More&... /*arguments*/) {
    return {};
  }
};

/// A struct that derives from this has `pins` and `hard<T>()` too, and a `draw` that appends one row.
struct row_function_arguments {
  /// Whether there is a row beside the concentrations, and whether a call takes it before them.
  static constexpr bool has_other = true, other_is_first = true;
  static constexpr bool has_value = true;
  /// How many matrices it can write.
  static constexpr std::size_t matrices = 1;
  /// Whether it has only one form, which writes a gradient, a Hessian's diagonal and its common term.
  static constexpr bool is_hessian = false;
  /// Whether logits stand in place of the concentrations, so that they may be 0 or below.
  static constexpr bool takes_logits = false;
  /// Short and long rows take different code, as do batches of few and of many rows.
  static constexpr shape pinned_shapes[] = {{3, 1}, {19, 2}, {17, 3}, {2, 10}, {1, 32}, {2, 37}};

  template <class N>
  static std::vector<N> floors(const N& /*epsilon*/, const std::vector<N>& /*alpha*/, const std::vector<N>& /*other*/) {
    return {};
  }
};

}  // namespace test

#if !defined(GAMMUT_TEST_ROLE)
#define GAMMUT_TEST_ROLE "roles/checks.hpp"
#endif
#include GAMMUT_TEST_ROLE
