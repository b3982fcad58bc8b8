// The evidential loss on device memory.
#pragma once

#include <gammut/detail/gpu/block_total.cuh>
#include <gammut/detail/gpu/elementwise.cuh>
#include <gammut/detail/losses/evidential_call.hpp>
#include <gammut/detail/sums/mean.hpp>

namespace gammut::detail {
namespace {

inline constexpr unsigned summing_threads = 128;

// Evaluates an operation on each element. The first output goes into `total`.
template <class Op, class T, class... In>
__global__ void __launch_bounds__(summing_threads, resident_blocks<T>(summing_threads))
    summing_kernel(Op op, std::size_t size, exact_sum<T>* total, values<strided_span<T>, Op::outputs> out, In... in) {
  __shared__ block_total<T, summing_threads> sum;
  sum.clear();
  for (std::size_t i = thread_index<summing_threads>(); i < size; i += thread_count<summing_threads>()) {
    const auto y = evaluate_element<T>(op, in[i]...);
    sum.add(y.v[0].r);
#pragma unroll
    for (int j = 1; j < Op::outputs; ++j) out.v[j][i] = y.v[j].r;
  }
  sum.merge_into(*total);
}

template <class Op, class T, class... In>
void launch_summing(const gpu_call& gpu, const Op& op, std::size_t size, exact_sum<T>* total,
                    values<strided_span<T>, Op::outputs> out, In... in) {
  // Enough to fill any GPU several times over, and few enough that merging their shares costs little.
  constexpr std::size_t enough = 4096;
  const std::size_t needed = size / (summing_threads * block_total<T, summing_threads>::most_per_thread) + 1;
  gpu.launch<summing_threads>(summing_kernel<Op, T, In...>, size, needed > enough ? needed : enough, op, size, total,
                              out, in...);
}

template <class T>
__global__ void sum_of_means_kernel(const exact_sum<T>* totals, std::size_t heads, std::size_t size, T* loss) {
  if (thread_index() != 0) return;
  exact_sum<T> means{};
  for (std::size_t head = 0; head < heads; ++head) add_value(means, convert<double>(mean_of(totals[head], size)));
  *loss = rounded_sum<T>(means);
}

template <int Outputs, class T, class Labels, class Alpha>
void execute(const gpu_call& gpu, const evidential_call<losses_of::samples, Outputs, T, Labels, Alpha>& call) {
  launch_elementwise(gpu, op_of_head<losses_of::samples, Outputs>(call.options[0], call.size()), call.outputs(0),
                     call.alpha.column(0), call.alpha.column(1), device_input<T>(call.labels_of(0)));
}

template <int Outputs, class T, class Labels, class Alpha>
void execute(const gpu_call& gpu, const evidential_call<losses_of::means, Outputs, T, Labels, Alpha>& call) {
  const scratch<exact_sum<T>> totals(gpu, call.heads());
  for (std::size_t head = 0; head < call.heads(); ++head) {
    launch_summing(gpu, op_of_head<losses_of::means, Outputs>(call.options[head], call.size()), call.size(),
                   totals.data() + head, call.outputs(head), call.alpha.column(2 * head),
                   call.alpha.column(2 * head + 1), device_input<T>(call.labels_of(head)));
  }
  gpu.launch(sum_of_means_kernel<T>, 1, 1, totals.data(), call.heads(), call.size(), call.losses.data());
}

}  // namespace
}  // namespace gammut::detail
