// Rows in a team's registers, for the passes of simplex/walk.hpp.
//
// Each thread has N slots for a row. A row that fits is read once and written once. A longer one is streamed: every
// pass loads it a part at a time. Either way, a thread issues all the loads of a part before it uses the first.
#pragma once

#include <gammut/detail/gpu/packets.cuh>
#include <gammut/detail/gpu/teams.cuh>
#include <gammut/detail/simplex/walk.hpp>

namespace gammut::detail {
namespace {
namespace scalar {

// The slots that are moved together. A pass skips the groups that lie past the row's end for the whole team.
template <class T>
inline constexpr unsigned group_slots = packet_bytes / sizeof(T);

template <class T, unsigned N>
struct holding_team : thread_team {
  std::size_t width;
  // Whether a group is a packet. If not, neighbouring threads take neighbouring elements, at any stride.
  bool in_packets;

  __device__ holding_team(unsigned threads, std::size_t row_width, bool packets)
      : thread_team(threads), width(row_width), in_packets(packets) {}

  __device__ unsigned capacity() const { return N * size(); }
  __device__ bool streams() const { return width > capacity(); }
};

// The elements of a row that a team holds at one time.
template <class T, unsigned N>
struct row_part {
  const holding_team<T, N>& team;
  std::size_t first;

  __device__ unsigned count() const {
    return team.width - first < team.capacity() ? static_cast<unsigned>(team.width - first) : team.capacity();
  }
  // Where a slot's element is in the part, or the packet that it begins.
  __device__ unsigned element_of(unsigned slot) const { return slot * team.size() + team.member(); }
  __device__ unsigned packet_of(unsigned slot) const { return slot * team.size() + team.member() * group_slots<T>; }
};

// A slot of a part, and an iterator over slots.
template <class T, unsigned N>
struct held_place {
  row_part<T, N> part;
  unsigned slot;

  __device__ held_place begin() const { return *this; }
  __device__ unsigned end() const { return slot + group_slots<T>; }
  __device__ bool operator!=(unsigned last) const { return slot != last; }
  __device__ void operator++() { ++slot; }
  __device__ held_place operator*() const { return *this; }
};

// A row of U in memory, and the slots in which it is held as T. Copies share the slots.
template <class U, class T, unsigned N>
struct held_row {
  using value_type = std::remove_const_t<U>;
  static constexpr unsigned group = group_slots<T>;

  strided_span<U> memory;
  T* slots;
  T padding;

  __device__ __forceinline__ void load(row_part<T, N> part) const {
    const unsigned count = part.count();
#pragma unroll
    for (unsigned j = 0; j < N; ++j) slots[j] = padding;
    if (part.team.in_packets) {
      const U* const first = memory.data() + part.first;
#pragma unroll
      for (unsigned j = 0; j < N; j += group) {
        if (part.packet_of(j) >= count) break;
        const auto x = load_packet<group>(first + part.packet_of(j));
#pragma unroll
        for (unsigned k = 0; k < group; ++k) slots[j + k] = convert<T>(x.v[k]);
      }
    } else {
#pragma unroll
      for (unsigned j = 0; j < N; ++j) {
        if (part.element_of(j) >= count) break;
        slots[j] = convert<T>(memory[part.first + part.element_of(j)]);
      }
    }
  }

  // Stores the group that begins at slot j.
  __device__ __forceinline__ void store(row_part<T, N> part, unsigned j) const {
    const unsigned count = part.count();
    if (part.team.in_packets) {
      packet<T> x;
#pragma unroll
      for (unsigned k = 0; k < group; ++k) x.v[k] = slots[j + k];
      if (part.packet_of(j) < count) store_packet(memory.data() + part.first + part.packet_of(j), x);
    } else {
#pragma unroll
      for (unsigned k = j; k < j + group; ++k) {
        if (part.element_of(k) < count) memory[part.first + part.element_of(k)] = slots[k];
      }
    }
  }
};

// A matrix whose current row is held.
template <class U, class T, unsigned N>
struct held_matrix : matrix_view<U> {
  T* slots;
  T padding;

  __device__ held_row<U, T, N> row(std::size_t i) const { return {matrix_view<U>::row(i), slots, padding}; }
};

template <class U, class T, unsigned N>
__device__ __forceinline__ lane<T> fetch(held_row<U, T, N> row, held_place<T, N> i, lane<T> /*padding*/) {
  return lane<T>::from_raw(row.slots[i.slot]);
}

template <class T, unsigned N>
__device__ __forceinline__ void put(held_row<T, T, N> row, held_place<T, N> i, lane<T> x, bool stored = true) {
  row.slots[i.slot] = x.r;
  if ((i.slot + 1) % row.group == 0 && stored) row.store(i.part, i.slot + 1 - row.group);
}

template <class T, unsigned N>
__device__ __forceinline__ void keep(held_row<T, T, N> row, held_place<T, N> i, lane<T> x) {
  put(row, i, x, i.part.team.streams());
}

template <class T, unsigned N>
class walk<lane<T>, holding_team<T, N>> {
 public:
  static constexpr int unrolled = group_slots<T>, groups = N / unrolled;

  template <class... Rows>
  __device__ explicit walk(const holding_team<T, N>& team, const Rows&... /*rows*/) : part_{team, 0} {}

  __device__ static bool visits(const holding_team<T, N>& team, std::size_t index) {
    return ((team.in_packets ? index / group_slots<T> : index) & (team.size() - 1)) == team.member();
  }

  template <class... Rows>
  __device__ __forceinline__ bool load(const Rows&... rows) const {
    if (done_) return false;
    if (part_.team.streams()) (rows.load(part_), ...);
    return true;
  }
  __device__ void advance() { part_.first += part_.team.capacity(), done_ = part_.first >= part_.team.width; }
  __device__ bool has(unsigned group) const {
    return group == 0 || group * group_slots<T> * part_.team.size() < part_.count();
  }
  __device__ held_place<T, N> lanes(unsigned group) const { return {part_, group * group_slots<T>}; }

 private:
  row_part<T, N> part_;
  bool done_ = false;
};

}  // namespace scalar
}  // namespace
}  // namespace gammut::detail
