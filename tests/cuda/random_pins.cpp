#include "cuda/random.hpp"
#include "families/random/pins.hpp"

namespace test::sampler_calls {
namespace {

GPU_TEST_OF_REALS(random_pins, from_gpu_calls) {
  EXPECT(count_mismatches<T>(hashes<managed_allocator>(form<T>{on_gpu<T>}, split_in_kernel), pins, "gammut::gpu") == 0);
}

GPU_TEST(random_pins, from_user_kernels) {
  EXPECT(count_mismatches<float>(hashes<managed_allocator>(in_kernel, split_in_kernel), pins, "user kernels") == 0);
}

}  // namespace
}  // namespace test::sampler_calls
