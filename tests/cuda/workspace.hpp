// The calls that can need scratch memory, for the tests of where they get it.
#pragma once

#include <algorithm>
#include <functional>
#include <gammut/detail/gpu/workspace.hpp>

#include "cuda/harness.hpp"

namespace test {

/// Each call that takes a workspace, on arguments for which it needs one.
class calls_with_scratch {
 public:
  struct call {
    std::string name;
    std::function<void(gammut::gpu::workspace)> queue;
  };

  calls_with_scratch();

  /// All that the calls since the last time have written.
  std::vector<float> take_outputs() {
    finish();
    std::vector<float> written(out_.begin(), out_.end());
    std::fill(out_.begin(), out_.end(), 0.F);
    return written;
  }

  /// What a call writes when it allocates. The families' tests compare that with the host.
  std::vector<float> outputs_of(const call& f) {
    f.queue({});
    return take_outputs();
  }

  std::vector<call> calls;

 private:
  static constexpr std::size_t size = 70001;
  managed<float> in_ = managed<float>(size), out_ = managed<float>(size);
};

inline std::size_t bytes_for(const calls_with_scratch::call& f) {
  std::size_t bytes = 1;
  f.queue(gammut::gpu::workspace::query(bytes));
  return bytes;
}

}  // namespace test
