// The kernels of the two-class evidential loss, which takes options. The operands are each head's annotators and
// settings, in host memory; alpha, B × 2H; the labels, B × H; the loss; and last d_alpha, if it is wanted.
#include <vector>

#include "binding.hpp"

namespace gammut_torch {
namespace {

template <class T>
std::vector<gammut::evidential_options<T>> heads_of(const request& job) {
  const auto annotators = array_of<const std::int64_t>(job.operands[0]);
  const auto settings = matrix_of<const double>(job.operands[1]);
  std::vector<gammut::evidential_options<T>> heads(annotators.size());
  for (std::size_t h = 0; h < heads.size(); ++h) {
    const auto setting = [&](std::size_t i) { return static_cast<T>(settings(h, i)); };
    heads[h].annotators = static_cast<int>(annotators[h]);
    heads[h].positive_weight = setting(0);
    heads[h].negative_weight = setting(1);
    heads[h].kl_weight = setting(2);
    heads[h].prior = {setting(3), setting(4)};
  }
  return heads;
}

template <class T, bool Gradient>
void sum_of_means(const request& job) {
  const auto heads = heads_of<T>(job);
  const gammut::span<const gammut::evidential_options<T>> options(heads);
  const auto alpha = matrix_of<const T>(job.operands[2]), labels = matrix_of<const T>(job.operands[3]);
  const auto loss = array_of<T>(job.operands[4]);
#if defined(__CUDACC__)
  if constexpr (Gradient) {
    call<true>(job, GAMMUT_TORCH_OVERLOADS(evidential_multihead_loss_grad), alpha, labels, options, loss,
               matrix_of<T>(job.operands[5]));
  } else {
    call<true>(job, GAMMUT_TORCH_OVERLOADS(evidential_multihead_loss), alpha, labels, options, loss);
  }
#else
  loss[0] = Gradient ? gammut::evidential_multihead_loss_grad(alpha, labels, options, matrix_of<T>(job.operands[5]))
                     : gammut::evidential_multihead_loss(alpha, labels, options);
#endif
}

// Head h's `width` columns.
template <class T>
operand columns_of(const operand& x, std::int64_t h, std::int64_t width) {
  return {static_cast<T*>(x.data) + (x.rows == 0 ? 0 : h * width * x.col_stride), x.rows, width, x.row_stride,
          x.col_stride};
}

template <class T, bool Gradient>
void each_sample(const request& job) {
  std::int64_t h = 0;
  for (const auto& head : heads_of<T>(job)) {
    const auto alpha = matrix_of<const T>(columns_of<T>(job.operands[2], h, 2));
    const auto labels = array_of<const T>(columns_of<T>(job.operands[3], h, 1));
    const auto losses = array_of<T>(columns_of<T>(job.operands[4], h, 1));
    if constexpr (Gradient) {
      call<false>(job, GAMMUT_TORCH_OVERLOADS(evidential_sample_loss_grad), alpha, labels, head, losses,
                  matrix_of<T>(columns_of<T>(job.operands[5], h, 2)));
    } else {
      call<false>(job, GAMMUT_TORCH_OVERLOADS(evidential_sample_loss), alpha, labels, head, losses);
    }
    ++h;
  }
}

[[maybe_unused]] const bool are_offered =
    offer("evidential_loss", {is_for_cuda, sum_of_means<float, false>, sum_of_means<double, false>}) &&
    offer("evidential_loss_grad", {is_for_cuda, sum_of_means<float, true>, sum_of_means<double, true>}) &&
    offer("evidential_sample_loss", {is_for_cuda, each_sample<float, false>, each_sample<double, false>}) &&
    offer("evidential_sample_loss_grad", {is_for_cuda, each_sample<float, true>, each_sample<double, true>});

}  // namespace
}  // namespace gammut_torch
