// The host half of a CUDA file has every host call.
#include <gammut/cuda.hpp>

#include "cuda/forms.hpp"
#include "pinned/host_forms.hpp"

namespace test {

template <class T>
form<T> host_arrays() {
  return host_array_form<T>();
}

template <class T>
form<T> host_one_by_one() {
  return host_one_by_one_form<T>();
}

template form<float> host_arrays();
template form<double> host_arrays();
template form<float> host_one_by_one();
template form<double> host_one_by_one();

}  // namespace test
