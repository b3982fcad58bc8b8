// ../check_messages.py requires one error from each marked line, with those words in it, and no other.
#include <cuda_fp16.h>
#include <thrust/device_vector.h>

#include <cuda/std/mdspan>
#include <gammut/gpu/evidential_loss.cuh>
#include <gammut/gpu/log.cuh>
#include <gammut/gpu/normal_sample.cuh>
#include <gammut/sum.hpp>

namespace cs = cuda::std;

// Each element lies where the last one does, or one further on.
struct layout_in_pairs {
  template <class Extents>
  struct mapping : cs::layout_right::mapping<Extents> {
    using layout_type = layout_in_pairs;
    __host__ __device__ constexpr int operator()(int i) const { return i / 2; }
    __host__ __device__ static constexpr bool is_always_strided() { return false; }
  };
};

struct negating_accessor : cs::default_accessor<float> {
  using reference = float;
  __host__ __device__ float access(const float* data, std::size_t i) const { return -data[i]; }
};

using cube = cs::mdspan<float, cs::dextents<int, 3>>;
using paired = cs::mdspan<float, cs::dextents<int, 1>, layout_in_pairs>;
using negated = cs::mdspan<float, cs::dextents<int, 1>, cs::layout_right, negating_accessor>;
using heads = thrust::device_vector<gammut::evidential_options<float>>;

void calls(thrust::device_vector<float>& x, const thrust::device_vector<float>& constant, gammut::span<float> y,
           gammut::span<int> integers, gammut::span<__half> halves, gammut::matrix_view<float> matrix, cube& a,
           paired& b, negated& c, heads& options, cudaStream_t stream) {
  gammut::log(x, y);                                                   // says: the host cannot read a device vector
  gammut::log(y, x);                                                   // says: the host cannot read a device vector
  static_cast<void>(gammut::sum(x));                                   // says: gammut::gpu
  gammut::log(y, halves);                                              // says: writes a 16-bit type
  gammut::log(a, a);                                                   // says: rank 1 or 2
  gammut::log(b, y);                                                   // says: layout has no strides
  gammut::log(c, y);                                                   // says: accessor does not read plain memory
  gammut::gpu::log(x, stream);                                         // says: the output is missing
  gammut::gpu::log(x, constant);                                       // says: an output is const
  gammut::gpu::log(x, integers);                                       // says: an output holds integers
  gammut::gpu::log(x.data(), y);                                       // says: a pointer
  gammut::gpu::log(x, matrix);                                         // says: cannot be paired
  gammut::gpu::evidential_multihead_loss(matrix, matrix, options, y);  // says: options are read on the host
}

void draws(gammut::random_key key, thrust::device_vector<float>& x, gammut::span<int> integers,
           gammut::span<__half> halves) {
  gammut::normal_sample(key, 0, 0, 1, x);              // says: the host cannot read a device vector
  gammut::normal_sample(key, 0, 0, 1, halves);         // says: writes a 16-bit type
  gammut::gpu::normal_sample(key, 0, x, 1, integers);  // says: an output holds integers
}
