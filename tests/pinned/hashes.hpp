// Hashes what a form makes of fixed inputs, and compares that with the pins.
#pragma once

#include <array>
#include <cinttypes>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <string_view>
#include <vector>

#include "pinned/form.hpp"
#include "pinned/pins.hpp"
#include "support/bits.hpp"

namespace test {

/// FNV-1a over whole values, with a fold so that a sign bit reaches the low half too.
class digest {
 public:
  template <class Values>
  void add(const Values& values) {
    for (const auto& x : values) {
      state_ = (state_ ^ canonical_bits(x)) * 0x100000001b3U;
      state_ ^= state_ >> 32U;
    }
  }
  [[nodiscard]] std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 0xcbf29ce484222325U;
};

/// The defaults; uneven weights and prior; and too many raters for the product form, without the KL.
template <class T>
std::array<gammut::evidential_options<T>, 3> head_options() {
  std::array<gammut::evidential_options<T>, 3> heads;
  heads[1].annotators = 4;
  heads[1].positive_weight = T{1.75};
  heads[1].negative_weight = T{0.625};
  heads[1].kl_weight = T{0.375};
  heads[1].prior = {T{1.875}, T{0.125}};
  heads[2].annotators = 25;
  heads[2].kl_weight = 0;
  return heads;
}

struct named_hash {
  const char* name;
  std::uint64_t value;
};

/// The allocator provides memory that both the host and the call can reach.
template <class T, class Allocator>
std::uint64_t hash_of_elements(const elementwise_function<T>& function,
                               void (*call)(const vector_in<T>*, const vector_out<T>*), std::size_t per_spread) {
  using buffer = std::vector<T, Allocator>;
  const std::size_t n = all_spreads.size() * per_spread;
  random_source<T> random;
  std::vector<buffer> in, out(function.outputs, buffer(n));
  for (const auto& values : function.draw(random, all_spreads, per_spread))
    in.emplace_back(values.begin(), values.end());
  std::vector<vector_in<T>> in_views(in.size());
  std::vector<vector_out<T>> out_views(out.size());
  for (std::size_t j = 0; j < in.size(); ++j) in_views[j] = {in[j].data(), n, 1};
  for (std::size_t j = 0; j < out.size(); ++j) out_views[j] = {out[j].data(), n, 1};
  call(in_views.data(), out_views.data());
  digest hash;
  for (const buffer& values : out) hash.add(values);
  return hash.value();
}

template <class T, class Allocator = std::allocator<T>>
class hasher {
 public:
  explicit hasher(const form<T>& calls) : calls_(calls) {}

  /// A hash for each function that the form has, in the order of the pins.
  [[nodiscard]] std::vector<named_hash> all() const {
    std::vector<named_hash> found;
    for (std::size_t i = 0; i < elementwise_count; ++i) found.push_back({elementwise_functions<T>[i].name, of(i)});
    found.push_back({"dirichlet_kl", of_dirichlet_kl(false)});
    found.push_back({"dirichlet_kl_grad", of_dirichlet_kl(true)});
    found.push_back({"evidential_sample_loss", of_head(calls_.sample_loss, samples_per_spread, false)});
    found.push_back({"evidential_sample_loss_grad", of_head(calls_.sample_loss, samples_per_spread, true)});
    if (calls_.mean_loss == nullptr) return found;
    found.push_back({"evidential_loss", of_head(calls_.mean_loss, 1, false)});
    found.push_back({"evidential_loss_grad", of_head(calls_.mean_loss, 1, true)});
    found.push_back({"evidential_multihead_loss", of_multihead_loss(false)});
    found.push_back({"evidential_multihead_loss_grad", of_multihead_loss(true)});
    return found;
  }

