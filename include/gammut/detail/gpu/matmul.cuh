// The matrix product on device memory, in tiles through shared memory. Each run of a cell's products belongs to one
// thread, and runs are added in the host's order. Tensor cores would round in their own way, and are never used.
//
// Tiles are padded with zeros. That adds products of +0 to a sum that cannot be -0, which changes nothing.
#pragma once

#include <gammut/detail/gpu/fresh_index.cuh>
#include <gammut/detail/gpu/occupancy.cuh>
#include <gammut/detail/gpu/packets.cuh>
#include <gammut/detail/products/matmul_call.hpp>

namespace gammut::detail {
namespace {

// A tile is one cache line deep.
template <class T>
inline constexpr unsigned tile_depth = 128 / sizeof(T);

// tile[k][i] = from(i, k) for i < Width, by `Threads` threads. Neighbours read along whichever side is contiguous.
// In place of what lies outside, an element is read again, so that no branch comes between a thread's loads.
template <unsigned Threads, unsigned Width, class U, class T, unsigned Depth, unsigned Padded>
__device__ void load_tile(matrix_view<const U> from, T (&tile)[Depth][Padded]) {
  static_assert(Threads % Width == 0 && Threads % Depth == 0 && product_run % Depth == 0);
  constexpr unsigned each = Width * Depth / Threads, at_once = each < 16 ? each : 16;
  const unsigned thread = fresh_thread_index() % Threads;
  const auto rows = static_cast<unsigned>(from.rows()), cols = static_cast<unsigned>(from.cols());
  const bool along_depth = from.col_stride() == 1;
  const unsigned i = along_depth ? thread / Depth : thread % Width, k = along_depth ? thread % Depth : thread / Width;
  const unsigned i_step = along_depth ? Threads / Depth : 0, k_step = along_depth ? 0 : Threads / Width;
  const unsigned inside = i >= rows || k >= cols ? 0
                          : along_depth          ? (rows - i - 1) / (Threads / Depth) + 1
                                                 : (cols - k - 1) / (Threads / Width) + 1;
  const std::ptrdiff_t step = i_step * from.row_stride() + k_step * from.col_stride();
  const U* next = inside == 0 ? from.data() : &from(i, k);
#pragma unroll
  for (unsigned first = 0; first < each; first += at_once) {
    T found[at_once];
#pragma unroll
    for (unsigned n = 0; n < at_once; ++n) {
      found[n] = convert<T>(*next);
      if (first + n + 1 < inside) next += step;
    }
#pragma unroll
    for (unsigned n = first; n < first + at_once; ++n) {
      tile[k + n * k_step][i + n * i_step] = n < inside ? found[n - first] : T(0);
    }
  }
}

// A block's threads form a square. Each has 32 registers of cells, in packets that lie the square's side apart.
template <class T>
struct tile_shape {
  static constexpr unsigned side = 16, per_packet = packet_bytes / sizeof(T);
  static constexpr unsigned own_rows = 2 * per_packet, own_cols = 4, rows = side * own_rows, cols = side * own_cols;
  static_assert(side * side == block_threads);

  // Where the nth row or column of a thread lies.
  __device__ static unsigned place(unsigned thread, unsigned n) {
    return (n / per_packet * side + thread) * per_packet + n % per_packet;
  }

  template <unsigned Count>
  __device__ static values<T, Count> read(const T* line, unsigned thread) {
    values<T, Count> x;
#pragma unroll
    for (unsigned n = 0; n < Count; n += per_packet) {
      const packet<T> found = load_packet<per_packet>(line + place(thread, n));
#pragma unroll
      for (unsigned j = 0; j < per_packet; ++j) x.v[n + j] = found.v[j];
    }
    return x;
  }

