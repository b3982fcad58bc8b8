// The pinned hashes of the evidential losses, which the host and the GPU must both reproduce.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "families/evidential/form.hpp"
#include "support/pins.hpp"

namespace test {

constexpr pin evidential_pins[] = {
    {"evidential_sample_loss", 0xbf4bd643ccc3f75c, 0xad540a9e318b84d7},
    {"evidential_sample_loss_grad", 0x35029aed41aa943a, 0x869ce144db76ebc8},
    {"evidential_loss", 0xcda03a6b9cd3b5a9, 0xa110aa3fd539462f},
    {"evidential_loss_grad", 0x7c366e74920ae3b2, 0x9db5cbc38274fc2f},
    {"evidential_multihead_loss", 0x6370981bd19a928f, 0xfcdc024a4c88e804},
    {"evidential_multihead_loss_grad", 0xd2597f821f307f5f, 0x0ce67bf6061a871a},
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

template <class T, class Allocator = std::allocator<T>>
class evidential_hasher {
 public:
  explicit evidential_hasher(const evidential_form<T>& calls) : calls_(calls) {}

  [[nodiscard]] int mismatches() const {
    std::vector<named_hash> found;
    found.push_back({"evidential_sample_loss", of_head(calls_.sample_loss, samples_per_spread, false)});
    found.push_back({"evidential_sample_loss_grad", of_head(calls_.sample_loss, samples_per_spread, true)});
    if (calls_.mean_loss != nullptr) {
      found.push_back({"evidential_loss", of_head(calls_.mean_loss, 1, false)});
      found.push_back({"evidential_loss_grad", of_head(calls_.mean_loss, 1, true)});
      found.push_back({"evidential_multihead_loss", of_multihead_loss(false)});
      found.push_back({"evidential_multihead_loss_grad", of_multihead_loss(true)});
    }
    return count_mismatches<T>(found, evidential_pins, calls_.name);
  }

 private:
  using buffer = std::vector<T, Allocator>;

  // Odd, so that every vector width leaves a tail.
  static constexpr std::size_t samples_per_spread = 37;

  static buffer copy_of(const std::vector<T>& values) { return buffer(values.begin(), values.end()); }
  static matrix_out<T> rows_or_none(buffer& values, std::size_t width) {
    return values.empty() ? matrix_out<T>{} : gammut::rows(values, width);
  }

  static std::uint64_t of_head(decltype(evidential_form<T>::sample_loss) call, std::size_t losses, bool gradient) {
    random_source<T> random;
    digest hash;
    for (const spread kind : all_spreads) {
      for (const auto& options : head_options<T>()) {
        const auto in = samples::evidential(random, kind, samples_per_spread);
        buffer alpha = copy_of(in.alpha), labels = copy_of(in.labels);
        buffer loss(losses), d_alpha(gradient ? alpha.size() : 0);
        call(gammut::rows(alpha, 2), whole(labels), options, whole(loss), rows_or_none(d_alpha, 2));
        hash.add(loss, d_alpha);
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
      hash.add(loss, d_alpha);
    }
    return hash.value();
  }

  evidential_form<T> calls_;
};

}  // namespace test
