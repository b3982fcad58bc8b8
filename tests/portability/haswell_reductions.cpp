// The reductions and every member of accumulator, for the purpose that haswell_calls.cpp describes.
#include <gammut/accumulator.hpp>
#include <gammut/cumsum.hpp>
#include <gammut/dot.hpp>
#include <gammut/matmul.hpp>
#include <gammut/sum.hpp>

namespace {

template <class T>
T use_every_accumulator_member(gammut::span<const T> x) {
  gammut::accumulator<T> total;
  total.add(x[0]);
  total.add(x);
  total.add_product(x[0], x[1]);
  total.add_products(x, x);
  gammut::accumulator<T> copy = total;
  copy.merge(total);
  total = copy;
  return total.value();
}

template <class T>
void use_every_reduction(gammut::span<const T> x, gammut::span<T> out) {
  const auto a = gammut::rows(x, 2);
  out[0] = use_every_accumulator_member(x);
  out[1] = gammut::sum(x);
  out[2] = gammut::dot(x, x);
  gammut::sum(a, out);
  gammut::cumsum(x, out);
  gammut::cumsum(a, gammut::rows(out, 2));
  gammut::matmul(a, a.transposed(), gammut::rows(out, 2));
  gammut::matvec(a, x, out);
}

}  // namespace

void haswell_reductions(gammut::span<const float> x, gammut::span<float> out) { use_every_reduction(x, out); }
void haswell_reductions(gammut::span<const double> x, gammut::span<double> out) { use_every_reduction(x, out); }
