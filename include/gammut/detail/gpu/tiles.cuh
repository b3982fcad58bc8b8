// The elementwise kernel for long formulas. A block copies a tile of elements to shared memory, evaluates them there
// one per thread at a time, and copies the results out. So its loads are wide and issued together, though the formula
// is compiled once and keeps the registers to itself, and the elements can be taken in any order.
#pragma once

#include <gammut/detail/gpu/block_sort.cuh>
#include <gammut/detail/gpu/occupancy.cuh>
#include <gammut/detail/gpu/packets.cuh>

namespace gammut::detail {
namespace {

// An input that is one number for all elements.
template <class T>
struct repeated {
  T value;
  __device__ T operator[](std::size_t /*i*/) const { return value; }
  __device__ T operator()(std::size_t /*i*/, std::size_t /*j*/) const { return value; }
};

template <int N, class T>
bool holds_packets(repeated<T> /*number*/) {
  return true;
}

// With 96 registers each, five such blocks fit a multiprocessor.
inline constexpr unsigned tile_threads = 128;

// A warp's load visits a cache line for each row of a table that its threads read. In double, a row takes six loads,
// and that costs more than sorting the elements by row.
template <class Op, class T>
inline constexpr bool is_sorted_in_tiles = Op::is_grouped || Op::is_grouped_on_gpu ||
                                           (Op::reads_rows && !format<T>::single);

// How a call's elements, counted row by row, are cut into tiles.
struct tiling {
  std::size_t size, cols;
  unsigned length;
  bool has_packets;  // there is one row, and a tile that is full begins a packet of every operand
};

// It lives in shared memory. An element's outputs take the places of its inputs.
template <class Op, class T, class Inputs = std::make_integer_sequence<int, Op::inputs>>
class tile;

template <class Op, class T, int... Input>
class tile<Op, T, std::integer_sequence<int, Input...>> {
  static constexpr int operands = Op::inputs > Op::outputs ? Op::inputs : Op::outputs;

 public:
  // Elements per thread. Fewer of many operands keep a tile within 20 KB, so that shared memory holds several.
  static constexpr int depth = operands * sizeof(T) <= 32 ? 4 : 2;
  static constexpr unsigned capacity = depth * tile_threads;

  // The whole block calls this. It reads every input before it writes an output, so an output may be an input.
  template <class Out, class... In>
  __device__ __forceinline__ void run(const Op& op, const tiling& shape, std::size_t first,
                                      const values<matrix_view<Out>, Op::outputs>& out, const In&... in) {
    const auto count = static_cast<unsigned>(shape.size - first < shape.length ? shape.size - first : shape.length);
    const bool by_packets = shape.has_packets && count == capacity;
    const unsigned own = threadIdx.x * depth;
    if (by_packets) {
      put_packets(own, packet_at(in, first + own)...);
    } else {
      each_element(shape, first, count, [&](unsigned e, std::size_t row, std::size_t col) {
        const T x[] = {convert<T>(in(row, col))...};
        ((cells_[Input][e] = x[Input]), ...);
      });
    }
    __syncthreads();
    evaluate_all(op, count, in...);
    __syncthreads();
    if (by_packets) {
#pragma unroll
      for (int j = 0; j < Op::outputs; ++j) {
        store_packet(out.v[j].data() + first + own, converted<Out>(load_packet<depth>(cells_[j] + own)));
      }
    } else {
      each_element(shape, first, count, [&](unsigned e, std::size_t row, std::size_t col) {
#pragma unroll
        for (int j = 0; j < Op::outputs; ++j) out.v[j](row, col) = convert<Out>(cells_[j][e]);
      });
    }
    __syncthreads();
  }

 private:
  // Neighbouring threads take neighbouring elements of a row.
  template <class Action>
  __device__ __forceinline__ static void each_element(const tiling& shape, std::size_t first, unsigned count,
                                                      Action action) {
#pragma unroll 1
    for (unsigned e = threadIdx.x; e < count; e += tile_threads) {
      const std::size_t i = first + e, row = i < shape.cols ? 0 : i / shape.cols;
      action(e, row, i - row * shape.cols);
    }
  }