  /// Prints each hash that is not the pinned one, and returns their number.
  [[nodiscard]] int count_mismatches() const {
    int mismatches = 0;
    for (const named_hash& found : all()) {
      const std::uint64_t pinned = pin_of(found.name);
      if (found.value == pinned) continue;
      std::printf("%s, %s, %s: 0x%016" PRIx64 " is not the pinned 0x%016" PRIx64 "\n", found.name,
                  is_float ? "float" : "double", calls_.name, found.value, pinned);
      ++mismatches;
    }
    return mismatches;
  }

 private:
  using buffer = std::vector<T, Allocator>;

  static constexpr bool is_float = sizeof(T) == sizeof(float);
  // Odd, so that every vector width leaves a tail.
  static constexpr std::size_t elements_per_spread = 301;
  static constexpr std::size_t samples_per_spread = 37;

  static std::uint64_t pin_of(std::string_view name) {
    for (const pin& row : pins) {
      if (name == row.name) return is_float ? row.of_float : row.of_double;
    }
    return 0;
  }

  static buffer copy_of(const std::vector<T>& values) { return buffer(values.begin(), values.end()); }
  static vector_out<T> whole(buffer& values) { return {values.data(), values.size(), 1}; }
  static matrix_out<T> rows_or_none(buffer& values, std::size_t width) {
    return values.empty() ? matrix_out<T>{} : gammut::rows(values, width);
  }

  [[nodiscard]] std::uint64_t of(std::size_t index) const {
    return hash_of_elements<T, Allocator>(elementwise_functions<T>[index], calls_.elementwise[index],
                                          elements_per_spread);
  }

  [[nodiscard]] std::uint64_t of_dirichlet_kl(bool gradient) const {
    // Short and long rows take different code, as do batches of few and of many rows.
    constexpr std::array<std::array<std::size_t, 2>, 7> shapes{
        {{3, 1}, {37, 2}, {19, 3}, {3, 10}, {2, 32}, {2, 33}, {1, 101}}};
    random_source<T> random;
    digest hash;
    for (const spread kind : all_spreads) {
      for (const auto& [rows, width] : shapes) {
        const auto in = samples::dirichlet(random, kind, rows, width);
        buffer p = copy_of(in.p), q = copy_of(in.q), kl(rows), d_p(gradient ? p.size() : 0), d_q(d_p.size());
        calls_.dirichlet_kl(gammut::rows(p, width), gammut::rows(q, width), whole(kl), rows_or_none(d_p, width),
                            rows_or_none(d_q, width));
        hash.add(kl);
        hash.add(d_p);
        hash.add(d_q);
      }
    }
    return hash.value();
  }

  static std::uint64_t of_head(decltype(form<T>::sample_loss) call, std::size_t losses, bool gradient) {
    random_source<T> random;
    digest hash;
    for (const spread kind : all_spreads) {
      for (const auto& options : head_options<T>()) {
        const auto in = samples::evidential(random, kind, samples_per_spread);
        buffer alpha = copy_of(in.alpha), labels = copy_of(in.labels);
        buffer loss(losses), d_alpha(gradient ? alpha.size() : 0);
        call(gammut::rows(alpha, 2), whole(labels), options, whole(loss), rows_or_none(d_alpha, 2));
        hash.add(loss);
        hash.add(d_alpha);
      }
    }
    return hash.value();
  }

  [[nodiscard]] std::uint64_t of_multihead_loss(bool gradient) const {
    const auto heads = head_options<T>();
    random_source<T> random;
    digest hash;
    for (const spread kind : all_spreads) {
      const auto in = samples::evidential(random, kind, samples_per_spread * heads.size());
      buffer alpha = copy_of(in.alpha), labels = copy_of(in.labels), loss(1), d_alpha(gradient ? alpha.size() : 0);
      calls_.multihead_loss(gammut::rows(alpha, 2 * heads.size()), gammut::rows(labels, heads.size()), heads,
                            whole(loss), rows_or_none(d_alpha, 2 * heads.size()));
      hash.add(loss);
      hash.add(d_alpha);
    }
    return hash.value();
  }

  form<T> calls_;
};

}  // namespace test
