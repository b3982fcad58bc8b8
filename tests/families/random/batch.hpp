// Parameters for many draws, and a way to run a form on them in any layout.
// The pinned hashes are taken over these, so a change to how they are drawn means pinning them again.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "families/random/call.hpp"
#include "support/placed.hpp"
#include "support/samples.hpp"

namespace test::sampler_calls {

/// First indices from which a call of over five draws crosses 2^32, and wraps around.
constexpr std::uint64_t before_carry = 0xffffffffU - 4, before_wrap = ~std::uint64_t{0} - 4;

template <class T>
struct batch {
  function f;
  std::size_t rows, width;
  std::vector<std::vector<T>> in;  ///< each row after row
  std::uint64_t seed = 0x0123456789abcdefU, first = before_carry;

  [[nodiscard]] std::size_t width_of(std::size_t input) const { return is_column(f, input) ? 1 : width; }

  /// The same draws as `count` of the rows from `row` on.
  [[nodiscard]] batch part(std::size_t row, std::size_t count) const {
    batch some{f, count, width, {}, seed, first + row * (draws_rows(f) ? 1 : width)};
    for (std::size_t j = 0; j < in.size(); ++j) some.in.push_back(slice(in[j], row * width_of(j), count * width_of(j)));
    return some;
  }
};

/// Every element of input j is values[j].
template <class T>
batch<T> alike(function f, std::size_t rows, std::size_t width, const std::vector<T>& values) {
  batch<T> made{f, rows, width, {}};
  for (std::size_t j = 0; j < signature_of(f).inputs; ++j) made.in.emplace_back(rows * made.width_of(j), values.at(j));
  return made;
}

/// No arithmetic here rounds, so every build draws the same values.
template <class T>
T value_in(random_source<T>& random, domain which, spread kind, T previous) {
  switch (which) {
    case domain::real:
    case domain::gradient:
      return random.either_sign(samples::parameter(random, kind));
    case domain::above:
      if (to_bits(previous) < sign_bit<T>) return stepped(previous, random.count(fraction_bits<T> + 3));
      return samples::parameter(random, kind);
    case domain::positive:
      return samples::shape(random, kind);
    case domain::nonnegative:
      return random.one_in(12) ? 0 : samples::parameter(random, kind);
    case domain::trials:
      if (kind != spread::ordinary && random.one_in(6)) return random.binades(fraction_bits<T>, 60);
      return random.one_in(2) ? static_cast<T>(random.count(12)) : samples::count(random, kind);
    case domain::chance:
      return random.one_in(12) ? static_cast<T>(random.below(2)) : samples::fraction(random, kind);
    case domain::log_chance:
      return negated(samples::parameter(random, kind));
  }
  return 0;
}

/// Appends multiples of 2^-20 that sum to 1. Some are 0, or tiny instead.
template <class T>
void add_chances(random_source<T>& random, spread kind, std::size_t width, std::vector<T>& chances) {
  std::size_t left = std::size_t{1} << 20U;
  for (std::size_t j = 0; j < width; ++j) {
    const std::size_t share = j + 1 == width ? left : random.one_in(5) ? 0 : random.below(2 * left / (width - j) + 1);
    left -= share;
    const bool is_tiny = share == 0 && kind != spread::ordinary && random.one_in(2);
    const T chance = is_tiny ? random.binades(-100, -24) : static_cast<T>(share) * static_cast<T>(0x1p-20);
    chances.push_back(samples::or_wild(random, samples::somewhere(random, kind, width), chance));
  }
}

template <class T>
void add_row(random_source<T>& random, spread kind, batch<T>& to) {
  for (std::size_t j = 0; j < to.in.size(); ++j) {
    const domain which = signature_of(to.f).domains.at(j);
    if (draws_rows(to.f) && which == domain::chance) {
      add_chances(random, kind, to.width, to.in[j]);
      continue;
    }
    for (std::size_t k = 0; k < to.width_of(j); ++k) {
      const spread here = draws_rows(to.f) ? samples::somewhere(random, kind, to.width) : kind;
      to.in[j].push_back(value_in(random, which, here, which == domain::above ? to.in[j - 1][to.in[j].size()] : 0));
    }
  }
  ++to.rows;
}

/// `rows` of each of the spreads, one after another.
template <class T, class Spreads = decltype(all_spreads)>
batch<T> drawn_batch(random_source<T>& random, function f, std::size_t rows, std::size_t width,
                     const Spreads& spreads = all_spreads) {
  batch<T> made{f, 0, width, std::vector<std::vector<T>>(signature_of(f).inputs)};
  for (const spread kind : spreads) {
    for (std::size_t i = 0; i < rows; ++i) add_row(random, kind, made);
  }
  return made;
}

template <class T>
struct results {
  std::vector<std::vector<T>> out;  ///< each row after row
  bool guards_intact = true;

  [[nodiscard]] std::vector<T> all() const {
    std::vector<T> values;
    for (const std::vector<T>& output : out) values.insert(values.end(), output.begin(), output.end());
    return values;
  }
};

constexpr std::size_t not_in_place = 3;

/// Memory for a call. Unless `how` is packed, each operand has another layout. The first output may lie over an input.
template <class T, template <class> class Allocator = std::allocator>
class operands {
 public:
  explicit operands(const batch<T>& given, layout how = layout::packed, std::size_t over = not_in_place)
      : made{given.f, given.seed, given.first, {}, {}}, over_(over) {
    const std::size_t inputs = given.in.size();
    const auto layout_of = [&](std::size_t j) { return how == layout::packed ? how : rotated(how, j); };
    for (std::size_t j = 0; j < inputs; ++j) in_.emplace_back(given.in[j], given.width_of(j), layout_of(j), j);
    for (std::size_t j = 0; j < signature_of(given.f).outputs; ++j) {
      out_.emplace_back(given.rows, given.width, layout_of(inputs + j), j);
    }
    for (std::size_t j = 0; j < inputs; ++j) made.in[j] = in_[j].matrix();
    for (std::size_t j = 0; j < out_.size(); ++j) made.out[j] = output(j).matrix();
  }
  operands(const operands&) = delete;
  operands& operator=(const operands&) = delete;

  results<T> written() {
    results<T> found;
    for (std::size_t j = 0; j < out_.size(); ++j) {
      found.out.push_back(output(j).values());
      found.guards_intact = found.guards_intact && output(j).guards_intact();
    }
    return found;
  }

  [[nodiscard]] bool unwritten() const {
    return std::all_of(out_.begin(), out_.end(), [](const array& out) { return out.unwritten(); });
  }

  call<T> made;

 private:
  using array = placed<T, Allocator<T>>;
  array& output(std::size_t j) { return j == 0 && over_ != not_in_place ? in_.at(over_) : out_[j]; }

  std::size_t over_;
  std::vector<array> in_, out_;
};

/// The allocator provides memory that both the host and the form can reach.
template <template <class> class Allocator = std::allocator, class T>
results<T> run(form<T> make, const batch<T>& given, layout how = layout::packed, std::size_t over = not_in_place) {
  operands<T, Allocator> memory(given, how, over);
  make(memory.made);
  return memory.written();
}

}  // namespace test::sampler_calls
