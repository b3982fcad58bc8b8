// Tools for measuring the error of any implementation of these functions. They need no Boost and no test framework.
#pragma once

#include <gammut/testing/hard_inputs.hpp>
#include <gammut/testing/random_source.hpp>
#include <gammut/testing/sweep.hpp>
#include <gammut/testing/ulp_error.hpp>
