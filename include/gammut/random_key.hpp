// The key of a stream of random draws.
//
// A draw is a pure function of a key, an index and its parameters. docs/guide/random.md describes the samplers.
//
// Family:   random
// Method:   The key is that of the generator Philox4x32-10. A split key is 64 bits of its parent's stream, from
//           counters that no sampler uses.
// Example:  const gammut::random_key key(2027);
//           const gammut::random_key of_chain = key.split(3);
//           bool same = of_chain.value() == key.split(3).value();  // same = 1
#pragma once

#include <gammut/detail/drivers/sampler.hpp>

namespace gammut {

/// 64 bits that choose a stream. Any two keys give independent streams, even those of the seeds 1 and 2. It is
/// trivially copyable, so a kernel can take it as an argument.
class random_key {
 public:
  /// The key whose bits are the seed.
  GAMMUT_MEMBER constexpr explicit random_key(std::uint64_t seed) noexcept : value_(seed) {}

  /// The seed that gives this key, for storing it.
  [[nodiscard]] GAMMUT_MEMBER constexpr std::uint64_t value() const noexcept { return value_; }

  /// Key number i below this one. It is independent of its parent and of the others, and can be split again.
  [[nodiscard]] GAMMUT_MEMBER random_key split(std::uint64_t i) const noexcept {
    const auto bits = detail::scalar::philox_block<detail::scalar::doubles>(value_, i, 0, 0, 0).first;
    return random_key(bits.high << 32U | bits.low);
  }

 private:
  std::uint64_t value_;
};

}  // namespace gammut
