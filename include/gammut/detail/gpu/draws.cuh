// Runs the samplers on device memory, with an element or a row in each thread.
#pragma once

#include <gammut/detail/gpu/elementwise.cuh>
#include <gammut/detail/rows/row_draw_call.hpp>

namespace gammut::detail {
namespace {

// As for least_blocks, asking for one block keeps ptxas from spilling.
template <class Op, class Out, class... In>
__global__ void __launch_bounds__(block_threads, 1)
    draw_kernel(Op op, values<matrix_view<Out>, Op::outputs> out, In... in) {
  const std::size_t cols = out.v[0].cols(), size = out.v[0].rows() * cols;
  for (std::size_t i = thread_index(); i < size; i += thread_count()) {
    const std::size_t row = i < cols ? 0 : i / cols, col = i - row * cols;
    const auto y = evaluate_element<draws_in<Op, Out>>(Op{{}, op.key, op.index + i}, in(row, col)...);
#pragma unroll
    for (int j = 0; j < Op::outputs; ++j) out.v[j](row, col) = as_output<Out>(y.v[j].r);
  }
}

template <class T, class A>
auto draw_input(const A& argument) {
  if constexpr (is_range<A>) {
    return matrix_view<const entry_t<A>>(matrix_of(argument));
  } else {
    return device_input<T>(argument);
  }
}

template <class Op, class Out, class Views, int... Output, class... In>
void launch_draws(const Op& op, const gpu_call& call, Views out, std::integer_sequence<int, Output...> /*outputs*/,
                  const In&... inputs) {
  detail::check_draws<Op, Out>(call.function, inputs..., out.v[Output]...);
  using T = draws_in<Op, Out>;
  const values<matrix_view<Out>, Op::outputs> views{{matrix_of(out.v[Output])...}};
  call.launch(draw_kernel<Op, Out, decltype(draw_input<T>(inputs))...>, views.v[0].rows() * views.v[0].cols(),
              largest_grid, op, views, draw_input<T>(inputs)...);
}

template <class Op, class Views, class... Out, class... In>
void gpu_draw(const Op& op, const gpu_call& call, const given_outputs<Views, Out...>& out, const In&... inputs) {
  using rules = draw_rules<true, Op, std::make_integer_sequence<int, Op::inputs + Op::outputs>, const In..., Out...>;
  rules::types::explain();
  if constexpr (rules::types::ok) {
    launch_draws<Op, typename rules::out>(op, call, out.views, std::make_integer_sequence<int, Op::outputs>{},
                                          inputs...);
  }
}

template <class Call>
__global__ void __launch_bounds__(block_threads, 1) row_draw_kernel(Call call) {
  for (std::size_t row = thread_index(); row < call.out.rows(); row += thread_count()) scalar::draw_one_row(call, row);
}

template <class Sampler, class T, class... Views>
void execute(const gpu_call& gpu, const row_draws<Sampler, T, Views...>& call) {
  gpu.launch(row_draw_kernel<row_draws<Sampler, T, Views...>>, call.out.rows(), largest_grid, call);
}

}  // namespace
}  // namespace gammut::detail
