// The elementwise functions, dirichlet_kl and the evidential losses, whose pins are in pins.hpp.
#include "pinned/host_forms.hpp"
#include "pinned_hashes.hpp"

namespace test {
namespace {

/// A function is hashed once from a call per element or row, and once from one call for all. Both must match the pin.
template <class T>
int mismatches_in() {
  const int one_by_one = hasher<T>(host_one_by_one_form<T>()).count_mismatches();
  return one_by_one + hasher<T>(host_array_form<T>()).count_mismatches();
}

int mismatches() { return mismatches_in<float>() + mismatches_in<double>(); }

void print() {
  print_pins(hasher<float>(host_array_form<float>()).all(), hasher<double>(host_array_form<double>()).all());
}

[[maybe_unused]] const bool added = add_pinned_family({"core", mismatches, print});

}  // namespace
}  // namespace test
