// A batch for the evidential loss, and the checks of each kind of call. They read no sample, so it may be on a device.
#pragma once

#include <gammut/detail/losses/evidential_sample.hpp>

namespace gammut::detail {
namespace {

template <class A>
using options_for = evidential_options<working_t<A>>;

// Any number of heads. Outputs is 1 without a gradient, when d_alpha has no columns, and 3 with one.
template <class A, int Outputs>
struct evidential_batch {
  using T = working_t<A>;

  const char* function;
  matrix_view<const A> alpha;
  strided_span<const evidential_options<T>> options;
  matrix_view<T> d_alpha = {};

  std::size_t size() const { return alpha.rows(); }
  std::size_t heads() const { return options.size(); }

  evidential_op<T, Outputs> op(std::size_t head, std::size_t divisor) const {
    const default_fp_mode mode;
    return {{}, head_of(options[head], divisor)};
  }

  values<strided_span<T>, Outputs> outputs(std::size_t head, strided_span<T> losses) const {
    values<strided_span<T>, Outputs> out{{losses}};
    for (std::size_t j = 1; j < Outputs; ++j) out.v[j] = d_alpha.column(2 * head + j - 1);
    return out;
  }

  // For a loss per sample.
  template <class Labels>
  void check_each(const Labels& labels, strided_span<T> losses) const {
    if (losses.size() != size()) {
      bad_call(function, "the output has %zu elements, but alpha has %zu rows", losses.size(), size());
    }
    check(checked_labels(labels), losses);
  }

  // For the sum of the heads' means. `loss` is where a device will put it.
  template <class Labels>
  void check_mean(const Labels& labels, strided_span<T> loss = {}) const {
    check(checked_labels(labels), loss);
    if (size() == 0) bad_call(function, "the batch has %zu samples, so it has no mean", size());
  }

 private:
  template <class Labels>
  footprint checked_labels(const Labels& labels) const {
    const source<T> votes(labels);
    if (votes.is_array() && votes.bytes().size() != size()) {
      bad_call(function, "there are %zu labels, but alpha has %zu rows", votes.bytes().size(), size());
    }
    return votes.bytes();
  }

  template <class Label>
  footprint checked_labels(const matrix_view<Label>& labels) const {
    if (labels.rows() != size() || labels.cols() != heads()) {
      bad_call(function, "labels is %zu x %zu, but there are %zu samples and options for %zu heads", labels.rows(),
               labels.cols(), size(), heads());
    }
    return footprint(labels);
  }

  void check(const footprint& labels, strided_span<T> losses) const {
    const std::size_t columns = 2 * heads();
    if (heads() == 0) bad_call(function, "there are %zu heads, and must be at least 1", heads());
    if (alpha.cols() != columns) bad_call(function, "alpha has %zu columns, but must have %zu", alpha.cols(), columns);
    if (Outputs == 3 && (d_alpha.rows() != size() || d_alpha.cols() != columns)) {
      bad_call(function, "d_alpha is %zu x %zu, but alpha is %zu x %zu", d_alpha.rows(), d_alpha.cols(), size(),
               columns);
    }
    for (std::size_t head = 0; head < heads(); ++head) {
      if (const char* const fault = fault_of(options[head])) bad_call(function, "%s", fault);
    }
    const footprint inputs[] = {footprint(alpha), labels};
    const footprint written[] = {footprint(d_alpha), footprint(losses)};
    check_overlap(function, inputs, written);
  }
};

template <int Outputs, class A>
evidential_batch<std::remove_const_t<A>, Outputs> batch_of(const char* function, matrix_view<A> alpha,
                                                           strided_span<const options_for<A>> options,
                                                           matrix_view<working_t<A>> d_alpha = {}) {
  return {function, alpha, options, d_alpha};
}

// A head's labels: its column of a matrix, or the array or number itself.
template <class Labels>
const Labels& labels_of(const Labels& labels, std::size_t /*head*/) {
  return labels;
}
template <class Label>
strided_span<Label> labels_of(const matrix_view<Label>& labels, std::size_t head) {
  return labels.column(head);
}

template <class T, class Labels, class Out = span<T>>
constexpr bool accepts_batch() {
  constexpr bool supported =
      is_output_of<Out, T> && is_input<std::conditional_t<is_matrix<Labels>, entry_t<Labels>, Labels>>;
  static_assert(supported,
                "gammut: alpha must hold float or double, labels float, double or integers, and an output must be a "
                "writable array of alpha's type");
  return supported;
}

}  // namespace
}  // namespace gammut::detail
