// Streams arrays through an operation. Strided, converted and one-number inputs pass through small blocks on the stack,
// so a kernel is compiled once per type and instruction set, whatever it is called with.
#pragma once

#include <gammut/detail/arrays/source.hpp>
#include <gammut/detail/drivers/dispatch.hpp>
#include <gammut/detail/drivers/operation.hpp>
#include <gammut/detail/drivers/threads.hpp>

namespace gammut::detail {
namespace {

// Thirteen blocks of doubles, the most that an operation needs, fit within a 32 KiB cache.
inline constexpr std::size_t block_size = 256;

// A thread's share of a call: 15 microseconds or more.
template <class Op>
inline constexpr std::size_t least_elements_per_thread = Op::inputs == 1 ? 16384 : 4096;

// Stands for a first output that is stored like any other.
struct no_reduction {};

// Elements [first, last) of a checked call.
template <class Op, class T, class Reduction>
void stream_part(const Op& op, std::size_t first, std::size_t last, const source<T>* in, const strided_span<T>* out,
                 Reduction& reduction) {
  constexpr int reduced = std::is_same_v<Reduction, no_reduction> ? 0 : 1;
  alignas(64) T in_blocks[Op::inputs][block_size], out_blocks[Op::outputs][block_size];
  bool in_place = reduced == 0;
  for (int j = 0; j < Op::inputs; ++j) {
    in_place = in_place && in[j].in_place();
    in[j].prepare(in_blocks[j], last - first < block_size ? last - first : block_size);
  }
  for (int j = 0; j < Op::outputs; ++j) in_place = in_place && out[j].stride() == 1;

  for (elementwise_job<Op, T> job{op, 0, {}, {}}; first < last; first += job.count) {
    const std::size_t count = in_place || last - first < block_size ? last - first : block_size;
    job.count = count;
    if constexpr (Op::is_draw) job.op.index = op.index + first;
    for (int j = 0; j < Op::inputs; ++j) job.in[j] = in[j].read(first, count, in_blocks[j]);
    for (int j = 0; j < Op::outputs; ++j) {
      job.out[j] = j >= reduced && out[j].stride() == 1 ? &out[j][first] : out_blocks[j];
    }
    dispatch(job);
    if constexpr (reduced != 0) reduction.add(span<const T>(out_blocks[0], count));
    for (int j = reduced; j < Op::outputs; ++j) {
      if (out[j].stride() == 1) continue;
      for (std::size_t i = 0; i < count; ++i) out[j][first + i] = out_blocks[j][i];
    }
  }
}

// Runs a checked call. Given a Reduction, the first output goes into it and not to out[0]. Its result must not depend
// on how the elements are split or on the order in which the parts are merged.
template <class Reduction = no_reduction, class Op, class T>
Reduction stream(const Op& op, std::size_t size, const source<T>* in, const strided_span<T>* out) {
  Reduction total;
  for_parts(size, least_elements_per_thread<Op>, [&](std::size_t first, std::size_t last) {
    Reduction part;
    stream_part(op, first, last, in, out, part);
    if constexpr (!std::is_same_v<Reduction, no_reduction>) in_turn([&] { total.merge(part); });
  });
  return total;
}

}  // namespace
}  // namespace gammut::detail
