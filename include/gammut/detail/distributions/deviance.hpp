#pragma once

#include <gammut/detail/special/stirling.hpp>

#define GAMMUT_KERNELS "gammut/detail/distributions/deviance.inl"
#include <gammut/detail/lanes/for_each_isa.inl>
