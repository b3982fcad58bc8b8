#include "cuda/runtime_spy.hpp"

#include <algorithm>

#include "cuda/harness.hpp"

namespace test {
namespace {

runtime_spy* active = nullptr;

/// Records a call, and returns whether it must fail.
bool fails(char letter, cudaStream_t on) {
  if (active == nullptr) return false;
  active->calls += letter;
  if (on != stream()) ++active->on_other_streams;
  return letter == active->failing;
}

}  // namespace

runtime_spy::runtime_spy() { active = this; }
runtime_spy::~runtime_spy() { active = nullptr; }

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
extern "C" {

decltype(cudaLaunchKernel) __real_cudaLaunchKernel;
decltype(cudaMallocAsync) __real_cudaMallocAsync;
decltype(cudaMemsetAsync) __real_cudaMemsetAsync;
decltype(cudaFreeAsync) __real_cudaFreeAsync;
decltype(cudaStreamSynchronize) __real_cudaStreamSynchronize;
decltype(cudaDeviceSynchronize) __real_cudaDeviceSynchronize;

cudaError_t __wrap_cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared,
                                    cudaStream_t on) {
  if (active != nullptr) {
    active->grids.push_back(grid.x);
    grid.x = std::min(grid.x, active->most_blocks);
  }
  return fails('L', on) ? runtime_spy::failure : __real_cudaLaunchKernel(kernel, grid, block, arguments, shared, on);
}

cudaError_t __wrap_cudaMallocAsync(void** memory, size_t bytes, cudaStream_t on) {
  return fails('A', on) ? runtime_spy::failure : __real_cudaMallocAsync(memory, bytes, on);
}

cudaError_t __wrap_cudaMemsetAsync(void* memory, int value, size_t bytes, cudaStream_t on) {
  return fails('Z', on) ? runtime_spy::failure : __real_cudaMemsetAsync(memory, value, bytes, on);
}

cudaError_t __wrap_cudaFreeAsync(void* memory, cudaStream_t on) {
  return fails('F', on) ? runtime_spy::failure : __real_cudaFreeAsync(memory, on);
}

cudaError_t __wrap_cudaStreamSynchronize(cudaStream_t on) {
  return fails('W', on) ? runtime_spy::failure : __real_cudaStreamSynchronize(on);
}

cudaError_t __wrap_cudaDeviceSynchronize() {
  return fails('W', nullptr) ? runtime_spy::failure : __real_cudaDeviceSynchronize();
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier)

}  // namespace test
