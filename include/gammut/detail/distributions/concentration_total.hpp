#pragma once

#include <gammut/detail/distributions/dirichlet_call.hpp>

namespace gammut::detail {
namespace {
// A function of the concentrations alone.
struct concentrations_op : dirichlet_op {
  static constexpr bool has_q = false;
};
}  // namespace
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/distributions/concentration_total.inl"
#include <gammut/detail/lanes/for_each_isa.inl>