  // Adds this thread's sums of one run to its cells of c.
  __device__ static void join(matrix_view<T> c, const scalar::lane<T> (&run)[own_rows * own_cols], bool is_first) {
    const unsigned thread = fresh_thread_index();
    const auto height = static_cast<unsigned>(c.rows()), width = static_cast<unsigned>(c.cols());
#pragma unroll
    for (unsigned n = 0; n < own_rows * own_cols; ++n) {
      const unsigned i = place(thread / side, n / own_cols), j = place(thread % side, n % own_cols);
      if (i < height && j < width) c(i, j) = is_first ? run[n].r : (c(i, j) + run[n]).r;
    }
  }
};

// The sum of a cell's earlier runs waits in c, which leaves the registers to the current run.
template <class T, class A, class B>
__global__ void __launch_bounds__(block_threads, reduction_blocks<T>)
    matmul_kernel(matmul_job<T, A, B> job, std::size_t tiles_across, std::size_t tiles) {
  using V = scalar::lane<T>;
  using Shape = tile_shape<T>;
  constexpr unsigned depth = tile_depth<T>, padding = Shape::per_packet;  // against bank conflicts
  __shared__ __align__(packet_bytes) T a[depth][Shape::rows + padding];
  __shared__ __align__(packet_bytes) T b[depth][Shape::cols + padding];
  for (std::size_t tile = blockIdx.x; tile < tiles; tile += gridDim.x) {
    const std::size_t row = tile / tiles_across * Shape::rows, col = tile % tiles_across * Shape::cols;
    std::size_t first = 0;
    do {
      V run[Shape::own_rows * Shape::own_cols];
#pragma unroll
      for (V& cell : run) cell = 0;
      while (first < job.a.cols()) {
        __syncthreads();
        load_tile<block_threads, Shape::rows>(block_of(job.a, row, first, Shape::rows, depth), a);
        load_tile<block_threads, Shape::cols>(block_of(job.b.transposed(), col, first, Shape::cols, depth), b);
        __syncthreads();
#pragma unroll 8
        for (unsigned k = 0; k < depth; ++k) {
          const auto left = Shape::template read<Shape::own_rows>(a[k], threadIdx.x / Shape::side);
          const auto right = Shape::template read<Shape::own_cols>(b[k], threadIdx.x % Shape::side);
#pragma unroll
          for (unsigned n = 0; n < Shape::own_rows * Shape::own_cols; ++n) {
            run[n] = run[n] + V(left.v[n / Shape::own_cols]) * right.v[n % Shape::own_cols];
          }
        }
        first += depth;
        if (first % product_run == 0) break;
      }
      Shape::join(block_of(job.c, row, col, Shape::rows, Shape::cols), run, first <= product_run);
    } while (first < job.a.cols());
  }
}

// For results of few columns. A task is a warp's worth of cells of one column, a thread for each. `sharing` warps of a
// block, a power of two, take a task's runs in turn, and the first of them adds up their sums.
template <class T, class A, class B>
__global__ void __launch_bounds__(block_threads, reduction_blocks<T>)
    matvec_kernel(matmul_job<T, A, B> job, std::size_t tasks, unsigned sharing) {
  using V = scalar::lane<T>;
  constexpr unsigned depth = tile_depth<T>, warps = block_threads / warp_threads;
  __shared__ T tiles[warps][depth][warp_threads + 1], sums[warps][warp_threads];  // padded against bank conflicts
  const unsigned warp = threadIdx.x / warp_threads, lane = threadIdx.x % warp_threads, per_block = warps / sharing;
  const std::size_t inner = job.a.cols();
  for (std::size_t block = blockIdx.x; block * per_block < tasks; block += gridDim.x) {
    const std::size_t task = block * per_block + warp / sharing;
    const std::size_t row = task / job.c.cols() * warp_threads, col = task % job.c.cols();
    V total = 0;
    for (std::size_t round = 0; round < inner; round += sharing * product_run) {
      const std::size_t begin = round + warp % sharing * product_run;
      V run = 0;
      for (std::size_t first = begin; task < tasks && first < inner && first < begin + product_run; first += depth) {
        const bool inside = first + lane < inner;
        const T factor = convert<T>(job.b(inside ? first + lane : first, col));
        __syncwarp();
        load_tile<warp_threads, warp_threads>(block_of(job.a, row, first, warp_threads, depth), tiles[warp]);
        __syncwarp();
#pragma unroll
        for (unsigned k = 0; k < depth; ++k) {
          run = run + V(tiles[warp][k][lane]) * __shfl_sync(whole_warp, inside ? factor : T(0), k);
        }
      }
      __syncthreads();
      sums[warp][lane] = run.r;
      __syncthreads();
      for (unsigned i = 0; i < sharing && warp % sharing == 0; ++i) total = total + sums[warp + i][lane];
    }
    if (warp % sharing == 0 && row + lane < job.c.rows()) job.c(row + lane, col) = total.r;
  }
}

template <class T, class A, class B>
void launch_columns(const gpu_call& gpu, const matmul_job<T, A, B>& job) {
  const std::size_t tasks = ((job.c.rows() - 1) / warp_threads + 1) * job.c.cols();
  unsigned sharing = 1;
  while (sharing < block_threads / warp_threads && sharing * product_run < job.a.cols()) sharing *= 2;
  gpu.launch(matvec_kernel<T, A, B>, tasks * sharing * warp_threads, largest_grid, job, tasks, sharing);
}

template <class T, class A, class B>
void execute(const gpu_call& gpu, const matmul_job<T, A, B>& job) {
  using Shape = tile_shape<T>;
  constexpr std::size_t narrow = 4;  // a tile would spend most of its threads on padding
  if (job.c.rows() == 0 || job.c.cols() == 0) return;
  if (job.c.cols() <= narrow && job.c.cols() <= job.c.rows()) return launch_columns(gpu, job);
  if (job.c.rows() <= narrow) return launch_columns(gpu, job.transposed());
  const std::size_t down = (job.c.rows() - 1) / Shape::rows + 1, across = (job.c.cols() - 1) / Shape::cols + 1;
  gpu.launch(matmul_kernel<T, A, B>, down * across * block_threads, largest_grid, job, across, down * across);
}

}  // namespace
}  // namespace gammut::detail
