// Lets one test compare the active instruction set with the scalar lane.
#pragma once

#include <gammut/isa.hpp>

namespace test {

/// What `compute` returns under GAMMUT_ISA=scalar.
template <class Compute>
auto on_scalar_lane(const Compute& compute) {
  struct cap {
    int usual = gammut::detail::chosen_isa.exchange(static_cast<int>(gammut::isa::scalar));
    ~cap() { gammut::detail::chosen_isa = usual; }
  } const scalar;
  return compute();
}

}  // namespace test
