// The front end of the functions of Dirichlet rows, and their executors on the host and in a thread.
#pragma once

#include <gammut/detail/arrays/overlap.hpp>
#include <gammut/detail/distributions/dirichlet_rows.hpp>
#include <gammut/detail/drivers/dispatch.hpp>
#include <gammut/detail/rows/executor.hpp>
#include <gammut/detail/rows/shapes.hpp>

namespace gammut::detail {

// The job as the caller gave it, and how many of its matrices of derivatives were given.
template <class Op, class T, class P = any_matrix<T>, class Q = any_matrix<T>>
struct dirichlet_call {
  const rows_job<Op, T, P, Q>& given;
  int gradients;

  GAMMUT_MEMBER std::size_t rows() const {
    if constexpr (Op::has_value) {
      return given.value.size();
    } else {
      return given.p.rows() == 1 ? given.q.rows() : given.p.rows();
    }
  }
};

namespace {

// A call whose type tells that number too, so that a GPU's kernel can leave out the other derivatives.
template <int Gradients, class Call>
struct with_gradients : Call {};

// Either input, but not both, may be one row for all.
template <class Op, class T, class P, class Q>
GAMMUT_MEMBER bool shapes_fit(const char* function, const dirichlet_call<Op, T, P, Q>& call) {
  const auto& [p, q, value, d_p, d_q, common] = call.given;
  const shape wanted{call.rows(), p.cols()};
  const extent width{Op::p_name, p.cols(), "components"}, values{"the output", wanted.rows, "elements"};
  const char* const gradient = Op::has_value ? "a gradient" : "the output";
  return agree(function, width, {Op::q_name, q.cols(), "components"}) &&
         (wanted.rows == 0 || has_some(function, width)) &&
         ((p.rows() == 1 && q.rows() != 1) || agree(function, {Op::p_name, p.rows(), "rows"}, values)) &&
         (q.rows() == 1 || agree(function, {Op::q_name, q.rows(), "rows"}, values)) &&
         (call.gradients < 1 || has_shape(function, gradient, shape_of(d_p), wanted)) &&
         (call.gradients < 2 ||
          has_shape(function, call.gradients < 3 ? gradient : "diagonal", shape_of(d_q), wanted)) &&
         (call.gradients < 3 || agree(function, {"common", common.rows(), "elements"}, values));
}

template <class Op, class T, class P, class Q>
void check(on_host host, const dirichlet_call<Op, T, P, Q>& call) {
  shapes_fit(host.function, call);
  const auto& [p, q, value, d_p, d_q, common] = call.given;
  const footprint inputs[] = {footprint(p), footprint(q)};
  const footprint outputs[] = {footprint(value), footprint(d_p), footprint(d_q), footprint(common)};
  check_overlap(host.function, inputs, outputs);
}

// `count` rows of a checked call, from `first` on.
template <class Op, class T, class P, class Q>
rows_job<Op, T, P, Q> job_for(const dirichlet_call<Op, T, P, Q>& call, std::size_t first, std::size_t count) {
  const auto& [p, q, value, d_p, d_q, common] = call.given;
  return {some_rows(p, first, count),
          some_rows(q, first, count),
          Op::has_value ? strided_span<T>(&value[first], count, value.stride()) : value,
          some_rows(d_p, first, count),
          some_rows(d_q, first, count),
          some_rows(common, first, count)};
}

// Threads share out whole rows. `job_of(first, count)` is the job for some of them.
template <class JobOf>
void share_out_rows(std::size_t rows, std::size_t width, const JobOf& job_of) {
  constexpr std::size_t least_components_per_thread = 2048;  // 15 microseconds or more
  if (rows == 0) return;
  for_parts(rows, (least_components_per_thread - 1) / width + 1,
            [&](std::size_t first, std::size_t last) { dispatch(job_of(first, last - first)); });
}

// For one row.
template <class Job>
GAMMUT_HOST_DEVICE void run_in_thread(const Job& job, bool fits) {
  if (fits) return run(scalar::target{}, job);
  scalar::fill_row(job, 0, scalar::outside_domain<scalar::lane<typename Job::value_type>>());
}

template <int Gradients, class Executor, class Call>
GAMMUT_MEMBER void submit_with(const Executor& executor, const Call& call) {
  if constexpr (std::is_same_v<Executor, on_host> || std::is_same_v<Executor, in_thread>) {
    submit(executor, call);
  } else {
    submit(executor, with_gradients<Gradients, Call>{call});
  }
}

template <class Op, class T>
void execute(on_host /*host*/, const dirichlet_call<Op, T>& call) {
  share_out_rows(call.rows(), call.given.p.cols(),
                 [&](std::size_t first, std::size_t count) { return job_for(call, first, count); });
}

template <class Op, class T, class P, class Q>
GAMMUT_HOST_DEVICE void execute(in_thread thread, const dirichlet_call<Op, T, P, Q>& call) {
  run_in_thread(call.given, shapes_fit(thread.function, call));
}

template <class Op, class T, class Executor, class P, class Q, class... Gradients>
GAMMUT_MEMBER void submit_dirichlet(const Executor& executor, const P& p, const Q& q, strided_span<T> value,
                                    Gradients&... gradients) {
  auto p_rows = input_for<Executor, T>(p);
  auto q_rows = input_for<Executor, T>(q);
  using Job = rows_job<Op, T, decltype(p_rows), decltype(q_rows)>;
  using Call = dirichlet_call<Op, T, decltype(p_rows), decltype(q_rows)>;
  const Job job{p_rows, q_rows, value, matrix_of(gradients)...};
  submit_with<sizeof...(Gradients)>(executor, Call{job, sizeof...(Gradients)});
}

template <class Op, class P, class Q, class T>
inline constexpr bool are_dirichlet_inputs = computes_in<P, T> &&
                                             (computes_in<Q, T> || (Op::q_is_counts && std::is_integral_v<entry_t<Q>>));

// One row, whose value is returned.
template <class Op, class P, class Q, class... Gradients>
GAMMUT_HOST_DEVICE real_for<P> dirichlet_row(const char* function, P& p, Q& q, Gradients&... gradients) {
  using T = real_for<P>;
  using types = verdict_for<
      on_caller, reads<P, array_rank>, reads<Q, array_rank>, writes<Gradients, array_rank>...,
      demands<are_dirichlet_inputs<Op, P, Q, T> && (is_output_of<Gradients, T> && ...), mistake::mixed_types>>;
  types::explain();
  T value = 0;
  if constexpr (types::ok) submit_dirichlet<Op, T>(on_caller{function}, p, q, {&value, 1, 1}, gradients...);
  return value;
}

// A batch. A gradient that is an array is one row.
template <class Op, class Executor, class P, class Q, class Value, class... Gradients>
void dirichlet_rows(const Executor& executor, P& p, Q& q, Value& value, Gradients&... gradients) {
  using T = real_for<Value>;
  using types = verdict_for<
      Executor, reads<P, array_or_matrix>, reads<Q, array_or_matrix>, writes<Value, array_rank>,
      writes<Gradients, array_or_matrix>...,
      demands<are_dirichlet_inputs<Op, P, Q, T> && (is_output_of<Gradients, T> && ...), mistake::mixed_types>>;
  types::explain();
  if constexpr (types::ok) submit_dirichlet<Op, T>(executor, p, q, view_of(value), gradients...);
}

// One row with its Hessian. The Result has the value and the Hessian's common term.
template <class Op, class Result, class P, class Q, class DP, class Diagonal>
GAMMUT_HOST_DEVICE Result dirichlet_hessian_row(const char* function, P& p, Q& q, DP& d_p, Diagonal& diagonal) {
  Result result{};
  span<real_for<P>> common{&result.common, 1};
  result.value = dirichlet_row<Op>(function, p, q, d_p, diagonal, common);
  return result;
}

// A batch with its Hessians.
template <class Op, class Executor, class P, class Q, class Value, class DP, class Diagonal, class Common>
void dirichlet_hessian_rows(const Executor& executor, P& p, Q& q, Value& value, DP& d_p, Diagonal& diagonal,
                            Common& common) {
  using T = real_for<Value>;
  using types = verdict_for<Executor, writes<Value, array_rank>, writes<Common, array_rank>,
                            demands<is_output_of<Common, T>, mistake::mixed_types>>;
  types::explain();
  if constexpr (types::ok) {
    const strided_span<T> each = view_of(common);
    matrix_view<T> column{each.data(), each.size(), 1, each.stride(), 1};
    dirichlet_rows<Op>(executor, p, q, value, d_p, diagonal, column);
  }
}

// A batch for a function that has a result for each component, and no value.
template <class Op, class Executor, class P, class Q, class Out>
void dirichlet_components(const Executor& executor, P& p, Q& q, Out& out) {
  strided_span<real_for<Out>> no_values;
  dirichlet_rows<Op>(executor, p, q, no_values, out);
}

}  // namespace
}  // namespace gammut::detail
