// Runs the evidential loss on a batch in host memory.
#pragma once

#include <gammut/detail/losses/evidential_batch.hpp>
#include <gammut/detail/sums/mean.hpp>

namespace gammut::detail {
namespace {

// One pass over a head. Its samples' losses go to `losses`, or else to the reduction.
template <class Reduction, class Batch, class T>
Reduction run_head(const Batch& batch, std::size_t head, const source<T>& labels, std::size_t divisor,
                   strided_span<T> losses) {
  const auto alpha0 = batch.alpha.column(2 * head), alpha1 = batch.alpha.column(2 * head + 1);
  const source<T> in[] = {source<T>(alpha0), source<T>(alpha1), labels};
  return stream<Reduction>(batch.op(head, divisor), batch.size(), in, batch.outputs(head, losses).v);
}

template <class Batch, class Labels, class Out, class T = typename Batch::T>
void evidential_each(const Batch& batch, const Labels& labels, Out& out) {
  if constexpr (accepts_batch<T, Labels, Out>()) {
    batch.check_each(labels, view_of(out));
    const auto& votes = labels_of(labels, 0);
    run_head<no_reduction>(batch, 0, source<T>(votes), 1, view_of(out));
  }
}

template <class Batch, class Labels, class T = typename Batch::T>
T evidential_mean(const Batch& batch, const Labels& labels) {
  if constexpr (accepts_batch<T, Labels>()) {
    batch.check_mean(labels);
    const default_fp_mode mode;
    accumulator<T> means;
    for (std::size_t head = 0; head < batch.heads(); ++head) {
      const auto& votes = labels_of(labels, head);
      const auto losses = run_head<accumulator<T>>(batch, head, source<T>(votes), batch.size(), {});
      means.add(mean_of(losses, batch.size()));
    }
    return means.value();
  } else {
    return {};
  }
}

}  // namespace
}  // namespace gammut::detail
