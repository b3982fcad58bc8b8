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
    {"normal_sample", 0xdbbb8fcf0a8ea0f3, 0xa041692bbc6fe450},
    {"gamma_sample", 0x360a35570812c33d, 0xc2daa94195acff82},
    {"gamma_sample_grad", 0xa7c5518b6cd2a9d7, 0xa4fefb4f29be2d49},
    {"gamma_log_sample", 0x01db8572789e5943, 0x2e4c053ca0653e73},
    {"gamma_log_sample_grad", 0x2a974e3a479c83f4, 0x7dd102ce13d1076c},
    {"beta_sample", 0xed5a2f15384c7b98, 0xb96272ab1f8607ef},
    {"beta_sample_grad", 0xc78b4bd9eaa9c91b, 0x160fcc3da2cf961c},
    {"beta_logit_sample", 0xc77e54372d768753, 0x503e0aca35371992},
    {"beta_logit_sample_grad", 0x6508e7b33a91ce2f, 0x24da6ee4fd3d1295},
    {"poisson_sample", 0xa1ab69256dc9cfab, 0x4f06df9b24ba115d},
    {"binomial_sample", 0x303d223e306a9838, 0xef0a976f3b72ed69},
    {"negative_binomial_sample", 0x7118caf80b2e1a39, 0xd8b3aaaad7be1d19},
    {"beta_binomial_sample", 0x8392f371953cd526, 0x5f23094fcfabe25f},
    {"dirichlet_sample", 0x18b63f39679b9f5f, 0x05baed7e0fe708c4},
    {"dirichlet_log_sample", 0xbd0a4bda479b05cc, 0xba6d997a56f16437},
    {"dirichlet_sample_backward", 0x83a7c31aba52be4d, 0x274881a5b670fc53},
    {"dirichlet_log_sample_backward", 0x3bb32272adf820d1, 0x5916b5077f5c7e77},
    {"multinomial_sample", 0x9155597bfc30e471, 0x8b7ac4f5b631f53b},
    {"dirichlet_multinomial_sample", 0x07eba2c4c7ede5b9, 0x826e5d8e80cf5c37},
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
