// Adjacent elements that a thread moves with one load or store.
#pragma once

#include <gammut/detail/gpu/launch.cuh>
#include <gammut/detail/lanes/convert.hpp>
#include <gammut/views.hpp>

namespace gammut::detail {
namespace {

// The widest access that a thread can make.
inline constexpr std::size_t packet_bytes = 16;

template <class U, int N = packet_bytes / sizeof(U)>
struct alignas(N * sizeof(U) < packet_bytes ? N * sizeof(U) : packet_bytes) packet {
  U v[N];
};

// Whether elements 0, N, 2N... each begin a packet.
template <int N, class U>
GAMMUT_HOST_DEVICE bool holds_packets(strided_span<U> view) {
  return view.stride() == 1 && reinterpret_cast<std::uintptr_t>(view.data()) % alignof(packet<U, N>) == 0;
}

// The same for each row.
template <int N, class U>
GAMMUT_HOST_DEVICE bool holds_packets(matrix_view<U> view) {
  return holds_packets<N>(view.row(0)) && (view.rows() == 1 || view.row_stride() % N == 0);
}

template <int N, class U>
__device__ packet<U, N> load_packet(const U* first) {
  return *reinterpret_cast<const packet<U, N>*>(first);
}

template <int N, class U>
__device__ void store_packet(U* first, const packet<U, N>& x) {
  *reinterpret_cast<packet<U, N>*>(first) = x;
}

template <class To, class U, int N>
__device__ packet<To, N> converted(const packet<U, N>& x) {
  packet<To, N> y;
#pragma unroll
  for (int k = 0; k < N; ++k) y.v[k] = convert<To>(x.v[k]);
  return y;
}

}  // namespace
}  // namespace gammut::detail
