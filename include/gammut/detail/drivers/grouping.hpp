// Sorts the elements of an array call, so that those of a vector take the same path or as many steps. A vector pays for
// every path that one of its elements takes, and for its longest loop.
//
// An operation asks for this with `is_grouped` or `is_grouped_on_gpu`, and one more overload on lanes:
//   group_of(tag, inputs...)  a whole number below group_count. Near numbers should mean like work.
// A group only decides an element's neighbours, so it cannot change a result. It may be anything, NaN included, for an
// input that is not ordinary. Sorting costs a few nanoseconds an element: where it would save less, return one group.
#if !defined(GAMMUT_DETAIL_DRIVERS_GROUPING)
#define GAMMUT_DETAIL_DRIVERS_GROUPING

#include <gammut/detail/drivers/operation.hpp>

namespace gammut::detail {
namespace {

inline constexpr std::size_t group_count = 256;
// Elements are sorted this many at a time, which keeps the copies in the first cache.
inline constexpr std::size_t group_block = 512;
// A block is not sorted if its first elements, this many, are of one group. So uniform inputs pay almost nothing.
inline constexpr std::size_t group_sample = 32;

// The group that is in the low bits of a number from shifted_group.
template <class T>
GAMMUT_HOST_DEVICE unsigned group_in(T shifted) {
  return static_cast<unsigned>(bit_cast<typename format<T>::word>(shifted) % group_count);
}

// A counting sort of numbers from shifted_group. `order` gets the indices, group by group.
template <class T>
GAMMUT_NEVER_INLINE void order_by_group(const T* groups, std::size_t count, std::uint16_t* order) {
  std::uint32_t start[group_count] = {}, total = 0;
  std::uint16_t rank[group_block];  // within the group, so that only one pass waits on the counters
  for (std::size_t i = 0; i < count; ++i) rank[i] = static_cast<std::uint16_t>(start[group_in(groups[i])]++);
  for (std::uint32_t& size : start) total += std::exchange(size, total);
  for (std::size_t i = 0; i < count; ++i) order[start[group_in(groups[i])] + rank[i]] = static_cast<std::uint16_t>(i);
}

}  // namespace
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/drivers/grouping.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <int>
void group_of() = delete;  // hides a user's name, as in lane.inl

// Adding 2^(digits - 1) moves a whole number to the low bits.
template <class Op, class T, class... More>
GAMMUT_INLINE lane<T> shifted_group(const Op& op, lane<T> first, More... more) {
  return group_of(op, first, more...) + T(std::uint64_t{1} << format<T>::fraction_bits);
}

// Whether the block is to be sorted. If so, `groups` is filled for order_by_group.
template <class Op, class T, int... In>
GAMMUT_INLINE bool find_groups(const elementwise_job<Op, T>& block, std::integer_sequence<int, In...> /*inputs*/,
                               T* groups) {
  using V = lane<T>;
  if (block.count <= group_sample) return false;
  bool mixed = false;
  for (std::size_t i = 0; i < block.count && (mixed || i < group_sample); i += V::size) {
    const V group = shifted_group(block.op, V::load(block.in[In] + i)...);
    store(groups + i, group);
    mixed = mixed || !all(group == V::broadcast(groups));
  }
  return mixed;
}

// As run_lanes. A block's inputs are all read before its outputs are written, so an output may be an input.
template <class Op, class T, int... In, int... Out>
GAMMUT_OUT_OF_LINE void run_grouped(target /*isa*/, const elementwise_job<Op, T> job,
                                    std::integer_sequence<int, In...> inputs,
                                    std::integer_sequence<int, Out...> outputs) {
  alignas(64) T groups[group_block], in[Op::inputs][group_block], out[Op::outputs][group_block];
  std::uint16_t order[group_block];
  for (std::size_t first = 0; first < job.count; first += group_block) {
    const std::size_t count = job.count - first < group_block ? job.count - first : group_block;
    const elementwise_job<Op, T> block{job.op, count, {job.in[In] + first...}, {job.out[Out] + first...}};
    if (!find_groups(block, inputs, groups)) {
      run_lanes(block, inputs, outputs);
      continue;
    }
    order_by_group(groups, count, order);
    for (std::size_t i = 0; i < count; ++i) ((in[In][i] = block.in[In][order[i]]), ...);
    run_lanes(elementwise_job<Op, T>{job.op, count, {in[In]...}, {out[Out]...}}, inputs, outputs);
    for (std::size_t i = 0; i < count; ++i) ((block.out[Out][order[i]] = out[Out][i]), ...);
  }
}

#endif
