// The domain that log_rising_factorial and digamma_difference share: a point x and a step d from it.
#pragma once

#include <gammut/detail/special/stirling.hpp>

namespace gammut::detail {
namespace {
struct step_op : composite<2> {};
}  // namespace
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/special/gamma_steps.inl"
#include <gammut/detail/lanes/for_each_isa.inl>
