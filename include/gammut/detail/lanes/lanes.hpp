// The lane types, and the arithmetic that every kernel is written in.
#pragma once

#include <gammut/detail/lanes/convert.hpp>

#if defined(GAMMUT_BACKEND_STANDARD)
#include <cmath>
#endif

#define GAMMUT_KERNELS "gammut/detail/lanes/lanes.inl"
#include <gammut/detail/lanes/for_each_isa.inl>
