// The distributions' forms that nvcc compiles. They use stream() and end in finish().
#pragma once

#include "pinned/distributions.hpp"

namespace test {

/// The calls in gammut::gpu.
template <class T>
distribution_form<T> distribution_gpu_calls();

/// Kernels, as a user would write them, that make a scalar or span call in each thread.
template <class T>
distribution_form<T> distribution_user_kernels();

/// gpu::dirichlet_multinomial_logpmf on integer counts.
void multinomial_of_integers(matrix_in<int> counts, matrix_in<float> alpha, vector_out<float> out);

}  // namespace test
