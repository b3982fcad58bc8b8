// The pinned hashes of the sums and matrix products, which the host and the GPU must both reproduce.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gammut/accumulator.hpp>
#include <gammut/cumsum.hpp>
#include <gammut/dot.hpp>
#include <gammut/exp.hpp>
#include <gammut/matmul.hpp>
#include <gammut/sum.hpp>
#include <memory>
#include <random>
#include <vector>

#include "families/reductions/form.hpp"
#include "families/reductions/plain_matmul.hpp"
#include "families/reductions/summands.hpp"
#include "support/pins.hpp"

namespace test::sum_cases {

// "associativity" pins the products of examples/associativity.cpp, which works in float alone.
// clang-format off
constexpr pin reductions_pins[] = {
    {"sum", 0xa5b2cee1b6d23281, 0x491934b2e9b33c91},
    {"dot", 0x59883ae9f6fd164f, 0xa91392893ce76d8b},
    {"cumsum", 0x01a6a89042340a00, 0x87f863a2a3f1ef21},
    {"accumulator", 0x851b2cc5348f4464, 0x604eac0d2ad673fc},
    {"matmul", 0x2d0678e55da4123a, 0x8e700c93741da9ca},
    {"matvec", 0x5ff5360ab374d452, 0xf9db4c66e9f25895},
    {"associativity", 0x8d0a7c1f1a762391, 0x0000000000000000},
};
// clang-format on

template <class T>
T accumulate_on_host(matrix_in<T> x, matrix_in<T> y) {
  gammut::accumulator<T> total;
  for (std::size_t i = 0; i < x.rows(); ++i) {
    gammut::accumulator<T> part;
    for (std::size_t j = 0; j < x.cols(); ++j) {
      part.add(x(i, j));
      part.add_product(x(i, j), y(i, j));
    }
    total.merge(part);
  }
  return total.value();
}

/// Each file that asks for this compiles every kernel again.
template <class T>
reductions_form<T> host_reductions() {
  return {"host",
          [](matrix_in<T> x, vector_out<T> out) { gammut::sum(x, out); },
          [](vector_in<T> x, vector_in<T> y, vector_out<T> out) { out[0] = gammut::dot(x, y); },
          [](matrix_in<T> x, matrix_out<T> out) { gammut::cumsum(x, out); },
          accumulate_on_host<T>,
          [](matrix_in<T> a, matrix_in<T> b, matrix_out<T> c) { gammut::matmul(a, b, c); },
          [](matrix_in<T> a, vector_in<T> x, vector_out<T> y) { gammut::matvec(a, x, y); }};
}

/// The allocator provides memory that both the host and the form can reach.
template <class T, class Allocator = std::allocator<T>>
class reductions_hasher {
 public:
  explicit reductions_hasher(const reductions_form<T>& calls) : calls_(calls) {}

  /// A hash for each function that the form has, in the order of the pins.
  [[nodiscard]] std::vector<named_hash> all() const {
    digest sums, dots, prefixes;
    summands<T> draw;
    for (const std::size_t width : {3, 21, 301}) {
      const buffer x = copy_of(draw.rows(all_hazards.size(), width));
      buffer totals(all_hazards.size()), out(x.size());
      calls_.sum(gammut::rows(x, width), whole(totals));
      calls_.cumsum(gammut::rows(x, width), gammut::rows(out, width));
      sums.add(totals);
      prefixes.add(out);
      for (const hazard kind : all_hazards) {
        const factors<T> f = draw.products(kind, width);
        buffer left = copy_of(f.x), right = copy_of(f.y), total(1);
        calls_.dot(whole(left), whole(right), whole(total));
        dots.add(total);
      }
    }
    std::vector<named_hash> found{{"sum", sums.value()}, {"dot", dots.value()}, {"cumsum", prefixes.value()}};
    if (calls_.accumulate != nullptr) found.push_back({"accumulator", of_accumulator()});
    if (calls_.matmul == nullptr) return found;
    found.push_back({"matmul", of_products(19)});
    found.push_back({"matvec", of_products(1)});
    found.push_back({"associativity", sizeof(T) == sizeof(float) ? of_associativity() : 0});
    return found;
  }

  [[nodiscard]] int mismatches() const { return count_mismatches<T>(all(), reductions_pins, calls_.name); }

 private:
  using buffer = std::vector<T, Allocator>;

  static buffer copy_of(const std::vector<T>& values) { return buffer(values.begin(), values.end()); }

  [[nodiscard]] std::uint64_t of_accumulator() const {
    summands<T> draw;
    std::vector<T> totals;
    for (const hazard kind : all_hazards) {
      const factors<T> f = draw.products(kind, 21);
      const buffer x = copy_of(f.x), y = copy_of(f.y);
      totals.push_back(calls_.accumulate(gammut::rows(x, 7), gammut::rows(y, 7)));
    }
    digest hash;
    hash.add(totals);
    return hash.value();
  }

  [[nodiscard]] std::uint64_t of_products(std::size_t n) const {
    constexpr std::size_t m = 13;
    random_source<T> random;
    digest hash;
    for (const std::size_t k : {7, 515}) {
      const auto entries = [&](std::size_t count) {
        return copy_of(k == 7 ? extreme_matrix_entries(random, count) : matrix_entries(random, count));
      };
      buffer a = entries(m * k), b = entries(k * n), c(m * n);
      if (n == 1) {
        calls_.matvec(gammut::rows(a, k), whole(b), whole(c));
      } else {
        calls_.matmul(gammut::rows(a, k), gammut::rows(b, n), gammut::rows(c, n));
      }
      hash.add(c);
    }
    return hash.value();
  }

  /// The draws of examples/associativity.cpp. All the arithmetic outside gammut::exp is exact.
  static buffer standard_normal(std::mt19937& random, std::size_t count) {
    const auto uniform = [&] { return static_cast<double>(random() >> 8U) * 0x1p-24; };
    std::vector<T> values;
    while (values.size() < count) {
      const double x = 16 * uniform() - 8;
      if (uniform() < gammut::exp(-0.5 * x * x)) values.push_back(static_cast<T>(x));
    }
    return copy_of(values);
  }

  /// Both sides of that example's comparison, for every r.
  [[nodiscard]] std::uint64_t of_associativity() const {
    constexpr std::size_t n = 97, least_rank = 20, greatest_rank = 39;
    std::mt19937 random(1);
    buffer columns = standard_normal(random, n * greatest_rank), v = standard_normal(random, n);
    buffer d_dt(n * n), first(n), second(n);
    digest hash;
    for (std::size_t r = least_rank; r <= greatest_rank; ++r) {
      const matrix_in<T> d = gammut::rows(columns, r, greatest_rank);
      buffer dt_v(r);
      calls_.matvec(d.transposed(), whole(v), whole(dt_v));
      calls_.matvec(d, whole(dt_v), whole(first));
      calls_.matmul(d, d.transposed(), gammut::rows(d_dt, n));
      calls_.matvec(gammut::rows(d_dt, n), whole(v), whole(second));
      hash.add(first);
      hash.add(second);
    }
    return hash.value();
  }

  reductions_form<T> calls_;
};

}  // namespace test::sum_cases
