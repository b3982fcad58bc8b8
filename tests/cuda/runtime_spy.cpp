#include "cuda/runtime_spy.hpp"

#include <algorithm>
#include <stdexcept>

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

bool fails_in_no_stream(char letter) { return active != nullptr && fails(letter, stream()); }

template <class Error>
void expect_error(const std::string& start, const std::string& problem, const std::function<void()>& call) {
  std::string message = "nothing was thrown";
  try {
    call();
  } catch (const Error& error) {
    message = error.what();
  }
  expect(message.find("gammut::gpu::" + start) != std::string::npos && message.find(problem) != std::string::npos,
         start + " must report '" + problem + "', but: " + message);
}

}  // namespace

runtime_spy::runtime_spy() { active = this; }
runtime_spy::~runtime_spy() { active = nullptr; }

void expect_bad_call(const std::string& function, const std::string& problem, const std::function<void()>& call) {
  runtime_spy spy;
  expect_error<std::invalid_argument>(function + ": ", problem, call);
  expect(spy.calls.empty(), function + " queued " + spy.calls + " before it threw");
}

std::string expect_failure(const std::string& start, char step, const std::function<void()>& call) {
  runtime_spy spy;
  spy.failing = step;
  expect_error<std::runtime_error>(start, cudaGetErrorString(runtime_spy::failure), call);
  return spy.calls;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
extern "C" {

decltype(cudaLaunchKernel) __real_cudaLaunchKernel;
decltype(cudaMallocAsync) __real_cudaMallocAsync;
decltype(cudaMalloc) __real_cudaMalloc;
decltype(cudaFree) __real_cudaFree;
decltype(cudaStreamIsCapturing) __real_cudaStreamIsCapturing;
decltype(cudaMemsetAsync) __real_cudaMemsetAsync;
decltype(cudaFreeAsync) __real_cudaFreeAsync;
decltype(cudaStreamSynchronize) __real_cudaStreamSynchronize;
decltype(cudaDeviceSynchronize) __real_cudaDeviceSynchronize;
decltype(cudaDeviceGetAttribute) __real_cudaDeviceGetAttribute;

cudaError_t __wrap_cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared,
                                    cudaStream_t on) {
  if (active != nullptr) {
    active->grids.push_back(grid.x);
    grid.x = std::min(grid.x, active->most_blocks);
  }
  return fails('L', on) ? runtime_spy::failure : __real_cudaLaunchKernel(kernel, grid, block, arguments, shared, on);
}

cudaError_t __wrap_cudaMallocAsync(void** memory, size_t bytes, cudaStream_t on) {
  if (active != nullptr && active->without_pools != cudaSuccess) return active->without_pools;
  return fails('A', on) ? runtime_spy::failure : __real_cudaMallocAsync(memory, bytes, on);
}

cudaError_t __wrap_cudaMalloc(void** memory, size_t bytes) {
  return fails_in_no_stream('a') ? runtime_spy::failure : __real_cudaMalloc(memory, bytes);
}

// Tests free their own arrays while a spy acts, so this is recorded only after a cudaMalloc.
cudaError_t __wrap_cudaFree(void* memory) {
  const bool is_watched = active != nullptr && active->calls.find('a') != std::string::npos;
  return is_watched && fails_in_no_stream('f') ? runtime_spy::failure : __real_cudaFree(memory);
}

cudaError_t __wrap_cudaStreamIsCapturing(cudaStream_t on, cudaStreamCaptureStatus* status) {
  const cudaError_t error = __real_cudaStreamIsCapturing(on, status);
  if (active != nullptr && active->feigns_capture) *status = cudaStreamCaptureStatusActive;
  return error;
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

cudaError_t __wrap_cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  const cudaError_t error = __real_cudaDeviceGetAttribute(value, attribute, device);
  if (active != nullptr && active->feigns_long_arrays && attribute == cudaDevAttrMultiProcessorCount) *value = 0;
  return error;
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier)

}  // namespace test
