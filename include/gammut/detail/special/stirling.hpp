#pragma once

#include <gammut/detail/tables/stirling.hpp>
#include <gammut/log.hpp>

#define GAMMUT_KERNELS "gammut/detail/special/stirling.inl"
#include <gammut/detail/lanes/for_each_isa.inl>
