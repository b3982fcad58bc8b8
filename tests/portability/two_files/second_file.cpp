#include "second_file.hpp"

#include <gammut/exp.hpp>

void exp_in_place(gammut::span<double> values) { gammut::exp(values, values); }
