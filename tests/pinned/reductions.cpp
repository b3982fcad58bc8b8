#include "pinned/reductions.hpp"

namespace test::sum_cases {
namespace {

template <class T>
reductions_hasher<T> on_host() {
  return reductions_hasher<T>(host_reductions<T>());
}

int mismatches() { return on_host<float>().mismatches() + on_host<double>().mismatches(); }

void print() { print_pins(on_host<float>().all(), on_host<double>().all()); }

[[maybe_unused]] const bool added = add_pinned_family({"reductions", mismatches, print});

}  // namespace
}  // namespace test::sum_cases
