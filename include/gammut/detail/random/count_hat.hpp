// The hat of the transformed rejection that counts.hpp describes.
#if !defined(GAMMUT_DETAIL_RANDOM_COUNT_HAT)
#define GAMMUT_DETAIL_RANDOM_COUNT_HAT

#include <gammut/detail/lanes/lanes.hpp>

#define GAMMUT_KERNELS "gammut/detail/random/count_hat.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// From here on the hat fits well. Below it the search takes some 20 steps in a vector.
inline constexpr double least_rejection_mean = 10;

template <class V>
struct count_hat {
  V a, b, height;
};

// a and b are Hörmann's. The least height that covers the pmf is at most 1.13 + 0.6/sd, which a test confirms; this one
// leaves a margin, and accepts from 69% to 88% of the attempts.
template <class V>
GAMMUT_INLINE count_hat<V> hat_for(V sd, V p) {
  using T = typename V::value_type;
  const V b = sd * T(2.53) + T(1.15);
  return {(b * T(0.0248) - T(0.0873)) + p * T(0.01), b, T(0.7) / sd + T(1.13)};
}

#endif
