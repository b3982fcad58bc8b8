#include "cuda/two_files.cuh"

namespace test {
namespace {

GPU_TEST(two_files, array_calls_of_the_first_file) { check_array_calls_of_this_file(); }

#if defined(__CUDACC_RDC__)
struct call_across_files {
  float* x;
  __device__ void operator()(std::size_t i) const { x[i] = lgamma_in_second_file(gammut::lgamma(x[i])); }
};

GPU_TEST(two_files, a_kernel_calls_into_the_other_file) {
  random_source<float> random;
  std::vector<float> want = samples::dirichlet(random, spread::wild, 300, 1).p;
  managed<float> found = managed_copy(want);
  for_each_thread::run(found.size(), call_across_files{found.data()});
  for (float& x : want) x = gammut::lgamma(gammut::lgamma(x));
  expect_equal_bits(found, want, "lgamma of lgamma");
}
#endif

}  // namespace
}  // namespace test
