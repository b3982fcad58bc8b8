#pragma once

#include <gammut/detail/tables/reflection.hpp>
#include <gammut/log.hpp>

#define GAMMUT_KERNELS "gammut/detail/special/pieces.inl"
#include <gammut/detail/lanes/for_each_isa.inl>
