// Compiles gammut's kernels for CUDA.
#include <gammut/cuda.hpp>
#include <memory>

#include "kernels.hpp"

namespace {

template <class Call>
void with_workspace(const gammut_torch::on_cuda& place, const Call& call) {
  std::size_t bytes = 0;
  call(gammut::gpu::workspace::query(bytes));
  const std::unique_ptr<void, void (*)(void*)> memory(bytes == 0 ? nullptr : place.allocate(bytes), place.release);
  call(gammut::gpu::workspace(memory.get(), bytes));
}

}  // namespace

#define GAMMUT_TORCH_CALL(function, ...) gammut::gpu::function(__VA_ARGS__, place.stream)
#define GAMMUT_TORCH_CALL_WITH_SCRATCH(function, ...) \
  with_workspace(place,                               \
                 [&](gammut::gpu::workspace scratch) { gammut::gpu::function(__VA_ARGS__, place.stream, scratch); })
#include "kernels.inl"

template struct gammut_torch::kernels<float, gammut_torch::on_cuda>;
template struct gammut_torch::kernels<double, gammut_torch::on_cuda>;
