// Runs an operation on numbers or on xsimd batches, and hands autodiff scalars to autodiff/call.hpp.
#pragma once

#include <gammut/detail/arrays/mistakes.hpp>
#include <gammut/detail/drivers/dispatch.hpp>
#include <gammut/detail/drivers/operation.hpp>

namespace gammut::detail {

// Defined only in gammut::compiled. `in` holds the inputs one after another, and `out` the outputs. Both functions need
// a default_fp_mode in scope.
template <class Op, class T>
struct in_library {
  static void on_numbers(const Op& op, const T* in, T* out) noexcept;
  static void on_batches(const Op& op, isa set, std::size_t size, const T* in, T* out) noexcept;
};

namespace {

template <class B, class = void>
inline constexpr bool is_batch = false;
template <class B>
inline constexpr bool is_batch<B, std::void_t<typename B::arch_type, typename B::value_type>> =
    is_real<typename B::value_type>;

template <class... A>
struct first_batch {
  using type = void;
};
template <class A, class... More>
struct first_batch<A, More...> {
  using type = std::conditional_t<is_batch<A>, A, typename first_batch<More...>::type>;
};

// autodiff/call.hpp specialises this for arguments of which one is an autodiff scalar. An overload would not do: a
// qualified call in a user's template sees only the overloads that precede it.
template <class Enable, class... A>
struct autodiff_call {
  using type = void;
};

// Promotion as in <cmath>, except that an integer count takes no part and a 16-bit type is a float. An autodiff scalar
// or a batch decides alone.
template <int Counts, class Positions, class... A>
struct promotion;
template <int Counts, int... Index, class... A>
struct promotion<Counts, std::integer_sequence<int, Index...>, A...> {
  using batch = typename first_batch<A...>::type;
  using autodiff = typename autodiff_call<void, A...>::type;  // which checks the other arguments itself
  static constexpr bool supported = !std::is_void_v<autodiff> || ((is_number<A> || std::is_same_v<A, batch>)&&...);
  static constexpr bool single =
      (std::is_same_v<working_t<A>, float> || ...) &&
      ((std::is_same_v<working_t<A>, float> || (std::is_integral_v<A> && Index < Counts)) && ...);
  using plain = std::conditional_t<std::is_void_v<batch>, std::conditional_t<single, float, double>, batch>;
  using type = std::conditional_t<std::is_void_v<autodiff>, plain, autodiff>;
};
// As an alias, this would keep nvcc 12.1 from matching a call that names Op and deduces the rest.
template <class Op, class... A>
struct promotion_of : promotion<Op::counts, std::make_integer_sequence<int, sizeof...(A)>, A...> {};

template <class Op, class... A>
using result_t = typename promotion_of<Op, A...>::type;

template <class Batch, class A, class T>
void spread(const A& argument, T* elements) {
  if constexpr (!is_batch<A>) {
    for (std::size_t i = 0; i < Batch::size; ++i) elements[i] = convert<T>(argument);
  } else if constexpr (std::is_same_v<T, typename Batch::value_type>) {
    argument.store_unaligned(elements);
  } else {
    typename Batch::value_type given[Batch::size];
    argument.store_unaligned(given);
    for (std::size_t i = 0; i < Batch::size; ++i) elements[i] = convert<T>(given[i]);
  }
}

template <class Op, class T>
elementwise_job<Op, T> batch_job(const Op& op, std::size_t size, const T* in, T* out) {
  elementwise_job<Op, T> job{op, size, {}, {}};
  for (std::size_t j = 0; j < Op::inputs; ++j) job.in[j] = in + j * size;
  for (std::size_t j = 0; j < Op::outputs; ++j) job.out[j] = out + j * size;
  return job;
}

template <class Batch, class Op, class... A>
values<Batch, Op::outputs> call_on_batches(const Op& op, const A&... arguments) {
  using T = typename Batch::value_type;
  constexpr std::size_t size = Batch::size;
  constexpr isa set = guaranteed_isa(size * sizeof(T));
  T in[Op::inputs * size], out[Op::outputs * size];
  std::size_t next = 0;
  (spread<Batch>(arguments, in + size * next++), ...);
#if defined(GAMMUT_CALLS_LIBRARY)
  in_library<Op, T>::on_batches(op, set, size, in, out);
#else
  run_on_guaranteed<set>(batch_job(op, size, in, out));
#endif
  values<Batch, Op::outputs> y;
  for (std::size_t j = 0; j < Op::outputs; ++j) y.v[j] = Batch::load_unaligned(out + j * size);
  return y;
}

template <class Op, class... A>
GAMMUT_HOST_DEVICE values<result_t<Op, A...>, Op::outputs> call(const Op& op, const A&... arguments) noexcept {
  using R = result_t<Op, A...>;
  constexpr bool supported = promotion_of<Op, A...>::supported;
  using outputs = verdict<false, needs_no_output<A>...>;
  outputs::explain();
  static_assert(supported || !outputs::ok,
                "gammut: arguments must be float, double, integers, or xsimd batches of one real type. An autodiff "
                "scalar needs its adapter from gammut/autodiff/, or a specialisation of gammut::autodiff_traits");
  const default_fp_mode mode;
  if constexpr (std::is_void_v<typename promotion_of<Op, A...>::autodiff>) {
    values<R, Op::outputs> y{};
    if constexpr (supported && is_real<R>) {
#if defined(GAMMUT_CALLS_LIBRARY)
      const R in[] = {convert<R>(arguments)...};
      in_library<Op, R>::on_numbers(op, in, y.v);
#else
      const auto lanes = scalar::evaluate(op, scalar::lane<R>::from_raw(convert<R>(arguments))...);
      for (int j = 0; j < Op::outputs; ++j) y.v[j] = pin(lanes.v[j].r);
#endif
    } else if constexpr (supported) {
#if !defined(__CUDA_ARCH__)
      y = call_on_batches<R>(op, arguments...);
#endif
    }
    return y;
  } else {
    return autodiff_call<void, A...>::run(op, arguments...);
  }
}

}  // namespace
}  // namespace gammut::detail
