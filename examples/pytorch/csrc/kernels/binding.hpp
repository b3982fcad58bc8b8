// Makes a kernel of an array call: of gammut's, or under nvcc of gammut::gpu's. Each file in this folder is compiled
// once for the CPU, and in a build for CUDA once more.
#pragma once

#include <gammut/views.hpp>
#include <type_traits>
#include <utility>

#include "../kernel.hpp"

#if defined(__CUDACC__)
#include <gammut/cuda.hpp>
#else
#include <gammut/gammut.hpp>
#endif

namespace gammut_torch {
namespace {

#if defined(__CUDACC__)
inline constexpr bool is_for_cuda = true;
namespace library = gammut::gpu;
#else
inline constexpr bool is_for_cuda = false;
namespace library = gammut;
#endif

template <class T>
gammut::strided_span<T> array_of(const operand& x) {
  return {static_cast<T*>(x.data), x.rows, x.row_stride};
}

template <class T>
gammut::matrix_view<T> matrix_of(const operand& x) {
  return {static_cast<T*>(x.data), x.rows, x.cols, x.row_stride, x.col_stride};
}

// Calls function(arguments...), on a GPU with the stream after them, and then with any workspace.
template <bool TakesScratch, class Function, class... Arguments>
void call([[maybe_unused]] const request& job, Function function, Arguments... arguments) {
#if defined(__CUDACC__)
  if constexpr (TakesScratch) {
    std::size_t bytes = 0;
    function(arguments..., job.stream, gammut::gpu::workspace::query(bytes));
    function(arguments..., job.stream, gammut::gpu::workspace(bytes == 0 ? nullptr : job.allocate(bytes), bytes));
  } else {
    function(arguments..., job.stream);
  }
#else
  function(arguments...);
#endif
}

template <class Operator, class T, std::size_t I>
auto argument(const request& job) {
  constexpr form layout = Operator::spec.parameters[I].layout;
  using number = std::conditional_t<layout == form::index, std::int64_t, T>;
  using element = std::conditional_t<(I < Operator::spec.inputs), const number, number>;
  if constexpr (layout == form::row) {
    return matrix_of<element>(job.operands[I]);
  } else {
    return array_of<element>(job.operands[I]);
  }
}

template <class Operator, class T, std::size_t... I>
void run(const request& job) {
  if constexpr (Operator::spec.is_draw) {
    call<false>(job, Operator{}, gammut::random_key(job.key), job.first, argument<Operator, T, I>(job)...);
  } else {
    call<Operator::spec.takes_scratch>(job, Operator{}, argument<Operator, T, I>(job)...);
  }
}

template <class Operator, std::size_t... I>
kernels kernels_of(std::index_sequence<I...> /*parameters*/) {
  return {is_for_cuda, run<Operator, float, I...>, run<Operator, double, I...>};
}

}  // namespace
}  // namespace gammut_torch

// A function's overloads, as one object.
#define GAMMUT_TORCH_OVERLOADS(function) [](auto... arguments) { library::function(arguments...); }

#define GAMMUT_TORCH_OPERATOR(name, function, text)      \
  struct name##_operator {                               \
    static constexpr signature spec{#name, text};        \
    template <class... Arguments>                        \
    void operator()(Arguments... arguments) const {      \
      library::function(arguments...);                   \
    }                                                    \
  };                                                     \
  [[maybe_unused]] const bool name##_is_offered = offer( \
      name##_operator::spec, kernels_of<name##_operator>(std::make_index_sequence<name##_operator::spec.count>{}))
