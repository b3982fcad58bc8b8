#pragma once

#include <gammut/detail/distributions/deviance.hpp>

#define GAMMUT_KERNELS "gammut/detail/distributions/density.inl"
#include <gammut/detail/lanes/for_each_isa.inl>
