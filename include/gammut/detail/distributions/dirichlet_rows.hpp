// Runs a function of Dirichlet rows on lanes.
//
// Such a function takes a row p of concentrations, chances or logits, and a row q, or else p twice. It is a tag type
// that derives from dirichlet_op, and overloads on the layouts of rows/layouts.hpp:
//   first_pass(tag, rows)           the rows' totals, whose member `moderate` says where second_pass may run on lanes
//   second_pass(tag, rows, totals)  the value; it also sets every element of each derivative that the rows want
//   special_row(tag, row)           for one other row: its results, if they are special.
//                                   If they are not, both passes run on the type `wide`.
//   common_curvature(tag, totals)   if it has a Hessian by p, diag(d) + c·11ᵀ: c. second_pass hands d to set_d_q.
// An output may be an input, so second_pass must not read an element after it has set that element's derivative.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_DIRICHLET_ROWS)
#define GAMMUT_DETAIL_DISTRIBUTIONS_DIRICHLET_ROWS

#include <gammut/detail/drivers/domain.hpp>
#include <gammut/detail/drivers/operation.hpp>
#include <gammut/detail/rows/layouts.hpp>

namespace gammut::detail {

struct dirichlet_op {
  static constexpr const char *p_name = "alpha", *q_name = "alpha";
  static constexpr bool q_is_counts = false;  // so it may hold integers
  static constexpr bool has_value = true;     // or else d_p is the result
  static constexpr bool has_hessian = false;
};

}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/dirichlet_rows.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// Each function overloads these later. They hide a user's names, as in lane.inl.
template <int>
void first_pass() = delete;
template <int>
void second_pass() = delete;
template <int>
void special_row() = delete;
template <int>
void common_curvature() = delete;

template <class Job, class T = typename Job::value_type>
GAMMUT_FN void fill_row(const Job& job, std::size_t row, special<lane<T>> result) {
  for (std::size_t i = 0; i < job.d_p.cols(); ++i) job.d_p(row, i) = result.gradient.r;
  for (std::size_t i = 0; i < job.d_q.cols(); ++i) job.d_q(row, i) = result.gradient.r;
  if constexpr (Job::op::has_value) job.value[row] = result.value.r;
  if (Job::op::has_hessian && job.common.cols() != 0) job.common(row, 0) = result.gradient.r;
}

// The sum of a point or of chances may be up to 2^-10 from 1, which admits a row that was rounded to __half or printed
// to four places.
template <class V>
GAMMUT_INLINE typename V::mask is_on_simplex([[maybe_unused]] V overshoot) {
  if constexpr (is_wide<V>) {
    return true;
  } else {
    return bits_within(abs(overshoot), 0, format<typename V::value_type>::power_of_two(-10) + 1);
  }
}

// Whether |x| is moderate or less, or above that by at most the spare binades.
template <class V>
GAMMUT_INLINE typename V::mask is_not_huge([[maybe_unused]] V x, [[maybe_unused]] int spare_binades = 0) {
  if constexpr (is_wide<V>) {
    return true;
  } else {
    using T = typename V::value_type;
    return bits_within(abs(x), 0, format<T>::power_of_two(moderate_binades<T> + spare_binades));
  }
}

// For special_row: whether each p of a row is finite and positive.
template <class Rows>
GAMMUT_FN bool has_valid_concentrations(const Rows& row) {
  bool valid = true;
  for (std::size_t i = 0; i < row.steps(); ++i) valid = valid && is_positive_finite(row.p(i));
  return valid;
}

// A row with a parameter that is invalid or not moderate. The job is copied so that the caller's can stay in registers.
template <class Job, class T = typename Job::value_type>
GAMMUT_RARE void run_outlier_row(const Job job, std::size_t row) {
  constexpr typename Job::op op{};
  if (const auto s = special_row(op, across_rows<Job>(job, row, 1)); s.found) return fill_row(job, row, s);
  wide_row<Job> rows(job, row);
  const auto totals = first_pass(op, rows);
  [[maybe_unused]] const auto value = second_pass(op, rows, totals);
  if constexpr (Job::op::has_value) job.value[row] = value.template to<T>();
  if constexpr (Job::op::has_hessian) {
    if (rows.wants_hessian()) job.common(row, 0) = common_curvature(op, totals).template to<T>();
  }
}

template <class Job>
GAMMUT_FN void run_across(const Job& job, std::size_t first, int count) {
  across_rows<Job> rows(job, first, count);
  const auto totals = first_pass(typename Job::op{}, rows);
  if (any(totals.moderate)) {
    [[maybe_unused]] const auto value = second_pass(typename Job::op{}, rows, totals);
    if constexpr (Job::op::has_value) rows.write(job.value, value, totals.moderate);
    if constexpr (Job::op::has_hessian) {
      if (rows.wants_hessian())
        rows.write(job.common.column(0), common_curvature(typename Job::op{}, totals), totals.moderate);
    }
    rows.write_derivatives(totals.moderate);
  }
  if (all(totals.moderate)) return;
  for (int i = 0; i < count; ++i) {
    if (!holds_at(totals.moderate, i)) scalar::run_outlier_row(job, first + static_cast<std::size_t>(i));
  }
}

template <class Job>
GAMMUT_FN void run_along(const Job& job, std::size_t row) {
  along_row<Job> rows(job, row);
  const auto totals = first_pass(typename Job::op{}, rows);
  if (!all(totals.moderate)) return scalar::run_outlier_row(job, row);
  [[maybe_unused]] const auto value = second_pass(typename Job::op{}, rows, totals);
  if constexpr (Job::op::has_value) job.value[row] = element(value, 0);
  if constexpr (Job::op::has_hessian) {
    if (rows.wants_hessian()) job.common(row, 0) = element(common_curvature(typename Job::op{}, totals), 0);
  }
}

// The Job is a rows_job, or derives from one.
template <class Job, class T = typename Job::value_type>
GAMMUT_INLINE void run_dirichlet_rows(const Job& job) {
  constexpr std::size_t size = lane<T>::size;
  const std::size_t width = job.p.cols();
  for (std::size_t row = 0; row < job.p.rows();) {
    const std::size_t left = job.p.rows() - row, count = left < size ? left : size;
    // Either way, the totals cost about one step more.
    if (width <= row_slots && width + 1 <= count * ((width + size - 1) / size + 1)) {
      run_across(job, row, static_cast<int>(count));
      row += count;
    } else {
      run_along(job, row++);
    }
  }
}

template <class Op, class T, class P, class Q>
GAMMUT_FN void run(target /*isa*/, const rows_job<Op, T, P, Q>& job) {
  run_dirichlet_rows(job);
}

#endif
