// The samplers' hashes, which the host and every CUDA build must reproduce. A stream is an interface, so only a change
// of rounding may move one. Where one differs, the host's program of pins prints the table to copy here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "families/random/batch.hpp"
#include "support/pins.hpp"

namespace test::sampler_calls {

constexpr pin pins[] = {
    {"uniform_sample", 0x5e99bfe72e20553e, 0x3406ea99b9b0d72d},
    {"normal_sample", 0x4dfd2373d4f8876b, 0x8d8be9ec4c954557},
    {"gamma_sample", 0x636c254a8f3de7f6, 0xcdf94bdc78ce372c},
    {"gamma_sample_grad", 0xf3b67c7b08b0c18e, 0x42d7846d30ce1485},
    {"gamma_log_sample", 0x3d4e78d584997497, 0x4b451035b92fdf5e},
    {"gamma_log_sample_grad", 0x3d74681980adb7ae, 0x6042bf47583c5c79},
    {"beta_sample", 0x0d7c6cfe950df569, 0x35e74dc82e9eb69b},
    {"beta_sample_grad", 0xbf9a256e90aa421b, 0x01abb80a4995862a},
    {"beta_logit_sample", 0x054389092a4e9ae0, 0x0b1c51e183fd617c},
    {"beta_logit_sample_grad", 0x5d59ccf497f1e3e9, 0x2e83a40a2899a94c},
    {"poisson_sample", 0xa1ab69256dc9cfab, 0x4f06df9b24ba115d},
    {"binomial_sample", 0x303d223e306a9838, 0xef0a976f3b72ed69},
    {"negative_binomial_sample", 0x872ec189c53cfa86, 0x5df7c1dae1aeff28},
    {"beta_binomial_sample", 0xf7ce657c415ff16f, 0x22696f7ffdad9fb2},
    {"dirichlet_sample", 0x4fb3584b31a6480f, 0xd253eb7c9f4e1b2d},
    {"dirichlet_log_sample", 0x0d7d0985b66c83a1, 0x71e474243f07d615},
    {"dirichlet_sample_backward", 0x710bfd522f272c2e, 0x274881a5b670fc53},
    {"dirichlet_log_sample_backward", 0x5b8704a31b0c96f3, 0x8c596f742b99ba37},
    {"multinomial_sample", 0x9155597bfc30e471, 0x8b7ac4f5b631f53b},
    {"dirichlet_multinomial_sample", 0x9c72757b7ee4b1dd, 0x1f09e42d577ce72a},
    {"split", 0xe4508b9339854ea0, 0x5a85d7e35a47b1c7},
};

/// Writes the values of key.split(first + i).
using splitter = void (*)(std::uint64_t seed, std::uint64_t first, gammut::span<std::uint64_t> keys);

/// The allocator provides memory that both the host and the forms can reach.
template <template <class> class Allocator = std::allocator, class T>
std::vector<named_hash> hashes(form<T> make, splitter split) {
  constexpr std::uint64_t firsts[] = {0, before_carry, before_wrap};
  std::vector<named_hash> found;
  for (const function f : all_functions) {
    random_source<T> random;
    digest hash;
    std::size_t width = 1;
    for (const std::uint64_t first : firsts) {
      width += width;
      batch<T> given = draws_rows(f) ? drawn_batch(random, f, 7, width - 1) : drawn_batch(random, f, 19, 1);
      given.seed = random.next();
      given.first = first;
      hash.add(run<Allocator>(make, given).all());
    }
    found.push_back({name_of(f), hash.value()});
  }

  digest hash;
  std::vector<std::uint64_t, Allocator<std::uint64_t>> keys(8);
  for (const std::uint64_t first : firsts) {
    split(keys.back(), first, {keys.data(), keys.size()});
    for (const std::uint64_t key : keys) {
      const auto piece = [&](unsigned shift) { return static_cast<T>(static_cast<int>(key >> shift & 0xffffU)); };
      hash.add(std::vector<T>{piece(0), piece(16), piece(32), piece(48)});
    }
  }
  found.push_back({"split", hash.value()});
  return found;
}

}  // namespace test::sampler_calls
