// Watches the CUDA runtime calls by which gammut::gpu queues work. The linker's --wrap option diverts them here.
#pragma once

#include <cuda_runtime_api.h>

#include <functional>
#include <string>
#include <vector>

namespace test {

/// Acts while it exists.
struct runtime_spy {
  runtime_spy();
  ~runtime_spy();
  runtime_spy(const runtime_spy&) = delete;
  runtime_spy& operator=(const runtime_spy&) = delete;

  /// A letter per call: Allocate, Zero, Launch and Free in stream order, or Wait for a stream or the device.
  /// cudaMalloc and cudaFree, which are in no stream's order, are 'a' and 'f'.
  std::string calls;
  /// How many of them named a stream other than the tests'.
  int on_other_streams = 0;
  /// The blocks that each launch asked for.
  std::vector<unsigned> grids;

  /// Shrinks larger grids, so that a small array makes a kernel stride as a huge one would.
  unsigned most_blocks = ~0U;
  /// Makes the device say that it has no multiprocessors, so that a short array is cut into tiles as a long one is.
  bool feigns_long_arrays = false;
  /// What cudaMallocAsync returns in place of running, as on a device without memory pools.
  cudaError_t without_pools = cudaSuccess;
  /// Makes every stream say that it is being captured.
  bool feigns_capture = false;
  /// Calls with this letter return `failure` instead of running.
  char failing = 0;
  static constexpr cudaError_t failure = cudaErrorMemoryAllocation;
};

/// The call must throw std::invalid_argument, which names gpu::`function` and the problem, before it queues anything.
void expect_bad_call(const std::string& function, const std::string& problem, const std::function<void()>& call);

/// When the runtime fails at `step`, the call must throw std::runtime_error, with "gammut::gpu::" + `start` and CUDA's
/// message. Returns the runtime calls that it made.
std::string expect_failure(const std::string& start, char step, const std::function<void()>& call);

}  // namespace test
