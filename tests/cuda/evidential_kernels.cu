#include "cuda/evidential.hpp"
#include "cuda/for_each_thread.cuh"

#if !defined(GAMMUT_TEST_USER_KERNELS_ONLY)
#include <gammut/gpu/evidential_loss.cuh>

namespace test {
namespace {

namespace gpu = gammut::gpu;

template <class T>
void sample_loss(matrix_in<T> alpha, vector_in<T> labels, const gammut::evidential_options<T>& head, vector_out<T> loss,
                 matrix_out<T> d_alpha) {
  if (d_alpha.cols() != 0) {
    gpu::evidential_sample_loss_grad(alpha, labels, head, loss, d_alpha, stream());
  } else {
    gpu::evidential_sample_loss(alpha, labels, head, loss, stream());
  }
  finish();
}

template <class T>
void mean_loss(matrix_in<T> alpha, vector_in<T> labels, const gammut::evidential_options<T>& head, vector_out<T> loss,
               matrix_out<T> d_alpha) {
  if (d_alpha.cols() != 0) {
    gpu::evidential_loss_grad(alpha, labels, head, loss, d_alpha, stream());
  } else {
    gpu::evidential_loss(alpha, labels, head, loss, stream());
  }
  finish();
}

template <class T>
void multihead_loss(matrix_in<T> alpha, matrix_in<T> labels, gammut::span<const gammut::evidential_options<T>> heads,
                    vector_out<T> loss, matrix_out<T> d_alpha) {
  if (d_alpha.cols() != 0) {
    gpu::evidential_multihead_loss_grad(alpha, labels, heads, loss, d_alpha, stream());
  } else {
    gpu::evidential_multihead_loss(alpha, labels, heads, loss, stream());
  }
  finish();
}

using gammut::detail::summing_threads;
template <class T>
using block_total = gammut::detail::block_total<T, summing_threads>;

template <class T>
__global__ void add_in_block(vector_in<T> x, gammut::detail::exact_sum<T>* all) {
  __shared__ block_total<T> total;
  total.clear();
  for (std::size_t i = threadIdx.x; i < x.size(); i += summing_threads) total.add(x[i]);
  total.merge_into(*all);
}

}  // namespace

template <class T>
T sum_in_one_block(vector_in<T> x) {
  managed<gammut::detail::exact_sum<T>> all(1);
  add_in_block<<<1, summing_threads, 0, stream()>>>(x, all.data());
  finish();
  return gammut::detail::rounded_sum<T>(all[0]);
}

template <class T>
std::size_t most_in_one_block() {
  return summing_threads * block_total<T>::most_per_thread;
}

template <class T>
evidential_form<T> gpu_evidential() {
  return {"gammut::gpu", sample_loss<T>, mean_loss<T>, multihead_loss<T>};
}

template float sum_in_one_block(vector_in<float>);
template double sum_in_one_block(vector_in<double>);
template std::size_t most_in_one_block<float>();
template std::size_t most_in_one_block<double>();
template evidential_form<float> gpu_evidential();
template evidential_form<double> gpu_evidential();

}  // namespace test
#endif

namespace test {

template <class T>
evidential_form<T> evidential_in_kernels() {
  return evidential_one_by_one<for_each_thread, T>("user kernel");
}

template evidential_form<float> evidential_in_kernels();
template evidential_form<double> evidential_in_kernels();

}  // namespace test
