// The evidential loss's operators.
#pragma once

#include <cstdint>
#include <limits>
#include <tuple>
#include <vector>

#include "tensors.hpp"

namespace gammut_torch {

// Per head: positive_weight, negative_weight, kl_weight and the prior's two concentrations.
inline constexpr std::size_t settings_per_head = 5;

template <class Kernels>
auto heads_for(const Kernels& /*kernels*/, at::IntArrayRef annotators, at::ArrayRef<double> settings) {
  std::vector<typename Kernels::head> heads(annotators.size());
  for (std::size_t h = 0; h < heads.size(); ++h) {
    constexpr int most = std::numeric_limits<int>::max();
    TORCH_CHECK_VALUE(annotators[h] >= 1 && annotators[h] <= most, "annotators must be from 1 to ", most, ", not ",
                      annotators[h]);
    const auto setting = [&](std::size_t i) {
      return static_cast<typename Kernels::value_type>(settings[settings_per_head * h + i]);
    };
    heads[h].annotators = static_cast<int>(annotators[h]);
    heads[h].positive_weight = setting(0);
    heads[h].negative_weight = setting(1);
    heads[h].kl_weight = setting(2);
    heads[h].prior = {setting(3), setting(4)};
  }
  return heads;
}

// Checks that alpha is (..., H, 2) and broadcasts with labels, (..., H). Then holds both with one batch dimension.
struct evidential_batch {
  evidential_batch(const char* name, const Tensor& any_alpha, const Tensor& any_labels, at::IntArrayRef annotators,
                   at::ArrayRef<double> settings)
      : heads(static_cast<std::int64_t>(annotators.size())) {
    TORCH_CHECK_VALUE(heads > 0 && settings.size() == settings_per_head * annotators.size(), "gammut::", name,
                      " needs at least one head and ", settings_per_head, " settings for each, but got ", heads,
                      " and ", settings.size());
    TORCH_CHECK_VALUE(any_alpha.dim() >= 2 && any_alpha.size(-2) == heads && any_alpha.size(-1) == 2, "gammut::", name,
                      " needs alpha of shape [..., ", heads, ", 2], not ", any_alpha.sizes());
    labels_shape = at::infer_size_dimvector(all_but_last(any_alpha.sizes()), any_labels.sizes());
    TORCH_CHECK_VALUE(labels_shape.back() == heads, "gammut::", name, " needs labels of shape [..., ", heads, "], not ",
                      any_labels.sizes());
    alpha_shape = labels_shape;
    alpha_shape.push_back(2);
    size = c10::multiply_integers(all_but_last(labels_shape));
    alpha = pairs(expanded(any_alpha, alpha_shape));
    labels = rows(expanded(any_labels, labels_shape));
  }

  // Something of alpha's shape, as size × 2H.
  operand pairs(const Tensor& x) const { return {x.reshape({size, 2 * heads})}; }

  std::int64_t heads, size;
  at::DimVector alpha_shape, labels_shape;
  operand alpha, labels;
};

// The sum of the heads' means, and with Gradient its derivatives. The mean of no samples is NaN, as PyTorch's is.
template <class Scope, bool Gradient>
auto evidential_loss(const Tensor& alpha, const Tensor& labels, at::IntArrayRef annotators,
                     at::ArrayRef<double> settings) {
  const char* const name = "evidential_loss";
  const evidential_batch batch(name, alpha, labels, annotators, settings);
  const Tensor loss = output(alpha, {}), d_alpha = Gradient ? output(alpha, batch.alpha_shape) : Tensor();
  run<Scope>(name, {alpha, labels}, [&](auto call) {
    const auto heads = heads_for(call, annotators, settings);
    if (batch.size == 0) {
      loss.fill_(std::numeric_limits<double>::quiet_NaN());
    } else if (Gradient) {
      call.evidential_multihead_loss_grad(batch.alpha, batch.labels, heads, flat(loss), batch.pairs(d_alpha));
    } else {
      call.evidential_multihead_loss(batch.alpha, batch.labels, heads, flat(loss));
    }
  });
  if constexpr (Gradient) {
    return std::tuple(loss, d_alpha);
  } else {
    return loss;
  }
}

// The loss of each sample and head, and with Gradient their derivatives.
template <class Scope, bool Gradient>
auto evidential_sample_loss(const Tensor& alpha, const Tensor& labels, at::IntArrayRef annotators,
                            at::ArrayRef<double> settings) {
  const char* const name = "evidential_sample_loss";
  const evidential_batch batch(name, alpha, labels, annotators, settings);
  const Tensor losses = output(alpha, batch.labels_shape);
  const Tensor d_alpha = Gradient ? output(alpha, batch.alpha_shape) : Tensor();
  run<Scope>(name, {alpha, labels}, [&](auto call) {
    std::int64_t h = 0;
    const auto column = [&](const operand& x) { return operand{x.tensor.select(1, h)}; };
    const auto pair = [&](const operand& x) { return operand{x.tensor.narrow(1, 2 * h, 2)}; };
    for (const auto& head : heads_for(call, annotators, settings)) {
      if (Gradient) {
        call.evidential_sample_loss_grad(pair(batch.alpha), column(batch.labels), head, column(rows(losses)),
                                         pair(batch.pairs(d_alpha)));
      } else {
        call.evidential_sample_loss(pair(batch.alpha), column(batch.labels), head, column(rows(losses)));
      }
      ++h;
    }
  });
  if constexpr (Gradient) {
    return std::tuple(losses, d_alpha);
  } else {
    return losses;
  }
}

}  // namespace gammut_torch
