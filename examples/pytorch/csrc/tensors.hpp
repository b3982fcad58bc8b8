// Hands tensors to the kernels. Those of a call are all float or all double, with any strides.
#pragma once

#include <ATen/core/Tensor.h>
#include <c10/util/SmallVector.h>
#include <torch/library.h>

#include <string>

#include "kernel.hpp"

namespace gammut_torch {

using at::Tensor;

// The kernels of one name. Those for CUDA are null in a build for the CPU alone.
struct implementation {
  const char* name;
  kernels on_cpu, on_cuda;
};

// It lasts as long as the library, and `offer` fills it in.
implementation& implementation_of(const char* name);

// Declares an operator, and gives it a function for both devices and for meta tensors.
void define(const std::string& schema, const std::function<torch::CppFunction()>& function, bool is_draw = false);

// Records a signature for the Python package, which derives the derivatives and the rules of torch.vmap from it.
void publish(const char* name, std::string_view text);

// One call of a kernel, to which the operands are added in order.
class launch {
 public:
  // `like` gives the type and the device.
  launch(const implementation& code, const Tensor& like);

  // Checks that an input is on the device, and of the type.
  void check(const Tensor& x, bool holds_indices = false) const;

  // These copy x only if no strides describe the result, so never if it is contiguous.
  launch& array(const Tensor& x);
  launch& rows(const Tensor& x, std::size_t dims = 1);  // a row is its last `dims` dimensions

  launch& add(operand x) { return operands_.push_back(x), *this; }

  bool is_being_captured() const;  // in a CUDA graph

  void run(std::uint64_t key = 0, std::uint64_t first = 0) const;

 private:
  const implementation& code_;
  at::ScalarType type_;
  at::Device device_;
  c10::SmallVector<operand, signature::most_parameters> operands_;
  // They last until the work is queued. After that, PyTorch's allocator reuses device memory only in stream order.
  c10::SmallVector<Tensor, 4> copies_;
};

template <class Shape>
Shape all_but_last(Shape shape) {
  return shape.slice(0, shape.size() - 1);
}

inline Tensor expanded(const Tensor& x, at::IntArrayRef shape) { return x.sizes() == shape ? x : x.expand(shape); }

}  // namespace gammut_torch
