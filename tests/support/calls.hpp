// Each elementwise function as a type, so that one template can drive them all.
#pragma once

#include <cstddef>
#include <gammut/gammut.hpp>
#include <type_traits>
#include <utility>
#include <vector>

#include "support/function_list.hpp"
#include "support/samples.hpp"

namespace test {
namespace calls {

#define GAMMUT_TEST_DEFINE_CALL(function, input_count, output_count, sampler) \
  struct function {                                                           \
    static constexpr const char* name = #function;                            \
    static constexpr std::size_t inputs = input_count;                        \
    static constexpr std::size_t outputs = output_count;                      \
    template <class T>                                                        \
    static std::vector<T> sample(random_source<T>& random, spread kind) {     \
      return samples::sampler(random, kind);                                  \
    }                                                                         \
    template <class... Arguments>                                             \
    GAMMUT_HOST_DEVICE static auto scalar(Arguments... arguments) {           \
      return gammut::function(arguments...);                                  \
    }                                                                         \
    template <class... Arguments>                                             \
    static auto call(const Arguments&... arguments) {                         \
      return gammut::function(arguments...);                                  \
    }                                                                         \
  };
GAMMUT_TEST_ELEMENTWISE_FUNCTIONS(GAMMUT_TEST_DEFINE_CALL)

}  // namespace calls

/// Calls `f` with the indices of Call's inputs, or of its outputs, as compile-time constants.
template <std::size_t... I, class F>
auto with_indices(std::index_sequence<I...> /*indices*/, const F& f) {
  return f(std::integral_constant<std::size_t, I>{}...);
}
template <class Call, class F>
auto with_inputs(const F& f) {
  return with_indices(std::make_index_sequence<Call::inputs>{}, f);
}
template <class Call, class F>
auto with_outputs(const F& f) {
  return with_indices(std::make_index_sequence<Call::outputs>{}, f);
}

template <class Call, class Result, class V>
GAMMUT_HOST_DEVICE void store_results(const Result& result, V* out) {
  if constexpr (Call::outputs == 1) {
    out[0] = result;
  } else if constexpr (Call::outputs == 2) {
    const auto& [y0, y1] = result;
    out[0] = y0, out[1] = y1;
  } else if constexpr (Call::outputs == 3) {
    const auto& [y0, y1, y2] = result;
    out[0] = y0, out[1] = y1, out[2] = y2;
  } else if constexpr (Call::outputs == 4) {
    const auto& [y0, y1, y2, y3] = result;
    out[0] = y0, out[1] = y1, out[2] = y2, out[3] = y3;
  } else if constexpr (Call::outputs == 5) {
    const auto& [y0, y1, y2, y3, y4] = result;
    out[0] = y0, out[1] = y1, out[2] = y2, out[3] = y3, out[4] = y4;
  } else {
    const auto& [y0, y1, y2, y3, y4, y5] = result;
    out[0] = y0, out[1] = y1, out[2] = y2, out[3] = y3, out[4] = y4, out[5] = y5;
  }
}

/// The scalar or batch form on the arguments `input(0)`, `input(1)`, ..., with its results stored to `out`.
template <class Call, class Input, class V>
void call_by_value(const Input& input, V* out) {
  store_results<Call>(with_inputs<Call>([&](auto... i) { return Call::call(input(i)...); }), out);
}

/// The array form on the arguments `input(0)`, `input(1)`, ..., then `out[0]`, `out[1]`, ...
template <class Call, class Input, class View>
void call_on_arrays(const Input& input, const View* out) {
  with_inputs<Call>([&](auto... i) { with_outputs<Call>([&](auto... o) { Call::call(input(i)..., out[o]...); }); });
}

}  // namespace test
