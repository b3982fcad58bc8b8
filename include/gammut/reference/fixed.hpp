// Results in a caller's type of fixed precision. A definition can cancel by more bits than any such type has to spare.
// Such a one begins by handing itself to `settled_in`, which runs it as `settle` would and rounds what it gives.
#pragma once

#include <cstddef>
#include <gammut/reference/settle.hpp>
#include <tuple>
#include <type_traits>
#include <vector>

namespace gammut::reference::detail {

/// Carries arguments from Real to tracked numbers, and results back.
template <class Real>
class translation {
 public:
  static tracked in(const Real& x) { return {bigfloat(x), no_error}; }
  static std::vector<tracked> in(const converted_row<Real>& values) {
    std::vector<tracked> all;
    all.reserve(values.size());
    for (const Real& x : values) all.push_back(in(x));
    return all;
  }
  static std::vector<tracked> in(std::vector<Real>& /*output*/) { return {}; }
  template <class Other>
  static Other in(const Other& other) {
    return other;
  }

  Real out(const tracked& x) {
    are_all_sure = are_all_sure && is_sure(precision<Real>(), x);
    return x.value().nearest<Real>();
  }
  static std::size_t out(std::size_t count) { return count; }

  /// A struct of two to six members or of ten, such as a value and its derivatives.
  template <template <class> class Result>
  Result<Real> out(const Result<tracked>& result) {
    constexpr std::size_t bytes = sizeof result, numbers = bytes / sizeof(tracked);
    if constexpr (numbers <= 2) {
      const auto& [a, b] = result;
      return {out(a), out(b)};
    } else if constexpr (numbers == 3) {
      const auto& [a, b, c] = result;
      return {out(a), out(b), out(c)};
    } else if constexpr (numbers == 4) {
      const auto& [a, b, c, d] = result;
      return {out(a), out(b), out(c), out(d)};
    } else if constexpr (numbers == 5) {
      const auto& [a, b, c, d, e] = result;
      return {out(a), out(b), out(c), out(d), out(e)};
    } else if constexpr (numbers == 6) {
      const auto& [a, b, c, d, e, f] = result;
      return {out(a), out(b), out(c), out(d), out(e), out(f)};
    } else {
      const auto& [a, b, c, d, e, f, g, h, i, j] = result;
      return {out(a), out(b), out(c), out(d), out(e), out(f), out(g), out(h), out(i), out(j)};
    }
  }

  /// Fills in an argument that is an output, and leaves any other.
  void write(const std::vector<tracked>& values, std::vector<Real>& output) {
    output.clear();
    for (const tracked& x : values) output.push_back(out(x));
  }
  template <class Translated, class Input>
  static void write(const Translated& /*translated*/, const Input& /*input*/) {}

  bool are_all_sure = true;
};

/// `f` of these arguments, where `f` computes in tracked numbers. Each result is within an ULP of Real, or of the
/// smallest normal double at Real's precision.
///
/// Throws:   std::range_error, where `settle` would.
template <class Real, class F, class... Arguments>
auto settled_in(const F& f, Arguments&... arguments) {
  auto translated = std::make_tuple(translation<Real>::in(arguments)...);
  const auto run = [&](const auto& call) {
    raise_precision(precision<Real>(), [&] {
      translation<Real> back;
      call(back);
      std::apply([&](const auto&... values) { (back.write(values, arguments), ...); }, translated);
      return back.are_all_sure;
    });
  };
  if constexpr (std::is_void_v<decltype(std::apply(f, translated))>) {
    run([&](translation<Real>& /*back*/) { std::apply(f, translated); });
  } else {
    decltype(translation<Real>().out(std::apply(f, translated))) result{};
    run([&](translation<Real>& back) { result = back.out(std::apply(f, translated)); });
    return result;
  }
}

}  // namespace gammut::reference::detail
