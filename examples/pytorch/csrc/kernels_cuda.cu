// Compiles gammut's kernels for CUDA.
#include <gammut/cuda.hpp>

#define GAMMUT_TORCH_CALL(function, ...) gammut::gpu::function(__VA_ARGS__, place.stream)
#include "kernels.inl"

template struct gammut_torch::kernels<float, gammut_torch::on_cuda>;
template struct gammut_torch::kernels<double, gammut_torch::on_cuda>;
