// Functions of Dirichlet rows on device memory: a thread for each short row, and a warp or a block for each long one.
#pragma once

#include <gammut/detail/distributions/dirichlet_call.hpp>
#include <gammut/detail/gpu/occupancy.cuh>
#include <gammut/detail/gpu/row_sums.cuh>

namespace gammut::detail {
namespace {

// These hide a user's names, as in lane.inl.
template <int>
void first_pass() = delete;
template <int>
void second_pass() = delete;
template <int>
void common_curvature() = delete;

// An address in global memory that the compiler must keep. It would otherwise save two registers by working it out
// again, with several 64-bit products, at every step of a row.
template <class U>
__device__ U* kept_address(U* address) {
  std::size_t held;
  asm volatile("mov.b64 %0, %1;" : "=l"(held) : "l"(__cvta_generic_to_global(address)));
  return static_cast<U*>(__cvta_global_to_generic(held));
}

// A layout, as in rows/layouts.hpp, in which neighbouring threads hold neighbouring elements of one row. The threads
// of a block meet at every step, so they are given padding. Any other thread takes only the steps that it has.
// The job has `Gradients` matrices of derivatives. V lets the passes be found, since they are in its namespace.
template <class Job, int Gradients, unsigned Team, class V = scalar::lane<typename Job::value_type>>
class team_row {
  using T = typename Job::value_type;
  static constexpr bool padded = Team > warp_threads;

  // This thread's elements of a row.
  template <class U>
  class share {
   public:
    __device__ share(const matrix_view<U>& m, std::size_t row, bool wanted = true)
        : first_(wanted ? kept_address(&m(row, member())) : nullptr), stride_(m.col_stride() * Team) {}
    __device__ U& operator[](std::size_t i) const { return first_[static_cast<std::ptrdiff_t>(i) * stride_]; }

   private:
    U* first_;
    std::ptrdiff_t stride_;
  };

 public:
  using lane_type = V;
  using sum = std::conditional_t<Team == 1, scalar::serial_sum<lane_type>, team_sum<T, Team>>;
  static constexpr bool can_want_d_q = Gradients > 1;

  __device__ team_row(const Job& job, std::size_t row)
      : job_(job),
        row_(row),
        width_(job.p.cols()),
        p_(job.p, row),
        q_(job.q, row),
        d_p_(job.d_p, row, wants_d_p()),
        d_q_(job.d_q, row, wants_d_q()) {}

  __device__ static unsigned member() { return threadIdx.x % Team; }
  __device__ const Job& job() const { return job_; }
  __device__ std::size_t width() const { return width_; }
  __device__ std::size_t steps() const { return (width_ + (Team - 1 - (padded ? 0 : member()))) / Team; }
  __device__ lane_type p(std::size_t i) const { return inside(i) ? convert<T>(p_[i]) : T(1); }
  __device__ lane_type q(std::size_t i) const { return inside(i) ? convert<T>(q_[i]) : T(1); }
  __device__ lane_type without_padding(std::size_t i, lane_type x) const { return inside(i) ? x : lane_type(0); }
  __device__ lane_type greatest(lane_type x) const { return team_greatest<Team>(x); }
  __device__ lane_type position(std::size_t i) const { return convert<T>(i * Team + member()); }
  template <class Column>
  __device__ lane_type of_row(const Column& each) const {
    return convert<T>(each(row_, 0));
  }

  __device__ static constexpr bool wants_d_p() { return Gradients > 0; }
  __device__ static constexpr bool wants_d_q() { return Gradients > 1; }
  __device__ static constexpr bool wants_hessian() { return Gradients > 2; }
  __device__ void set_d_p(std::size_t i, lane_type x) {
    if (inside(i)) d_p_[i] = x.r;
  }
  __device__ void set_d_q(std::size_t i, lane_type x) {
    if (inside(i)) d_q_[i] = x.r;
  }

 private:
  __device__ bool inside(std::size_t i) const { return !padded || i * Team + member() < width_; }

  const Job& job_;
  std::size_t row_, width_;
  share<typename decltype(Job::p)::element_type> p_;
  share<typename decltype(Job::q)::element_type> q_;
  share<T> d_p_, d_q_;
};

// For both these sizes of block, resident_blocks leaves a thread of double 96 registers. For 256 it would be 128.
inline constexpr unsigned short_row_block = 128, long_row_block = 320;
template <unsigned Team>
inline constexpr unsigned row_block = Team > warp_threads ? Team : short_row_block;

template <class Job, int Gradients, unsigned Team>
__global__ void __launch_bounds__(row_block<Team>, resident_blocks<typename Job::value_type>(row_block<Team>))
    dirichlet_kernel(Job job) {
  constexpr unsigned block = row_block<Team>;
  for (std::size_t row = thread_index<block>() / Team; row < job.p.rows(); row += thread_count<block>() / Team) {
    team_row<Job, Gradients, Team> rows(job, row);
    const auto totals = first_pass(typename Job::op{}, rows);
    const bool leader = rows.member() == 0;
    if (team_agrees<Team>(totals.moderate)) {
      [[maybe_unused]] const auto value = second_pass(typename Job::op{}, rows, totals);
      if constexpr (Job::op::has_value) {
        if (leader) job.value[row] = value.r;
      }
      if constexpr (Job::op::has_hessian) {
        if (leader && rows.wants_hessian()) job.common(row, 0) = common_curvature(typename Job::op{}, totals).r;
      }
    } else if (leader) {
      scalar::run_outlier_row(job, row);
    }
  }
}

template <int Gradients, unsigned Team, class Job>
void launch_teams(const gpu_call& gpu, const Job& job) {
  gpu.launch<row_block<Team>>(dirichlet_kernel<Job, Gradients, Team>, job.p.rows() * Team, largest_grid, job);
}

// The order of a row's sum leaves no team between one thread and a warp. A block combines more slowly than a warp, so
// it is used only where the rows are long, and so few that a warp each would leave most of a large GPU idle.
template <int Gradients, class Call>
void execute(const gpu_call& gpu, const with_gradients<Gradients, Call>& call) {
  constexpr std::size_t few_rows = 1024, long_row = 1024;
  const std::size_t rows = call.rows();
  if (rows == 0) return;
  const auto job = job_for(call, 0, rows);
  if (job.p.cols() <= row_slots) return launch_teams<Gradients, 1>(gpu, job);
  if (job.p.cols() < long_row || rows >= few_rows) return launch_teams<Gradients, warp_threads>(gpu, job);
  launch_teams<Gradients, long_row_block>(gpu, job);
}

}  // namespace
}  // namespace gammut::detail
