// Checks a call of dirichlet_kl or dirichlet_kl_grad, and runs it.
#pragma once

#include <gammut/detail/special/stirling.hpp>
#include <gammut/detail/sums/row_sums.hpp>

namespace gammut::detail {
namespace {

// One row per value. An input that is one row for all has a row stride of 0; an unwanted gradient has no columns.
template <class T, class P, class Q>
struct kl_job {
  using value_type = T;
  matrix_view<const P> p;
  matrix_view<const Q> q;
  strided_span<T> value;
  matrix_view<T> d_p = {}, d_q = {};
};

}  // namespace
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/dirichlet_kl.inl"
#include <gammut/detail/lanes/for_each_isa.inl>
#define GAMMUT_KERNELS "gammut/detail/distributions/row_layouts.inl"
#include <gammut/detail/lanes/for_each_isa.inl>

namespace gammut::detail {
namespace {

template <class T>
matrix_view<T> with_rows(matrix_view<T> m, std::size_t rows) {
  return {m.data(), rows, m.cols(), m.rows() == 1 ? 0 : m.row_stride(), m.col_stride()};
}

// The job, checked and with a row of p and q per value. `gradients` is how many of d_p and d_q were passed.
template <class Job>
Job checked_kl_job(const char* function, const Job& job, int gradients) {
  const std::size_t rows = job.value.size(), width = job.p.cols();
  if (job.q.cols() != width) bad_call(function, "p has %zu components, but q has %zu", width, job.q.cols());
  if (width == 0 && rows != 0) bad_call(function, "p and q have %zu components, and need at least 1", width);
  const bool p_fits = job.p.rows() == rows, q_fits = job.q.rows() == rows;
  if (!(p_fits && q_fits) && !(p_fits && job.q.rows() == 1) && !(q_fits && job.p.rows() == 1)) {
    bad_call(function, "p has %zu rows and q has %zu, but the output has %zu elements", job.p.rows(), job.q.rows(),
             rows);
  }
  for (int i = 0; i < gradients; ++i) {
    const auto d = i == 0 ? job.d_p : job.d_q;
    if (d.rows() == rows && d.cols() == width) continue;
    bad_call(function, "a gradient is %zu x %zu, but must be %zu x %zu", d.rows(), d.cols(), rows, width);
  }
  const footprint inputs[] = {footprint(job.p), footprint(job.q)};
  const footprint outputs[] = {footprint(job.value), footprint(job.d_p), footprint(job.d_q)};
  check_overlap(function, inputs, outputs);
  return {with_rows(job.p, rows), with_rows(job.q, rows), job.value, job.d_p, job.d_q};
}

template <class T>
matrix_view<T> some_rows(matrix_view<T> m, std::size_t first, std::size_t count) {
  return {m.row(first).data(), count, m.cols(), m.row_stride(), m.col_stride()};
}

// Threads share out whole rows.
template <class Job>
void run_kl_rows(const Job& job) {
  constexpr std::size_t least_components_per_thread = 2048;  // 15 microseconds or more
  if (job.value.empty()) return;
  const std::size_t least_rows = (least_components_per_thread - 1) / job.p.cols() + 1;
  for_parts(job.value.size(), least_rows, [&](std::size_t first, std::size_t last) {
    const std::size_t count = last - first;
    dispatch(Job{some_rows(job.p, first, count),
                 some_rows(job.q, first, count),
                 {&job.value[first], count, job.value.stride()},
                 some_rows(job.d_p, first, count),
                 some_rows(job.d_q, first, count)});
  });
}

template <class Job>
GAMMUT_HOST_DEVICE void run_kl([[maybe_unused]] const char* function, const Job& job, int gradients) {
#if defined(__CUDA_ARCH__)  // one row
  const std::size_t width = job.p.cols();
  if (width == 0 || job.q.cols() != width || (gradients > 0 && job.d_p.cols() != width) ||
      (gradients > 1 && job.d_q.cols() != width)) {
    return scalar::fill_row_with_nan(job, 0);
  }
  run(scalar::target{}, job);
#else
  run_kl_rows(checked_kl_job(function, job, gradients));
#endif
}

template <class A, class T>
inline constexpr bool computes_in = std::is_same_v<working_t<entry_t<A>>, T>;

template <class P>
using kl_result_t = std::conditional_t<computes_in<P, float>, float, double>;

template <class T, class P, class Q>
using kl_job_for = kl_job<T, entry_t<P>, entry_t<Q>>;

template <class P, class Q, class... Gradients>
GAMMUT_HOST_DEVICE kl_result_t<P> kl_of_row(const char* function, P& p, Q& q, Gradients&... gradients) {
  using T = kl_result_t<P>;
  constexpr bool supported =
      is_range<P> && is_range<Q> && computes_in<P, T> && computes_in<Q, T> && (is_output_of<Gradients, T> && ...);
  static_assert(supported, "gammut: p, q and their writable gradients must be arrays, all of float or all of double");
  T value = 0;
  if constexpr (supported) {
    const kl_job_for<T, P, Q> job{matrix_of(p), matrix_of(q), {&value, 1, 1}, matrix_of(gradients)...};
    run_kl(function, job, sizeof...(Gradients));
  }
  return value;
}

// Calls run(function, job, gradients) if the types make a batch. A gradient that is an array is one row.
template <class Run, class P, class Q, class Value, class... Gradients>
void kl_of_rows(const Run& run, const char* function, P& p, Q& q, Value& value, Gradients&... gradients) {
  using T = kl_result_t<Value>;
  constexpr bool supported = computes_in<P, T> && computes_in<Q, T> && is_output_of<Value, T> &&
                             ((std::is_convertible_v<Gradients, matrix_view<T>> || is_output_of<Gradients, T>)&&...);
  static_assert(supported,
                "gammut: a batch takes p and q as gammut::rows or as one array, a writable array for the values and "
                "writable gammut::rows for the gradients, all of float or all of double");
  if constexpr (supported) {
    const kl_job_for<T, P, Q> job{matrix_of(p), matrix_of(q), view_of(value), matrix_of(gradients)...};
    run(function, job, sizeof...(Gradients));
  }
}

struct kl_on_host {
  template <class Job>
  void operator()(const char* function, const Job& job, int gradients) const {
    run_kl(function, job, gradients);
  }
};

}  // namespace
}  // namespace gammut::detail
