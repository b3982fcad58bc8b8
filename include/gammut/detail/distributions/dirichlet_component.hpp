#pragma once

#include <gammut/detail/distributions/density.hpp>
#include <gammut/detail/special/polygamma_gaps.hpp>

#define GAMMUT_KERNELS "gammut/detail/distributions/dirichlet_component.inl"
#include <gammut/detail/lanes/for_each_isa.inl>
