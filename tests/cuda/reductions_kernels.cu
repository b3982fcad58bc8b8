#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstring>
#include <gammut/cumsum.hpp>
#include <gammut/dot.hpp>
#include <gammut/gpu/reductions.cuh>
#include <gammut/sum.hpp>

#include "cuda/for_each_thread.cuh"
#include "cuda/reductions_kernels.hpp"

namespace test {
namespace {

namespace gpu = gammut::gpu;
using std::size_t;

template <class In, class T>
void gpu_sum(matrix_in<In> x, vector_out<T> out) {
  x.rows() == 1 ? gpu::sum(x.row(0), out, stream()) : gpu::sum(x, out, stream());
  finish();
}

template <class In, class T>
void gpu_dot(vector_in<In> x, vector_in<In> y, vector_out<T> out) {
  gpu::dot(x, y, out, stream());
  finish();
}

template <class In, class T>
void gpu_cumsum(matrix_in<In> x, matrix_out<T> out) {
  x.rows() == 1 && out.rows() == 1 ? gpu::cumsum(x.row(0), out.row(0), stream()) : gpu::cumsum(x, out, stream());
  finish();
}

template <class T>
void gpu_matmul(matrix_in<T> a, matrix_in<T> b, matrix_out<T> c) {
  gpu::matmul(a, b, c, stream());
  finish();
}

template <class T>
void gpu_matvec(matrix_in<T> a, vector_in<T> x, vector_out<T> y) {
  gpu::matvec(a, x, y, stream());
  finish();
}

template <class T>
struct row_sum {
  matrix_in<T> x;
  vector_out<T> out;
  __device__ void operator()(size_t i) const { out[i] = gammut::sum(x.row(i)); }
};

template <class T>
struct one_dot {
  vector_in<T> x, y;
  vector_out<T> out;
  __device__ void operator()(size_t i) const { out[i] = gammut::dot(x, y); }
};

template <class T>
struct row_cumsum {
  matrix_in<T> x;
  matrix_out<T> out;
  __device__ void operator()(size_t i) const { gammut::cumsum(x.row(i), out.row(i)); }
};

// Even rows are added as arrays, and odd ones element by element.
template <class T>
struct row_accumulation {
  matrix_in<T> x, y;
  gammut::accumulator<T>* parts;
  __device__ void operator()(size_t i) const {
    if (i % 2 == 0) {
      parts[i].add(x.row(i));
      parts[i].add_products(x.row(i), y.row(i));
      return;
    }
    for (size_t j = 0; j < x.cols(); ++j) {
      parts[i].add(x(i, j));
      parts[i].add_product(x(i, j), y(i, j));
    }
  }
};

template <class T>
struct merging {
  const gammut::accumulator<T>* parts;
  size_t count;
  T* total;
  __device__ void operator()(size_t /*thread*/) const {
    gammut::accumulator<T> all;
    for (size_t i = 0; i < count; ++i) all.merge(parts[i]);
    *total = all.value();
  }
};

template <class T>
T accumulate_in_kernels(matrix_in<T> x, matrix_in<T> y) {
  managed<gammut::accumulator<T>> parts(x.rows());
  managed<T> total(1);
  accumulate_rows(x, y, parts.data());
  merge_parts(parts.data(), parts.size(), total.data());
  return total[0];
}

template <class Half>
matrix_in<Half> as(matrix_in<std::uint16_t> x) {
  return {reinterpret_cast<const Half*>(x.data()), x.rows(), x.cols(), x.row_stride(), x.col_stride()};
}

template <class Half>
vector_in<Half> as(vector_in<std::uint16_t> x) {
  return {reinterpret_cast<const Half*>(x.data()), x.size(), x.stride()};
}

template <class Half>
half_reductions calls_on() {
  using bits = std::uint16_t;
  return {[](bits pattern) {
            Half x;
            std::memcpy(static_cast<void*>(&x), &pattern, sizeof x);
            return static_cast<float>(x);
          },
          [](matrix_in<bits> x, vector_out<float> out) { gpu_sum(as<Half>(x), out); },
          [](vector_in<bits> x, vector_in<bits> y, vector_out<float> out) { gpu_dot(as<Half>(x), as<Half>(y), out); },
          [](matrix_in<bits> x, matrix_out<float> out) { gpu_cumsum(as<Half>(x), out); }};
}

}  // namespace

template <class T>
reductions_form<T> gpu_reductions() {
  return {"gpu", gpu_sum<T, T>, gpu_dot<T, T>, gpu_cumsum<T, T>, nullptr, gpu_matmul<T>, gpu_matvec<T>};
}

template <class T>
reductions_form<T> reductions_in_kernels() {
  return {"user kernel",
          [](matrix_in<T> x, vector_out<T> out) {
            for_each_thread::run(x.rows(), row_sum<T>{x, out});
          },
          [](vector_in<T> x, vector_in<T> y, vector_out<T> out) {
            for_each_thread::run(1, one_dot<T>{x, y, out});
          },
          [](matrix_in<T> x, matrix_out<T> out) {
            for_each_thread::run(x.rows(), row_cumsum<T>{x, out});
          },
          accumulate_in_kernels<T>};
}

template <class T>
void accumulate_rows(matrix_in<T> x, matrix_in<T> y, gammut::accumulator<T>* parts) {
  for_each_thread::run(x.rows(), row_accumulation<T>{x, y, parts});
}

template <class T>
void merge_parts(const gammut::accumulator<T>* parts, size_t count, T* total) {
  for_each_thread::run(1, merging<T>{parts, count, total});
}

half_reductions gpu_half_reductions() { return calls_on<__half>(); }
half_reductions gpu_bfloat16_reductions() { return calls_on<__nv_bfloat16>(); }

void gpu_half_times_bfloat16(matrix_in<std::uint16_t> a, matrix_in<std::uint16_t> b, matrix_out<float> c) {
  gpu::matmul(as<__half>(a), as<__nv_bfloat16>(b), c, stream());
  finish();
}

#define GAMMUT_TEST_INSTANTIATE(T)                                                    \
  template reductions_form<T> gpu_reductions();                                       \
  template reductions_form<T> reductions_in_kernels();                                \
  template void accumulate_rows(matrix_in<T>, matrix_in<T>, gammut::accumulator<T>*); \
  template void merge_parts(const gammut::accumulator<T>*, size_t, T*);
GAMMUT_TEST_INSTANTIATE(float)
GAMMUT_TEST_INSTANTIATE(double)

}  // namespace test
