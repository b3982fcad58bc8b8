// Checks a call of the evidential loss on a batch, and runs it.
#pragma once

#include <gammut/detail/losses/evidential_sample.hpp>
#include <gammut/detail/sums/exact_sum.hpp>

namespace gammut::detail {
namespace {

// A batch of any number of heads. Without a gradient, d_alpha has no columns.
template <class T>
struct evidential_batch {
  matrix_view<const T> alpha;
  strided_span<const evidential_options<T>> options;
  matrix_view<T> d_alpha;
};

template <int Outputs, class T>
void check_batch(const char* function, const evidential_batch<T>& batch, const footprint& labels,
                 strided_span<T> losses = {}) {
  const std::size_t rows = batch.alpha.rows(), heads = batch.options.size();
  if (heads == 0) bad_call(function, "there are %zu heads, and must be at least 1", heads);
  if (batch.alpha.cols() != 2 * heads) {
    bad_call(function, "alpha has %zu columns, but must have %zu", batch.alpha.cols(), 2 * heads);
  }
  if (Outputs == 3 && (batch.d_alpha.rows() != rows || batch.d_alpha.cols() != 2 * heads)) {
    bad_call(function, "d_alpha is %zu x %zu, but alpha is %zu x %zu", batch.d_alpha.rows(), batch.d_alpha.cols(), rows,
             2 * heads);
  }
  const default_fp_mode mode;
  for (std::size_t h = 0; h < heads; ++h) {
    if (const char* const fault = fault_of(batch.options[h])) bad_call(function, fault);
  }
  const footprint inputs[] = {footprint(batch.alpha), labels};
  const footprint outputs[] = {footprint(batch.d_alpha), footprint(losses)};
  check_overlap(function, inputs, outputs);
}

template <class T>
void check_labels(const char* function, const source<T>& labels, std::size_t rows) {
  if (labels.is_array() && labels.bytes().size() != rows) {
    bad_call(function, "there are %zu labels, but alpha has %zu rows", labels.bytes().size(), rows);
  }
}

// One pass over a head. Its samples' losses go to `losses`, or else to the reduction.
template <int Outputs, class T, class Reduction>
void run_head(const evidential_batch<T>& batch, std::size_t head, const source<T>& labels, std::size_t divisor,
              strided_span<T> losses, Reduction&& reduction) {
  const auto alpha0 = batch.alpha.column(2 * head), alpha1 = batch.alpha.column(2 * head + 1);
  const source<T> in[] = {source<T>(alpha0), source<T>(alpha1), labels};
  strided_span<T> out[Outputs] = {losses};
  for (std::size_t j = 1; j < Outputs; ++j) out[j] = batch.d_alpha.column(2 * head + j - 1);
  const default_fp_mode mode;
  stream(evidential_op<T, Outputs>{{}, head_of(batch.options[head], divisor)}, batch.alpha.rows(), in, out, reduction);
}

// The exact sum of a head's losses, rounded once, over their number.
template <int Outputs, class T>
T mean_of_head(const char* function, const evidential_batch<T>& batch, std::size_t head, const source<T>& labels) {
  using V = scalar::lane<T>;
  const std::size_t rows = batch.alpha.rows();
  if (rows == 0) bad_call(function, "the batch has %zu samples, so it has no mean", rows);
  exact_sum<T> sum;
  run_head<Outputs>(batch, head, labels, rows, {}, sum);

  const default_fp_mode mode;
  const V total = pin(sum.rounded()), count = convert<T>(rows);
  // The sum can overflow where the mean does not.
  return pin((is_finite(total) ? total / count : (V(pin(sum.rounded(64))) / count) * 0x1p64).r);
}

template <class T, class Labels>
constexpr bool accepts_labels() {
  constexpr bool supported = is_real<T> && is_input<Labels>;
  static_assert(supported, "gammut: alpha must hold float or double, and labels float, double or integers");
  return supported;
}

template <int Outputs, class T, class Labels>
T evidential_mean(const char* function, const evidential_batch<T>& batch, const Labels& labels) {
  if constexpr (accepts_labels<T, Labels>()) {
    const source<T> votes(labels);
    check_labels(function, votes, batch.alpha.rows());
    check_batch<Outputs>(function, batch, votes.bytes());
    return mean_of_head<Outputs>(function, batch, 0, votes);
  }
  return 0;
}

template <int Outputs, class T, class Labels, class Out>
void evidential_each(const char* function, const evidential_batch<T>& batch, const Labels& labels, Out& out) {
  static_assert(is_output_of<Out, T>, "gammut: the losses go to a writable array of alpha's type");
  if constexpr (is_output_of<Out, T> && accepts_labels<T, Labels>()) {
    const source<T> votes(labels);
    const strided_span<T> losses = view_of(out);
    check_labels(function, votes, batch.alpha.rows());
    if (losses.size() != batch.alpha.rows()) {
      bad_call(function, "the output has %zu elements, but alpha has %zu rows", losses.size(), batch.alpha.rows());
    }
    check_batch<Outputs>(function, batch, votes.bytes(), losses);
    run_head<Outputs>(batch, 0, votes, 1, losses, no_reduction{});
  }
}

template <int Outputs, class T, class Label>
T evidential_heads(const char* function, const evidential_batch<T>& batch, matrix_view<Label> labels) {
  if constexpr (accepts_labels<T, std::remove_const_t<Label>>()) {
    if (labels.rows() != batch.alpha.rows() || labels.cols() != batch.options.size()) {
      bad_call(function, "labels is %zu x %zu, but there are %zu samples and options for %zu heads", labels.rows(),
               labels.cols(), batch.alpha.rows(), batch.options.size());
    }
    check_batch<Outputs>(function, batch, footprint(labels));
    exact_sum<T> sum;
    for (std::size_t head = 0; head < labels.cols(); ++head) {
      const auto column = labels.column(head);
      sum.add(mean_of_head<Outputs>(function, batch, head, source<T>(column)));
    }
    return sum.rounded();
  }
  return 0;
}

}  // namespace
}  // namespace gammut::detail
