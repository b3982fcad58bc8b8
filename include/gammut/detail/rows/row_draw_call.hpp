// The front end of the samplers of rows, and its executors on the host and in a thread. Row i is the draw first + i.
#pragma once

#include <gammut/detail/rows/row_sampler.hpp>
#include <gammut/detail/rows/shapes.hpp>

namespace gammut::detail {
namespace {

// A component's number is one word of the counter.
inline constexpr std::uint64_t most_components = std::uint64_t{1} << 32U;
// A thread's share of a call: 15 microseconds or more.
inline constexpr std::size_t least_components_per_thread = 1024;

// Stands for an input that a sampler does not have.
struct no_input {};

// An input as rows. An array is one row for all, or for a number of trials a column; a number has no elements.
template <bool IsTrials, class A>
GAMMUT_MEMBER auto rows_of_input([[maybe_unused]] const A& input) {
  if constexpr (is_range<A> || is_matrix<A>) {
    const matrix_view<const entry_t<A>> m = matrix_of(input);
    const auto given = IsTrials ? m.transposed() : m;
    const std::ptrdiff_t row_stride = given.rows() == 1 ? 0 : given.row_stride();
    return decltype(m)(given.data(), given.rows(), given.cols(), row_stride, given.col_stride());
  } else {
    return matrix_view<const double>();
  }
}

template <class A, class View>
GAMMUT_MEMBER bool fits_rows(const char* function, const char* name, const View& input, shape wanted) {
  if (!is_range<A> && !is_matrix<A>) return true;
  return has_shape(function, name, shape_of(input), {input.rows() == 1 ? 1 : wanted.rows, wanted.cols});
}

template <class T, class Out>
void write_element(void* origin, std::ptrdiff_t offset, T value) {
  static_cast<Out*>(origin)[offset] = as_output<Out>(value);
}

template <class T, class Out>
any_output<T> erased(matrix_view<Out> out) {
  any_output<T> view{out.data(), out.rows(), out.cols(), out.row_stride(), out.col_stride(), nullptr};
  if constexpr (!std::is_same_v<T, Out>) view.writer = write_element<T, Out>;
  return view;
}

// draw_into_rows has made the checks already, since a call for the host forgets the type of its output.
template <class Sampler, class T, class... Views>
void check(on_host /*host*/, const row_draws<Sampler, T, Views...>& /*call*/) {}

template <class Sampler, class T>
void execute(on_host /*host*/, const row_draws<Sampler, T>& call) {
  for_parts(call.out.height, least_components_per_thread / call.out.width + 1,
            [&](std::size_t first, std::size_t last) {
              dispatch(row_draws_job<Sampler, T>{call, first, last});
            });
}

template <class Sampler, class T, class... Views>
GAMMUT_HOST_DEVICE void execute(in_thread /*thread*/, const row_draws<Sampler, T, Views...>& call) {
  using one_row = scalar::one_row<row_draws<Sampler, T, Views...>, T>;
  for (std::size_t row = 0; row < call.out.rows(); ++row) scalar::draw_one_row<Sampler>(one_row{{}, call, row});
}

template <class Out, class... In>
void check_row_overlap(const char* function, matrix_view<Out> out, In... inputs) {
  const footprint read[] = {footprint(inputs)...}, written[] = {footprint(out)};
  check_overlap(function, read, written);
}

template <class A, unsigned Ranks>
using may_read = std::conditional_t<std::is_same_v<A, no_input>, demands<true, mistake::none>, reads<const A, Ranks>>;

GAMMUT_RUNS_WHERE_CALLEES_DO
template <class Sampler, class Executor, class Out, class First, class Second = no_input, class Third = no_input>
GAMMUT_HOST_DEVICE void draw_into_rows(const Executor& executor, std::uint64_t key, std::uint64_t index, Out& output,
                                       const First& first, const Second& second = {}, const Third& third = {}) {
  constexpr bool counts = Sampler::draws_counts;
  using types = verdict_for<Executor, reads<const First, array_or_matrix>,
                            may_read<Second, counts ? number_rank | array_rank : array_or_matrix>,
                            may_read<Third, array_or_matrix>, writes_draws<Out, counts, false>>;
  types::explain();
  if constexpr (types::ok) {
    using T = std::conditional_t<counts, double, entry_t<Out>>;
    const char* const function = executor.function;
    const auto out = matrix_of(output);
    const auto a = rows_of_input<false>(first);
    const auto b = rows_of_input<counts>(second);
    const auto c = rows_of_input<false>(third);
    const shape wanted = shape_of(out);
    const bool fits = has_some(function, {"the output", wanted.cols, "components"}) &&
                      (wanted.cols <= most_components ||
                       misfit(function, "a row has %zu components, which is over 2^32", wanted.cols)) &&
                      fits_rows<First>(function, Sampler::first_name, a, wanted) &&
                      fits_rows<Second>(function, Sampler::second_name, b, {wanted.rows, counts ? 1 : wanted.cols}) &&
                      fits_rows<Third>(function, Sampler::third_name, c, wanted);
    [[maybe_unused]] const default_fp_mode mode;
    T trials = 0;
    if constexpr (is_number<Second>) trials = convert<T>(second);
    if constexpr (!std::is_same_v<Executor, in_thread>) check_row_overlap(function, out, a, b, c);
    if constexpr (std::is_same_v<Executor, on_host>) {
      submit(executor,
             row_draws<Sampler, T>{key, index, read_as<T>(a), read_as<T>(b), read_as<T>(c), trials, erased<T>(out)});
    } else if (fits) {
      using call = row_draws<Sampler, T, plain_t<decltype(out)>, plain_t<decltype(a)>, plain_t<decltype(b)>,
                             plain_t<decltype(c)>>;
      submit(executor, call{key, index, a, b, c, trials, out});
    } else {
      const auto nan = as_output<entry_t<Out>>(scalar::quiet_nan<scalar::lane<T>>().r);
      for (std::size_t i = 0; i < wanted.rows * wanted.cols; ++i) out(i / wanted.cols, i % wanted.cols) = nan;
    }
    static_cast<void>(fits);
  }
}

// The same. Its name tells gammut::compiled that only double is needed.
template <class Sampler, class Executor, class Out, class First, class Trials>
GAMMUT_MEMBER void count_into_rows(const Executor& executor, std::uint64_t key, std::uint64_t index, Out& output,
                                   const First& first, const Trials& trials) {
  detail::draw_into_rows<Sampler>(executor, key, index, output, first, trials);
}

}  // namespace
}  // namespace gammut::detail
