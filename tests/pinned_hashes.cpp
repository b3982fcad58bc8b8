// Checks that every function gives the pinned bits, whatever the ISA, compiler, flags or CPU.
//
//   c++ -std=c++17 -Iinclude -Itests tests/pinned_hashes.cpp -o pinned_hashes
//   ./pinned_hashes            exits with 1 if a hash differs
//   ./pinned_hashes --print    prints the rows of pinned/pins.hpp
//
// It needs no test framework, so that any cross compiler can build it.
#include <cinttypes>
#include <cstddef>
#include <cstdio>
#include <gammut/isa.hpp>
#include <string_view>

#include "pinned/hashes.hpp"
#include "pinned/host_forms.hpp"

namespace {

/// A function is hashed once from a call per element or row, and once from one call for all. Both must match the pin.
template <class T>
int count_mismatches() {
  const int one_by_one = test::hasher<T>(test::host_one_by_one_form<T>()).count_mismatches();
  return one_by_one + test::hasher<T>(test::host_array_form<T>()).count_mismatches();
}

int check() {
  std::printf("isa: %s\n", gammut::isa_name(gammut::active_isa()));
  int mismatches = count_mismatches<float>();
  mismatches += count_mismatches<double>();
  if (mismatches != 0) {
    std::printf("%d hashes differ\n", mismatches);
    return 1;
  }
  std::puts("all hashes match");
  return 0;
}

int print() {
  const auto of_float = test::hasher<float>(test::host_array_form<float>()).all();
  const auto of_double = test::hasher<double>(test::host_array_form<double>()).all();
  for (std::size_t i = 0; i < of_float.size(); ++i) {
    std::printf("    {\"%s\", 0x%016" PRIx64 ", 0x%016" PRIx64 "},\n", of_float[i].name, of_float[i].value,
                of_double[i].value);
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc == 1) return check();
  if (argc == 2 && std::string_view(argv[1]) == "--print") return print();
  std::fputs("usage: pinned_hashes [--print]\n", stderr);
  return 2;
}
