// Adds arrays to an exact_sum.
#pragma once

#include <gammut/detail/sums/estimate.hpp>
#include <gammut/detail/sums/exact_sum.hpp>
#include <gammut/detail/sums/summands.hpp>

namespace gammut::detail {
namespace {

// An exact_sum with the members that summands and kernels call.
template <class T>
struct exact_adder {
  exact_sum<T>& sum;
  GAMMUT_MEMBER void add(double x) const { add_value(sum, x); }
  GAMMUT_MEMBER void add_product(double a, double b) const { detail::add_product(sum, a, b); }
};

template <class T, bool Products>
struct exact_job {
  summand_block<T, Products> terms;
  exact_adder<T> total;
};

// How many doubles share an anchor. Each doubling costs a digit of those that one pass takes.
inline constexpr std::size_t anchored_block = 512;

}  // namespace
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/sums/exact_pass.inl"
#include <gammut/detail/lanes/for_each_isa.inl>

namespace gammut::detail {
namespace {

// Summands [first, last), on this thread. Needs a default_fp_mode in scope.
template <class T, class Summands>
GAMMUT_HOST_DEVICE void add_part(exact_sum<T>& sum, const Summands& terms, std::size_t first, std::size_t last) {
  const exact_adder<T> total{sum};
#if !defined(__CUDA_ARCH__)
  if (last - first >= few_summands) {
    return for_blocks(terms, first, last, [&](auto block) {
      dispatch(exact_job<T, Summands::are_products>{block, total});
    });
  }
#endif
  for (std::size_t i = first; i < last; ++i) terms.add_to(total, i);
}

template <class T, class Summands>
GAMMUT_HOST_DEVICE void add_all(exact_sum<T>& sum, const Summands& terms) {
#if !defined(__CUDA_ARCH__)
  if (threads_for(terms.size(), least_summands_per_thread) > 1) {
    return for_parts(terms.size(), least_summands_per_thread, [&](std::size_t first, std::size_t last) {
      exact_sum<T> part{};
      add_part(part, terms, first, last);
      in_turn([&] { merge_sums(sum, part); });
    });
  }
#endif
  const default_fp_mode mode;
  add_part(sum, terms, 0, terms.size());
}

}  // namespace
}  // namespace gammut::detail
