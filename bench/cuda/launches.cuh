// How the peers are launched: a thread per element, or a team per row. A launch is given the array for its results.
#pragma once

#include <cmath>
#include <cstddef>
#include <functional>
#include <gammut/views.hpp>

namespace bench {

template <class T>
using launch = std::function<void(gammut::span<T>)>;

constexpr unsigned block = 256, warp = 32;

__device__ inline std::size_t thread_index() { return std::size_t{blockIdx.x} * block + threadIdx.x; }
inline unsigned blocks_for(std::size_t threads) { return static_cast<unsigned>((threads + block - 1) / block); }

/// A value and its derivatives. They go to consecutive arrays.
template <class T, int N>
struct results {
  T v[N];
};

template <class T>
__device__ void store(T y, T* out, std::size_t /*n*/) {
  *out = y;
}
template <class T, int N>
__device__ void store(results<T, N> y, T* out, std::size_t n) {
  for (int j = 0; j < N; ++j) out[j * n] = y.v[j];
}

template <class F, class T, class... In>
__global__ void map_kernel(F f, std::size_t n, T* out, const In*... in) {
  if (const std::size_t i = thread_index(); i < n) store(f(in[i]...), out + i, n);
}

/// f(inputs...) for each of n elements.
template <class F, class T, class... More>
launch<T> on_elements(F f, std::size_t n, const T* first, const More*... more) {
  return [=](gammut::span<T> y) { map_kernel<<<blocks_for(n), block>>>(f, n, y.data(), first, more...); };
}
template <class T, class... More>
launch<T> on_elements(std::nullptr_t /*absent*/, std::size_t /*n*/, const T* /*first*/, const More*... /*more*/) {
  return {};
}

/// One thread's part of a row, in a team of 1, a warp or a block. Its functions take an index into the whole matrix.
template <unsigned Team>
struct row_part {
  std::size_t row, first, end;

  __device__ bool leads() const { return threadIdx.x % Team == 0; }

  template <class F>
  __device__ void each(const F& f) const {
    for (std::size_t i = first; i < end; i += Team) f(i);
  }

  template <class T, class Join>
  __device__ static T joined(T x, const Join& join) {
    for (unsigned half = (Team < warp ? Team : warp) / 2; half > 0; half /= 2)
      x = join(x, __shfl_xor_sync(~0U, x, half));
    if constexpr (Team > warp) {
      __shared__ T of_warp[Team / warp];
      __syncthreads();
      if (threadIdx.x % warp == 0) of_warp[threadIdx.x / warp] = x;
      __syncthreads();
      x = row_part<Team / warp>::joined(of_warp[threadIdx.x % (Team / warp)], join);
    }
    return x;
  }

  template <class T>
  __device__ static T total(T x) {
    return joined(x, [](T a, T b) { return a + b; });
  }

  template <class F>
  __device__ auto sum_of(const F& f) const {
    decltype(f(first)) sum = 0;
    each([&](std::size_t i) { sum += f(i); });
    return total(sum);
  }

  template <class T>
  __device__ T largest(const T* x) const {
    T top = -INFINITY;
    each([&](std::size_t i) { top = std::fmax(top, x[i]); });
    return joined(top, [](T a, T b) { return std::fmax(a, b); });
  }
};

template <unsigned Team, class F, class T>
__global__ void row_kernel(F f, std::size_t rows, std::size_t width, T* out) {
  const std::size_t row = thread_index() / Team;
  if (row < rows) f(row_part<Team>{row, row * width + threadIdx.x % Team, (row + 1) * width}, out);
}

/// f(row_part, results) for each row.
template <class T, unsigned Team, class F>
launch<T> on_rows(std::size_t rows, std::size_t width, F f) {
  return [=](gammut::span<T> y) { row_kernel<Team><<<blocks_for(rows * Team), block>>>(f, rows, width, y.data()); };
}

}  // namespace bench
