// A sum or a dot product, rounded once: a quick pass, and an exact one only if that leaves the rounding in doubt.
#pragma once

#include <gammut/detail/sums/exact_pass.hpp>
#include <gammut/detail/sums/running_total.hpp>

namespace gammut::detail {
namespace {

template <class T, bool Products>
struct quick_job {
  summand_block<T, Products> terms;
  sum_estimate* estimate;
};

}  // namespace
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/sums/quick_pass.inl"
#include <gammut/detail/lanes/for_each_isa.inl>

namespace gammut::detail {
namespace {

// These need a default_fp_mode in scope.

template <class Summands, class T = typename Summands::value_type>
GAMMUT_HOST_DEVICE T serial_sum(const Summands& terms) {
  own_rest<T> rest;
  running_total<T, own_rest<T>, words_for<T, Summands::are_products>> total(rest);
  for (std::size_t i = 0; i < terms.size(); ++i) terms.add_to(total, i);
  return total.rounded();
}

inline void merge_estimates(sum_estimate& total, const sum_estimate& part) {
  using real = scalar::doubles;
  const auto high = scalar::two_sum<real>(total.hi, part.hi), low = scalar::two_sum<real>(total.lo, part.lo);
  const auto middle = two_sum(high.lo, low.hi), sum = two_sum(high.hi, middle.hi);
  total = {sum.hi.r, sum.lo.r, ((real(total.slack) + part.slack) + (abs(low.lo) + abs(middle.lo))).r};
}

template <class Summands, class T = typename Summands::value_type>
T sum_on_host(const Summands& terms) {
  if (terms.size() < few_summands) return serial_sum(terms);
  sum_estimate total{};
  for_parts(terms.size(), least_summands_per_thread, [&](std::size_t first, std::size_t last) {
    sum_estimate part{}, next{};
    bool empty = true;
    for_blocks(terms, first, last, [&](auto block) {
      dispatch(quick_job<T, Summands::are_products>{block, empty ? &part : &next});
      if (!empty) merge_estimates(part, next);
      empty = false;
    });
    if (last - first == terms.size()) {
      total = part;
    } else {
      in_turn([&] { merge_estimates(total, part); });
    }
  });
  if (T result; scalar::certify(total, result)) return result;
  exact_sum<T> sum{};
  add_all(sum, terms);
  return rounded_sum<T>(sum);
}

// The sum of one array, or the dot product of two.
template <class... A>
GAMMUT_HOST_DEVICE real_for<A...> sum_of_arrays(const char* function, const A&... arrays) {
  using T = real_for<A...>;
  if constexpr (are_summable_arrays<A...>()) {
    const auto terms = summands_of<T>(arrays...);
    if (!sizes_agree(function, terms)) return scalar::quiet_nan<scalar::lane<T>>().r;
    const default_fp_mode mode;
#if defined(__CUDA_ARCH__)
    return serial_sum(terms);
#else
    return sum_on_host(terms);
#endif
  } else {
    return {};
  }
}

template <class X, class Out>
constexpr bool are_summable_rows() {
  constexpr bool supported = holds_numbers<X> && is_output_of<Out, entry_t<Out>>;
  static_assert(
      supported,
      "gammut: a sum takes gammut::rows of float, double or integers, and a writable array of float or double");
  return supported;
}

// It reads no element, so the arrays may be on a device.
template <class T>
void check_row_sums(const char* function, std::size_t rows, span<const footprint> inputs, strided_span<T> out) {
  if (out.size() != rows) bad_call(function, "the output has %zu elements, but must have %zu", out.size(), rows);
  const footprint outputs[] = {footprint(out)};
  check_overlap(function, inputs, outputs);
}

template <class X, class Out>
void sum_rows(const X& input, Out& output) {
  if constexpr (are_summable_rows<X, Out>()) {
    const auto x = matrix_of(input);
    const auto out = view_of(output);
    const footprint inputs[] = {footprint(x)};
    check_row_sums("sum", x.rows(), inputs, out);
    for_rows(x.rows(), x.cols(), least_row_share(x.rows(), x.cols()),
             [&](std::size_t row) { out[row] = sum_on_host(summands_of<entry_t<Out>>(x.row(row))); });
  }
}

}  // namespace
}  // namespace gammut::detail
