// Finding a function's worst error over many inputs.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gammut/testing/random_source.hpp>
#include <gammut/testing/ulp_error.hpp>
#include <iomanip>
#include <iterator>
#include <locale>
#include <ostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace gammut::testing {

struct sweep_result {
  double worst_ulps = 0;            ///< the largest ulp_error of any result
  std::size_t worst_index = 0;      ///< the first input that has it, or the first with an unexpected NaN
  std::size_t inputs = 0;           ///< how many were tried
  std::size_t unexpected_nans = 0;  ///< results that were NaN where the truth is not
  std::string description;          ///< that input, its result and the truth, in decimal and in hex
};

inline std::ostream& operator<<(std::ostream& out, const sweep_result& result) {
  out << "worst of " << result.inputs << " inputs: " << result.worst_ulps << " ULP";
  if (result.unexpected_nans > 0) out << ", with " << result.unexpected_nans << " unexpected NaN";
  return out << '\n' << result.description;
}

namespace detail {

template <class X, class = void>
inline constexpr bool is_tuple = false;
template <class X>
inline constexpr bool is_tuple<X, std::void_t<decltype(std::tuple_size<X>::value)>> = true;

template <class X, class = void>
inline constexpr bool is_sequence = false;
template <class X>
inline constexpr bool is_sequence<X, std::void_t<decltype(std::begin(std::declval<const X&>()))>> = true;

/// Calls f with the members of a tuple, pair or std::array, or else with the input itself.
template <class F, class Input>
auto call_with(F&& f, const Input& input) {
  if constexpr (is_tuple<Input>) {
    return std::apply(f, input);
  } else {
    return f(input);
  }
}

template <class Results>
auto as_vector(const Results& results) {
  if constexpr (is_sequence<Results>) {
    return std::vector<std::decay_t<decltype(*std::begin(results))>>(std::begin(results), std::end(results));
  } else {
    return std::vector<Results>{results};
  }
}

inline truth as_truth(const truth& value) { return value; }
template <class Real>
truth as_truth(const Real& value) {
  return testing::make_truth(value);
}

/// A number with the digits that identify it, or a row of them.
template <class X>
void print(std::ostream& out, const X& x) {
  constexpr std::size_t longest_row = 32;
  if constexpr (is_sequence<X>) {
    std::size_t count = 0;
    out << '{';
    for (const auto& element : x) {
      if (count < longest_row) detail::print(out << (count == 0 ? "" : ", "), element);
      ++count;
    }
    if (count > longest_row) out << ", and " << count - longest_row << " more";
    out << '}';
  } else if constexpr (std::is_floating_point_v<X>) {
    const auto wide = static_cast<double>(x);
    if (is_nan(wide)) {
      out << "nan";
    } else {
      out << std::setprecision(limits<X>::max_digits10) << std::defaultfloat << wide;
      if (is_finite(wide)) out << " (" << std::hexfloat << wide << ')';
    }
  } else {
    out << +x;
  }
}

template <class Input, class T>
std::string describe(const Input& input, const std::vector<T>& got, const truth& want, std::size_t which) {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  const char* label = "  input:  ";
  const auto print_each = [&](const auto&... arguments) {
    (detail::print(out << std::exchange(label, ", "), arguments), ...);
  };
  detail::call_with(print_each, input);
  detail::print(out << "\n  result: ", got[which]);
  if (got.size() > 1) out << ", at index " << which << " of " << got.size();
  detail::print(out << "\n  truth:  ", std::ldexp(want.head, want.exponent));
  return out.str();
}

/// Takes `count` inputs from `next`.
template <class F, class Reference, class Next>
sweep_result sweep(F& f, Reference& reference, std::size_t count, Next next) {
  if (count == 0) throw std::invalid_argument("gammut::testing::sweep: there are no inputs");
  sweep_result result;
  for (; result.inputs < count; ++result.inputs) {
    const auto& input = next();
    const auto got = detail::as_vector(detail::call_with(f, input));
    const auto want = detail::as_vector(detail::call_with(reference, input));
    if (got.size() != want.size() || got.empty()) {
      throw std::invalid_argument("gammut::testing::sweep: for input " + std::to_string(result.inputs) +
                                  ", the function has " + std::to_string(got.size()) + " results and the reference " +
                                  std::to_string(want.size()));
    }
    for (std::size_t j = 0; j < got.size(); ++j) {
      const truth exact = detail::as_truth(want[j]);
      const double error = testing::ulp_error(got[j], exact);
      const bool is_first_nan = is_nan(got[j]) && !is_nan(exact.head) && result.unexpected_nans++ == 0;
      // Errors are ordered as their bits are, and no compiler flag changes how those compare.
      if (to_bits(error) <= to_bits(result.worst_ulps) && !is_first_nan && !result.description.empty()) continue;
      result.worst_ulps = error;
      result.worst_index = result.inputs;
      result.description = detail::describe(input, got, exact, j);
    }
  }
  return result;
}

}  // namespace detail

/// The worst ulp_error of `f` against `reference` over a range of inputs. No error is worse than an unexpected NaN.
///
/// An input is a number, a row, or a std::tuple, std::pair or std::array of arguments. `f` returns a float or a double,
/// or a range of them. `reference` returns as many true values: each a `truth`, or a number of any precision.
///
/// Throws:   std::invalid_argument if there are no inputs, or if the two disagree on the number of results.
template <class F, class Reference, class Inputs>
[[nodiscard]] sweep_result sweep(F&& f, Reference&& reference, const Inputs& inputs) {
  auto position = std::begin(inputs);
  return detail::sweep(f, reference, std::size(inputs), [&]() -> decltype(auto) { return *position++; });
}

/// The same over `count` inputs, each of which `draw` makes from a random_source<T>. A seed gives the same inputs on
/// every platform, if `draw` takes its values in a fixed order, as a braced list does, and calls nothing in libm.
template <class T, class F, class Reference, class Draw>
[[nodiscard]] sweep_result sweep(F&& f, Reference&& reference, Draw&& draw, std::size_t count, std::uint64_t seed = 1) {
  random_source<T> random(seed);
  return detail::sweep(f, reference, count, [&] { return draw(random); });
}

}  // namespace gammut::testing
