// The front end of cumsum, and its executors on the host and in a thread.
#pragma once

#include <gammut/detail/arrays/overlap.hpp>
#include <gammut/detail/rows/access.hpp>
#include <gammut/detail/rows/executor.hpp>
#include <gammut/detail/rows/shapes.hpp>
#include <gammut/detail/rows/short_sums.hpp>
#include <gammut/detail/sums/host_scan.hpp>

namespace gammut::detail {

template <class T, class X = any_matrix<T>>
struct cumsum_call {
  X x;
  matrix_view<T> out;
};

namespace {

template <class T, class X>
void check(on_host host, const cumsum_call<T, X>& call) {
  has_shape(host.function, "the output", shape_of(call.out), shape_of(call.x));
  const footprint inputs[] = {footprint(call.x)}, outputs[] = {footprint(call.out)};
  check_overlap(host.function, inputs, outputs);
}

template <class T>
void execute(on_host /*host*/, const cumsum_call<T>& call) {
  const any_matrix<T>& x = call.x;
  for_parts(x.rows(), least_rows_per_thread(x.rows(), x.cols()), [&](std::size_t first, std::size_t last) {
    sum_in_bundles<true>(x, first, last, call.out, [&](std::size_t i) { scan_row(x.row(i), call.out.row(i)); });
  });
}

// For one row.
template <class T, class X>
GAMMUT_HOST_DEVICE void execute(in_thread thread, const cumsum_call<T, X>& call) {
  const bool fits = has_shape(thread.function, "the output", shape_of(call.out), shape_of(call.x));
  fits ? serial_cumsum(call.x.row(0), call.out.row(0)) : scalar::set_to_nan(call.out);
}

template <class Executor, class X, class Out>
GAMMUT_HOST_DEVICE void cumsum_rows(const Executor& executor, const X& x, Out& out) {
  using T = entry_t<Out>;
  using types = verdict_for<Executor, reads<const X, array_or_matrix>, writes<Out, array_or_matrix>>;
  types::explain();
  if constexpr (types::ok) {
    submit(executor, cumsum_call<T, input_t<Executor, T, X>>{input_for<Executor, T>(x), matrix_of(out)});
  }
}

}  // namespace
}  // namespace gammut::detail
