// The front end of a sum that has one result, and its executors where it joins an exact sum.
#pragma once

#include <gammut/detail/arrays/traversal.hpp>
#include <gammut/detail/rows/executor.hpp>
#include <gammut/detail/rows/shapes.hpp>
#include <gammut/detail/sums/host_sums.hpp>

namespace gammut::detail {

// A Total that is an exact_sum gains the summands. One that is a number is set to their sum, by sum_call.hpp.
template <class Total, class Summands>
struct total_call {
  Total& total;
  Summands terms;
};

namespace {

template <class Summands>
GAMMUT_MEMBER bool shapes_fit(const char* function, const Summands& terms) {
  return !Summands::are_products ||
         agree(function, {"x", terms.x.size(), "elements"}, {"y", terms.y.size(), "elements"});
}

template <class Total, class Summands>
void check(on_host host, const total_call<Total, Summands>& call) {
  shapes_fit(host.function, call.terms);
}

template <class T, class Summands>
void execute(on_host /*host*/, const total_call<exact_sum<T>, Summands>& call) {
  add_all(call.total, call.terms);
}

template <class T, class Summands>
GAMMUT_HOST_DEVICE void execute(in_thread thread, const total_call<exact_sum<T>, Summands>& call) {
  if (shapes_fit(thread.function, call.terms)) return add_serially(call.total, call.terms);
  call.total.specials = both_infinities;
}

template <class T, class Total, class... A>
GAMMUT_MEMBER void total_of_arrays(const char* function, Total& total, const A&... arrays) {
  using Summands = std::conditional_t<std::is_same_v<on_caller, on_host>, any_summands<T, sizeof...(A) == 2>,
                                      summands<T, entry_t<A>...>>;
  submit(on_caller{function}, total_call<Total, Summands>{total, {input_for<on_caller, T>(arrays).row(0)...}});
}

// An exact sum takes its terms in any order, so it takes them a line at a time.
template <class T, class X, class... Y>
GAMMUT_HOST_DEVICE void total_of_matrices(const char* function, exact_sum<T>& total, X x, Y... y) {
  if (!(has_shape(function, "y", shape_of(y), shape_of(x)) && ...)) {
    total.specials = both_infinities;
    return;
  }
  const traversal order(short_line, x, y...);
  for (std::size_t i = 0; i < order.lines(); ++i) {
    total_of_arrays<T>(function, total, order.as_lines(x).row(i), order.as_lines(y).row(i)...);
  }
}

// One line gets the quicker sum of an array.
template <class T, class X, class... Y>
GAMMUT_HOST_DEVICE void total_of_matrices(const char* function, T& total, X x, Y... y) {
  const traversal order(short_line, x, y...);
  if (order.lines() == 1 && (has_shape(function, "y", shape_of(y), shape_of(x)) && ...)) {
    return total_of_arrays<T>(function, total, order.as_lines(x).row(0), order.as_lines(y).row(0)...);
  }
  const default_fp_mode mode;
  exact_sum<T> exact{};
  total_of_matrices<T>(function, exact, x, y...);
  total = rounded_sum<T>(exact);
}

// The summands are the elements of one array or matrix, or the products of two's elements, converted to T.
template <class T, class Total, class... A>
GAMMUT_MEMBER void total_of(const char* function, Total& total, const A&... arrays) {
  using types = verdict_for<on_caller, reads<const A, array_or_matrix>..., have_one_rank<const A...>>;
  types::explain();
  if constexpr (types::ok && (is_matrix<const A> && ...)) {
    total_of_matrices<T>(function, total, matrix_of(arrays)...);
  } else if constexpr (types::ok) {
    total_of_arrays<T>(function, total, arrays...);
  }
}

}  // namespace
}  // namespace gammut::detail
