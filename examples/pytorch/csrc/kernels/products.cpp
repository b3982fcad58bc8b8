// The kernels of dot and matmul, whose operands are no batches of rows.
#include "binding.hpp"

namespace gammut_torch {
namespace {

template <class T>
void dot(const request& job) {
  const auto x = array_of<const T>(job.operands[0]), y = array_of<const T>(job.operands[1]);
  const auto out = array_of<T>(job.operands[2]);
#if defined(__CUDACC__)
  call<true>(job, GAMMUT_TORCH_OVERLOADS(dot), x, y, out);
#else
  out[0] = gammut::dot(x, y);
#endif
}

template <class T>
void matmul(const request& job) {
  call<false>(job, GAMMUT_TORCH_OVERLOADS(matmul), matrix_of<const T>(job.operands[0]),
              matrix_of<const T>(job.operands[1]), matrix_of<T>(job.operands[2]));
}

[[maybe_unused]] const bool are_offered = offer("dot", {is_for_cuda, dot<float>, dot<double>}) &&
                                          offer("matmul", {is_for_cuda, matmul<float>, matmul<double>});

}  // namespace
}  // namespace gammut_torch
