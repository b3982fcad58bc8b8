// Entmax for any α: each row goes to the map that its α calls for.
#if !defined(GAMMUT_DETAIL_SIMPLEX_ENTMAX)
#define GAMMUT_DETAIL_SIMPLEX_ENTMAX

#include <gammut/detail/simplex/closed_forms.hpp>
#include <gammut/detail/simplex/entmax_backward.hpp>
#include <gammut/detail/simplex/entmax_gentle.hpp>
#include <gammut/detail/simplex/entmax_steep.hpp>
#include <gammut/detail/simplex/softmax.hpp>

#define GAMMUT_KERNELS "gammut/detail/simplex/entmax.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class Task, class Team, class Job>
GAMMUT_INLINE void run_general(Task task, const Team& team, const Job& job, std::size_t row, bool steep) {
  steep ? run_row(steep_map{}, task, team, job, row) : run_row(gentle_map{}, task, team, job, row);
}

template <class Task, class Team, class Job>
GAMMUT_PASS void run_row(entmax_map /*map*/, Task task, const Team& team, const Job& job, std::size_t row) {
  const lane<typename Job::value_type> alpha = job.alpha[row];
  if (!all(is_finite(alpha) && alpha >= 1)) {
    if (std::is_same_v<Task, support_task> && team.member() == 0) job.integers.set(row, 0);
    return fill_with_nan(team, job, row);
  }
  if constexpr (std::is_same_v<Task, alpha_task>) {
    run_alpha(team, job, row);
  } else {
    if (all(alpha == 1)) return run_row(softmax_map{}, task, team, job, row);
    if (all(alpha == 1.5)) return run_row(entmax15_map{}, task, team, job, row);
    if (all(alpha == 2)) return run_row(sparsemax_map{}, task, team, job, row);
    run_general(task, team, job, row, all(alpha > 2));
  }
}

#endif
