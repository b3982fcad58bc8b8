// The kernels that people write for sums, scans, products and maps onto the simplex. Their bits depend on the launch.
#pragma once

#include <cmath>
#include <cstddef>

#include "peers.cuh"

namespace bench::peers {

/// The part of a row that falls to one thread of a warp.
template <class T>
struct row_part {
  const T* x;
  T* out;
  std::size_t row, first, end;

  __device__ T largest() const {
    T top = -INFINITY;
    for (std::size_t i = first; i < end; i += warp) top = std::fmax(top, x[i]);
    for (unsigned half = warp / 2; half > 0; half /= 2) top = std::fmax(top, __shfl_xor_sync(~0U, top, half));
    return top;
  }

  template <class F>
  __device__ T sum_of(const F& f) const {
    T total = 0;
    for (std::size_t i = first; i < end; i += warp) total += f(x[i]);
    return team_sum<warp>(total);
  }
};

struct sum {
  template <class T>
  __device__ void operator()(const row_part<T>& r) const {
    const T total = r.sum_of([](T x) { return x; });
    if (threadIdx.x % warp == 0) r.out[r.row] = total;
  }
};

struct cumsum {
  template <class T>
  __device__ void operator()(const row_part<T>& r) const {
    T carried = 0;
    for (std::size_t i = r.first; i < r.end; i += warp) {
      T prefix = r.x[i];
      for (unsigned step = 1; step < warp; step *= 2) {
        const T earlier = __shfl_up_sync(~0U, prefix, step);
        if (threadIdx.x % warp >= step) prefix += earlier;
      }
      r.out[i] = carried + prefix;
      carried += __shfl_sync(~0U, prefix, warp - 1);
    }
  }
};

struct softmax {
  template <class T>
  __device__ void operator()(const row_part<T>& r) const {
    const T top = r.largest(), scale = 1 / r.sum_of([top](T x) { return std::exp(x - top); });
    for (std::size_t i = r.first; i < r.end; i += warp) r.out[i] = scale * std::exp(r.x[i] - top);
  }
};

/// By bisection, with a step for each digit of T.
struct sparsemax {
  template <class T>
  __device__ void operator()(const row_part<T>& r) const {
    T low = r.largest() - 1, width = 1;
    for (int step = 0; step < (sizeof(T) == sizeof(float) ? 24 : 53); ++step) {
      width /= 2;
      if (r.sum_of([middle = low + width](T x) { return std::fmax(x - middle, T{0}); }) >= 1) low += width;
    }
    for (std::size_t i = r.first; i < r.end; i += warp) r.out[i] = std::fmax(r.x[i] - low, T{0});
  }
};

template <class F, class T>
__global__ void row_kernel(std::size_t rows, std::size_t width, const T* x, T* out) {
  const std::size_t row = thread_index() / warp;
  if (row < rows) F{}(row_part<T>{x, out, row, row * width + threadIdx.x % warp, (row + 1) * width});
}

/// A warp per row. The width must be a multiple of a warp's.
template <class F, class T>
void on_rows(std::size_t rows, std::size_t width, const T* x, T* out) {
  row_kernel<F><<<blocks_for(rows * warp), block>>>(rows, width, x, out);
}

template <class T>
__global__ void matmul_kernel(std::size_t cells, std::size_t side, const T* a, const T* b, T* c) {
  const std::size_t cell = thread_index(), column = cell % side;
  if (cell >= cells) return;
  T total = 0;
  for (std::size_t k = 0; k < side; ++k) total += a[cell - column + k] * b[k * side + column];
  c[cell] = total;
}

/// A thread per cell, for a square b.
template <class T>
void matmul(std::size_t cells, std::size_t side, const T* a, const T* b, T* c) {
  matmul_kernel<<<blocks_for(cells), block>>>(cells, side, a, b, c);
}

}  // namespace bench::peers
