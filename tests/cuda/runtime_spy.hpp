// Watches the CUDA runtime calls by which gammut::gpu queues work. The linker's --wrap option diverts them here.
#pragma once

#include <cuda_runtime_api.h>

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
  std::string calls;
  /// How many of them named a stream other than the tests'.
  int on_other_streams = 0;
  /// The blocks that each launch asked for.
  std::vector<unsigned> grids;

  /// Shrinks larger grids, so that a small array makes a kernel stride as a huge one would.
  unsigned most_blocks = ~0U;
  /// Calls with this letter return `failure` instead of running.
  char failing = 0;
  static constexpr cudaError_t failure = cudaErrorMemoryAllocation;
};

}  // namespace test
