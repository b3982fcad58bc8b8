// Runs an operation on arrays or matrices in device memory, with the scalar lane in each thread.
#pragma once

#include <gammut/detail/drivers/array_call.hpp>
#include <gammut/detail/gpu/tiles.cuh>

namespace gammut::detail {
namespace {

template <class T, class A>
auto device_input(const A& argument) {
  if constexpr (is_range<A>) {
    return strided_span<const entry_t<A>>(view_of(argument));
  } else if constexpr (is_matrix<A>) {
    return matrix_view<const entry_t<A>>(matrix_of(argument));
  } else {
    const default_fp_mode mode;
    return repeated<T>{convert<T>(argument)};
  }
}

template <class T, class Op, class... U>
__device__ __forceinline__ auto evaluate_element(const Op& op, U... x) {
  return scalar::evaluate(op, scalar::lane<T>::from_raw(convert<T>(x))...);
}

// A function of one argument is too short to pay for a tile, so a thread evaluates a packet in its registers. The first
// thread past the whole packets takes what is left.
template <class Op, class Out, class U, int N>
__global__ void __launch_bounds__(block_threads)
    packet_kernel(Op op, std::size_t size, values<Out*, Op::outputs> out, const U* in) {
  for (std::size_t i = N * thread_index(); i < size; i += N * thread_count()) {
    const bool whole = size - i >= N;
    packet<U, N> x;
    if (whole) {
      x = load_packet<N>(in + i);
    } else {
#pragma unroll
      for (int k = 0; k < N; ++k) x.v[k] = in[i + k < size ? i + k : i];
    }
    packet<Out, N> y[Op::outputs];
#pragma unroll
    for (int k = 0; k < N; ++k) {
      const auto one = evaluate_element<working_t<Out>>(op, x.v[k]);
#pragma unroll
      for (int j = 0; j < Op::outputs; ++j) y[j].v[k] = convert<Out>(one.v[j].r);
    }
#pragma unroll
    for (int j = 0; j < Op::outputs; ++j) {
      if (whole) {
        store_packet(out.v[j] + i, y[j]);
      } else {
#pragma unroll
        for (int k = 0; k < N; ++k) {
          if (i + k < size) out.v[j][i + k] = y[j].v[k];
        }
      }
    }
  }
}

// Launches packet_kernel if the arrays allow it.
template <class Op, class Out, class U, std::enable_if_t<!is_sorted_in_tiles<Op, working_t<Out>>, int> = 0>
bool launch_packets(const gpu_call& call, const Op& op, values<strided_span<Out>, Op::outputs> out,
                    strided_span<const U> in) {
  constexpr int n = 16 / sizeof(working_t<Out>);
  values<Out*, Op::outputs> starts;
  bool fits = holds_packets<n>(in);
  for (int j = 0; j < Op::outputs; ++j) fits = fits && holds_packets<n>(out.v[j]), starts.v[j] = out.v[j].data();
  if (fits)
    call.launch(packet_kernel<Op, Out, U, n>, (in.size() + n - 1) / n, largest_grid, op, in.size(), starts, in.data());
  return fits;
}
template <class Op, class Outputs, class... In>
bool launch_packets(const gpu_call& /*call*/, const Op& /*op*/, Outputs /*out*/, In... /*in*/) {
  return false;
}

template <class U>
matrix_view<U> as_one_row(strided_span<U> array) {
  return matrix_of(array);
}
template <class T>
repeated<T> as_one_row(repeated<T> number) {
  return number;
}

// For a checked call, whose inputs come from device_input.
template <class Op, class Out, class... In>
void launch_elementwise(const gpu_call& call, const Op& op, values<strided_span<Out>, Op::outputs> out, In... in) {
  if (out.v[0].size() == 0 || launch_packets(call, op, out, in...)) return;
  values<matrix_view<Out>, Op::outputs> rows;
  for (int j = 0; j < Op::outputs; ++j) rows.v[j] = as_one_row(out.v[j]);
  launch_tiles(call, op, rows, as_one_row(in)...);
}

// Matrices whose lines join are arrays, and get their kernels.
template <class Op, class Out, int... Output, class... In>
void launch_on_matrices(const gpu_call& call, const Op& op, std::integer_sequence<int, Output...> /*outputs*/,
                        values<matrix_view<Out>, Op::outputs> out, In... in) {
  check_matrices<Op>(call.function, in..., out.v[Output]...);
  const traversal order(0, out.v[Output]..., in...);
  const std::size_t size = order.lines() * order.length();
  if (size == 0) return;
  if (order.lines() == 1) {
    return launch_elementwise(call, op,
                              values<strided_span<Out>, Op::outputs>{{order.as_lines(out.v[Output]).row(0)...}},
                              part_of_row(order.as_lines(in), 0, 0, size)...);
  }
  launch_tiles(call, op, values<matrix_view<Out>, Op::outputs>{{order.as_lines(out.v[Output])...}},
               order.as_lines(in)...);
}

// Outputs of these types, as views. If the types are wrong, gpu_map says how.
template <class Views, class... Given>
struct given_outputs {
  Views views;
};

template <class First, class... More>
auto device_outputs(First& first, More&... more) {
  using Out = entry_t<First>;
  constexpr int count = 1 + sizeof...(More);
  if constexpr (!(is_writable<First, Out> && ... && is_writable<More, Out>) ||
                have_one_rank<First, More...>::value != mistake::none) {
    return given_outputs<int, First, More...>{};
  } else if constexpr (is_matrix<First>) {
    return given_outputs<values<matrix_view<Out>, count>, First, More...>{{{matrix_of(first), matrix_of(more)...}}};
  } else {
    return given_outputs<values<strided_span<Out>, count>, First, More...>{{{view_of(first), view_of(more)...}}};
  }
}

template <class Op, class Views, class... Out, class... In>
void gpu_map(const Op& op, const gpu_call& call, const given_outputs<Views, Out...>& out, const In&... inputs) {
  using positions = std::make_integer_sequence<int, Op::inputs + Op::outputs>;
  using rules = elementwise_rules<true, Op, positions, const In..., Out...>;
  using T = working_t<entry_t<typename rules::first_output>>;
  rules::types::explain();
  if constexpr (rules::types::ok && is_matrix<typename rules::first_output>) {
    launch_on_matrices(call, op, std::make_integer_sequence<int, Op::outputs>{}, out.views, device_input<T>(inputs)...);
  } else if constexpr (rules::types::ok) {
    const source<T> shapes[] = {source<T>(inputs)...};
    check_elementwise<Op>(call.function, shapes, out.views.v);
    launch_elementwise(call, op, out.views, device_input<T>(inputs)...);
  }
}

}  // namespace
}  // namespace gammut::detail
