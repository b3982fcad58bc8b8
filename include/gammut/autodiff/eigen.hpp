// Lets the elementwise functions take Eigen::AutoDiffScalar. See docs/guide/autodiff.md.
#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <gammut/autodiff.hpp>
#include <unsupported/Eigen/AutoDiff>

namespace gammut {

/// In the type of 2 * x, Derivatives is an expression. A constant of dynamic size has no derivatives.
template <class Derivatives>
struct autodiff_traits<Eigen::AutoDiffScalar<Derivatives>> {
 private:
  using S = Eigen::AutoDiffScalar<Derivatives>;
  using V = typename S::Scalar;
  using vector = typename S::DerType::PlainObject;
  using stored = Eigen::AutoDiffScalar<vector>;

 public:
  GAMMUT_ALWAYS_INLINE static const V& value(const S& x) { return x.value(); }
  GAMMUT_ALWAYS_INLINE static std::size_t size(const S& x) { return static_cast<std::size_t>(x.derivatives().size()); }
  GAMMUT_ALWAYS_INLINE static V derivative(const S& x, std::size_t i) {
    return x.derivatives().coeff(static_cast<Eigen::Index>(i));
  }
  GAMMUT_ALWAYS_INLINE static stored make(const V& value, std::size_t size) {
    constexpr Eigen::Index fixed_size = vector::SizeAtCompileTime;
    stored x;
    x.value() = value;
    x.derivatives().setZero(fixed_size == Eigen::Dynamic ? static_cast<Eigen::Index>(size) : fixed_size);
    return x;
  }
  GAMMUT_ALWAYS_INLINE static void set_derivative(stored& x, std::size_t i, const V& derivative) {
    x.derivatives().coeffRef(static_cast<Eigen::Index>(i)) = derivative;
  }
};

}  // namespace gammut
