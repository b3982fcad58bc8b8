// The operators of the two-class evidential loss, which take each head's options.
#include <ATen/ExpandUtils.h>
#include <ATen/ops/empty.h>

#include <limits>
#include <tuple>

#include "tensors.hpp"

namespace gammut_torch {
namespace {

constexpr const char* name_of(bool mean, bool gradient) {
  if (mean) return gradient ? "evidential_loss_grad" : "evidential_loss";
  return gradient ? "evidential_sample_loss_grad" : "evidential_sample_loss";
}

// Checks that alpha is (..., H, 2) and broadcasts with labels, (..., H), and returns the shape that labels then have.
at::SymDimVector checked_shape(const char* name, const Tensor& alpha, const Tensor& labels, at::IntArrayRef annotators,
                               at::ArrayRef<double> settings) {
  const auto heads = static_cast<std::int64_t>(annotators.size());
  TORCH_CHECK_VALUE(heads > 0 && settings.size() == settings_per_head * annotators.size(), "gammut::", name,
                    " needs at least one head and ", settings_per_head, " settings for each, but got ", heads, " and ",
                    settings.size());
  for (const std::int64_t count : annotators) {
    constexpr int most = std::numeric_limits<int>::max();
    TORCH_CHECK_VALUE(count >= 1 && count <= most, "annotators must be from 1 to ", most, ", not ", count);
  }
  TORCH_CHECK_VALUE(alpha.dim() >= 2 && alpha.sym_size(-2) == heads && alpha.sym_size(-1) == 2, "gammut::", name,
                    " needs alpha of shape [..., ", heads, ", 2], not ", alpha.sym_sizes());
  at::SymDimVector shape = at::infer_size_symdimvector(all_but_last(alpha.sym_sizes()), labels.sym_sizes());
  TORCH_CHECK_VALUE(shape.back() == heads, "gammut::", name, " needs labels of shape [..., ", heads, "], not ",
                    labels.sym_sizes());
  return shape;
}

// The sum of the heads' means, or the loss of each sample and head; and with Gradient, its derivatives. The mean of no
// samples is NaN, as PyTorch's is.
template <bool Mean, bool Gradient>
auto evidential(const Tensor& alpha, const Tensor& labels, at::IntArrayRef annotators, at::ArrayRef<double> settings) {
  static const implementation& code = implementation_of(name_of(Mean, Gradient));
  launch call(code, alpha);
  call.check(labels);
  const at::SymDimVector samples = checked_shape(code.name, alpha, labels, annotators, settings);
  at::SymDimVector pairs = samples;
  pairs.push_back(2);
  Tensor loss = at::empty_symint(Mean ? c10::SymIntArrayRef() : samples, alpha.options());
  Tensor d_alpha = Gradient ? at::empty_symint(pairs, alpha.options()) : Tensor();

  if (!alpha.is_meta()) {
    const Tensor all_alpha = expanded(alpha, c10::asIntArrayRefUnchecked(pairs));
    const Tensor all_labels = expanded(labels, c10::asIntArrayRefUnchecked(samples));
    const auto heads = static_cast<std::int64_t>(annotators.size());
    call.add({const_cast<std::int64_t*>(annotators.data()), heads, 1, 1, 1});
    call.add({const_cast<double*>(settings.data()), heads, settings_per_head, settings_per_head, 1});
    call.rows(all_alpha, 2).rows(all_labels);
    Mean ? call.array(loss) : call.rows(loss);
    if (Gradient) call.rows(d_alpha, 2);
    if (Mean && all_labels.numel() == 0) {
      loss.fill_(std::numeric_limits<double>::quiet_NaN());
    } else {
      call.run();
    }
  }
  if constexpr (Gradient) {
    return std::tuple(loss, d_alpha);
  } else {
    return loss;
  }
}

template <bool Mean, bool Gradient>
bool define_evidential() {
  const std::string name = name_of(Mean, Gradient);
  define(name + "(Tensor alpha, Tensor labels, int[] annotators, float[] settings) -> " +
             (Gradient ? "(Tensor value, Tensor d_alpha)" : "Tensor"),
         [] { return torch::CppFunction(evidential<Mean, Gradient>); });
  publish(name.c_str(), Gradient ? "alpha[] labels -> value d_alpha[]" : "alpha[] labels -> value");
  return true;
}

[[maybe_unused]] const bool are_defined = define_evidential<true, false>() && define_evidential<true, true>() &&
                                          define_evidential<false, false>() && define_evidential<false, true>();

}  // namespace
}  // namespace gammut_torch
