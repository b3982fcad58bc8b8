// Launches kernels and holds scratch memory. Everything is ordered on the call's stream.
#pragma once

#if !defined(__CUDACC__)
#error "<gammut/cuda.hpp> and the headers in <gammut/gpu/> need a CUDA compiler"
#endif

#include <cuda_runtime.h>

#include <gammut/detail/arrays/bad_call.hpp>
#include <gammut/detail/gpu/workspace.hpp>

namespace gammut::detail {
namespace {

inline constexpr unsigned warp_threads = 32, block_threads = 256, whole_warp = 0xffffffff;

// The public function that was called, its stream and its workspace. It is an executor in the sense of
// rows/executor.hpp. A query runs the call's host code and queues nothing, so queue only through launch and scratch.
struct gpu_call {
  const char* function;
  cudaStream_t stream;
  workspace_fields workspace = {};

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
    launch_blocks(kernel, Block, 0, threads, most_blocks, arguments...);
  }

  // The same for blocks whose size and shared memory depend on the call.
  template <class... Parameters>
  void launch_blocks(void (*kernel)(Parameters...), unsigned block, std::size_t shared_bytes, std::size_t threads,
                     std::size_t most_blocks, std::remove_cv_t<Parameters>... arguments) const {
    if (threads == 0 || workspace.answer != nullptr) return;
    const std::size_t blocks = (threads - 1) / block + 1;
    void* addresses[] = {&arguments...};
    check(cudaLaunchKernel(reinterpret_cast<const void*>(kernel),
                           dim3(static_cast<unsigned>(blocks < most_blocks ? blocks : most_blocks)), dim3(block),
                           addresses, shared_bytes, stream));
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

// `count` objects whose bytes are all zero: in the caller's workspace, or else allocated. A call has at most one, and
// makes it before it launches anything. The count may depend on shapes and types, but not on addresses or strides.
template <class T>
class scratch {
  static_assert(alignof(T) <= gpu::workspace::alignment);

 public:
  scratch(const gpu_call& call, std::size_t count) : scratch(call.stream) {
    const std::size_t bytes = count * sizeof(T);
    if (std::size_t* const answer = call.workspace.answer) {
      if (*answer < bytes) *answer = bytes;
      memory_ = reinterpret_cast<void*>(gpu::workspace::alignment);  // never read; null would not bear an offset
    } else if (bytes != 0) {
      call.workspace.is_given ? borrow(call, bytes) : allocate(call, bytes);
      call.check(cudaMemsetAsync(memory_, 0, bytes, stream_));
    }
  }
  ~scratch() {
#if CUDART_VERSION >= 11020
    if (source_ == source::pool) static_cast<void>(cudaFreeAsync(memory_, stream_));
#endif
    if (source_ == source::heap) {
      static_cast<void>(cudaStreamSynchronize(stream_));
      static_cast<void>(cudaFree(memory_));
    }
  }
  scratch(const scratch&) = delete;
  scratch& operator=(const scratch&) = delete;

  T* data() const { return static_cast<T*>(memory_); }

 private:
  enum class source { caller, pool, heap };

  // Once this has run, the destructor does too, even if the other constructor throws.
  explicit scratch(cudaStream_t stream) : stream_(stream) {}

  void borrow(const gpu_call& call, std::size_t bytes) {
    memory_ = call.workspace.data;
    const std::size_t given = memory_ == nullptr ? 0 : call.workspace.bytes;
    if (given < bytes) bad_call(call.function, "the workspace has %zu bytes, but the call needs %zu", given, bytes);
    if (reinterpret_cast<std::uintptr_t>(memory_) % gpu::workspace::alignment != 0) {
      bad_call(call.function, "the workspace is not aligned to %zu bytes", gpu::workspace::alignment);
    }
  }

  // Nothing is kept for the next call, because cudaDeviceReset would free it unnoticed.
  void allocate(const gpu_call& call, std::size_t bytes) {
#if CUDART_VERSION >= 11020
    const cudaError_t status = cudaMallocAsync(&memory_, bytes, stream_);
    if (status != cudaErrorNotSupported && status != cudaErrorCallRequiresNewerDriver) {
      call.check(status);
      source_ = source::pool;
      return;
    }
    static_cast<void>(cudaGetLastError());
#endif
    // There are no memory pools, so the call has to wait for its work before it frees the memory. A graph cannot.
    cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    call.check(cudaStreamIsCapturing(stream_, &capture));
    if (capture != cudaStreamCaptureStatusNone) {
      bad_call(call.function, "%s", "without memory pools, a captured call needs a workspace");
    }
    call.check(cudaMalloc(&memory_, bytes));
    source_ = source::heap;
  }

  cudaStream_t stream_;
  void* memory_ = nullptr;
  source source_ = source::caller;
};

}  // namespace
}  // namespace gammut::detail
