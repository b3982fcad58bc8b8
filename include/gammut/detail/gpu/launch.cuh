// Launches kernels and holds scratch memory. Everything is ordered on the call's stream, and nothing waits.
#pragma once

#if !defined(__CUDACC__)
#error "<gammut/cuda.hpp> and the headers in <gammut/gpu/> need a CUDA compiler"
#endif

#include <cuda_runtime.h>

#include <gammut/detail/arrays/bad_call.hpp>

namespace gammut::detail {
namespace {

inline constexpr unsigned warp_threads = 32, block_threads = 256, whole_warp = 0xffffffff;

// The public function that was called, and its stream. It is an executor in the sense of rows/executor.hpp.
struct gpu_call {
  const char* function;
  cudaStream_t stream;

  void check(cudaError_t status) const {
    if (status == cudaSuccess) return;
    static_cast<void>(cudaGetLastError());  // it is reported here, so it must not surface at the caller's next check
    fail<std::runtime_error>(failure_message(function, "%s", cudaGetErrorString(status)).text);
  }

  // Enough blocks for `threads` threads, or `most_blocks`. A kernel must stride over what lies beyond its grid.
  // Unlike <<<>>> and cudaGetLastError, this does not blame the launch for an earlier call's error.
  template <unsigned Block = block_threads, class... Parameters>
  void launch(void (*kernel)(Parameters...), std::size_t threads, std::size_t most_blocks,
              std::remove_cv_t<Parameters>... arguments) const {
    if (threads == 0) return;
    const std::size_t blocks = (threads - 1) / Block + 1;
    void* addresses[] = {&arguments...};
    check(cudaLaunchKernel(reinterpret_cast<const void*>(kernel),
                           dim3(static_cast<unsigned>(blocks < most_blocks ? blocks : most_blocks)), dim3(Block),
                           addresses, 0, stream));
  }
};

inline constexpr std::size_t largest_grid = 0x7fffffff;

template <unsigned Block = block_threads>
__device__ std::size_t thread_index() {
  return std::size_t{blockIdx.x} * Block + threadIdx.x;
}
template <unsigned Block = block_threads>
__device__ std::size_t thread_count() {
  return std::size_t{gridDim.x} * Block;
}

// `count` objects whose bytes are all zero.
template <class T>
class scratch {
 public:
  scratch(const gpu_call& call, std::size_t count) : scratch(call.stream) {
    call.check(cudaMallocAsync(&memory_, count * sizeof(T), stream_));
    call.check(cudaMemsetAsync(memory_, 0, count * sizeof(T), stream_));
  }
  ~scratch() {
    if (memory_ != nullptr) static_cast<void>(cudaFreeAsync(memory_, stream_));
  }
  scratch(const scratch&) = delete;
  scratch& operator=(const scratch&) = delete;

  T* data() const { return static_cast<T*>(memory_); }

 private:
  // Once this has run, the destructor does too, even if the other constructor throws.
  explicit scratch(cudaStream_t stream) : stream_(stream) {}

  cudaStream_t stream_;
  void* memory_ = nullptr;
};

}  // namespace
}  // namespace gammut::detail
