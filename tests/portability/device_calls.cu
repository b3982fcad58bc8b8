// Must compile with plain `nvcc -std=c++17` and no warning.
#include "scalar_calls.hpp"

template <class T>
__global__ void call_on_device(const T* in, std::size_t n, T* out) {
  call_every_scalar_function(in, n, out);
}

template __global__ void call_on_device(const float*, std::size_t, float*);
template __global__ void call_on_device(const double*, std::size_t, double*);

// The host half of a CUDA file still gets the array calls.
void call_on_host(gammut::span<const float> in, gammut::span<float> out) { gammut::lgamma(in, out); }
