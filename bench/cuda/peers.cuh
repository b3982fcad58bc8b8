// The functions of the gamma family as people write them without gammut, over CUDA's built-in ones.
#pragma once

#include <cmath>

#include "../textbook.hpp"

namespace bench::peers {

// CUDA has no digamma. This is the usual one for x > 0: the recurrence up to 6 or 10, then the series of DLMF 5.11.2.
template <class T>
__device__ T digamma(T x) {
  constexpr bool single = sizeof(T) == sizeof(float);
  T shift = 0;
  for (; x < (single ? 6 : 10); x += 1) shift += 1 / x;
  const T r = 1 / x, z = r * r;
  T series = T(1. / 252);
  if (!single) series -= z * (T(1. / 240) - z * (T(1. / 132) - z * (T(691. / 32760) - z * T(1. / 12))));
  return std::log(x) - r / 2 - z * (T(1. / 12) - z * (T(1. / 120) - z * series)) - shift;
}

// Six steps of the recurrence, then DLMF 5.15.8.
template <class T>
__device__ T trigamma(T x) {
  T shift = 0;
  for (int i = 0; i < 6; ++i, x += 1) shift += 1 / (x * x);
  const T z = 1 / (x * x);
  return shift + (1 + 1 / (2 * x) + z * (T(1. / 6) - z * (T(1. / 30) - z * T(1. / 42)))) / x;
}

/// The library of the textbook formulas. Each of those is for the host too, so what it calls must be.
struct cuda_math {
  template <class T>
  __host__ __device__ T lgamma(T x) const {
    return std::lgamma(x);
  }
};

template <class T>
__device__ T lbeta(T a, T b) {
  return textbook::lbeta(cuda_math{}, a, b);
}

template <class T>
__device__ T beta_binomial(T k, T n, T a, T b) {
  return textbook::beta_binomial(cuda_math{}, k, n, a, b);
}

/// So that a row is read once, the totals' digamma is left out of each term, and the totals' term is subtracted.
template <class T>
__device__ T kl_term(T p, T q) {
  return textbook::kl_term(cuda_math{}, p, q, digamma(p));
}

}  // namespace bench::peers
