// The settings of one head of the evidential loss. Include <gammut/evidential_loss.hpp> for it.
#pragma once

#include <gammut/detail/lanes/config.hpp>

#include <array>

namespace gammut {

template <class T>
struct evidential_options {
  int annotators = 3;               ///< n >= 1, the number of raters whose votes each label averages
  T positive_weight = 1;            ///< finite and >= 0; for a sample with k >= n/2 + 1 positive votes
  T negative_weight = 1;            ///< finite and >= 0; for any other sample
  T kl_weight = T(0.05);            ///< finite and >= 0; 0 skips the divergence
  std::array<T, 2> prior = {1, 1};  ///< finite and > 0, in the order (α0, α1)

  // The implicit constructor would be shared with files that are built for other instruction sets.
  GAMMUT_MEMBER constexpr evidential_options() noexcept {}  // NOLINT(modernize-use-equals-default)
};

}  // namespace gammut
