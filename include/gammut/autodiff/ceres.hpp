// Lets the elementwise functions take ceres::Jet. See docs/guide/autodiff.md.
#pragma once

#include <ceres/jet.h>

#include <cstddef>
#include <gammut/autodiff.hpp>

namespace gammut {

template <class V, int N>
struct autodiff_traits<ceres::Jet<V, N>> {
 private:
  using S = ceres::Jet<V, N>;

 public:
  GAMMUT_ALWAYS_INLINE static const V& value(const S& x) { return x.a; }
  GAMMUT_ALWAYS_INLINE static std::size_t size(const S& /*x*/) { return N; }
  GAMMUT_ALWAYS_INLINE static const V& derivative(const S& x, std::size_t i) {
    return x.v[static_cast<Eigen::Index>(i)];
  }
  GAMMUT_ALWAYS_INLINE static S make(const V& value, std::size_t /*size*/) { return S(value); }
  GAMMUT_ALWAYS_INLINE static void set_derivative(S& x, std::size_t i, const V& derivative) {
    x.v[static_cast<Eigen::Index>(i)] = derivative;
  }
};

}  // namespace gammut
