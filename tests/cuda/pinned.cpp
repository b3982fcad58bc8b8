// The hashes that the CPU is held to, from every form that nvcc compiles.
#include "cuda/forms.hpp"
#include "pinned/hashes.hpp"

namespace test {
namespace {

template <class T>
int mismatches(const form<T>& calls) {
  return hasher<T, managed_allocator<T>>(calls).count_mismatches();
}

GPU_TEST_OF_REALS(pinned_hashes, from_gpu_calls) { EXPECT(mismatches(gpu_calls<T>()) == 0); }

GPU_TEST_OF_REALS(pinned_hashes, from_user_kernels) { EXPECT(mismatches(user_kernels<T>()) == 0); }

GPU_TEST_OF_REALS(host_calls, from_the_host_half_of_a_cuda_file) {
  EXPECT(mismatches(host_arrays<T>()) == 0);
  EXPECT(mismatches(host_one_by_one<T>()) == 0);
}

}  // namespace
}  // namespace test
