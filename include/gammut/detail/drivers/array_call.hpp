// Checks the arguments of an elementwise call on arrays or matrices, and runs it.
#pragma once

#include <gammut/detail/arrays/mistakes.hpp>
#include <gammut/detail/arrays/traversal.hpp>
#include <gammut/detail/drivers/request.hpp>
#include <gammut/detail/drivers/scalar_call.hpp>
#include <gammut/detail/drivers/stream.hpp>

namespace gammut::detail {

template <class Op, class T>
struct array_request {
  const char* function;
  Op op;
  source<T> in[Op::inputs];
  strided_span<T> out[Op::outputs];
  bool is_checked;  // as part of a call on matrices
};

namespace {

// It reads no element, so the arrays may be on a device.
template <class Op, class T, class Out>
void check_elementwise(const char* function, const source<T>* in, const strided_span<Out>* out) {
  const std::size_t size = out[0].size();
  footprint read[Op::inputs], written[Op::outputs];
  for (std::size_t j = 0; j < Op::inputs; ++j) {
    read[j] = in[j].bytes();
    if (!in[j].is_array() || read[j].size() == size) continue;
    bad_call(function, "input %zu has %zu elements, but the output has %zu", j + 1, read[j].size(), size);
  }
  for (std::size_t j = 0; j < Op::outputs; ++j) {
    written[j] = footprint(out[j]);
    if (out[j].size() == size) continue;
    bad_call(function, "output %zu has %zu elements, but output 1 has %zu", j + 1, out[j].size(), size);
  }
  check_overlap(function, read, written);
}

template <class A>
footprint bytes_of([[maybe_unused]] const A& operand) {
  if constexpr (is_matrix<A>) {
    return footprint(operand);
  } else {
    return {};
  }
}

// Checks a call's matrices and numbers, the inputs first.
template <class Op, class... A>
void check_matrices(const char* function, const A&... operands) {
  const footprint all[] = {bytes_of(operands)...};
  const bool has_axes[] = {is_matrix<A>...};
  const footprint& first = all[Op::inputs];
  for (std::size_t j = 0; j < sizeof...(A); ++j) {
    if (!has_axes[j] || (all[j].rows() == first.rows() && all[j].cols() == first.cols())) continue;
    const bool is_input = j < Op::inputs;
    bad_call(function, "%s %zu is %zu x %zu, but %s is %zu x %zu", is_input ? "input" : "output",
             is_input ? j + 1 : j + 1 - Op::inputs, all[j].rows(), all[j].cols(), is_input ? "the output" : "output 1",
             first.rows(), first.cols());
  }
  check_overlap(function, {all, Op::inputs}, {all + Op::inputs, Op::outputs});
}

template <class Op, class T>
void perform(in_this_file /*where*/, const array_request<Op, T>& request) {
  if (!request.is_checked) check_elementwise<Op>(request.function, request.in, request.out);
  stream(request.op, request.out[0].size(), request.in, request.out);
}

// An operation, and the function that an error names: "name", or {"name", state} for a tag that has a state.
template <class Op>
struct named {
  const char* function;
  Op op;
  named(const char* name, Op state = {}) : function(name), op(state) {}  // NOLINT(google-explicit-constructor)
};

template <int Index, class A, class... More>
struct type_at : type_at<Index - 1, More...> {};
template <class A, class... More>
struct type_at<0, A, More...> {
  using type = A;
};

template <int Index, class Op, class T, class A>
void bind(A& argument, source<T>* in, strided_span<T>* out) {
  if constexpr (Index < Op::inputs) {
    in[Index] = source<T>(argument);
  } else {
    out[Index - Op::inputs] = view_of(argument);
  }
}

template <class Op, class T, int... Index, class... A>
void map_arrays(named<Op> call, bool is_checked, std::integer_sequence<int, Index...> /*positions*/, A&&... arguments) {
  array_request<Op, T> request{call.function, call.op, {}, {}, is_checked};
  (detail::bind<Index, Op>(arguments, request.in, request.out), ...);
  submit(request);
}

// A matrix as a view, or a number as a T. It is converted now, since it may be an element of an output.
template <class T, class A>
auto operand_of(A& argument) {
  if constexpr (is_matrix<A>) {
    return matrix_of(argument);
  } else {
    const default_fp_mode mode;
    return convert<T>(argument);
  }
}

// Elements [first, first + count) of a row. A number stays as it is.
template <class A>
auto part_of_row(A operand, [[maybe_unused]] std::size_t row, [[maybe_unused]] std::size_t first,
                 [[maybe_unused]] std::size_t count) {
  if constexpr (is_matrix<A>) {
    return strided_span<element_t<A>>(&operand(row, first), count, operand.col_stride());
  } else {
    return operand;
  }
}

// Each line is a call on arrays, so matrices need no kernel and no entry in the library of their own.
template <class Op, class T, class Positions, class... A>
void map_matrices(named<Op> call, Positions positions, matrix_view<T> first_output, A... operands) {
  check_matrices<Op>(call.function, operands...);
  const traversal order(short_line, first_output, operands...);
  const std::size_t length = order.length();
  for_parts(order.lines() * length, least_elements_per_thread<Op>, [&](std::size_t first, std::size_t last) {
    for (std::size_t count = 0; first < last; first += count) {
      const std::size_t line = first / length, start = first % length;
      count = last - first < length - start ? last - first : length - start;
      map_arrays<Op, T>(call, true, positions, part_of_row(order.as_lines(operands), line, start, count)...);
    }
  });
}

// The rules for an elementwise call, whose arguments are the inputs and then the outputs.
template <bool OnGpu, class Op, class Positions, class... A>
struct elementwise_rules;
template <bool OnGpu, class Op, int... Index, class... A>
struct elementwise_rules<OnGpu, Op, std::integer_sequence<int, Index...>, A...> {
  using first_output = typename type_at<Op::inputs, A...>::type;
  using types =
      verdict<OnGpu,
              std::conditional_t<(Index < Op::inputs), reads<A, number_rank | array_or_matrix>,
                                 writes<A, array_or_matrix, OnGpu>>...,
              demands<((Index < Op::inputs || is_writable<A, entry_t<first_output>>)&&...), mistake::mixed_outputs>,
              have_one_rank<A...>>;
};

template <int Index, class A, class... More>
auto& argument_at([[maybe_unused]] A& first, [[maybe_unused]] More&... more) {
  if constexpr (Index == 0) {
    return first;
  } else {
    return detail::argument_at<Index - 1>(more...);
  }
}

// The arguments are the inputs and then the outputs.
template <class Op, class... A>
void map(named<Op> call, A&... arguments) {
  static_assert(sizeof...(A) == Op::inputs + Op::outputs);
  using positions = std::make_integer_sequence<int, sizeof...(A)>;
  using rules = elementwise_rules<false, Op, positions, A...>;
  using T = entry_t<typename rules::first_output>;
  rules::types::explain();
  if constexpr (rules::types::ok && is_matrix<typename rules::first_output>) {
    detail::map_matrices(call, positions{}, matrix_of(detail::argument_at<Op::inputs>(arguments...)),
                         detail::operand_of<T>(arguments)...);
  } else if constexpr (rules::types::ok) {
    detail::map_arrays<Op, T>(call, false, positions{}, arguments...);
  }
}

}  // namespace
}  // namespace gammut::detail
