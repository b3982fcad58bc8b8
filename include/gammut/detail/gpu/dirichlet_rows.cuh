// Functions of Dirichlet rows on device memory: a thread for each short row, and a warp or a block for each long one.
#pragma once

#include <gammut/detail/distributions/dirichlet_call.hpp>
#include <gammut/detail/gpu/row_sums.cuh>
#include <gammut/detail/gpu/teams.cuh>

namespace gammut::detail {
namespace {

// These hide a user's names, as in lane.inl.
template <int>
void first_pass() = delete;
template <int>
void second_pass() = delete;
template <int>
void common_curvature() = delete;

// A layout, as in rows/layouts.hpp, in which neighbouring threads hold neighbouring elements of one row.
template <class Job, unsigned Team, class T = typename Job::value_type>
class team_row : public scalar::job_rows<Job> {
  using scalar::job_rows<Job>::job_;
  using scalar::job_rows<Job>::first_;

 public:
  using lane_type = scalar::lane<T>;
  using sum = team_sum<T, Team>;

  __device__ team_row(const Job& job, std::size_t row) : scalar::job_rows<Job>(job, row) {}
  __device__ std::size_t steps() const { return (this->width() + Team - 1) / Team; }
  __device__ lane_type p(std::size_t i) const { return inside(i) ? convert<T>(job_.p(first_, column(i))) : T(1); }
  __device__ lane_type q(std::size_t i) const { return inside(i) ? convert<T>(job_.q(first_, column(i))) : T(1); }
  __device__ lane_type without_padding(std::size_t i, lane_type x) const { return inside(i) ? x : lane_type(0); }
  __device__ lane_type greatest(lane_type x) const { return thread_team(Team).reduce(x, scalar::larger_of_two{}); }
  __device__ void set_d_p(std::size_t i, lane_type x) {
    if (inside(i)) job_.d_p(first_, column(i)) = x.r;
  }
  __device__ void set_d_q(std::size_t i, lane_type x) {
    if (inside(i)) job_.d_q(first_, column(i)) = x.r;
  }

 private:
  __device__ static std::size_t column(std::size_t i) { return i * Team + threadIdx.x % Team; }
  __device__ bool inside(std::size_t i) const { return column(i) < this->width(); }
};

template <class Job, unsigned Team>
__global__ void __launch_bounds__(block_threads) dirichlet_kernel(Job job) {
  for (std::size_t row = thread_index() / Team; row < job.p.rows(); row += thread_count() / Team) {
    if constexpr (Team == 1) {
      scalar::run_across(job, row, 1);
    } else {
      team_row<Job, Team> rows(job, row);
      const auto totals = first_pass(typename Job::op{}, rows);
      const bool leader = threadIdx.x % Team == 0;
      if (Team == warp_threads ? __all_sync(whole_warp, totals.moderate) : __syncthreads_and(totals.moderate)) {
        const auto value = second_pass(typename Job::op{}, rows, totals);
        if (Job::op::has_value && leader) job.value[row] = value.r;
        if constexpr (Job::op::has_hessian) {
          if (leader && rows.wants_hessian()) job.common(row, 0) = common_curvature(typename Job::op{}, totals).r;
        }
      } else if (leader) {
        scalar::run_outlier_row(job, row);
      }
    }
  }
}

// The order of a row's sum leaves no team between one thread and a warp.
template <class Op, class T, class P, class Q>
void execute(const gpu_call& gpu, const dirichlet_call<Op, T, P, Q>& call) {
  using Job = rows_job<Op, T, P, Q>;
  const std::size_t rows = call.rows();
  if (rows == 0) return;
  const Job job = job_for(call, 0, rows);
  const unsigned team = team_size_for(rows, job.p.cols(), row_slots);
  if (team == 1) return gpu.launch(dirichlet_kernel<Job, 1>, rows, largest_grid, job);
  if (team <= warp_threads)
    return gpu.launch(dirichlet_kernel<Job, warp_threads>, rows * warp_threads, largest_grid, job);
  gpu.launch(dirichlet_kernel<Job, block_threads>, rows * block_threads, largest_grid, job);
}

}  // namespace
}  // namespace gammut::detail
