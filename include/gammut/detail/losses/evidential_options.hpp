// The settings of one head of the evidential loss. Include <gammut/evidential_loss.hpp> for it.
#pragma once

#include <gammut/detail/lanes/config.hpp>

namespace gammut {

/// Two concentrations, as an array that also works in CUDA kernels, where std::array's members do not.
template <class T>
class concentration_pair {
 public:
  GAMMUT_MEMBER constexpr concentration_pair(T first, T second) noexcept : values_{first, second} {}

  GAMMUT_MEMBER constexpr T& operator[](std::size_t i) noexcept { return values_[i]; }
  GAMMUT_MEMBER constexpr const T& operator[](std::size_t i) const noexcept { return values_[i]; }
  GAMMUT_MEMBER constexpr const T* data() const noexcept { return values_; }
  GAMMUT_MEMBER constexpr std::size_t size() const noexcept { return 2; }

 private:
  T values_[2];
};

namespace detail {
// A constant, since a conversion at run time would follow the caller's rounding mode.
template <class T>
inline constexpr T default_kl_weight = static_cast<T>(0.05);
}  // namespace detail

template <class T = double>
struct evidential_options {
  int annotators = 3;                          ///< n >= 1, the number of raters whose votes each label averages
  T positive_weight = 1;                       ///< finite and >= 0; for a sample with k >= n/2 + 1 positive votes
  T negative_weight = 1;                       ///< finite and >= 0; for any other sample
  T kl_weight = detail::default_kl_weight<T>;  ///< finite and >= 0; 0 skips the divergence
  concentration_pair<T> prior = {1, 1};        ///< finite and > 0, in the order (α0, α1)

  // The implicit constructor would be shared with files that are built for other instruction sets.
  GAMMUT_MEMBER constexpr evidential_options() noexcept {}  // NOLINT(modernize-use-equals-default)
};

}  // namespace gammut
