// The front end of the evidential loss of a batch, and its executor on the host.
#pragma once

#include <gammut/detail/drivers/stream.hpp>
#include <gammut/detail/losses/evidential_sample.hpp>
#include <gammut/detail/rows/executor.hpp>
#include <gammut/detail/rows/shapes.hpp>
#include <gammut/detail/sums/host_sums.hpp>
#include <gammut/detail/sums/mean.hpp>

namespace gammut::detail {

// What a call gives: the loss of each sample of one head, or the sum of any number of heads' mean losses.
enum class losses_of { samples, means };

// Outputs is 1 without a gradient, when d_alpha has no columns, and 3 with one. Labels is a matrix with a column for
// each head, or one T for all.
template <losses_of Kind, int Outputs, class T, class Labels = any_matrix<T>, class Alpha = any_matrix<T>>
struct evidential_call {
  Alpha alpha;
  Labels labels;
  strided_span<const evidential_options<T>> options;
  strided_span<T> losses;
  matrix_view<T> d_alpha = {};

  GAMMUT_ALWAYS_INLINE std::size_t size() const { return alpha.rows(); }
  GAMMUT_ALWAYS_INLINE std::size_t heads() const { return options.size(); }

  GAMMUT_ALWAYS_INLINE auto labels_of([[maybe_unused]] std::size_t head) const {
    if constexpr (is_real<Labels>) {
      return labels;
    } else {
      return labels.column(head);
    }
  }

  GAMMUT_ALWAYS_INLINE values<strided_span<T>, Outputs> outputs(std::size_t head) const {
    values<strided_span<T>, Outputs> out{{losses}};
    for (std::size_t j = 1; j < Outputs; ++j) out.v[j] = d_alpha.column(2 * head + j - 1);
    return out;
  }
};

namespace {

template <class Alpha>
using options_for = evidential_options<real_for<Alpha>>;

// What a gradient is taken for when it is given as a braced list.
template <class Alpha>
using gradient_for = matrix_view<real_for<Alpha>>;

// A gradient may also be of any type that converts to that view.
template <class Given, class View>
using gradient_as = std::conditional_t<std::is_convertible_v<Given&, View>, View, Given>;

template <losses_of Kind, int Outputs, class T>
evidential_op<T, Outputs> op_of_head(const evidential_options<T>& options, std::size_t samples) {
  const default_fp_mode mode;
  return {{}, head_of(options, Kind == losses_of::means ? samples : 1)};
}

template <losses_of Kind, int Outputs, class T, class Labels, class Alpha>
void check(on_host host, const evidential_call<Kind, Outputs, T, Labels, Alpha>& call) {
  const char* const function = host.function;
  const extent samples{"alpha", call.size(), "rows"}, heads{"the array of options", call.heads(), "heads"};
  const extent losses{Kind == losses_of::means ? "the loss" : "the output", call.losses.size(), "elements"};
  Kind == losses_of::means ? has_count(function, losses, 1) : agree(function, losses, samples);
  footprint inputs[2] = {footprint(call.alpha)};
  if constexpr (!is_real<Labels>) {
    agree(function, {"a head", call.labels.rows(), "labels"}, samples);
    agree(function, {"a sample", call.labels.cols(), "labels"}, heads);
    inputs[1] = footprint(call.labels);
  }
  has_some(function, heads);
  has_count(function, {"alpha", call.alpha.cols(), "columns"}, 2 * call.heads());
  if (Outputs == 3) has_shape(function, "d_alpha", shape_of(call.d_alpha), shape_of(call.alpha));
  for (std::size_t head = 0; head < call.heads(); ++head) {
    if (const char* const fault = fault_of(call.options[head])) bad_call(function, "%s", fault);
  }
  const footprint outputs[] = {footprint(call.d_alpha), footprint(call.losses)};
  check_overlap(function, inputs, outputs);
  if (Kind == losses_of::means && call.size() == 0) {
    bad_call(function, "the batch has %zu samples, so it has no mean", call.size());
  }
}

// A reduction for `stream`.
template <class T>
struct loss_total {
  exact_sum<T> sum{};

