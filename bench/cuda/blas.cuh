// cuBLAS's products of row-major matrices, without tensor cores. The launches are empty if CMake did not find the
// library, or if it does not start, as in a simulator.
#pragma once

#include "launches.cuh"

#if defined(GAMMUT_BENCH_CUBLAS)
#include <cublas_v2.h>

#include <stdexcept>
#include <string>
#include <tuple>

namespace bench {

template <class T>
class blas {
 public:
  blas() {
    if (cublasCreate(&handle_) != CUBLAS_STATUS_SUCCESS) handle_ = nullptr;
    if (handle_ != nullptr) require(cublasSetMathMode(handle_, CUBLAS_PEDANTIC_MATH));
  }
  ~blas() {
    if (handle_ != nullptr) cublasDestroy(handle_);
  }
  blas(const blas&) = delete;
  blas& operator=(const blas&) = delete;

  launch<T> dot(int n, const T* x, const T* w) const {
    return with(CUBLAS_POINTER_MODE_DEVICE,
                [=](cublasHandle_t h, T* y) { return pick(cublasSdot, cublasDdot)(h, n, x, 1, w, 1, y); });
  }

  // cuBLAS reads each matrix as its transpose.
  launch<T> matvec(int rows, int side, const T* a, const T* x) const {
    return with(CUBLAS_POINTER_MODE_HOST, [=](cublasHandle_t h, T* y) {
      return pick(cublasSgemv, cublasDgemv)(h, CUBLAS_OP_T, side, rows, &one, a, side, x, 1, &zero, y, 1);
    });
  }

  launch<T> matmul(int rows, int side, const T* a, const T* square) const {
    return with(CUBLAS_POINTER_MODE_HOST, [=](cublasHandle_t h, T* y) {
      return pick(cublasSgemm, cublasDgemm)(h, CUBLAS_OP_N, CUBLAS_OP_N, side, rows, side, &one, square, side, a, side,
                                            &zero, y, side);
    });
  }

 private:
  static constexpr T one = 1, zero = 0;

  static void require(cublasStatus_t status) {
    if (status != CUBLAS_STATUS_SUCCESS) throw std::runtime_error("cuBLAS failed with " + std::to_string(status));
  }

  template <class Single, class Double>
  static auto pick(Single single, Double twice) {
    return std::get < sizeof(T) == sizeof(float) ? 0 : 1 > (std::make_tuple(single, twice));
  }

  // `mode` says where the single numbers are.
  template <class Call>
  launch<T> with(cublasPointerMode_t mode, Call call) const {
    if (handle_ == nullptr) return {};
    return [mode, call, handle = handle_](gammut::span<T> y) {
      require(cublasSetPointerMode(handle, mode));
      require(call(handle, y.data()));
    };
  }

  cublasHandle_t handle_ = nullptr;
};

}  // namespace bench
#else
namespace bench {

template <class T>
struct blas {
  launch<T> dot(int /*n*/, const T* /*x*/, const T* /*w*/) const { return {}; }
  launch<T> matvec(int /*rows*/, int /*side*/, const T* /*a*/, const T* /*x*/) const { return {}; }
  launch<T> matmul(int /*rows*/, int /*side*/, const T* /*a*/, const T* /*square*/) const { return {}; }
};

}  // namespace bench
#endif
