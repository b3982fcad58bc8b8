// The maps onto the simplex as people write them, with the standard library alone and with Eigen.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numeric>

#include "families/eigen_maps.hpp"
#include "records.hpp"

namespace bench {
namespace {

using std::size_t;

/// One row of each of a workload's arrays. `b` is null where there is no second input.
template <class T>
struct row {
  const T *a, *b;
  T* out;
  size_t size;
  T alpha;
};

template <class T, void (*Call)(const row<T>&)>
void add_each_row(const char* function) {
  const auto call = [](workload<T>& w) {
    for (size_t first = 0; first < w.count; first += w.width) {
      Call({&w.in[0][first], w.in[1].empty() ? nullptr : &w.in[1][first], &w.out[0][first], w.width, w.in[2][0]});
    }
  };
  test::add(contender<T>{function, "std", call});
}

template <class T>
void normalise(const row<T>& r) {
  const T scale = 1 / std::accumulate(r.out, r.out + r.size, T{0});
  for (size_t i = 0; i < r.size; ++i) r.out[i] *= scale;
}

template <class T>
void softmax(const row<T>& r) {
  const T largest = *std::max_element(r.a, r.a + r.size);
  for (size_t i = 0; i < r.size; ++i) r.out[i] = std::exp(r.a[i] - largest);
  normalise(r);
}

/// Leaves the logits in the output, largest first, and returns the largest.
template <class T>
T sort_into_output(const row<T>& r) {
  std::sort(r.out, std::copy_n(r.a, r.size, r.out), std::greater<>());
  return r.out[0];
}

// Martins and Astudillo (2016), algorithm 1. The scan stops at the end of the support.
template <class T>
void sparsemax(const row<T>& r) {
  const T largest = sort_into_output(r);
  T sum = 0, threshold = -1;
  for (size_t k = 1; k < r.size && r.out[k] - largest > threshold; ++k) {
    sum += r.out[k] - largest;
    threshold = (sum - 1) / static_cast<T>(k + 1);
  }
  for (size_t i = 0; i < r.size; ++i) r.out[i] = std::max(r.a[i] - largest - threshold, T{0});
}

// Peters, Niculae and Martins (2019), algorithm 2.
template <class T>
void entmax15(const row<T>& r) {
  const T largest = sort_into_output(r);
  T sum = 0, squares = 0, threshold = -1;
  for (size_t k = 1; k < r.size && (r.out[k] - largest) / 2 > threshold; ++k) {
    const T x = (r.out[k] - largest) / 2, count = static_cast<T>(k + 1);
    sum += x;
    squares += x * x;
    const T mean = sum / count;
    threshold = mean - std::sqrt(std::max((1 - (squares - sum * mean)) / count, T{0}));
  }
  for (size_t i = 0; i < r.size; ++i) {
    const T excess = std::max((r.a[i] - largest) / 2 - threshold, T{0});
    r.out[i] = excess * excess;
  }
}

// Their algorithm 1, with the 50 steps that the entmax package takes by default.
template <class T>
void entmax(const row<T>& r) {
  constexpr int steps = 50;
  const T largest = *std::max_element(r.a, r.a + r.size), power = 1 / (r.alpha - 1);
  T low = -1, width = 1 - std::pow(static_cast<T>(r.size), 1 - r.alpha);
  for (int step = 0; step < steps; ++step) {
    width /= 2;
    T total = 0;
    for (size_t i = 0; i < r.size; ++i) {
      const T excess = (r.alpha - 1) * (r.a[i] - largest) - (low + width);
      r.out[i] = excess > 0 ? std::pow(excess, power) : 0;
      total += r.out[i];
    }
    if (total >= 1) low += width;
  }
  normalise(r);
}

template <class T>
void softmax_backward(const row<T>& r) {
  const T mean = std::inner_product(r.a, r.a + r.size, r.b, T{0});
  for (size_t i = 0; i < r.size; ++i) r.out[i] = r.a[i] * (r.b[i] - mean);
}

template <class T, bool IsRoot>
void entmax_backward(const row<T>& r) {
  T total = 0, weighted = 0;
  for (size_t i = 0; i < r.size; ++i) {
    r.out[i] = IsRoot ? std::sqrt(r.a[i]) : r.a[i] > 0 ? std::pow(r.a[i], 2 - r.alpha) : 0;
    total += r.out[i];
    weighted += r.out[i] * r.b[i];
  }
  const T mean = weighted / total;
  for (size_t i = 0; i < r.size; ++i) r.out[i] *= r.b[i] - mean;
}

template <class T>
void add_loops() {
  add_each_row<T, softmax<T>>("softmax");
  add_each_row<T, sparsemax<T>>("sparsemax");
  add_each_row<T, entmax15<T>>("entmax15");
  add_each_row<T, entmax<T>>("entmax");
  add_each_row<T, softmax_backward<T>>("softmax_backward");
  add_each_row<T, entmax_backward<T, true>>("entmax15_backward");
  add_each_row<T, entmax_backward<T, false>>("entmax_backward");
}

}  // namespace
}  // namespace bench

GAMMUT_BENCH(simplex_peers) {
  add_loops<float>();
  add_loops<double>();
#if defined(GAMMUT_BENCH_EIGEN)
  add_call("softmax", "Eigen", [](auto& w) {
    auto z = mapped(w.in[0], w.width), p = mapped(w.out[0], w.width);
    for (Eigen::Index i = 0; i < z.rows(); ++i) {
      p.row(i) = (z.row(i).array() - z.row(i).maxCoeff()).exp();
      p.row(i) *= 1 / p.row(i).sum();
    }
  });
  add_call("softmax_backward", "Eigen", [](auto& w) {
    auto p = mapped(w.in[0], w.width), d_p = mapped(w.in[1], w.width), d_z = mapped(w.out[0], w.width);
    for (Eigen::Index i = 0; i < p.rows(); ++i) {
      d_z.row(i) = p.row(i).array() * (d_p.row(i).array() - p.row(i).dot(d_p.row(i)));
    }
  });
#endif
}
