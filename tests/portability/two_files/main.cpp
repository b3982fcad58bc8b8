// With second_file.cpp, a program in which two files dispatch, and pass gammut's types between them.
#include <array>
#include <cstdio>
#include <gammut/isa.hpp>
#include <gammut/lgamma.hpp>

#include "second_file.hpp"

int main() {
  std::array<double, 2> values = {1, 2};
  gammut::lgamma(values, values);
  exp_in_place({values.data(), values.size()});
  std::printf("isa: %s\n", gammut::isa_name(gammut::active_isa()));
  return values[0] == 1 && values[1] == 1 ? 0 : 1;
}