  template <class U>
  __device__ static packet<U, depth> packet_at(matrix_view<const U> in, std::size_t i) {
    return load_packet<depth>(in.data() + i);
  }
  __device__ static repeated<T> packet_at(repeated<T> in, std::size_t /*i*/) { return in; }

  template <class... Packet>
  __device__ void put_packets(unsigned e, const Packet&... x) {
    (put_packet(cells_[Input] + e, x), ...);
  }
  template <class U>
  __device__ static void put_packet(T* to, const packet<U, depth>& x) {
    store_packet(to, converted<T>(x));
  }
  __device__ static void put_packet(T* /*to*/, repeated<T> /*x*/) {}

  // A number is not read from its cell, so that the compiler can take its terms out of the loop.
  template <class U>
  __device__ static scalar::lane<T> argument(const matrix_view<U>& /*in*/, const T& cell) {
    return scalar::lane<T>::from_raw(cell);
  }
  __device__ static scalar::lane<T> argument(repeated<T> in, const T& /*cell*/) {
    return scalar::lane<T>::from_raw(in.value);
  }

  template <class... In>
  __device__ __forceinline__ void evaluate_all(const Op& op, unsigned count, const In&... in) {
    if constexpr (is_sorted_in_tiles<Op, T>) {
      __shared__ block_sort<tile_threads, depth> order;
      unsigned groups[depth];
#pragma unroll
      for (int k = 0; k < depth; ++k) {
        const unsigned e = min(order.element(k), count - 1);
        groups[k] = group_in(scalar::shifted_group(op, argument(in, cells_[Input][e])...).r);
      }
      const bool is_sorted = order.sort(groups, count);
      evaluate_in_order(
          op, count, [&](unsigned place) { return is_sorted ? order[place] : place; }, in...);
    } else {
      evaluate_in_order(
          op, count, [](unsigned place) { return place; }, in...);
    }
  }

  template <class Order, class... In>
  __device__ __forceinline__ void evaluate_in_order(const Op& op, unsigned count, Order order, const In&... in) {
#pragma unroll 1
    for (unsigned place = threadIdx.x; place < count; place += tile_threads) {
      const unsigned e = order(place);
      const auto y = scalar::evaluate(op, argument(in, cells_[Input][e])...);
#pragma unroll
      for (int j = 0; j < Op::outputs; ++j) cells_[j][e] = y.v[j].r;
    }
  }

  alignas(packet_bytes) T cells_[operands][capacity];
};

template <class Op, class Out, class... In>
__global__ void __launch_bounds__(tile_threads, resident_blocks<working_t<Out>>(tile_threads))
    tile_kernel(Op op, tiling shape, values<matrix_view<Out>, Op::outputs> out, In... in) {
  __shared__ tile<Op, working_t<Out>> elements;
  const std::size_t step = std::size_t{gridDim.x} * shape.length;
  for (std::size_t first = std::size_t{blockIdx.x} * shape.length; first < shape.size; first += step) {
    elements.run(op, shape, first, out, in...);
  }
}

// For matrices of one shape, which is not empty, and numbers.
template <class Op, class Out, class... In>
void launch_tiles(const gpu_call& call, const Op& op, values<matrix_view<Out>, Op::outputs> out, In... in) {
  using full = tile<Op, working_t<Out>>;
  const std::size_t cols = out.v[0].cols(), size = out.v[0].rows() * cols;
  // Until each multiprocessor has a few full tiles, a call ends sooner with one element per thread.
  constexpr std::size_t few = 4;
  const bool is_short = size < few * full::capacity * multiprocessors(call);
  tiling shape{size, cols, is_short ? tile_threads : full::capacity, size == cols};
  shape.has_packets = (shape.has_packets && ... && holds_packets<full::depth>(in));
  for (const matrix_view<Out>& each : out.v) shape.has_packets = shape.has_packets && holds_packets<full::depth>(each);
  const std::size_t tiles = (size - 1) / shape.length + 1;
  call.launch<tile_threads>(tile_kernel<Op, Out, In...>, tiles * tile_threads, largest_grid, op, shape, out, in...);
}

}  // namespace
}  // namespace gammut::detail
