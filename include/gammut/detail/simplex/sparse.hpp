// What the maps with exact zeros share.
#pragma once

#include <gammut/detail/simplex/call.hpp>

#define GAMMUT_KERNELS "gammut/detail/simplex/candidates.inl"
#include <gammut/detail/lanes/for_each_isa.inl>
#define GAMMUT_KERNELS "gammut/detail/simplex/sparse_tasks.inl"
#include <gammut/detail/lanes/for_each_isa.inl>
#define GAMMUT_KERNELS "gammut/detail/simplex/closed_forms.inl"
#include <gammut/detail/lanes/for_each_isa.inl>

namespace gammut {

/// The support of a row is its `size` logits that are above `threshold`. For a NaN row they are 0 and NaN.
template <class T>
struct support_result {
  std::size_t size;
  T threshold;
};

namespace detail {
namespace {

template <class Map, class Z, class Alpha>
GAMMUT_HOST_DEVICE support_result<real_for<Z>> support_of(const char* function, const Z& z, const Alpha& alpha) {
  support_result<real_for<Z>> support{};
  const span<std::size_t> size(&support.size, 1);
  const span<real_for<Z>> threshold(&support.threshold, 1);
  simplex<Map, support_task>(function, z, alpha, to_sizes(size), to_values(threshold));
  return support;
}

}  // namespace
}  // namespace detail
}  // namespace gammut
