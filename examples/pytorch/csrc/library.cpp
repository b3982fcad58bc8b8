// Keeps the kernels, declares torch.ops.gammut, and runs a kernel on its tensors' device.
#include <ATen/Parallel.h>
#include <ATen/ops/empty.h>
#include <c10/core/DeviceGuard.h>
#include <c10/util/accumulate.h>
#include <torch/version.h>

#include <map>
#include <stdexcept>
#include <utility>
#include <vector>

#if defined(GAMMUT_TORCH_WITH_CUDA)
#include <c10/cuda/CUDAStream.h>
#endif

#include "tensors.hpp"

namespace gammut_torch {
namespace {

// Other files add to this while the library is loaded, in an order that the linker chooses.
struct registry {
  std::map<std::string, implementation> implementations;
  c10::Dict<std::string, std::string> signatures;
  torch::Library operators{torch::Library::FRAGMENT, "gammut", std::nullopt, __FILE__, __LINE__};
};

registry& everything() {
  static registry all;
  return all;
}

c10::Dict<std::string, std::string> signatures() { return everything().signatures.copy(); }

[[maybe_unused]] void refuse_cuda(const c10::OperatorHandle& op, torch::jit::Stack* /*stack*/) {
  TORCH_CHECK(false, op.operator_name().name,
              " got a CUDA tensor, but gammut_torch was built for the CPU only. Move the tensor to the CPU, or install "
              "gammut_torch again with GAMMUT_TORCH_CUDA=1, and with CUDA_HOME set to a toolkit that has the major "
              "version of torch.version.cuda.");
}

torch::CppFunction on_cuda([[maybe_unused]] const std::function<torch::CppFunction()>& function) {
#if defined(GAMMUT_TORCH_WITH_CUDA)
  return function();
#else
  return torch::CppFunction::makeFromBoxedFunction<refuse_cuda>();
#endif
}

[[maybe_unused]] const auto& lists_signatures = everything().operators.def("_signatures", signatures);

}  // namespace

implementation& implementation_of(const char* name) {
  return everything().implementations.try_emplace(name, implementation{name, {}, {}}).first->second;
}

bool offer(const char* name, kernels compiled) {
  implementation& code = implementation_of(name);
  (compiled.are_for_cuda ? code.on_cuda : code.on_cpu) = compiled;
  return true;
}

void define(const std::string& schema, const std::function<torch::CppFunction()>& function,
            [[maybe_unused]] bool is_draw) {
  const std::string name = schema.substr(0, schema.find('('));
  torch::Library& operators = everything().operators;
  std::vector tags{at::Tag::pt2_compliant_tag};
#if TORCH_VERSION_MAJOR > 2 || TORCH_VERSION_MINOR >= 8
  // A key is read on the host. Before 2.8, that tensor on the CPU keeps torch.compile from capturing anything.
  if (is_draw) tags.push_back(at::Tag::cudagraph_unsafe);
#endif
  operators.def(schema.c_str(), std::as_const(tags));
  operators.impl(name.c_str(), torch::dispatch(c10::DispatchKey::CPU, function()));
  operators.impl(name.c_str(), torch::dispatch(c10::DispatchKey::CUDA, on_cuda(function)));
  operators.impl(name.c_str(), torch::dispatch(c10::DispatchKey::Meta, function()));
}

void publish(const char* name, std::string_view text) { everything().signatures.insert(name, std::string(text)); }

launch::launch(const implementation& code, const Tensor& like)
    : code_(code), type_(like.scalar_type()), device_(like.device()) {
  TORCH_CHECK_TYPE(type_ == at::kFloat || type_ == at::kDouble, "gammut::", code.name, " takes Float or Double, not ",
                   type_);
}

void launch::check(const Tensor& x, bool holds_indices) const {
  if (holds_indices) {
    TORCH_CHECK_TYPE(x.scalar_type() == at::kLong, "gammut::", code_.name, " takes Long indices, not ",
                     x.scalar_type());
  } else {
    TORCH_CHECK_TYPE(x.scalar_type() == type_, "gammut::", code_.name, " got both ", type_, " and ", x.scalar_type());
  }
  TORCH_CHECK(x.device() == device_, "gammut::", code_.name, " got tensors on both ", device_, " and ", x.device());
}

launch& launch::array(const Tensor& x) {
  if (x.is_contiguous()) return add({x.data_ptr(), x.numel(), 1, 1, 1});
  const Tensor& flat = copies_.emplace_back(x.reshape({x.numel()}));
  return add({flat.data_ptr(), flat.numel(), 1, flat.stride(0), 1});
}

launch& launch::rows(const Tensor& x, std::size_t dims) {
  const at::IntArrayRef sizes = x.sizes();
  const std::int64_t count = c10::multiply_integers(sizes.begin(), sizes.end() - dims);
  const std::int64_t width = c10::multiply_integers(sizes.end() - dims, sizes.end());
  if (x.is_contiguous()) return add({x.data_ptr(), count, width, width, 1});
  const Tensor& matrix = copies_.emplace_back(x.reshape({count, width}));
  return add({matrix.data_ptr(), count, width, matrix.stride(0), matrix.stride(1)});
}

bool launch::is_being_captured() const {
#if defined(GAMMUT_TORCH_WITH_CUDA)
  if (device_.is_cuda()) {
    const c10::DeviceGuard guard(device_);
    cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
    return cudaStreamIsCapturing(c10::cuda::getCurrentCUDAStream().stream(), &status) == cudaSuccess &&
           status != cudaStreamCaptureStatusNone;
  }
#endif
  return false;
}

void launch::run(std::uint64_t key, std::uint64_t first) const {
  request job{operands_.data(), key, first};
  // gammut asks OpenMP for the number of threads. In a new thread, this first gives OpenMP torch.set_num_threads's.
  at::get_num_threads();
#if defined(GAMMUT_TORCH_WITH_CUDA)
  c10::OptionalDeviceGuard guard;
  Tensor scratch;
  if (device_.is_cuda()) {
    guard.reset_device(device_);
    job.stream = c10::cuda::getCurrentCUDAStream(device_.index()).stream();
    // While a CUDA graph is captured, PyTorch's allocator serves this from the graph's own pool.
    job.allocate = [&](std::size_t bytes) {
      scratch = at::empty({static_cast<std::int64_t>(bytes)}, at::device(device_).dtype(at::kByte));
      return scratch.data_ptr();
    };
  }
#endif
  const kernels& compiled = device_.is_cuda() ? code_.on_cuda : code_.on_cpu;
  try {
    (type_ == at::kFloat ? compiled.in_float : compiled.in_double)(job);
  } catch (const std::invalid_argument& bad_call) {
    C10_THROW_ERROR(ValueError, bad_call.what());
  }
}

}  // namespace gammut_torch
