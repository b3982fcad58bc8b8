// The front end of the evidential losses of K classes, and their executors on the host and in a thread. On a GPU they
// have that of gpu/dirichlet_rows.cuh.
#pragma once

#include <gammut/detail/distributions/dirichlet_call.hpp>
#include <gammut/detail/losses/multiclass.hpp>

namespace gammut::detail {

// The job as the caller gave it, and whether d_alpha was given.
template <class Job>
struct multiclass_call {
  const Job& given;
  bool has_gradient;

  GAMMUT_MEMBER std::size_t rows() const { return given.value.size(); }
};

namespace {

// An input has something for each value, or one thing for all.
[[maybe_unused]] GAMMUT_MEMBER bool serves(const char* function, extent input, extent values) {
  return input.count == 1 || agree(function, input, values);
}

template <class T, class Column>
GAMMUT_MEMBER bool serves(const char* function, const char* name, const row_numbers<T, Column>& input, extent values) {
  return input.each.cols() == 0 || serves(function, {name, input.each.rows(), "elements"}, values);
}

template <class Job>
GAMMUT_MEMBER bool shapes_fit(const char* function, const multiclass_call<Job>& call) {
  // A label is compared in the working type, which must hold every index.
  constexpr std::size_t most_in_float = std::size_t{1} << 24U;
  const Job& job = call.given;
  const extent width{"alpha", job.p.cols(), "classes"}, values{"the output", call.rows(), "elements"};
  bool fits =
      (call.rows() == 0 || has_some(function, width)) && serves(function, {"alpha", job.p.rows(), "rows"}, values);
  if constexpr (Job::op::q_is_counts) {
    fits = fits && agree(function, width, {"votes", job.q.cols(), "classes"}) &&
           serves(function, {"votes", job.q.rows(), "rows"}, values);
  } else {
    fits = fits && serves(function, "labels", job.labels, values) &&
           (!format<typename Job::value_type>::single || width.count <= most_in_float ||
            misfit(function, "alpha has %zu classes, but float can label only %zu", width.count, most_in_float));
  }
  return fits && serves(function, "kl_weight", job.kl_weights, values) &&
         (!call.has_gradient || has_shape(function, "d_alpha", shape_of(job.d_p), {call.rows(), width.count}));
}

template <class Job>
void check(on_host host, const multiclass_call<Job>& call) {
  shapes_fit(host.function, call);
  const Job& job = call.given;
  const footprint inputs[] = {footprint(job.p), footprint(job.q), footprint(job.labels.each),
                              footprint(job.kl_weights.each)};
  const footprint outputs[] = {footprint(job.value), footprint(job.d_p)};
  check_overlap(host.function, inputs, outputs);
}

// `count` rows of a checked call, from `first` on.
template <class Job>
Job job_for(const multiclass_call<Job>& call, std::size_t first, std::size_t count) {
  Job job = call.given;
  job.p = some_rows(job.p, first, count);
  job.q = some_rows(job.q, first, count);
  job.labels.each = some_rows(job.labels.each, first, count);
  job.kl_weights.each = some_rows(job.kl_weights.each, first, count);
  job.value = {&job.value[first], count, job.value.stride()};
  job.d_p = some_rows(job.d_p, first, count);
  return job;
}

template <class Job>
void execute(on_host /*host*/, const multiclass_call<Job>& call) {
  share_out_rows(call.rows(), call.given.p.cols(),
                 [&](std::size_t first, std::size_t count) { return job_for(call, first, count); });
}

template <class Job>
GAMMUT_HOST_DEVICE void execute(in_thread thread, const multiclass_call<Job>& call) {
  run_in_thread(call.given, shapes_fit(thread.function, call));
}

template <class Executor, class T, class Numbers>
GAMMUT_MEMBER auto numbers_for(const Numbers& numbers) {
  if constexpr (is_range<const Numbers>) {
    const auto column = matrix_of(numbers).transposed();
    return row_numbers<T, input_t<Executor, T, decltype(column)>>{input_for<Executor, T>(column), 0};
  } else {
    const default_fp_mode mode;
    return row_numbers<T, input_t<Executor, T, matrix_view<const T>>>{{}, convert<T>(numbers)};
  }
}

template <class Op, class T, class Executor, class Alpha, class Votes, class Labels, class Weights, class... Gradient>
GAMMUT_MEMBER void submit_multiclass(const Executor& executor, fit_kind kind, const Alpha& alpha, const Votes& votes,
                                     const Labels& labels, const Weights& kl_weight, strided_span<T> value,
                                     Gradient&... d_alpha) {
  auto p = input_for<Executor, T>(alpha);
  auto q = input_for<Executor, T>(votes);
  const auto classes = numbers_for<Executor, T>(labels);
  const auto weights = numbers_for<Executor, T>(kl_weight);
  using Job = multiclass_job<Op, T, decltype(p), decltype(q), decltype(classes.each), decltype(weights.each)>;
  const Job job{{p, q, value, matrix_of(d_alpha)...}, classes, weights, kind};
  submit_with<sizeof...(Gradient)>(executor, multiclass_call<Job>{job, sizeof...(Gradient) != 0});
}

// An array of integers will do too.
template <class A, class T>
inline constexpr bool is_number_or_holds =
    rank_bit<A> == number_rank || computes_in<A, T> || std::is_integral_v<entry_t<A>>;

// `Rows` are the ranks that alpha, the votes and d_alpha may have, and `Numbers` those of the labels and the weights.
// `d_alpha` is one argument, or none.
template <fit_kind Kind, unsigned Rows, unsigned Numbers, class Executor, class Alpha, class Targets, class Weights,
          class Value, class... Gradient>
GAMMUT_MEMBER void multiclass(const Executor& executor, Alpha& alpha, Targets& targets, Weights& kl_weight,
                              Value& value, Gradient&... d_alpha) {
  using T = real_for<Value>;
  constexpr bool has_votes = Kind == fit_kind::votes;
  constexpr bool one_type = computes_in<Alpha, T> && is_number_or_holds<Targets, T> && is_number_or_holds<Weights, T> &&
                            (is_output_of<Gradient, T> && ...);
  using types =
      verdict_for<Executor, reads<Alpha, Rows>, reads<Targets, has_votes ? Rows : Numbers>, reads<Weights, Numbers>,
                  writes<Value, array_rank>, writes<Gradient, Rows>..., demands<one_type, mistake::mixed_types>>;
  types::explain();
  if constexpr (types::ok && has_votes) {
    submit_multiclass<votes_loss_op, T>(executor, Kind, alpha, targets, 0, kl_weight, view_of(value), d_alpha...);
  } else if constexpr (types::ok) {
    const matrix_view<const T> no_votes;
    submit_multiclass<label_loss_op, T>(executor, Kind, alpha, no_votes, targets, kl_weight, view_of(value),
                                        d_alpha...);
  }
}

// One row, whose value is returned.
template <fit_kind Kind, class Alpha, class Target, class Weight, class... Gradient>
GAMMUT_HOST_DEVICE real_for<Alpha> multiclass_row(const char* function, Alpha& alpha, Target& target, Weight& kl_weight,
                                                  Gradient&... d_alpha) {
  real_for<Alpha> value[1] = {};
  using types = verdict_for<on_caller, reads<Alpha, array_rank>,
                            std::conditional_t<Kind == fit_kind::votes, all_of_rules<>, needs_no_output<Target>>,
                            needs_no_output<Weight>>;
  types::explain();
  if constexpr (types::ok) {
    multiclass<Kind, array_rank, number_rank>(on_caller{function}, alpha, target, kl_weight, value, d_alpha...);
  }
  return value[0];
}

// A batch. An array of concentrations or votes is one row.
template <fit_kind Kind, class Executor, class... Arguments>
void multiclass_rows(const Executor& executor, Arguments&... arguments) {
  multiclass<Kind, array_or_matrix, number_rank | array_rank>(executor, arguments...);
}

}  // namespace
}  // namespace gammut::detail
