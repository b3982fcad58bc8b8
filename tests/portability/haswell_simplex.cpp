// The maps onto the simplex, for the purpose that haswell_calls.cpp describes. entmax reaches the kernels of all three.
#include <gammut/entmax.hpp>
#include <gammut/entmax15.hpp>
#include <gammut/softmax.hpp>
#include <gammut/sparsemax.hpp>

namespace {

template <class T>
void use_every_map(gammut::span<const T> x, gammut::span<T> out, gammut::span<int> whole) {
  const auto z = gammut::rows(x, 2);
  const auto p = gammut::rows(out, 2);
  gammut::softmax(x, out);
  gammut::log_softmax(z, p);
  gammut::log_softmax_backward(z, z, p);
  gammut::logsumexp(z, out);
  gammut::logsumexp_backward(z, x, p);
  gammut::entmax(z, x, p);
  gammut::entmax_backward(z, x, z, p);
  gammut::entmax_backward_alpha(z, x, z, out);
  gammut::entmax_support(z, x, whole, out);
  gammut::entmax_loss_grad(z, x, whole, out, p);
  gammut::support_result<T> support{};
  support = gammut::sparsemax_support(x);
  out[0] = support.threshold;
  out[1] = gammut::entmax15_loss(x, whole[0]);
}

}  // namespace

void haswell_simplex(gammut::span<const float> x, gammut::span<float> out, gammut::span<int> whole) {
  use_every_map(x, out, whole);
}
void haswell_simplex(gammut::span<const double> x, gammut::span<double> out, gammut::span<int> whole) {
  use_every_map(x, out, whole);
}
