// Runs the samplers on device memory.
//
// A warp takes a *run* of neighbouring draws, and its threads work in the turns of drivers/sampler.hpp. A thread whose
// draw is finished takes the run's next, while its neighbours try again. So a warp makes about the mean number of
// attempts for a draw, and not the greatest of 32.
#pragma once

#include <gammut/detail/gpu/elementwise.cuh>
#include <gammut/detail/gpu/occupancy.cuh>
#include <gammut/detail/random/screened_turn.hpp>
#include <gammut/detail/rows/row_draw_call.hpp>

namespace gammut::detail {
namespace {

inline constexpr unsigned draw_threads = 128;  // of a block
// An ordinary count needs only the screen's registers.
template <class Op, class Out>
inline constexpr int draw_blocks_held =
    resident_blocks<std::conditional_t<draws_counts<Op>, float, working_t<Out>>>(draw_threads);

// About as many as the largest devices hold at once. Threads take more than one draw only beyond that.
inline constexpr std::size_t threads_to_fill = std::size_t{1} << 18U;
// A run ends with a turn or two in which most threads are idle. This makes those a small share of it.
inline constexpr std::size_t most_draws_per_thread = 32;

// A number that serves for all draws of counts, in both the forms that a turn may need.
struct count_parameter {
  double exact;
  scalar::screen::parameter screened;
};

template <class Number>
__device__ scalar::screen::parameter screened(Number x) {
  return scalar::screen::parameter_of(x);
}
[[maybe_unused]] __device__ inline scalar::screen::parameter screened(count_parameter x) { return x.screened; }

template <class T, class Number>
__device__ scalar::lane<T> as_lane(Number x) {
  if constexpr (std::is_same_v<Number, count_parameter>) {
    return scalar::lane<T>::from_raw(x.exact);
  } else {
    return scalar::lane<T>::from_raw(convert<T>(x));
  }
}

template <class Op, class Out, class A>
auto draw_input(const A& argument) {
  if constexpr (is_range<A> || is_matrix<A>) {
    return matrix_view<const entry_t<A>>(matrix_of(argument));
  } else if constexpr (draws_counts<Op>) {
    const default_fp_mode mode;
    return repeated<count_parameter>{{convert<double>(argument), scalar::screen::parameter_of(argument)}};
  } else {
    return device_input<draws_in<Op, Out>>(argument);
  }
}

// As as_output, for a whole number below 2^23. Its bits serve, since --use_fast_math makes a cast flush subnormals.
template <class Out>
__device__ Out screened_output(scalar::screen::real count) {
  if constexpr (std::is_integral_v<Out>) {
    const std::uint32_t whole = bits(count + 0x1p23F) & format<float>::fraction;
    const auto narrowed = static_cast<Out>(whole);
    return static_cast<std::uint32_t>(narrowed) == whole ? narrowed : static_cast<Out>(-1);
  } else {
    return convert<Out>(count.r);
  }
}

template <class T, int Outputs>
struct turn_result {
  values<T, Outputs> y;      // the draw, if it is finished
  std::uint32_t rejections;  // those to start the next turn with, and so 0 if it is finished
};

template <class Sampler, class V, class... More>
__device__ __forceinline__ turn_result<V, Sampler::outputs> exact_turn(draw_op<Sampler> op, std::uint32_t rejections,
                                                                       V first, More... more) {
  auto source = scalar::source_for_turn<V>(op, rejections);
  const auto y = scalar::draw_or_nan<Sampler>(source, first, more...);
  source.end_turn();
  return {y, source.rejections};
}

// For the few counts that the screen is not sure of.
template <class Sampler, class... V>
__device__ GAMMUT_NEVER_INLINE turn_result<scalar::doubles, 1> rare_turn(draw_op<Sampler> op, std::uint32_t rejections,
                                                                         V... x) {
  return exact_turn(op, rejections, x...);
}

template <class Out, class Sampler, class... Number>
__device__ __forceinline__ turn_result<Out, Sampler::outputs> take_turn(draw_op<Sampler> op, std::uint32_t rejections,
                                                                        Number... x) {
  using T = draws_in<draw_op<Sampler>, Out>;
  turn_result<scalar::lane<T>, Sampler::outputs> exact;
  if constexpr (Sampler::draws_counts) {
    scalar::screen::turn now{scalar::source_for_turn<scalar::screen::real>(op, rejections)};
    const scalar::screen::real count = scalar::screen::count_of(Sampler{}, now, screened(x)...);
    now.source.end_turn();
    if (now.is_sure) return {{screened_output<Out>(count)}, now.source.rejections};
    exact = rare_turn(op, rejections, as_lane<T>(x)...);
  } else {
    exact = exact_turn(op, rejections, as_lane<T>(x)...);
  }
  turn_result<Out, Sampler::outputs> result{{}, exact.rejections};
#pragma unroll
  for (int j = 0; j < Sampler::outputs; ++j) result.y.v[j] = as_output<Out>(exact.y.v[j].r);
  return result;
}

// Element i of operands whose rows join if they are `in_line`, which spares a division.
template <class Operand>
__device__ decltype(auto) element_at(const Operand& operand, bool in_line, std::size_t cols, std::size_t i) {
  return in_line ? operand(0, i) : operand(i / cols, i % cols);
}

// The draws of a thread's turn, a warp apart. Those that need no second attempt are so short that it pays to share the
// generator's keys, and the checks of a parameter that serves for all.
template <class Op>
inline constexpr unsigned draws_per_turn = Op::sampler_type::rejects ? 1 : 4;

template <class Op, class Out, class... In>
__global__ void __launch_bounds__(draw_threads, draw_blocks_held<Op, Out>)
    draw_kernel(Op op, bool in_line, values<matrix_view<Out>, Op::outputs> out, In... in) {
  constexpr unsigned together = draws_per_turn<Op>;
  const std::size_t cols = out.v[0].cols(), size = out.v[0].rows() * cols;
  const std::size_t run = ((size - 1) / (together * thread_count<draw_threads>()) + 1) * together * warp_threads;
  const std::size_t first = thread_index<draw_threads>() / warp_threads * run;
  if (first >= size) return;
  const auto length = static_cast<unsigned>(size - first < run ? size - first : run);
  const unsigned member = threadIdx.x % warp_threads;
  std::uint32_t rejections = 0;
  for (unsigned mine = member, finished = 0; finished < length;) {
    const bool has_draw = mine < length;
    if (has_draw) {
      turn_result<Out, Op::outputs> turns[together];
#pragma unroll
      for (unsigned k = 0; k < together; ++k) {  // one beyond the run repeats the first
        const std::size_t i = first + (mine + k * warp_threads < length ? mine + k * warp_threads : mine);
        turns[k] = take_turn<Out>(Op{{}, op.key, op.index + i}, rejections, element_at(in, in_line, cols, i)...);
      }
      rejections = turns[0].rejections;
#pragma unroll
      for (unsigned k = 0; k < together; ++k) {
        if (rejections != 0 || mine + k * warp_threads >= length) break;
#pragma unroll
        for (int j = 0; j < Op::outputs; ++j) {
          element_at(out.v[j], in_line, cols, first + (mine + k * warp_threads)) = turns[k].y.v[j];
        }
      }
    }
    if constexpr (Op::sampler_type::rejects) {
      // Each finished draw has been followed by another, so `finished` + 32 have been handed out.
      const bool is_finished = has_draw && rejections == 0;
      const unsigned idle = __ballot_sync(whole_warp, is_finished);
      if (is_finished) mine = finished + warp_threads + __popc(idle & ((1U << member) - 1));
      finished += __popc(idle);
    } else {
      mine += together * warp_threads, finished += together * warp_threads;
    }
  }
}

template <class Op, class Out, class Views, int... Output, class... In>
void launch_draws(const Op& op, const gpu_call& call, Views out, std::integer_sequence<int, Output...> /*outputs*/,
                  const In&... inputs) {
  detail::check_draws<Op, Out>(call.function, inputs..., out.v[Output]...);
  const values<matrix_view<Out>, Op::outputs> views{{matrix_of(out.v[Output])...}};
  const std::size_t rows = views.v[0].rows(), size = rows * views.v[0].cols();
  const bool in_line =
      rows == 1 || ((rows_join(draw_input<Op, Out>(inputs)) && ...) && (rows_join(views.v[Output]) && ...));
  const std::size_t most = (size + draws_per_turn<Op> - 1) / draws_per_turn<Op>, fewest = size / most_draws_per_thread;
  const std::size_t threads = most < threads_to_fill ? most : fewest < threads_to_fill ? threads_to_fill : fewest;
  call.launch<draw_threads>(draw_kernel<Op, Out, decltype(draw_input<Op, Out>(inputs))...>, threads, largest_grid, op,
                            in_line, views, draw_input<Op, Out>(inputs)...);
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

// A row that `size` neighbouring threads share, which is a power of two up to a warp.
template <class Call, class T>
struct shared_row : scalar::one_row<Call, T> {
  unsigned size;

#if defined(__CUDA_ARCH__)  // they are for the host too only so that a sampler's text may call them
  GAMMUT_MEMBER unsigned members() const { return size; }
  GAMMUT_MEMBER unsigned member() const { return threadIdx.x & (size - 1); }
  GAMMUT_MEMBER scalar::lane<T> of_member(scalar::lane<T> x, unsigned i) const {
    const unsigned team = whole_warp >> (warp_threads - size) << (threadIdx.x % warp_threads - member());
    return scalar::lane<T>::from_raw(__shfl_sync(team, x.r, static_cast<int>(i), static_cast<int>(size)));
  }
#endif
};

// A row has 2^`log_members` threads.
template <class Sampler, class T, class Call>
__global__ void __launch_bounds__(draw_threads, resident_blocks<T>(draw_threads))
    row_draw_kernel(Call call, unsigned log_members) {
  for (std::size_t row = thread_index<draw_threads>() >> log_members; row < call.out.rows();
       row += thread_count<draw_threads>() >> log_members) {
    if constexpr (Sampler::shares_rows) {
      scalar::draw_one_row<Sampler>(shared_row<Call, T>{{{}, call, row}, 1U << log_members});
    } else {
      scalar::draw_one_row<Sampler>(scalar::one_row<Call, T>{{}, call, row});
    }
  }
}

// Each member adds up the whole row, so a team is small: four threads, whose accesses fill half a sector of memory or
// more, with at least 8 components each. It grows beyond that only to fill the device.
[[maybe_unused]] inline bool is_worth_doubling(unsigned members, std::size_t rows, std::size_t width) {
  return rows * members < threads_to_fill ? members < warp_threads && 4 * members <= width
                                          : members < 4 && 16 * members <= width;
}

template <class Sampler, class T, class... Views>
void execute(const gpu_call& gpu, const row_draws<Sampler, T, Views...>& call) {
  const std::size_t rows = call.out.rows();
  unsigned log_members = 0;
  while (Sampler::shares_rows && is_worth_doubling(1U << log_members, rows, call.out.cols())) ++log_members;
  gpu.launch<draw_threads>(row_draw_kernel<Sampler, T, row_draws<Sampler, T, Views...>>, rows << log_members,
                           largest_grid, call, log_members);
}

}  // namespace
}  // namespace gammut::detail
