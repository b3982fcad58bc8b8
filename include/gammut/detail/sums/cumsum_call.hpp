// Checks a call of cumsum, and runs it.
#pragma once

#include <gammut/detail/sums/exact_pass.hpp>
#include <gammut/detail/sums/running_total.hpp>

namespace gammut::detail {
namespace {

// Contiguous elements that follow what the total holds, and join it.
template <class T>
struct scan_job {
  const T* x;
  T* out;
  std::size_t count;
  running_total<T>& total;
};

// An element at a time, for any input. Needs a default_fp_mode in scope.
template <class T, class Rest, class X>
GAMMUT_HOST_DEVICE void scan_serially(running_total<T, Rest>& total, strided_span<const X> x,
                                      strided_span<working_t<T>> out) {
  const summands<T, X> terms{x};
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (i % anchored_block == anchored_block - 1) total.refreshed();
    terms.add_to(total, i);
    out[i] = total.rounded();
  }
}

template <class T, class X>
GAMMUT_HOST_DEVICE void serial_cumsum(strided_span<const X> x, strided_span<T> out) {
  own_rest<T> rest;
  running_total<T> total(rest);
  scan_serially(total, x, out);
}

}  // namespace
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/sums/prefix_sums.inl"
#include <gammut/detail/lanes/for_each_isa.inl>

namespace gammut::detail {
namespace {

// Elements [first, last) of a row, after those whose sum is `before`, if there are any.
template <class T, class X>
void scan_part(strided_span<const X> x, strided_span<T> out, std::size_t first, std::size_t last,
               const exact_sum<T>* before) {
  own_rest<T> rest;
  running_total<T> total(rest);
  if (before != nullptr) total.flushed() = *before;
  for_blocks(summands<T, X>{x}, first, last, [&](summand_block<T, false> block) {
    alignas(64) T staged[anchored_block];
    for (std::size_t done = 0, count = 0; done < block.count; done += count, first += count) {
      count = out.stride() == 1 || block.count - done < anchored_block ? block.count - done : anchored_block;
      dispatch(scan_job<T>{block.x + done, out.stride() == 1 ? &out[first] : staged, count, total});
      for (std::size_t i = 0; out.stride() != 1 && i < count; ++i) out[first + i] = staged[i];
    }
  });
}

// Each thread sums a part exactly, and then scans it from the sum of the parts before it.
template <class T, class X>
GAMMUT_NEVER_INLINE void threaded_cumsum(strided_span<const X> x, strided_span<T> out, std::size_t threads) {
  constexpr std::size_t most_parts = 32;  // their sums are on the stack, and memory cannot feed more
  const std::size_t parts = threads < most_parts ? threads : most_parts, share = x.size() / parts;
  exact_sum<T> before[most_parts] = {};
  // All threads share each part's sum where there are few, since the last part needs none.
  for_parts((parts - 1) * share, share / 2, [&](std::size_t first, std::size_t last) {
    for (std::size_t end = 0; first < last; first = end) {
      const std::size_t next = first / share + 1;
      end = next * share < last ? next * share : last;
      exact_sum<T> sum{};
      add_part(sum, summands<T, X>{x}, first, end);
      in_turn([&] { merge_sums(before[next], sum); });
    }
  });
  for (std::size_t part = 2; part < parts; ++part) merge_sums(before[part], before[part - 1]);
  for_rows(parts, 0, 0, [&](std::size_t part) {
    scan_part(x, out, part * share, part + 1 == parts ? x.size() : (part + 1) * share, &before[part]);
  });
}

template <class X, class Out>
GAMMUT_HOST_DEVICE constexpr bool are_scannable() {
  using T = entry_t<Out>;
  constexpr bool supported =
      holds_numbers<X> && (is_output_of<Out, T> || (is_real<T> && std::is_same_v<plain_t<Out>, matrix_view<T>>));
  static_assert(supported,
                "gammut: cumsum takes an array or gammut::rows of float, double or integers, and a writable one of "
                "float or double");
  return supported;
}

// It reads no element, so the arrays may be on a device.
template <class X, class T>
void check_cumsum(const char* function, matrix_view<X> x, matrix_view<T> out) {
  if (x.rows() != out.rows() || x.cols() != out.cols()) {
    bad_call(function, "the input is %zu x %zu, but the output is %zu x %zu", x.rows(), x.cols(), out.rows(),
             out.cols());
  }
  const footprint inputs[] = {footprint(x)}, outputs[] = {footprint(out)};
  check_overlap(function, inputs, outputs);
}

template <class T, class X>
void cumsum_on_host(matrix_view<const X> x, matrix_view<T> out) {
  check_cumsum("cumsum", x, out);
  const std::size_t width = x.cols();
  for_rows(x.rows(), width, least_row_share(x.rows(), width), [&](std::size_t row) {
    if (width < few_summands) return serial_cumsum(x.row(row), out.row(row));
    const std::size_t threads = threads_for(width, least_summands_per_thread);
    if (threads > 1) return threaded_cumsum(x.row(row), out.row(row), threads);
    scan_part<T>(x.row(row), out.row(row), 0, width, nullptr);
  });
}

template <class X, class Out>
GAMMUT_HOST_DEVICE void cumsum_rows(const X& input, Out& output) {
  if constexpr (are_scannable<X, Out>()) {
    const matrix_view<const entry_t<X>> x = matrix_of(input);
    const auto out = matrix_of(output);
#if defined(__CUDA_ARCH__)  // one row
    if (out.rows() == 1 && x.cols() == out.cols()) return serial_cumsum(x.row(0), out.row(0));
    for (std::size_t i = 0; i < out.rows() * out.cols(); ++i) {
      out(i / out.cols(), i % out.cols()) = scalar::quiet_nan<scalar::lane<entry_t<Out>>>().r;
    }
#else
    cumsum_on_host(x, out);
#endif
  }
}

}  // namespace
}  // namespace gammut::detail
