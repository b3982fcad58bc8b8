#include "families/random/pins.hpp"

#include <cinttypes>
#include <cstdio>

#include "families/random/forms.hpp"

namespace test::sampler_calls {
namespace {

void split_keys(std::uint64_t seed, std::uint64_t first, gammut::span<std::uint64_t> keys) {
  for (std::uint64_t& key : keys) key = gammut::random_key(seed).split(first++).value();
}

int on_host() {
  const auto floats = hashes(form<float>{call_on_matrices<float>}, split_keys);
  const auto doubles = hashes(form<double>{call_on_matrices<double>}, split_keys);
  const int moved = count_mismatches<float>(floats, pins, "array") + count_mismatches<double>(doubles, pins, "array");
  const int count =
      moved + count_mismatches<float>(hashes(form<float>{call_one_by_one<float>}, split_keys), pins, "one by one") +
      count_mismatches<double>(hashes(form<double>{call_one_by_one<double>}, split_keys), pins, "one by one");
  if (moved != 0) std::printf("This build's table for tests/families/random/pins.hpp:\n");
  for (std::size_t i = 0; moved != 0 && i < floats.size(); ++i) {
    std::printf("    {\"%s\", 0x%016" PRIx64 ", 0x%016" PRIx64 "},\n", floats[i].name, floats[i].value,
                doubles[i].value);
  }
  return count;
}

[[maybe_unused]] const bool added = add(pinned_family{"random", on_host});

}  // namespace
}  // namespace test::sampler_calls
