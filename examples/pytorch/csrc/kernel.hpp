// How the operators call the kernels. PyTorch's headers and gammut's are both slow to compile, so no file has both.
#pragma once

#include <cstdint>
#include <functional>

#include "signature.hpp"

struct CUstream_st;

namespace gammut_torch {

// A matrix. An array is its first column.
struct operand {
  void* data;
  std::int64_t rows, cols, row_stride, col_stride;
};

struct request {
  const operand* operands;
  std::uint64_t key = 0, first = 0;  // of a sampler
  CUstream_st* stream = nullptr;
  std::function<void*(std::size_t bytes)> allocate = {};  // device memory that lasts until the work is queued
};

using kernel = void (*)(const request&);

struct kernels {
  bool are_for_cuda;
  kernel in_float, in_double;
};

// These run while the library is loaded. The first also makes an operator of the kernels.
bool offer(const signature& spec, kernels compiled);
bool offer(const char* name, kernels compiled);

// Per head of the evidential loss: positive_weight, negative_weight, kl_weight and the prior's two concentrations.
inline constexpr std::size_t settings_per_head = 5;

}  // namespace gammut_torch
