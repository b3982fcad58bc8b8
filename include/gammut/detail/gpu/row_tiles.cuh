// A tile is a stretch of a row that neighbouring threads of a warp hold in their registers, a few packets each.
#pragma once

#include <gammut/detail/gpu/fresh_index.cuh>
#include <gammut/detail/gpu/packets.cuh>
#include <gammut/detail/gpu/sum_window.cuh>
#include <gammut/detail/gpu/warp_total.cuh>

namespace gammut::detail {
namespace {

// The 2^log_size threads that hold a tile. All threads of the warp must make each call together.
struct tile_team {
  unsigned log_size = 5;

  // The fewest threads that hold `width` elements, `each` apiece.
  static tile_team holding(std::size_t width, std::size_t each) {
    tile_team team{0};
    while (each << team.log_size < width) ++team.log_size;
    return team;
  }

  __device__ unsigned size() const { return 1U << log_size; }
  __device__ unsigned member() const { return fresh_thread_index() & (size() - 1); }

  __device__ bool anywhere(bool found) const {
    return (__ballot_sync(whole_warp, found) >> (warp_lane() - member())) << (warp_threads - size()) != 0;
  }

  template <class T, int Count>
  __device__ unsigned largest_size(const values<T, Count>& x) const {
    unsigned most = 0;
#pragma unroll
    for (const T value : x.v) most = umax(most, sum_window<T>::size_of(value));
    for (unsigned distance = 1; distance < size(); distance *= 2) {
      most = umax(most, __shfl_xor_sync(whole_warp, most, distance));
    }
    return most;
  }

  __device__ window_sum total(window_sum x) const {
    for (unsigned distance = 1; distance < size(); distance *= 2) {
      x = x + x.fetched([distance](auto word) { return __shfl_xor_sync(whole_warp, word, distance); });
    }
    return x;
  }

  // The sum over the members before this one.
  __device__ window_sum total_before(window_sum x) const {
    const unsigned own = member();
    const auto earlier = [&](unsigned distance) {
      const window_sum found = x.fetched([distance](auto word) { return __shfl_up_sync(whole_warp, word, distance); });
      return own >= distance ? found : window_sum{};
    };
    for (unsigned distance = 1; distance < size(); distance *= 2) x = x + earlier(distance);
    return earlier(1);
  }

  // Calls body(row, is_own) with a team for each row. Teams beyond the last row get that one, not as their own.
  template <class Body>
  __device__ void for_rows(std::size_t rows, const Body& body) const {
    for (std::size_t i = thread_index(); (i - warp_lane()) >> log_size < rows; i += thread_count()) {
      const std::size_t row = i >> log_size;
      body(row < rows ? row : rows - 1, row < rows);
    }
  }
};

// Four loads in flight keep memory busy, and 16 floats leave registers enough for the work on them.
inline constexpr int tile_packets = 4;

// Which elements of a tile a thread holds: `Packets` packets, which begin at first, first + step...
template <class T, int Packets = tile_packets>
struct tile_share {
  static constexpr unsigned per_packet = packet_bytes / sizeof(T);
  static constexpr int count = Packets * per_packet;
  static constexpr std::size_t per_warp = std::size_t{count} * warp_threads;

  unsigned first, step;

  __device__ static tile_share interleaved(tile_team team) {
    return {team.member() * per_packet, team.size() * per_packet};
  }
  __device__ static tile_share adjacent(tile_team team) { return {team.member() * count, per_packet}; }

  __device__ unsigned place(unsigned i) const { return first + i / per_packet * step + i % per_packet; }

  // Zeros stand for what lies beyond the tile, which may not be empty.
  template <class X>
  __device__ values<T, count> load(strided_span<const X> tile) const {
    return is_in_packets(tile) ? load_packets(tile) : load_elements(tile);
  }

  template <class X, class Y>
  __device__ values<values<T, count>, 2> load(strided_span<const X> x, strided_span<const Y> y) const {
    if (is_in_packets(x) && is_in_packets(y)) return {{load_packets(x), load_packets(y)}};
    return {{load_elements(x), load_elements(y)}};
  }

  __device__ void store(strided_span<T> tile, const values<T, count>& x) const {
    const auto size = static_cast<unsigned>(tile.size());
    if (is_in_packets(tile)) {
#pragma unroll
      for (int i = 0; i < count; i += per_packet) {
        packet<T> part;
#pragma unroll
        for (unsigned j = 0; j < per_packet; ++j) part.v[j] = x.v[i + j];
        if (place(i) < size) store_packet(tile.data() + place(i), part);
      }
    } else {
#pragma unroll
      for (int i = 0; i < count; ++i) {
        if (place(i) < size) tile[place(i)] = x.v[i];
      }
    }
  }

 private:
  template <class U>
  __device__ static bool is_in_packets(strided_span<U> tile) {
    return holds_packets<per_packet>(tile) && tile.size() % per_packet == 0;
  }

  // In place of what lies beyond the tile, these read its start, so that no branch comes between the loads.
  template <class X>
  __device__ values<T, count> load_packets(strided_span<const X> tile) const {
    const auto size = static_cast<unsigned>(tile.size());
    values<T, count> x;
#pragma unroll
    for (int i = 0; i < count; i += per_packet) {
      const auto found = load_packet<per_packet>(tile.data() + (place(i) < size ? place(i) : 0));
#pragma unroll
      for (unsigned j = 0; j < per_packet; ++j) x.v[i + j] = kept_if(place(i) < size, found.v[j]);
    }
    return x;
  }

  template <class X>
  __device__ values<T, count> load_elements(strided_span<const X> tile) const {
    const auto size = static_cast<unsigned>(tile.size());
    values<T, count> x;
#pragma unroll
    for (int i = 0; i < count; ++i) x.v[i] = kept_if(place(i) < size, tile[place(i) < size ? place(i) : 0]);
    return x;
  }

  template <class X>
  __device__ static T kept_if(bool wanted, X x) {
    const T value = convert<T>(x);
    return wanted ? value : T(0);
  }
};

// Calls launch(share, team) with the team that holds a whole row, which must fit in a warp, and a type of share that
// leaves few of its registers empty.
template <class T, class Launch>
void with_row_in_one_tile(std::size_t width, const Launch& launch) {
  const tile_team team = tile_team::holding(width, tile_share<T>::count);
  const auto fits = [&](std::size_t packets) { return width <= packets * tile_share<T>::per_packet << team.log_size; };
  if (fits(1)) return launch(tile_share<T, 1>{}, team);
  if (fits(tile_packets - 1)) return launch(tile_share<T, tile_packets - 1>{}, team);
  launch(tile_share<T>{}, team);
}

// At most `most` elements, from `first` on.
template <class U>
__device__ strided_span<U> part_of(strided_span<U> row, std::size_t first, std::size_t most) {
  return {row.data() + static_cast<std::ptrdiff_t>(first) * row.stride(),
          row.size() - first < most ? row.size() - first : most, row.stride()};
}

}  // namespace
}  // namespace gammut::detail
