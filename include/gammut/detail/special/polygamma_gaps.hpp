#pragma once

#include <gammut/detail/special/stirling.hpp>
#include <gammut/detail/tables/distributions.hpp>

#define GAMMUT_KERNELS "gammut/detail/special/polygamma_gaps.inl"
#include <gammut/detail/lanes/for_each_isa.inl>
