// Only the core header is included: a user's kernel does not need <gammut/cuda.hpp>.
#include "cuda/for_each_thread.cuh"
#include "cuda/forms.hpp"
#include "pinned/one_by_one.hpp"

namespace test {

template <class T>
form<T> user_kernels() {
  return one_by_one_form<for_each_thread, T>("user kernel");
}

template form<float> user_kernels();
template form<double> user_kernels();

}  // namespace test
