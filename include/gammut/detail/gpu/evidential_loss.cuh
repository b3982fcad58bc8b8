// The evidential loss on device memory.
#pragma once

#include <gammut/detail/gpu/elementwise.cuh>
#include <gammut/detail/gpu/warp_total.cuh>
#include <gammut/detail/losses/evidential_batch.hpp>
#include <gammut/detail/sums/mean.hpp>

namespace gammut::detail {
namespace {

// Like elementwise_kernel, but the first output goes into `total`.
template <class Op, class T, class... In>
__global__ void __launch_bounds__(block_threads)
    summing_kernel(Op op, std::size_t size, accumulator<T>* total, values<strided_span<T>, Op::outputs> out, In... in) {
  shared_rest<T> rest;
  warp_total<T> sum(rest);
  for (std::size_t i = thread_index(); i < size; i += thread_count()) {
    const auto y = evaluate_element<T>(op, in[i]...);
    sum.add(convert<double>(y.v[0].r));
#pragma unroll
    for (int j = 1; j < Op::outputs; ++j) out.v[j][i] = y.v[j].r;
  }
  merge_share(sum, rest, accumulator_access::digits(*total));
}

template <class Op, class T, class... In>
void launch_summing(const gpu_call& call, const Op& op, std::size_t size, accumulator<T>* total,
                    values<strided_span<T>, Op::outputs> out, In... in) {
  // Enough to fill any GPU several times over, and few enough that merging their shares costs little.
  constexpr std::size_t most_blocks = 1024;
  call.launch(summing_kernel<Op, T, In...>, size, most_blocks, op, size, total, out, in...);
}

template <class T>
__global__ void sum_of_means_kernel(const accumulator<T>* totals, std::size_t heads, std::size_t size, T* loss) {
  if (thread_index() != 0) return;
  accumulator<T> means;
  for (std::size_t head = 0; head < heads; ++head) means.add(mean_of(totals[head], size));
  *loss = means.value();
}

template <class Batch, class Labels, class Out, class T = typename Batch::T>
void gpu_evidential_each(const Batch& batch, const Labels& labels, Out& out, cudaStream_t stream) {
  if constexpr (accepts_batch<T, Labels, Out>()) {
    batch.check_each(labels, view_of(out));
    launch_elementwise({batch.function, stream}, batch.op(0, 1), batch.outputs(0, view_of(out)), batch.alpha.column(0),
                       batch.alpha.column(1), device_input<T>(labels_of(labels, 0)));
  }
}

template <class Batch, class Labels, class Out, class T = typename Batch::T>
void gpu_evidential_mean(const Batch& batch, const Labels& labels, Out& out, cudaStream_t stream) {
  if constexpr (accepts_batch<T, Labels, Out>()) {
    const gpu_call call{batch.function, stream};
    const strided_span<T> loss = view_of(out);
    if (loss.size() != 1) bad_call(call.function, "the loss has %zu elements, but must have 1", loss.size());
    batch.check_mean(labels, loss);
    const scratch<accumulator<T>> totals(call, batch.heads());
    for (std::size_t head = 0; head < batch.heads(); ++head) {
      launch_summing(call, batch.op(head, batch.size()), batch.size(), totals.data() + head, batch.outputs(head, {}),
                     batch.alpha.column(2 * head), batch.alpha.column(2 * head + 1),
                     device_input<T>(labels_of(labels, head)));
    }
    call.launch(sum_of_means_kernel<T>, 1, 1, totals.data(), batch.heads(), batch.size(), loss.data());
  }
}

}  // namespace
}  // namespace gammut::detail
