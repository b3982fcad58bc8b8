// How a function of rows is called, wherever it runs.
//
// A family's front end checks the types of the arguments, reduces them to a *call* of plain views and numbers, and
// submits that to an *executor*, which holds the public function's name:
//   on_host     the CPU's vectors and threads
//   gpu_call    queues kernels on a stream; see gpu/launch.cuh
//   in_thread   one thread of a user's kernel
//
// The family overloads:
//   check(on_host, call)      reports a bad call. It reads no element, so the views may be on a device.
//   execute(executor, call)   runs a checked call. A thread cannot throw, so it gets the call unchecked, and writes NaN
//                             if the shapes do not fit.
//
// On the host a call travels in a request, and so keeps the rules of drivers/request.hpp.
#pragma once

#include <gammut/detail/arrays/any_view.hpp>
#include <gammut/detail/arrays/mistakes.hpp>
#include <gammut/detail/drivers/request.hpp>

namespace gammut::detail {

template <class Call>
struct rows_request {
  const char* function;
  const Call& call;
};

namespace {

struct on_host {
  const char* function;
};
struct in_thread {
  const char* function;
};

// For a public function that both host and device code may call.
#if defined(__CUDA_ARCH__)
using on_caller = in_thread;
#else
using on_caller = on_host;
#endif

// The verdict of arrays/mistakes.hpp on the arguments of a call for this executor.
template <class Executor, class... Rules>
using verdict_for = verdict<!std::is_same_v<Executor, on_host> && !std::is_same_v<Executor, in_thread>, Rules...>;

// An input as a call holds it. The host forgets the type of its elements, so that one kernel serves them all.
template <class Executor, class T, class R>
GAMMUT_MEMBER auto input_for(const R& rows) {
  const matrix_view<const entry_t<R>> view = matrix_of(rows);
  if constexpr (std::is_same_v<Executor, on_host>) {
    return read_as<T>(view);
  } else {
    return view;
  }
}
template <class Executor, class T, class R>
using input_t = decltype(input_for<Executor, T>(std::declval<R&>()));

// These hide a user's names, as in lane.inl.
template <int>
void check() = delete;
template <int>
void execute() = delete;

template <class Call>
GAMMUT_ALWAYS_INLINE void perform(in_this_file /*where*/, const rows_request<Call>& request) {
  check(on_host{request.function}, request.call);
  execute(on_host{request.function}, request.call);
}

GAMMUT_RUNS_WHERE_CALLEES_DO
template <class Executor, class Call>
GAMMUT_MEMBER void submit(const Executor& executor, const Call& call) {
  if constexpr (std::is_same_v<Executor, on_host>) {
    submit(rows_request<Call>{executor.function, call});
  } else {
    if constexpr (!std::is_same_v<Executor, in_thread>) check(on_host{executor.function}, call);
    execute(executor, call);
  }
}

}  // namespace
}  // namespace gammut::detail
