// A program that makes one call, given by -DCALL, for the checks of what a wrong call gets.
#include <gammut/gammut.hpp>
#include <string>
#include <vector>

#ifndef CALL
#define CALL gammut::lgamma(three, three)
#endif

int main() {
  std::vector<double> three(3, 1.5), five(5, 1.5);
  std::vector<long double> wide(3, 1.5L);
  struct : std::vector<float> {
    [[nodiscard]] int stride(int axis) const { return axis + 2; }
  } strided;
  static_cast<void>(CALL);
}
