#pragma once

#include <gammut/views.hpp>

void exp_in_place(gammut::span<double> values);
