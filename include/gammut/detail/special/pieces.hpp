#pragma once

#include <gammut/detail/tables/reflection.hpp>
#include <gammut/log.hpp>

namespace gammut::detail {
namespace {
// A function whose first stage finds its argument's piece.
struct piecewise {};
}  // namespace
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/special/pieces.inl"
#include <gammut/detail/lanes/for_each_isa.inl>