  void add(strided_span<const T> losses) { add_all(sum, any_summands<T, false>{read_as<T>(losses)}); }
  void merge(const loss_total& other) { merge_sums(sum, other.sum); }
};

// One pass over a head. Its samples' losses go to the reduction, or else to the output.
template <class Reduction, losses_of Kind, int Outputs, class T, class Labels>
Reduction run_head(const evidential_call<Kind, Outputs, T, Labels>& call, std::size_t head) {
  const any_span<T> alpha0 = call.alpha.column(2 * head), alpha1 = call.alpha.column(2 * head + 1);
  const auto labels = call.labels_of(head);
  const source<T> in[] = {source<T>(alpha0), source<T>(alpha1), source<T>(labels)};
  return stream<Reduction>(op_of_head<Kind, Outputs>(call.options[head], call.size()), call.size(), in,
                           call.outputs(head).v);
}

template <int Outputs, class T, class Labels>
void execute(on_host /*host*/, const evidential_call<losses_of::samples, Outputs, T, Labels>& call) {
  run_head<no_reduction>(call, 0);
}

template <int Outputs, class T, class Labels>
void execute(on_host /*host*/, const evidential_call<losses_of::means, Outputs, T, Labels>& call) {
  const default_fp_mode mode;
  exact_sum<T> means{};
  for (std::size_t head = 0; head < call.heads(); ++head) {
    add_value(means, convert<double>(mean_of(run_head<loss_total<T>>(call, head).sum, call.size())));
  }
  call.losses[0] = rounded_sum<T>(means);
}

template <class Options>
auto options_of_heads(const Options& options) {
  static_assert(!is_device_vector<Options>, "gammut: evidential options are read on the host; pass a std::vector");
  return view_of(options);
}

// An array of labels is one column.
template <class Executor, class T, class Labels>
auto labels_for(const Labels& labels) {
  if constexpr (is_matrix<const Labels>) {
    return input_for<Executor, T>(labels);
  } else if constexpr (is_range<Labels>) {
    return input_for<Executor, T>(matrix_of(labels).transposed());
  } else {
    const default_fp_mode mode;
    return convert<T>(labels);
  }
}

// `d_alpha` is one matrix, or none.
template <losses_of Kind, class Executor, class Alpha, class Labels, class Out, class... Gradient>
void evidential(const Executor& executor, const Alpha& alpha, const Labels& labels,
                strided_span<const options_for<Alpha>> options, Out& out, Gradient&... d_alpha) {
  using T = real_for<Alpha>;
  using View = gradient_for<Alpha>;
  constexpr bool one_type =
      computes_in<Alpha, T> && (is_output_of<Out, T> && ... && is_output_of<gradient_as<Gradient, View>, T>);
  using types =
      verdict_for<Executor, reads<const Alpha, matrix_rank>, reads<const Labels, number_rank | array_or_matrix>,
                  writes<Out, array_rank>, writes<gradient_as<Gradient, View>, matrix_rank>...,
                  demands<one_type, mistake::mixed_types>>;
  types::explain();
  if constexpr (types::ok) {
    auto votes = labels_for<Executor, T>(labels);
    auto rows = input_for<Executor, T>(alpha);
    using Call = evidential_call<Kind, 1 + 2 * sizeof...(Gradient), T, decltype(votes), decltype(rows)>;
    submit(executor, Call{rows, votes, options, view_of(out), View(d_alpha)...});
  }
}

// The sum of the means, which is returned.
template <class Alpha, class Labels, class... Gradient>
real_for<Alpha> evidential_value(const char* function, const Alpha& alpha, const Labels& labels,
                                 strided_span<const options_for<Alpha>> options, Gradient&... d_alpha) {
  real_for<Alpha> loss[1] = {};
  evidential<losses_of::means>(on_host{function}, alpha, labels, options, loss, d_alpha...);
  return loss[0];
}

}  // namespace
}  // namespace gammut::detail
