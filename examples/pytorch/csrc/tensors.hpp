// Hands tensors to the kernels.
#pragma once

#include <ATen/ExpandUtils.h>
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>
#include <c10/util/accumulate.h>

#include <cstddef>
#include <stdexcept>
#include <type_traits>

#include "kernels.hpp"

namespace gammut_torch {

using at::Tensor;

// A tensor of one or two dimensions, which converts to the view that a kernel takes. It keeps a temporary copy alive
// until the call returns; after that, PyTorch's allocator reuses device memory only in stream order.
struct operand {
  template <class T>
  operator gammut::strided_span<T>() const {
    return {data<T>(), size(0), tensor.stride(0)};
  }
  template <class T>
  operator gammut::matrix_view<T>() const {
    return {data<T>(), size(0), size(1), tensor.stride(0), tensor.stride(1)};
  }

  template <class T>
  T* data() const {
    if constexpr (std::is_const_v<T>) {
      return tensor.const_data_ptr<std::remove_const_t<T>>();
    } else {
      return tensor.mutable_data_ptr<T>();
    }
  }
  std::size_t size(int dim) const { return static_cast<std::size_t>(tensor.size(dim)); }

  Tensor tensor;
};

inline at::IntArrayRef all_but_last(at::IntArrayRef shape) { return shape.slice(0, shape.size() - 1); }

// These two copy only if no strides describe the result, so never for a contiguous tensor.

inline operand flat(const Tensor& x) { return {x.dim() == 1 ? x : x.reshape({x.numel()})}; }

inline operand rows(const Tensor& x) {
  return {x.dim() == 2 ? x : x.reshape({c10::multiply_integers(all_but_last(x.sizes())), x.size(-1)})};
}

inline Tensor expanded(const Tensor& x, at::IntArrayRef shape) { return x.sizes() == shape ? x : x.expand(shape); }

inline Tensor output(const Tensor& like, at::IntArrayRef shape) { return at::empty(shape, like.options()); }

inline at::DimVector broadcast_shape(at::TensorList inputs) {
  at::DimVector shape;
  for (const Tensor& x : inputs) shape = at::infer_size_dimvector(shape, x.sizes());
  return shape;
}

inline void check_has_rows(const char* name, at::IntArrayRef shape) {
  TORCH_CHECK_VALUE(!shape.empty(), "gammut::", name, " needs at least one dimension, but the shape is ", shape);
}

// Calls body(kernels) for the inputs' type. While it lives, a Scope keeps their device ready; its place() is on_cpu or
// on_cuda.
template <class Scope, class Body>
void run(const char* name, at::TensorList inputs, const Body& body) {
  const at::ScalarType type = inputs[0].scalar_type();
  const at::Device device = inputs[0].device();
  TORCH_CHECK_TYPE(type == at::kFloat || type == at::kDouble, "gammut::", name, " takes Float or Double, not ", type);
  for (const Tensor& x : inputs) {
    TORCH_CHECK_TYPE(x.scalar_type() == type, "gammut::", name, " got both ", type, " and ", x.scalar_type());
    TORCH_CHECK(x.device() == device, "gammut::", name, " got tensors on both ", device, " and ", x.device());
  }

  const Scope scope(device);
  using place = decltype(scope.place());
  try {
    if (type == at::kFloat) {
      body(kernels<float, place>{scope.place()});
    } else {
      body(kernels<double, place>{scope.place()});
    }
  } catch (const std::invalid_argument& bad_call) {
    C10_THROW_ERROR(ValueError, bad_call.what());
  }
}

}  // namespace gammut_torch
