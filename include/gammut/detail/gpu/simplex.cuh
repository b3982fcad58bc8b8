// Softmax, entmax and their kin on device memory: a team of threads for each row.
//
// A call compiles one kernel for any row, and in float a small one for short rows, which needs fewer registers. The
// team's size, and whether it holds its row or streams it, are arguments: the branches on them are uniform, and cost
// little against compiling each map and task many times over.
#pragma once

#include <gammut/detail/gpu/held_candidates.cuh>
#include <gammut/detail/simplex/call.hpp>
#include <gammut/detail/simplex/entmax.hpp>  // every run_row must be declared before the kernel

namespace gammut::detail {
namespace {

// How a kernel holds its rows, and how large its blocks and teams can be.
template <class Map, class Task, class T, bool Short = false>
struct simplex_plan {
  static constexpr bool has_gradient = std::is_same_v<Task, backward_task> || std::is_same_v<Task, log_backward_task> ||
                                       std::is_same_v<Task, alpha_task>;
  // The slopes of a general α take far longer than their loads, and too much code to unroll.
  static constexpr bool holds_rows = !(has_gradient && std::is_same_v<Map, entmax_map>);
  static constexpr bool has_lists = !has_gradient && !std::is_same_v<Map, softmax_map>;
  // A search costs much for each row and little for each slot, so it takes fewer threads with more slots.
  static constexpr unsigned slots = Short ? scalar::short_slots : (has_lists ? 128 : 64) / sizeof(T);
  // Lists must fit in 48 KiB, and a backward pass has too many registers for two blocks of 512 threads.
  static constexpr unsigned largest_block = has_lists || has_gradient ? block_threads : 2 * block_threads;
  static constexpr unsigned largest_shift = Short ? 2 : largest_block == block_threads ? 8 : 9;  // of a team's size
  // Unasked, ptxas can give a general α over 128 registers. It does best on the others with 0, which sets no limit.
  static constexpr unsigned fewest_blocks = std::is_same_v<Map, entmax_map> ? 2 : 0;
};

// A simplex_job whose rows are held. A row of `out` takes the slots of `in`.
template <class T, class In, class Gradient, unsigned N>
struct held_job {
  using value_type = T;
  scalar::held_matrix<const In, T, N> in;
  scalar::held_matrix<const Gradient, T, N> gradient;
  scalar::held_matrix<T, T, N> out;
  const strided_span<T>& values;
  const per_row<T>& alpha;
  const per_row<T>& factor;
  const per_row_integers& integers;
};

template <class Map, class Task, class Plan, class T, class In, class Gradient>
__device__ __forceinline__ void run_held_row(const simplex_job<T, In, Gradient>& job, std::size_t row,
                                             unsigned team_shift, bool in_packets) {
  constexpr unsigned N = Plan::slots;
  const scalar::holding_team<T, N> team(team_shift, job.in.cols(), in_packets);
  const T padding = std::is_same_v<Task, backward_task> ? 0 : (-scalar::infinity<scalar::lane<T>>()).r;
  T in[N], gradient[N];
  const held_job<T, In, Gradient, N> held{
      {job.in, in, padding}, {job.gradient, gradient, 0}, {job.out, in, 0}, job.values, job.alpha, job.factor,
      job.integers};
  if (takes_empty_rows<Task> && team.width == 0) {
#pragma unroll
    for (T& slot : in) slot = padding;
  } else if (!team.streams()) {
    const scalar::row_part<T, N> whole(team, 0);
    if constexpr (Plan::has_gradient) {
      scalar::load_part(whole, held.in.row(row), held.gradient.row(row));
    } else {
      scalar::load_part(whole, held.in.row(row));
    }
  }
  scalar::run_row(Map{}, Task{}, team, held, row);
}

// A team has 2^team_shift threads. One of more than a warp is the block.
template <class Map, class Task, class Plan, class Job>
__global__ void __launch_bounds__(Plan::largest_block, Plan::fewest_blocks)
    simplex_kernel([[maybe_unused]] const Job job, [[maybe_unused]] unsigned team_shift,
                   [[maybe_unused]] bool in_packets) {
#if defined(__CUDA_ARCH__)
  if (team_shift > Plan::largest_shift) return;  // never, but the code for larger teams is then left out
  const unsigned teams = blockDim.x >> team_shift;
  for (std::size_t row = std::size_t{blockIdx.x} * teams + (threadIdx.x >> team_shift); row < job.in.rows();
       row += std::size_t{gridDim.x} * teams) {
    if constexpr (Plan::holds_rows) {
      run_held_row<Map, Task, Plan>(job, row, team_shift, in_packets);
    } else {
      scalar::run_row(Map{}, Task{}, thread_team(1U << team_shift), job, row);
    }
  }
#endif
}

// The least team that holds a row, unless it is too small for one of two reasons. A warp's loads should touch few
// lines, and a few long rows should keep a large GPU busy.
template <class Plan>
unsigned team_shift_for(std::size_t rows, std::size_t width) {
  constexpr std::size_t coalesced = 4, busy_threads = 32768;
  constexpr std::size_t fewest_slots = Plan::slots < scalar::short_slots ? Plan::slots : scalar::short_slots;
  unsigned shift = 0;
  for (std::size_t size = 1; shift < Plan::largest_shift && size * fewest_slots < width; size *= 2, ++shift) {
    const bool idles = width > 4 * block_threads && rows * size < busy_threads;
    if (size * Plan::slots >= width && size >= coalesced && !idles) break;
  }
  return shift;
}

template <class Map, class Task, class Plan, class Job>
void launch_simplex(const gpu_call& gpu, const Job& job) {
  using T = typename Job::value_type;
  constexpr unsigned group = scalar::group_slots<T>, shared_block = 128;  // small blocks fill the registers best
  const auto fits = [](auto view) { return view.rows() == 0 || holds_packets<group>(view); };
  const bool in_packets =
      Plan::holds_rows && job.in.cols() % group == 0 && fits(job.in) && fits(job.gradient) && fits(job.out);
  const unsigned shift = team_shift_for<Plan>(job.in.rows(), job.in.cols()), team = 1U << shift;
  const unsigned block = team > warp_threads ? team : shared_block;
  const std::size_t lists = Plan::has_lists ? block * scalar::list_pitch<T, Plan::slots> * sizeof(T) : 0;
  gpu.launch_blocks(simplex_kernel<Map, Task, Plan, Job>, block, lists, job.in.rows() * team, largest_grid, job, shift,
                    in_packets);
}

template <class Map, class Task, class Job>
void execute(const gpu_call& gpu, const simplex_call<Map, Task, Job>& call) {
  using plan = simplex_plan<Map, Task, typename Job::value_type>;
  if constexpr (std::is_same_v<typename Job::value_type, float> && plan::holds_rows) {
    // For a general α, the short kernel has only the gentle map. With the steep one it would save few registers.
    constexpr bool is_general = std::is_same_v<Map, entmax_map>;
    using Short = std::conditional_t<is_general, scalar::gentle_map, Map>;
    using short_plan = simplex_plan<Short, Task, float, true>;
    const float alpha = call.job.alpha.number;
    const bool is_gentle = !call.job.alpha.is_array && alpha > 1 && alpha < 2 && alpha != 1.5F;
    if (call.job.in.cols() <= short_plan::slots << short_plan::largest_shift && (!is_general || is_gentle)) {
      return launch_simplex<Short, Task, short_plan>(gpu, call.job);
    }
  }
  launch_simplex<Map, Task, plan>(gpu, call.job);
}

}  // namespace
}  // namespace gammut::detail
