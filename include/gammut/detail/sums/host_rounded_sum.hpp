// A sum or a dot product, rounded once: a quick pass, and an exact one only if that leaves the rounding in doubt.
#pragma once

#include <gammut/detail/sums/host_sums.hpp>
#include <gammut/detail/sums/quick_pass.hpp>
#include <gammut/detail/sums/running_total.hpp>

namespace gammut::detail {
namespace {

inline void merge_estimates(sum_estimate& total, const sum_estimate& part) {
  using real = scalar::doubles;
  const auto high = scalar::two_sum<real>(total.hi, part.hi), low = scalar::two_sum<real>(total.lo, part.lo);
  const auto middle = two_sum(high.lo, low.hi), sum = two_sum(high.hi, middle.hi);
  total = {sum.hi.r, sum.lo.r, ((real(total.slack) + part.slack) + (abs(low.lo) + abs(middle.lo))).r};
}

template <class T, bool Products>
GAMMUT_ALWAYS_INLINE void estimate_part(sum_estimate& part, const any_summands<T, Products>& terms, std::size_t first,
                                        std::size_t last) {
  sum_estimate next{};
  bool empty = true;
  for_blocks(terms, first, last, [&](auto block) {
    dispatch(quick_job<T, Products>{block, empty ? &part : &next});
    if (!empty) merge_estimates(part, next);
    empty = false;
  });
}

// Needs a default_fp_mode in scope. A single thread skips for_parts, since reading the mode again takes 7 ns.
template <class T, bool Products>
GAMMUT_NEVER_INLINE T long_sum(const any_summands<T, Products>& terms) {
  sum_estimate total{};
  if (threads_for(terms.size(), least_summands_per_thread) == 1) {
    estimate_part(total, terms, 0, terms.size());
  } else {
    for_parts(terms.size(), least_summands_per_thread, [&](std::size_t first, std::size_t last) {
      sum_estimate part{};
      estimate_part(part, terms, first, last);
      in_turn([&] { merge_estimates(total, part); });
    });
  }
  if (T result; scalar::certify(total, result)) return result;
  exact_sum<T> sum{};
  add_all(sum, terms);
  return rounded_sum<T>(sum);
}

// Needs a default_fp_mode in scope.
template <class T, bool Products>
GAMMUT_ALWAYS_INLINE T sum_on_host(const any_summands<T, Products>& terms) {
  if (terms.size() >= few_summands) return long_sum(terms);
  T room[2][few_summands];
  return serial_sum(few_of(terms, room));
}

}  // namespace
}  // namespace gammut::detail
