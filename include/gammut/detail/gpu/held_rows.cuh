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

// A team of floats with this many slots is for short rows only, which it never streams. With two groups, a row of 9
// or 10 would take twice the threads, and with four, every short row would need more registers.
inline constexpr unsigned short_slots = 12;

// A team of 2^shift threads. They take a row's elements in turn: in packets, or else singly and at any stride.
template <class T, unsigned N>
struct holding_team : thread_team {
  static constexpr bool may_stream = N > short_slots || !format<T>::single;
  std::size_t width;
  unsigned shift;
  bool in_packets;

  __device__ holding_team(unsigned team_shift, std::size_t row_width, bool packets)
      : thread_team(1U << team_shift), width(row_width), shift(team_shift), in_packets(packets) {}

  __device__ unsigned capacity() const { return N << shift; }
  __device__ bool streams() const { return may_stream && width > capacity(); }
};

// The elements of a row that a team holds at one time, from `first` on.
template <class T, unsigned N>
struct row_part {
  const holding_team<T, N>* team;
  std::size_t first;
  unsigned used, own;  // no member has an element from slot `used` on, and this one has none from slot `own` on

  __device__ row_part(const holding_team<T, N>& holder, std::size_t from) : team(&holder), first(from) {
    constexpr unsigned group = group_slots<T>;
    const unsigned count = !team->may_stream || team->width - first < team->capacity()
                               ? static_cast<unsigned>(team->width - first)
                               : team->capacity();
    const unsigned later = team->size() - 1 - team->member();
    used = (count + team->size() - 1) >> team->shift;
    own = team->in_packets ? ((count / group + later) >> team->shift) * group : (count + later) >> team->shift;
  }
};

// A row of U in memory, and the slots in which it is held as T. Copies share the slots.
template <class U, class T, unsigned N>
struct held_row {
  using value_type = std::remove_const_t<U>;
  static constexpr unsigned group = group_slots<T>;

  strided_span<U> memory;
  T* slots;
  T padding;

  // A slot past the member's share reads the row's start, since a branch would part the loads. The row is not empty.
  template <bool InPackets>
  __device__ __forceinline__ void load(const row_part<T, N>& part) const {
    constexpr unsigned turn = InPackets ? group : 1;
    const std::ptrdiff_t step = step_of<InPackets>(part);
    const U* next = start_of<InPackets>(part);
#pragma unroll
    for (unsigned j = 0; j < N; j += turn, next += step) {
      const auto x = load_packet<turn>(j < part.own ? next : memory.data());
#pragma unroll
      for (unsigned k = 0; k < turn; ++k) slots[j + k] = j < part.own ? convert<T>(x.v[k]) : padding;
    }
  }

  template <bool InPackets>
  __device__ __forceinline__ void store(const row_part<T, N>& part) const {
    constexpr unsigned turn = InPackets ? group : 1;
    const std::ptrdiff_t step = step_of<InPackets>(part);
    T* next = start_of<InPackets>(part);
#pragma unroll
    for (unsigned j = 0; j < N; j += turn, next += step) {
      if (j >= part.own) continue;  // after a break, clang would not unroll the loop
      packet<T, turn> x;
#pragma unroll
      for (unsigned k = 0; k < turn; ++k) x.v[k] = slots[j + k];
      store_packet<turn>(next, x);
    }
  }

 private:
  template <bool InPackets>
  __device__ std::ptrdiff_t step_of(const row_part<T, N>& part) const {
    return (InPackets ? group : memory.stride()) * std::ptrdiff_t{part.team->size()};
  }
  template <bool InPackets>
  __device__ U* start_of(const row_part<T, N>& part) const {
    const auto index = static_cast<std::ptrdiff_t>(part.first + part.team->member() * (InPackets ? group : 1));
    return memory.data() + (InPackets ? index : index * memory.stride());
  }
};

template <class T, unsigned N, class... Rows>
__device__ __forceinline__ void load_part(const row_part<T, N>& part, const Rows&... rows) {
  part.team->in_packets ? (rows.template load<true>(part), ...) : (rows.template load<false>(part), ...);
}

// A matrix whose current row is held.
template <class U, class T, unsigned N>
struct held_matrix : matrix_view<U> {
  T* slots;
  T padding;

  __device__ held_row<U, T, N> row(std::size_t i) const { return {matrix_view<U>::row(i), slots, padding}; }
};

// A slot of the part that a walk has reached, and an iterator over a group.
template <class T, unsigned N>
struct held_place {
  walk<lane<T>, holding_team<T, N>>& walked;
  unsigned slot;

  __device__ held_place begin() const { return *this; }
  __device__ unsigned end() const { return slot + group_slots<T>; }
  __device__ bool operator!=(unsigned last) const { return slot != last; }
  __device__ void operator++() { ++slot; }
  __device__ held_place operator*() const { return *this; }
};

template <class T, unsigned N>
class walk<lane<T>, holding_team<T, N>> {
 public:
  static constexpr int unrolled = group_slots<T>, groups = N / unrolled;

  template <class... Rows>
  __device__ explicit walk(const holding_team<T, N>& team, const Rows&... /*rows*/) : part_(team, 0) {}

  __device__ static bool visits(const holding_team<T, N>& team, std::size_t index) {
    return ((team.in_packets ? index / group_slots<T> : index) & (team.size() - 1)) == team.member();
  }

  template <class... Rows>
  __device__ __forceinline__ bool load(const Rows&... rows) const {
    if (done_) return false;
    if (streams()) load_part(part_, rows...);
    return true;
  }
  __device__ __forceinline__ void advance() {
    if (stores_) part_.team->in_packets ? out_.template store<true>(part_) : out_.template store<false>(part_);
    const std::size_t next = part_.first + part_.team->capacity();
    done_ = !part_.team->may_stream || next >= part_.team->width, stores_ = false;
    if (!done_) part_ = {*part_.team, next};
  }
  __device__ bool has(unsigned group) const { return group == 0 || group * group_slots<T> < part_.used; }
  __device__ held_place<T, N> lanes(unsigned group) { return {*this, group * group_slots<T>}; }

  __device__ bool streams() const { return part_.team->streams(); }
  // The row goes to memory once the pass has finished the part.
  __device__ void will_store(held_row<T, T, N> out, bool stores) { out_ = out, stores_ = stores; }

 private:
  row_part<T, N> part_;
  held_row<T, T, N> out_{};
  bool done_ = false, stores_ = false;
};

template <class U, class T, unsigned N>
__device__ __forceinline__ lane<T> fetch(held_row<U, T, N> row, held_place<T, N> i, lane<T> /*padding*/) {
  return lane<T>::from_raw(row.slots[i.slot]);
}

template <class T, unsigned N>
__device__ __forceinline__ void put(held_row<T, T, N> row, held_place<T, N> i, lane<T> x) {
  row.slots[i.slot] = x.r;
  i.walked.will_store(row, true);
}

template <class T, unsigned N>
__device__ __forceinline__ void keep(held_row<T, T, N> row, held_place<T, N> i, lane<T> x) {
  row.slots[i.slot] = x.r;
  i.walked.will_store(row, i.walked.streams());
}

}  // namespace scalar
}  // namespace
}  // namespace gammut::detail
