// The front end of sum and dot, and their executors on the host and in a thread.
#pragma once

#include <gammut/detail/arrays/overlap.hpp>
#include <gammut/detail/rows/short_sums.hpp>
#include <gammut/detail/rows/total_call.hpp>
#include <gammut/detail/sums/host_rounded_sum.hpp>

namespace gammut::detail {

// The sum of each row of x, or its dot product with an array of Y.
template <class T, class X = any_matrix<T>, class Y = void>
struct sum_call {
  X x;
  strided_span<T> out;
  strided_span<const std::conditional_t<std::is_void_v<Y>, T, Y>> y = {};
};

namespace {

template <class T, class X, class Y>
void check(on_host host, const sum_call<T, X, Y>& call) {
  if (!std::is_void_v<Y>) agree(host.function, {"x", call.x.cols(), "elements"}, {"y", call.y.size(), "elements"});
  has_count(host.function, {"the output", call.out.size(), "elements"}, call.x.rows());
  const footprint inputs[] = {footprint(call.x), footprint(call.y)}, outputs[] = {footprint(call.out)};
  check_overlap(host.function, inputs, outputs);
}

template <class T>
void execute(on_host /*host*/, const sum_call<T>& call) {
  const any_matrix<T>& x = call.x;
  for_parts(x.rows(), least_rows_per_thread(x.rows(), x.cols()), [&](std::size_t first, std::size_t last) {
    sum_in_bundles<false>(x, first, last, matrix_of(call.out).transposed(),
                          [&](std::size_t i) { call.out[i] = sum_on_host(any_summands<T, false>{x.row(i)}); });
  });
}

// With a y, x is one array.
template <class Executor, class X, class Out, class... Y>
void sum_rows(const Executor& executor, const X& x, Out& out, const Y&... y) {
  using T = entry_t<Out>;
  using types = verdict_for<Executor, reads<const X, sizeof...(Y) == 0 ? array_or_matrix : array_rank>,
                            reads<const Y, array_rank>..., writes<Out, array_rank>>;
  types::explain();
  if constexpr (types::ok) {
    submit(executor,
           sum_call<T, input_t<Executor, T, X>, entry_t<Y>...>{input_for<Executor, T>(x), view_of(out), view_of(y)...});
  }
}

template <class T, bool Products>
GAMMUT_ALWAYS_INLINE void execute(on_host /*host*/, const total_call<T, any_summands<T, Products>>& call) {
  const default_fp_mode mode;
  call.total = sum_on_host(call.terms);
}

template <class T, class X, class Y>
GAMMUT_HOST_DEVICE void execute(in_thread thread, const total_call<T, summands<T, X, Y>>& call) {
  call.total =
      shapes_fit(thread.function, call.terms) ? serial_sum(call.terms) : scalar::quiet_nan<scalar::lane<T>>().r;
}

// The sum of one array or matrix, or the dot product of two, which is returned.
template <class... A>
GAMMUT_HOST_DEVICE real_for<A...> sum_of_arrays(const char* function, const A&... arrays) {
  real_for<A...> sum = 0;
  total_of<real_for<A...>>(function, sum, arrays...);
  return sum;
}

}  // namespace
}  // namespace gammut::detail
