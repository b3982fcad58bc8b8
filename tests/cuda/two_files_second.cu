#include "cuda/two_files.cuh"

namespace test {

__device__ float lgamma_in_second_file(float x) { return gammut::lgamma(x); }

namespace {

GPU_TEST(two_files, array_calls_of_the_second_file) { check_array_calls_of_this_file(); }

}  // namespace
}  // namespace test
