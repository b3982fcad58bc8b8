// The least that an autodiff scalar can be: a value and N derivatives, with no operator and no constructor.
#pragma once

#include <cstddef>
#include <gammut/autodiff.hpp>

namespace test {

template <class V, std::size_t N>
struct dual {
  V value, d[N];
};

}  // namespace test

template <class V, std::size_t N>
struct gammut::autodiff_traits<test::dual<V, N>> {
  using S = test::dual<V, N>;
  GAMMUT_HOST_DEVICE static V value(const S& x) { return x.value; }
  GAMMUT_HOST_DEVICE static std::size_t size(const S& /*x*/) { return N; }
  GAMMUT_HOST_DEVICE static V derivative(const S& x, std::size_t i) { return x.d[i]; }
  GAMMUT_HOST_DEVICE static S make(const V& value, std::size_t /*size*/) { return {value, {}}; }
  GAMMUT_HOST_DEVICE static void set_derivative(S& x, std::size_t i, const V& derivative) { x.d[i] = derivative; }
};
