// Implements torch.ops.gammut on CUDA: on the tensors' device, and on that device's current stream.
#include <c10/cuda/CUDACachingAllocator.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

#include "operators.hpp"

namespace {

class cuda_scope {
 public:
  explicit cuda_scope(at::Device device) : guard_(device) {}
  gammut_torch::on_cuda place() const {
    namespace allocator = c10::cuda::CUDACachingAllocator;
    return {c10::cuda::getCurrentCUDAStream().stream(), allocator::raw_alloc, allocator::raw_delete};
  }

 private:
  c10::cuda::CUDAGuard guard_;
};

}  // namespace

TORCH_LIBRARY_IMPL(gammut, CUDA, library) { gammut_torch::operators<cuda_scope>::implement(library); }
