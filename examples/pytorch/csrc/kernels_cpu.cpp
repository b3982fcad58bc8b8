// Compiles gammut's kernels for the CPU.
#include <gammut/gammut.hpp>

#define GAMMUT_TORCH_CALL(function, ...) gammut::function(__VA_ARGS__)
#define GAMMUT_TORCH_CALL_WITH_SCRATCH GAMMUT_TORCH_CALL
#include "kernels.inl"

template struct gammut_torch::kernels<float, gammut_torch::on_cpu>;
template struct gammut_torch::kernels<double, gammut_torch::on_cpu>;
