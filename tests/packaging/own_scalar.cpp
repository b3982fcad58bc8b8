// A user's own autodiff scalar, as in docs/guide/autodiff.md.
#include <cstddef>
#include <cstdlib>
#include <gammut/autodiff.hpp>

struct dual {
  double value, slope;
};

template <>
struct gammut::autodiff_traits<dual> {
  static double value(const dual& x) { return x.value; }
  static std::size_t size(const dual& /*x*/) { return 1; }
  static double derivative(const dual& x, std::size_t /*i*/) { return x.slope; }
  static dual make(double value, std::size_t /*size*/) { return {value, 0}; }
  static void set_derivative(dual& x, std::size_t /*i*/, double slope) { x.slope = slope; }
};

int main() {
  const dual y = gammut::poisson_logpmf(3, dual{2, 1});
  return y.value == gammut::poisson_logpmf(3, 2.0) && y.slope == 0.5 ? EXIT_SUCCESS : EXIT_FAILURE;
}
