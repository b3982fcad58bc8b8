// Checks a call of dirichlet_kl or dirichlet_kl_grad, and runs it.
#pragma once

#include <gammut/detail/special/stirling.hpp>
#include <gammut/detail/sums/row_sums.hpp>

namespace gammut::detail {
namespace {

// One row per value. An input that is one row for all has a row stride of 0; an unwanted gradient has no columns.
template <class T>
struct kl_job {
  matrix_view<const T> p, q;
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
GAMMUT_HOST_DEVICE matrix_view<T> with_rows(matrix_view<T> m, std::size_t rows) {
  return {m.data(), rows, m.cols(), m.rows() == 1 ? 0 : m.row_stride(), m.col_stride()};
}

// `gradients` is how many of d_p and d_q were passed.
template <class T>
void check_kl_call(const char* function, const kl_job<T>& job, int gradients) {
  const std::size_t rows = job.value.size(), width = job.p.cols();
  if (job.q.cols() != width) bad_call(function, "p has %zu components, but q has %zu", width, job.q.cols());
  if (width == 0 && rows != 0) bad_call(function, "p and q have %zu components, and need at least 1", width);
  if ((job.p.rows() != rows && job.p.rows() != 1) || (job.q.rows() != rows && job.q.rows() != 1)) {
    bad_call(function, "p has %zu rows and q has %zu, but the output has %zu elements", job.p.rows(), job.q.rows(),
             rows);
  }
  for (int i = 0; i < gradients; ++i) {
    const matrix_view<T> d = i == 0 ? job.d_p : job.d_q;
    if (d.rows() == rows && d.cols() == width) continue;
    bad_call(function, "a gradient is %zu x %zu, but must be %zu x %zu", d.rows(), d.cols(), rows, width);
  }
  const footprint inputs[] = {footprint(job.p), footprint(job.q)};
  const footprint outputs[] = {footprint(job.value), footprint(job.d_p), footprint(job.d_q)};
  check_overlap(function, inputs, outputs);
}

template <class T>
GAMMUT_HOST_DEVICE void run_kl([[maybe_unused]] const char* function, kl_job<T> job, int gradients) {
#if defined(__CUDA_ARCH__)
  const std::size_t width = job.p.cols();
  if (width == 0 || job.q.cols() != width || (gradients > 0 && job.d_p.cols() != width) ||
      (gradients > 1 && job.d_q.cols() != width)) {
    job.value[0] = scalar::quiet_nan<scalar::lane<T>>().r;
    return;
  }
  run(scalar::target{}, job);
#else
  check_kl_call(function, job, gradients);
  job.p = with_rows(job.p, job.value.size());
  job.q = with_rows(job.q, job.value.size());
  const default_fp_mode mode;
  dispatch(job);
#endif
}

template <class A, class T>
inline constexpr bool holds = is_real<T>&& std::is_same_v<typename value_of<A>::type, T>;

template <class P>
using kl_result_t = std::conditional_t<std::is_same_v<typename value_of<P>::type, float>, float, double>;

template <class P, class Q, class... Gradients>
GAMMUT_HOST_DEVICE kl_result_t<P> kl_of_row(const char* function, P& p, Q& q, Gradients&... gradients) {
  using T = kl_result_t<P>;
  constexpr bool supported = holds<P, T> && holds<Q, T> && (is_output_of<Gradients, T> && ...);
  static_assert(supported, "gammut: p, q and their writable gradients must be arrays, all of float or all of double");
  T value = 0;
  if constexpr (supported) {
    run_kl<T>(function, {matrix_of(p), matrix_of(q), {&value, 1, 1}, matrix_of(gradients)...}, sizeof...(Gradients));
  }
  return value;
}

template <class A, class T>
inline constexpr bool holds_rows = holds<A, T> || std::is_convertible_v<A, matrix_view<const T>>;

template <class P, class Q, class Value, class... Gradients>
void kl_of_rows(const char* function, P& p, Q& q, Value& value, Gradients&... gradients) {
  using T = kl_result_t<Value>;
  constexpr bool supported = holds_rows<P, T> && holds_rows<Q, T> && is_output_of<Value, T> &&
                             (std::is_convertible_v<Gradients, matrix_view<T>> && ...);
  static_assert(supported,
                "gammut: a batch takes p and q as gammut::rows or as one array, a writable array for the values and "
                "writable gammut::rows for the gradients, all of float or all of double");
  if constexpr (supported) {
    run_kl<T>(function, {matrix_of(p), matrix_of(q), view_of(value), gradients...}, sizeof...(Gradients));
  }
}

}  // namespace
}  // namespace gammut::detail
