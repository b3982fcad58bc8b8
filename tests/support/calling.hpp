// Calls a function of a case with arguments from arrays. A `Call` is a struct that GAMMUT_TEST_CALLER defines.
#pragma once

#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>

#include "support/records.hpp"

/// `on_host` takes any arguments, and `anywhere` those of a call that a kernel can make.
#define GAMMUT_TEST_CALLER(caller, function)                                 \
  struct caller {                                                            \
    template <class... Arguments>                                            \
    static auto on_host(const Arguments&... arguments) {                     \
      return gammut::function(arguments...);                                 \
    }                                                                        \
    template <class... Arguments>                                            \
    GAMMUT_HOST_DEVICE static auto anywhere(const Arguments&... arguments) { \
      return gammut::function(arguments...);                                 \
    }                                                                        \
  }

namespace test {

/// Calls `f` with 0 to Count - 1 as compile-time constants.
template <std::size_t... I, class F>
auto with_indices(std::index_sequence<I...> /*indices*/, const F& f) {
  return f(std::integral_constant<std::size_t, I>{}...);
}
template <std::size_t Count, class F>
auto with_indices(const F& f) {
  return with_indices(std::make_index_sequence<Count>{}, f);
}

/// Stores a number, or the members of a struct of up to six or of ten.
template <class Result, class V>
GAMMUT_HOST_DEVICE void store_results(const Result& result, V* out) {
  constexpr std::size_t count = sizeof result / sizeof(V[1]);
  if constexpr (count == 1) {
    out[0] = result;
  } else if constexpr (count == 2) {
    const auto& [y0, y1] = result;
    out[0] = y0, out[1] = y1;
  } else if constexpr (count == 3) {
    const auto& [y0, y1, y2] = result;
    out[0] = y0, out[1] = y1, out[2] = y2;
  } else if constexpr (count == 4) {
    const auto& [y0, y1, y2, y3] = result;
    out[0] = y0, out[1] = y1, out[2] = y2, out[3] = y3;
  } else if constexpr (count == 5) {
    const auto& [y0, y1, y2, y3, y4] = result;
    out[0] = y0, out[1] = y1, out[2] = y2, out[3] = y3, out[4] = y4;
  } else if constexpr (count == 6) {
    const auto& [y0, y1, y2, y3, y4, y5] = result;
    out[0] = y0, out[1] = y1, out[2] = y2, out[3] = y3, out[4] = y4, out[5] = y5;
  } else {
    const auto& [y0, y1, y2, y3, y4, y5, y6, y7, y8, y9] = result;
    out[0] = y0, out[1] = y1, out[2] = y2, out[3] = y3, out[4] = y4;
    out[5] = y5, out[6] = y6, out[7] = y7, out[8] = y8, out[9] = y9;
  }
}

template <class Call, std::size_t... I>
auto result_in_double(std::index_sequence<I...> /*inputs*/) {
  return Call::on_host(static_cast<double>(I)...);
}

template <class Call, class Case>
struct elementwise_calls {
  static constexpr std::size_t inputs = Case::inputs;
  static constexpr std::size_t outputs =
      sizeof(decltype(result_in_double<Call>(std::make_index_sequence<inputs>{}))) / sizeof(double[1]);

  template <class T>
  static elementwise_function<T> description(const pin& pinned) {
    return {pinned.name, inputs, outputs, Case::template draw<T>, pinned, Case::pinned_per_spread};
  }

  /// The scalar or batch form on the arguments `input(0)`, `input(1)`, ..., with its results stored to `out`.
  template <class Input, class V>
  static void by_value(const Input& input, V* out) {
    store_results(with_indices<inputs>([&](auto... i) { return Call::on_host(input(i)...); }), out);
  }

  /// The array form on the arguments `input(0)`, `input(1)`, ..., then `out[0]`, `out[1]`, ...
  template <class Input, class View>
  static void on_arrays(const Input& input, const View* out) {
    with_indices<inputs>(
        [&](auto... i) { with_indices<outputs>([&](auto... o) { Call::on_host(input(i)..., out[o]...); }); });
  }

  template <class T>
  static void scalar(const T* in, T* out) {
    by_value([&](std::size_t i) { return in[i]; }, out);
  }

  template <class T>
  static void strided(const vector_in<T>* in, const vector_out<T>* out) {
    on_arrays([&](std::size_t i) { return in[i]; }, out);
  }
};

template <class Call, class Gradient, class Case>
struct row_calls {
  template <class T>
  static row_function<T> description(const char* name, const char* name_of_gradient) {
    return {name,
            name_of_gradient,
            Case::has_other,
            Case::has_value,
            Case::is_hessian,
            Case::takes_logits,
            Case::matrices,
            Case::template draw<T>,
            {Case::pins, std::size(Case::pins)},
            {Case::pinned_shapes, std::size(Case::pinned_shapes)}};
  }

  template <class T>
  static void batch(const row_arguments<T>& x) {
    const auto call = [&](auto function, const auto&... out) {
      if constexpr (!Case::has_other) {
        function.on_host(x.alpha, out...);
      } else {
        function.on_host(Case::other_is_first ? x.other : x.alpha, Case::other_is_first ? x.alpha : x.other, out...);
      }
    };
    if constexpr (!Case::has_value) {
      call(Call{}, x.d_alpha);
    } else if constexpr (Case::is_hessian) {
      call(Call{}, x.value, x.d_alpha, x.d_other, x.common);
    } else if (x.d_alpha.cols() == 0) {
      call(Call{}, x.value);
    } else if (x.d_other.cols() == 0 || Case::matrices == 1) {
      call(Gradient{}, x.value, x.d_alpha);
    } else if constexpr (Case::matrices == 2) {
      call(Gradient{}, x.value, x.d_alpha, x.d_other);
    }
  }

  template <class T>
  GAMMUT_HOST_DEVICE static void row(const row_arguments<T>& x, std::size_t i) {
    if constexpr (!Case::has_value) {
      of_row<Call>(x, i, x.d_alpha.row(i));
    } else if constexpr (Case::is_hessian) {
      const auto at = of_row<Call>(x, i, x.d_alpha.row(i), x.d_other.row(i));
      x.value[i] = at.value, x.common[i] = at.common;
    } else if (x.d_alpha.cols() == 0) {
      x.value[i] = of_row<Call>(x, i);
    } else if (x.d_other.cols() == 0 || Case::matrices == 1) {
      x.value[i] = of_row<Gradient>(x, i, x.d_alpha.row(i));
    } else if constexpr (Case::matrices == 2) {
      x.value[i] = of_row<Gradient>(x, i, x.d_alpha.row(i), x.d_other.row(i));
    }
  }

  template <class T>
  static void row_by_row(const row_arguments<T>& x) {
    for (std::size_t i = 0; i < x.alpha.rows(); ++i) row(x, i);
  }

 private:
  template <class Function, class T, class... Out>
  GAMMUT_HOST_DEVICE static auto of_row(const row_arguments<T>& x, std::size_t i, const Out&... out) {
    if constexpr (!Case::has_other) {
      return Function::anywhere(x.alpha.row(i), out...);
    } else if constexpr (Case::other_is_first) {
      return Function::anywhere(x.other.row(i), x.alpha.row(i), out...);
    } else {
      return Function::anywhere(x.alpha.row(i), x.other.row(i), out...);
    }
  }
};

}  // namespace test
