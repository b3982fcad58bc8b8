// The forms of the evidential losses that nvcc compiles. Those on the device use stream() and end in finish().
#pragma once

#include "families/evidential/form.hpp"

namespace test {

/// The calls in gammut::gpu.
template <class T>
evidential_form<T> gpu_evidential();

/// A kernel, as a user would write it, that makes the scalar call in each thread.
template <class T>
evidential_form<T> evidential_in_kernels();

/// The host's array calls, made from a .cu file. They are the reference for all that is not pinned.
template <class T>
evidential_form<T> host_evidential();

/// The sum of x as one block of the mean's kernel takes it, and the most values that such a block is given.
template <class T>
T sum_in_one_block(vector_in<T> x);
template <class T>
std::size_t most_in_one_block();

}  // namespace test
