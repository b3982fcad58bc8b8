// The operator of every function that has a signature: an elementwise one, one of rows, or a sampler of either kind.
//
// The rows broadcast with each other. Their leading dimensions and the other inputs then broadcast to the *batch*,
// before which a sampler puts its sample_shape. The outputs are contiguous.
#include <ATen/ExpandUtils.h>
#include <ATen/ops/empty.h>

#include <memory>

#include "tensors.hpp"

namespace gammut_torch {
namespace {

// A sampler's come after its tensors. A key is new if it was drawn for this call alone.
constexpr const char* draw_schema = ", Tensor key, bool key_is_new, SymInt first, SymInt[] sample_shape";
constexpr std::size_t draw_arguments = 4;

std::string schema_of(const signature& spec) {
  const auto tensors = [&](std::size_t from, std::size_t to) {
    std::string list;
    for (std::size_t i = from; i < to; ++i)
      list.append(i == from ? "Tensor " : ", Tensor ").append(spec.parameters[i].name);
    return list;
  };
  return spec.name + ("(" + tensors(0, spec.inputs)) + (spec.is_draw ? draw_schema : "") + ") -> " +
         (spec.count == spec.inputs + 1 ? "Tensor" : "(" + tensors(spec.inputs, spec.count) + ")");
}

// The sizes are symbolic under torch.compile.
struct shapes {
  shapes(const signature& spec, at::ArrayRef<c10::IValue> arguments) {
    bool has_rows = false;
    for (std::size_t i = 0; i < spec.inputs; ++i) {
      const form layout = spec.parameters[i].layout;
      const c10::SymIntArrayRef sizes = arguments[i].toTensor().sym_sizes();
      TORCH_CHECK_VALUE(layout != form::column || sizes.empty() || sizes.back() == 1, "gammut::", spec.name,
                        " needs one ", spec.parameters[i].name,
                        " for each row, with a size of 1 along the row, not the shape ", sizes);
      // A backward pass takes a gradient for each element of its first input, so that gradient does not broadcast.
      const bool is_gradient = layout == form::row && spec.parameters[i].name.substr(0, 2) == "d_";
      const c10::SymIntArrayRef first = arguments[0].toTensor().sym_sizes();
      TORCH_CHECK_VALUE(!is_gradient || sizes == first, "gammut::", spec.name, " got both the shapes ", first, " and ",
                        sizes);
      const bool is_row = layout == form::row || layout == form::column;
      at::SymDimVector& shape = is_row ? of_rows : batch;
      shape = at::infer_size_symdimvector(shape, sizes);
      has_rows = has_rows || is_row;
    }
    if (has_rows) {
      TORCH_CHECK_VALUE(!of_rows.empty(), "gammut::", spec.name, " needs at least one dimension, but the shape is []");
      batch = at::infer_size_symdimvector(all_but_last(c10::SymIntArrayRef(of_rows)), batch);
    }
    if (spec.is_draw) {
      const std::vector<c10::SymInt> sample_shape = arguments.back().toSymIntVector();
      batch.insert(batch.begin(), sample_shape.begin(), sample_shape.end());
    }
    if (has_rows) {
      const c10::SymInt width = of_rows.back();
      of_rows = batch;
      of_rows.push_back(width);
    }
  }

  c10::SymIntArrayRef of(form layout) const { return layout == form::row ? of_rows : batch; }

  at::SymDimVector batch, of_rows;
};

class on_batches final : public c10::OperatorKernel {
 public:
  explicit on_batches(const signature& spec) : spec_(spec), code_(implementation_of(spec.name)) {}

  void operator()(const c10::OperatorHandle& /*handle*/, c10::DispatchKeySet /*keys*/, torch::jit::Stack* stack) {
    const std::size_t count = spec_.inputs + (spec_.is_draw ? draw_arguments : 0);
    const at::ArrayRef<c10::IValue> arguments = torch::jit::last(*stack, count);
    const Tensor& like = arguments[0].toTensor();
    launch call(code_, like);
    for (std::size_t i = 0; i < spec_.inputs; ++i) call.check(arguments[i].toTensor(), layout(i) == form::index);

    const shapes sizes(spec_, arguments);
    c10::SmallVector<Tensor, signature::most_parameters> outputs;
    for (std::size_t i = spec_.inputs; i < spec_.count; ++i) {
      const at::ScalarType type = layout(i) == form::index ? at::kLong : like.scalar_type();
      outputs.push_back(at::empty_symint(sizes.of(layout(i)), like.options().dtype(type)));
    }
    if (!like.is_meta() && outputs[0].numel() != 0) fill(call, sizes, arguments, outputs);
    torch::jit::drop(*stack, count);
    stack->insert(stack->end(), outputs.begin(), outputs.end());
  }

 private:
  form layout(std::size_t i) const { return spec_.parameters[i].layout; }

  void fill(launch& call, const shapes& sizes, at::ArrayRef<c10::IValue> arguments, at::TensorList outputs) const {
    for (std::size_t i = 0; i < spec_.count; ++i) {
      Tensor x = i < spec_.inputs ? arguments[i].toTensor() : outputs[i - spec_.inputs];
      if (layout(i) == form::column && x.dim() != 0) x = x.squeeze(-1);
      x = expanded(x, c10::asIntArrayRefUnchecked(sizes.of(layout(i))));
      layout(i) == form::row ? call.rows(x) : call.array(x);
    }
    if (!spec_.is_draw) return call.run();
    const Tensor& key = arguments[spec_.inputs].toTensor();
    TORCH_CHECK_VALUE(key.is_cpu() && key.scalar_type() == at::kLong && key.dim() == 0, "gammut::", spec_.name,
                      " needs its key as one Long on the CPU, not ", key.toString(), " of the shape ", key.sizes());
    TORCH_CHECK(!arguments[spec_.inputs + 1].toBool() || !call.is_being_captured(), "gammut::", spec_.name,
                " would repeat the same draws in every replay of this CUDA graph. Draw outside it, or pass a key.");
    call.run(static_cast<std::uint64_t>(*key.const_data_ptr<std::int64_t>()),
             static_cast<std::uint64_t>(arguments[spec_.inputs + 2].toInt()));
  }

  const signature& spec_;
  const implementation& code_;
};

}  // namespace

bool offer(const signature& spec, kernels compiled) {
  if (!compiled.are_for_cuda) {
    const auto function = [&] { return torch::CppFunction::makeFromBoxedFunctor(std::make_unique<on_batches>(spec)); };
    define(schema_of(spec), function, spec.is_draw);
    publish(spec.name, spec.text);
  }
  return offer(spec.name, compiled);
}

}  // namespace gammut_torch
