// Defines the entries that the headers only declare, and says which of them each front end needs.
#pragma once

#include <gammut/detail/drivers/array_call.hpp>

namespace gammut::detail {

template <class Request>
void perform_in_library(const Request& request, const thread_runtime* threads) {
  caller_threads = threads;
  perform(in_this_file{}, request);
}

namespace {
template <class Op, class T, int... Input>
auto evaluate_numbers(const Op& op, const T* in, std::integer_sequence<int, Input...> /*inputs*/) {
  return scalar::evaluate(op, scalar::lane<T>::from_raw(in[Input])...);
}
}  // namespace

template <class Op, class T>
void in_library<Op, T>::on_numbers(const Op& op, const T* in, T* out) noexcept {
  const auto y = evaluate_numbers(op, in, std::make_integer_sequence<int, Op::inputs>{});
  for (int j = 0; j < Op::outputs; ++j) out[j] = y.v[j].r;
}

template <class Op, class T>
void in_library<Op, T>::on_batches(const Op& op, isa set, std::size_t size, const T* in, T* out) noexcept {
  run_on(set, batch_job(op, size, in, out));
}

}  // namespace gammut::detail

#define GAMMUT_REQUEST(...) template void perform_in_library(const __VA_ARGS__&, const thread_runtime*);
#define GAMMUT_ROWS_CALL(...) GAMMUT_REQUEST(rows_request<__VA_ARGS__>)

// Counts are drawn in double, so their entries stand only in that object.
#define GAMMUT_IF_DOUBLE(type, ...) GAMMUT_IF_DOUBLE_PASTED(type, __VA_ARGS__)
#define GAMMUT_IF_DOUBLE_PASTED(type, ...) GAMMUT_IF_DOUBLE_##type(__VA_ARGS__)
#define GAMMUT_IF_DOUBLE_float(...)
#define GAMMUT_IF_DOUBLE_double(...) __VA_ARGS__

// Each takes the template arguments of the front end that it is named after. GAMMUT_REAL is float or double.
#define GAMMUT_ENTRY_map(...)                           \
  template struct in_library<__VA_ARGS__, GAMMUT_REAL>; \
  GAMMUT_REQUEST(array_request<__VA_ARGS__, GAMMUT_REAL>)
#define GAMMUT_ENTRY_draw(...) GAMMUT_ENTRY_map(__VA_ARGS__)
#define GAMMUT_ENTRY_draw_into_rows(...) GAMMUT_ROWS_CALL(row_draws<__VA_ARGS__, GAMMUT_REAL>)
#define GAMMUT_ENTRY_draw_counts(...) GAMMUT_IF_DOUBLE(GAMMUT_REAL, GAMMUT_ENTRY_draw(__VA_ARGS__))
#define GAMMUT_ENTRY_count_into_rows(...) GAMMUT_IF_DOUBLE(GAMMUT_REAL, GAMMUT_ENTRY_draw_into_rows(__VA_ARGS__))
#define GAMMUT_ENTRY_dirichlet_row(...) GAMMUT_ROWS_CALL(dirichlet_call<__VA_ARGS__, GAMMUT_REAL>)
#define GAMMUT_ENTRY_simplex(...) \
  GAMMUT_ROWS_CALL(simplex_call<__VA_ARGS__, simplex_job<GAMMUT_REAL, GAMMUT_REAL, GAMMUT_REAL>>)
