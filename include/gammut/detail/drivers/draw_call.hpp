// The front ends of the samplers of one number. Element (i, j) of a matrix of c columns is the draw first + i·c + j.
#pragma once

#include <gammut/detail/drivers/array_call.hpp>
#include <gammut/detail/drivers/sampler.hpp>

namespace gammut::detail {
namespace {

template <class Op>
inline constexpr bool draws_counts = Op::sampler_type::draws_counts;

// The type in which Op is computed for outputs of this type.
template <class Op, class Out>
using draws_in = std::conditional_t<draws_counts<Op>, double, working_t<Out>>;

// A draw as an output's element. An integer has all its bits set if the draw is NaN, or too large for it.
template <class Out, class T>
GAMMUT_MEMBER Out as_output(T x) {
  if constexpr (std::is_integral_v<Out>) {
    constexpr int digits = 8 * sizeof(Out) - (std::is_signed_v<Out> ? 1 : 0);
    return bit_cast<std::uint64_t>(x) < format<double>::power_of_two(digits) ? static_cast<Out>(x)
                                                                             : static_cast<Out>(-1);
  } else if constexpr (is_half<Out>) {
    return convert<Out>(convert<float>(x));
  } else {
    return convert<Out>(x);
  }
}

// An output that may hold integers if the draws are counts.
template <class A, bool OfCounts, bool MayBeHalf>
using writes_draws = std::conditional_t<OfCounts && std::is_integral_v<entry_t<A>> && !std::is_same_v<entry_t<A>, bool>,
                                        writes_numbers<A, array_or_matrix>, writes<A, array_or_matrix, MayBeHalf>>;

template <bool OnGpu, class Op, class Positions, class... A>
struct draw_rules;
template <bool OnGpu, class Op, int... Index, class... A>
struct draw_rules<OnGpu, Op, std::integer_sequence<int, Index...>, A...> {
  using out = entry_t<typename type_at<Op::inputs, A...>::type>;
  using types =
      verdict<OnGpu,
              std::conditional_t<(Index < Op::inputs), reads<A, number_rank | array_or_matrix>,
                                 writes_draws<A, draws_counts<Op>, OnGpu>>...,
              demands<((Index < Op::inputs || is_writable<A, out>)&&...), mistake::mixed_outputs>, have_one_rank<A...>>;
};

template <class Op, class T, int... In, int... Out, class... A>
void check_arrays(const char* function, std::integer_sequence<int, In...> /*inputs*/,
                  std::integer_sequence<int, Out...> /*outputs*/, A&... arguments) {
  const source<T> in[] = {source<T>(detail::argument_at<In>(arguments...))...};
  const decltype(view_of(detail::argument_at<Op::inputs>(arguments...))) out[] = {
      view_of(detail::argument_at<Op::inputs + Out>(arguments...))...};
  check_elementwise<Op>(function, in, out);
}

template <class Op, class Out, class... A>
void check_draws(const char* function, A&... arguments) {
  using T = draws_in<Op, Out>;
  if constexpr ((is_matrix<A> || ...)) {
    check_matrices<Op>(function, detail::operand_of<T>(arguments)...);
  } else {
    detail::check_arrays<Op, T>(function, std::make_integer_sequence<int, Op::inputs>{},
                                std::make_integer_sequence<int, Op::outputs>{}, arguments...);
  }
}

// As operand_of, but an array is a matrix of one row.
template <class T, class A>
auto draw_operand(A& argument) {
  if constexpr (is_range<A>) {
    return matrix_of(argument);
  } else {
    return detail::operand_of<T>(argument);
  }
}

// Whether each row follows the last, as if they were one.
template <class A>
bool rows_join([[maybe_unused]] const A& operand) {
  if constexpr (is_matrix<A>) {
    return operand.row_stride() == static_cast<std::ptrdiff_t>(operand.cols()) * operand.col_stride();
  } else {
    return true;
  }
}

template <bool InRoom, class T, class A>
auto part_or_room([[maybe_unused]] A operand, [[maybe_unused]] std::size_t row, [[maybe_unused]] std::size_t first,
                  std::size_t count, [[maybe_unused]] T* room) {
  if constexpr (InRoom) {
    return span<T>(room, count);
  } else {
    return part_of_row(operand, row, first, count);
  }
}

// Each block is a call on arrays with an index of its own. Counts for another type than double pass through `room`.
template <class Op, class Out, int... Index, class... A>
void draw_blocks(named<Op> call, std::integer_sequence<int, Index...> positions, matrix_view<Out> out, A... operands) {
  using T = draws_in<Op, Out>;
  constexpr bool converts = !std::is_same_v<T, Out>;
  constexpr std::size_t longest = converts ? block_size : std::size_t{1} << 30U;  // a job counts in 32 bits
  const std::size_t size = out.rows() * out.cols(), length = (rows_join(operands) && ...) ? size : out.cols();
  for_parts(size, least_elements_per_thread<Op> / 4, [&](std::size_t first, std::size_t last) {
    T room[block_size];
    for (std::size_t count = 0; first < last; first += count) {
      const std::size_t row = first / length, start = first % length;
      count = last - first < length - start ? last - first : length - start;
      count = count < longest ? count : longest;
      named<Op> block = call;
      block.op.index += first;
      map_arrays<Op, T>(block, true, positions,
                        part_or_room<(converts && Index >= Op::inputs)>(operands, row, start, count, room)...);
      for (std::size_t i = 0; converts && i < count; ++i) out(row, start + i) = as_output<Out>(room[i]);
    }
  });
}

// The arguments are the inputs and then the outputs.
template <class Op, class... A>
void draw(const char* function, std::uint64_t key, std::uint64_t first, A&... arguments) {
  using positions = std::make_integer_sequence<int, sizeof...(A)>;
  using rules = draw_rules<false, Op, positions, A...>;
  rules::types::explain();
  if constexpr (rules::types::ok) {
    using Out = typename rules::out;
    detail::check_draws<Op, Out>(function, arguments...);
    detail::draw_blocks(named<Op>(function, Op{{}, key, first}), positions{},
                        matrix_of(detail::argument_at<Op::inputs>(arguments...)),
                        detail::draw_operand<draws_in<Op, Out>>(arguments)...);
  }
}

// The same. Its name tells gammut::compiled that only double is needed.
template <class Op, class... A>
void draw_counts(const char* function, std::uint64_t key, std::uint64_t first, A&... arguments) {
  detail::draw<Op>(function, key, first, arguments...);
}

// A call on numbers or on batches, whose element i is the draw index + i.
template <class Op, class... A>
GAMMUT_MEMBER auto draw_one(std::uint64_t key, std::uint64_t index, const A&... arguments) noexcept {
  return detail::call(Op{{}, key, index}, arguments...);
}

// A number beside a batch of floats keeps all its digits, as it does in any other call for a count.
template <class Batch, class Op, int... Index, class... A>
Batch count_batch(std::uint64_t key, std::uint64_t index, std::integer_sequence<int, Index...> /*inputs*/,
                  const A&... arguments) {
  double in[Op::inputs][Batch::size];
  typename Batch::value_type out[Batch::size];
  (spread<Batch>(arguments, in[Index]), ...);
  detail::draw<Op>("", key, index, in[Index]..., out);
  return Batch::load_unaligned(out);
}

// As draw_one, for a count, which is drawn in double.
template <class Op, class... A>
GAMMUT_HOST_DEVICE result_t<Op, A...> draw_count(std::uint64_t key, std::uint64_t index,
                                                 const A&... arguments) noexcept {
  using R = result_t<Op, A...>;
  [[maybe_unused]] const default_fp_mode mode;
  if constexpr ((is_number<A> && ...)) {
    return convert<R>(detail::draw_one<Op>(key, index, convert<double>(arguments)...).v[0]);
  } else if constexpr (is_batch<R> && promotion_of<Op, A...>::supported) {
#if !defined(__CUDA_ARCH__)
    return count_batch<R, Op>(key, index, std::make_integer_sequence<int, Op::inputs>{}, arguments...);
#else
    return {};
#endif
  } else {
    return detail::draw_one<Op>(key, index, arguments...).v[0];  // which reports the mistake
  }
}

}  // namespace
}  // namespace gammut::detail
