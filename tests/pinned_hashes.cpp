// Checks that every function gives the pinned bits, whatever the ISA, compiler, flags or CPU.
//
//   c++ -std=c++17 -Iinclude -Itests tests/pinned_hashes.cpp tests/pinned/*.cpp -o pinned_hashes
//   ./pinned_hashes            exits with 1 if a hash differs
//   ./pinned_hashes --print    prints the rows of each family's table of pins
//
// It needs no test framework, so that any cross compiler can build it.
#include "pinned_hashes.hpp"

#include <cstdio>
#include <gammut/isa.hpp>
#include <string_view>
#include <vector>

namespace {

std::vector<test::pinned_family>& families() {
  static std::vector<test::pinned_family> added;
  return added;
}

int check() {
  std::printf("isa: %s\n", gammut::isa_name(gammut::active_isa()));
  if (families().empty()) {
    std::puts("no family was linked");
    return 1;
  }
  int mismatches = 0;
  for (const test::pinned_family& family : families()) {
    const int count = family.count_mismatches();
    if (count == 0) {
      std::printf("%s: all hashes match\n", family.name);
    } else {
      std::printf("%s: %d hashes differ\n", family.name, count);
    }
    mismatches += count;
  }
  return mismatches == 0 ? 0 : 1;
}

int print() {
  for (const test::pinned_family& family : families()) {
    std::printf("// %s\n", family.name);
    family.print();
  }
  return 0;
}

}  // namespace

bool test::add_pinned_family(const pinned_family& family) {
  families().push_back(family);
  return true;
}

int main(int argc, char** argv) {
  if (argc == 1) return check();
  if (argc == 2 && std::string_view(argv[1]) == "--print") return print();
  std::fputs("usage: pinned_hashes [--print]\n", stderr);
  return 2;
}
