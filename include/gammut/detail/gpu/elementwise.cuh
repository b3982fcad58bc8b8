// Runs an operation on arrays or matrices in device memory, with the scalar lane in each thread.
#pragma once

#include <gammut/detail/drivers/array_call.hpp>
#include <gammut/detail/gpu/packets.cuh>

namespace gammut::detail {
namespace {

// An input that is one number for all elements.
template <class T>
struct repeated {
  T value;
  __device__ T operator[](std::size_t /*i*/) const { return value; }
  __device__ T operator()(std::size_t /*i*/, std::size_t /*j*/) const { return value; }
};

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

// Left to choose, ptxas spills a few registers of the longest formulas to fit one more block on a multiprocessor.
// Asking for just one block stops that; 0 asks for nothing.
template <class Op>
inline constexpr int least_blocks = Op::inputs > 2 ? 1 : 0;

template <class Op, class Out, class... In>
__global__ void __launch_bounds__(block_threads, least_blocks<Op>)
    elementwise_kernel(Op op, std::size_t size, values<strided_span<Out>, Op::outputs> out, In... in) {
  for (std::size_t i = thread_index(); i < size; i += thread_count()) {
    const auto y = evaluate_element<working_t<Out>>(op, in[i]...);
#pragma unroll
    for (int j = 0; j < Op::outputs; ++j) out.v[j][i] = convert<Out>(y.v[j].r);
  }
}

// Neighbouring threads take neighbouring elements of a row.
template <class Op, class Out, class... In>
__global__ void __launch_bounds__(block_threads, least_blocks<Op>)
    matrix_elementwise_kernel(Op op, values<matrix_view<Out>, Op::outputs> out, In... in) {
  const std::size_t cols = out.v[0].cols(), size = out.v[0].rows() * cols;
  for (std::size_t i = thread_index(); i < size; i += thread_count()) {
    const std::size_t row = i / cols, col = i - row * cols;
    const auto y = evaluate_element<working_t<Out>>(op, in(row, col)...);
#pragma unroll
    for (int j = 0; j < Op::outputs; ++j) out.v[j](row, col) = convert<Out>(y.v[j].r);
  }
}

// A function of one argument is cheap enough for memory to matter, so a thread moves up to 16 bytes at a time.
// The first thread past the whole packets takes what is left.
template <class Op, class Out, class U, int N>
__global__ void __launch_bounds__(block_threads)
    packet_kernel(Op op, std::size_t size, values<Out*, Op::outputs> out, const U* in) {
  for (std::size_t i = N * thread_index(); i < size; i += N * thread_count()) {
    const bool whole = size - i >= N;
    packet<U, N> x;
    if (whole) {
      x = *reinterpret_cast<const packet<U, N>*>(in + i);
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
        *reinterpret_cast<packet<Out, N>*>(out.v[j] + i) = y[j];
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
template <class Op, class Out, class U>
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

// For a checked call, whose inputs come from device_input.
template <class Op, class Out, class... In>
void launch_elementwise(const gpu_call& call, const Op& op, values<strided_span<Out>, Op::outputs> out, In... in) {
  const std::size_t size = out.v[0].size();
  if (!launch_packets(call, op, out, in...)) {
    call.launch(elementwise_kernel<Op, Out, In...>, size, largest_grid, op, size, out, in...);
  }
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
  call.launch(matrix_elementwise_kernel<Op, Out, In...>, size, largest_grid, op, {{order.as_lines(out.v[Output])...}},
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
