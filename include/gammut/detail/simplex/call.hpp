// The front end of softmax, entmax and their kin, and their executors on the host and in a thread.
#pragma once

#include <gammut/detail/arrays/overlap.hpp>
#include <gammut/detail/drivers/dispatch.hpp>
#include <gammut/detail/rows/executor.hpp>
#include <gammut/detail/rows/shapes.hpp>
#include <gammut/detail/simplex/batch.hpp>

namespace gammut {

/// The support of a row is its `size` logits that are above `threshold`. For a NaN row they are 0 and NaN.
template <class T>
struct support_result {
  std::size_t size;
  T threshold;
};

}  // namespace gammut

namespace gammut::detail {

// `roles` says which members of the job were given.
template <class Map, class Task, class Job>
struct simplex_call {
  const Job& job;
  unsigned roles;
};

// The library is built without CUDA's 16-bit types.
template <class Map, class Task, class T, class In, class Gradient>
inline constexpr bool is_in_library<rows_request<simplex_call<Map, Task, simplex_job<T, In, Gradient>>>> =
    !is_half<In> && !is_half<Gradient>;

namespace {

// An argument, and the member of a job that it becomes. `in` and `alpha` come before these.
enum role : unsigned {
  gradient_role = 1,
  out_role = 2,
  values_role = 4,
  factor_role = 8,
  targets_role = 16,
  sizes_role = 32
};
template <role Role, class A>
struct argument_for {
  static constexpr unsigned bit = Role;
  A& argument;
};

// clang-format off
template <class A> GAMMUT_MEMBER argument_for<gradient_role, const A> from_gradient(const A& a) { return {a}; }
template <class A> GAMMUT_MEMBER argument_for<factor_role, const A> from_factors(const A& a) { return {a}; }
template <class A> GAMMUT_MEMBER argument_for<targets_role, const A> from_targets(const A& a) { return {a}; }
template <class A> GAMMUT_MEMBER argument_for<out_role, A> to_rows(A& a) { return {a}; }
template <class A> GAMMUT_MEMBER argument_for<values_role, A> to_values(A& a) { return {a}; }
template <class A> GAMMUT_MEMBER argument_for<sizes_role, A> to_sizes(A& a) { return {a}; }
// clang-format on

// One number, or an array of T with one for each row.
template <class A, class T>
using reads_per_row = all_of_rules<reads<A, number_rank | array_rank>,
                                   demands<!is_range<A> || std::is_same_v<entry_t<A>, T>, mistake::mixed_types>>;

// The rule for an argument of a call that computes in T.
template <class T, class Argument>
struct role_rule;
template <class T, class A>
struct role_rule<T, argument_for<gradient_role, A>>
    : all_of_rules<reads<A, array_or_matrix>, demands<computes_in<A, T>, mistake::mixed_types>> {};
template <class T, class A>
struct role_rule<T, argument_for<out_role, A>>
    : all_of_rules<writes<A, array_or_matrix>, demands<is_output_of<A, T>, mistake::mixed_types>> {};
template <class T, class A>
struct role_rule<T, argument_for<values_role, A>>
    : all_of_rules<writes<A, array_rank>, demands<is_output_of<A, T>, mistake::mixed_types>> {};
template <class T, class A>
struct role_rule<T, argument_for<factor_role, A>> : reads_per_row<A, T> {};
template <class T, class A>
struct role_rule<T, argument_for<targets_role, A>>
    : all_of_rules<reads<A, number_rank | array_rank>,
                   demands<std::is_integral_v<A> || std::is_integral_v<entry_t<A>>, mistake::real_targets>> {};
template <class T, class A>
struct role_rule<T, argument_for<sizes_role, A>>
    : all_of_rules<writes_numbers<A, array_rank>, demands<(integer_bytes<entry_t<A>> >= 4), mistake::sizes_type>> {};

template <class T, class A>
GAMMUT_MEMBER per_row<T> per_row_of(const A& argument) {
  if constexpr (is_range<const A>) {
    return {view_of(argument), true};
  } else {
    const default_fp_mode mode;
    return {{}, false, convert<T>(argument)};
  }
}

template <class Job, role Role, class A>
GAMMUT_MEMBER void assign(Job& job, argument_for<Role, A> given) {
  if constexpr (Role == gradient_role) {
    job.gradient = matrix_of(given.argument);
  } else if constexpr (Role == out_role) {
    job.out = matrix_of(given.argument);
  } else if constexpr (Role == values_role) {
    job.values = view_of(given.argument);
  } else if constexpr (Role == factor_role) {
    job.factor = per_row_of<typename Job::value_type>(given.argument);
  } else if constexpr (std::is_integral_v<A>) {
    job.integers.number = static_cast<std::uint64_t>(given.argument);
  } else {
    constexpr std::ptrdiff_t size = sizeof(entry_t<A>);
    const auto view = view_of(given.argument);
    auto* const bytes = reinterpret_cast<unsigned char*>(const_cast<entry_t<A>*>(view.data()));
    job.integers = {{bytes, view.size(), size, view.stride() * size, 1}, true, std::is_signed_v<entry_t<A>>};
  }
}

template <class Default, class... Arguments>
struct gradient_entry_of {
  using type = Default;
};
template <class Default, class A, class... More>
struct gradient_entry_of<Default, argument_for<gradient_role, A>, More...> {
  using type = entry_t<A>;
};

template <class Job>
GAMMUT_HOST_DEVICE bool shapes_fit(const char* function, const Job& job, unsigned roles, bool may_be_empty) {
  const shape in = shape_of(job.in);
  const extent rows{"the input", in.rows, "rows"};
  // nvcc 12.1 and earlier overlook a use that is in braces.
  [[maybe_unused]] const char* const integers =
      (roles & sizes_role) != 0 ? "the array of sizes" : "the array of targets";
  return (in.rows == 0 || may_be_empty || has_some(function, {"the input", in.cols, "columns"})) &&
         ((roles & gradient_role) == 0 || has_shape(function, "the gradient", shape_of(job.gradient), in)) &&
         ((roles & out_role) == 0 || has_shape(function, "the output", shape_of(job.out), in)) &&
         ((roles & values_role) == 0 ||
          agree(function, {"the array of results", job.values.size(), "elements"}, rows)) &&
         (!job.alpha.is_array || agree(function, {"alpha", job.alpha.array.size(), "elements"}, rows)) &&
         (!job.factor.is_array || agree(function, {"d_value", job.factor.array.size(), "elements"}, rows)) &&
         (!job.integers.is_array || agree(function, {integers, job.integers.bytes.rows(), "elements"}, rows));
}

template <class T>
void check_alpha(const char* function, T alpha) {
  if (bits_within(scalar::lane<T>(alpha), format<T>::power_of_two(0), format<T>::infinity)) return;
  refuse(function, "alpha is %g, but must be finite and at least 1", static_cast<double>(alpha));
}

template <class Job>
void check_simplex(const char* function, const Job& job, unsigned roles, bool may_be_empty) {
  shapes_fit(function, job, roles, may_be_empty);
  check_alpha(function, job.alpha.number);
  const footprint integers(job.integers.bytes), none;
  const bool sizes = (roles & sizes_role) != 0;
  const footprint outputs[] = {footprint(job.out), footprint(job.values), sizes ? integers : none};
  const footprint inputs[] = {footprint(job.in), footprint(job.gradient), footprint(job.alpha.array),
                              footprint(job.factor.array), sizes ? none : integers};
  check_overlap(function, inputs, outputs);
}

template <class Map, class Task, class Job>
void check(on_host host, const simplex_call<Map, Task, Job>& call) {
  check_simplex(host.function, call.job, call.roles, takes_empty_rows<Task>);
}

// Only the host can read an array of α before it runs. Threads share out whole rows.
template <class Map, class Task, class Job>
void execute(on_host host, const simplex_call<Map, Task, Job>& call) {
  constexpr std::size_t least_per_thread = 16384, cost_of_a_row = 64;  // in elements; 15 microseconds or more
  const Job& job = call.job;
  for (std::size_t i = 0; i < job.alpha.array.size(); ++i) check_alpha(host.function, job.alpha.array[i]);
  const std::size_t least_rows = least_per_thread / (job.in.cols() + cost_of_a_row) + 1;
  for_parts(job.in.rows(), least_rows, [&](std::size_t first, std::size_t last) {
    dispatch(simplex_rows<Map, Task, Job>{job, first, last});
  });
}

template <class Map, class Task, class Job>
GAMMUT_HOST_DEVICE void execute(in_thread thread, const simplex_call<Map, Task, Job>& call) {
  const Job& job = call.job;
  if (shapes_fit(thread.function, job, call.roles, takes_empty_rows<Task>)) {
    return run(scalar::target{}, simplex_rows<Map, Task, Job>{job, 0, job.in.rows()});
  }
  scalar::set_to_nan(job.out);
  scalar::set_to_nan(matrix_of(job.values));
}

// A map with an α of its own ignores `alpha`, which must still be valid.
template <class Map, class Task, class Executor, class Z, class Alpha, class... Arguments>
GAMMUT_HOST_DEVICE void simplex(const Executor& executor, const Z& z, const Alpha& alpha, Arguments... arguments) {
  using T = real_for<Z>;
  using types = verdict_for<Executor, reads<const Z, array_or_matrix>, demands<computes_in<Z, T>, mistake::mixed_types>,
                            reads_per_row<const Alpha, T>, role_rule<T, Arguments>...>;
  types::explain();
  if constexpr (types::ok) {
    using Job = simplex_job<T, entry_t<Z>, typename gradient_entry_of<entry_t<Z>, Arguments...>::type>;
    Job job{matrix_of(z)};
    job.alpha = per_row_of<T>(alpha);
    (detail::assign(job, arguments), ...);
    submit(executor, simplex_call<Map, Task, Job>{job, (Arguments::bit | ...)});
  }
}

// The same for one row, whose value is returned.
template <class Map, class Task, class Z, class Alpha, class... Arguments>
GAMMUT_HOST_DEVICE real_for<Z> simplex_value(const char* function, const Z& z, const Alpha& alpha,
                                             Arguments... arguments) {
  real_for<Z> value = 0;
  const span<real_for<Z>> values(&value, 1);
  simplex<Map, Task>(on_caller{function}, z, alpha, arguments..., to_values(values));
  return value;
}

// The support of one row.
template <class Map, class Z, class Alpha>
GAMMUT_HOST_DEVICE support_result<real_for<Z>> support_of(const char* function, const Z& z, const Alpha& alpha) {
  support_result<real_for<Z>> support{};
  const span<std::size_t> size(&support.size, 1);
  const span<real_for<Z>> threshold(&support.threshold, 1);
  simplex<Map, support_task>(on_caller{function}, z, alpha, to_sizes(size), to_values(threshold));
  return support;
}

}  // namespace
}  // namespace gammut::detail
