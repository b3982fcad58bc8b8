// sum, dot, cumsum, matmul and matvec: their inputs, their true results and gammut's calls.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <gammut/cumsum.hpp>
#include <gammut/dot.hpp>
#include <gammut/matmul.hpp>
#include <gammut/sum.hpp>
#include <limits>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "families/expansion.hpp"
#include "records.hpp"

namespace bench {
namespace {

using gammut::testing::make_truth;
using std::size_t;

template <class T, bool EveryPrefix>
test::table<truth> true_sums(const workload<T>& w) {
  constexpr T floor = std::numeric_limits<T>::min();  // so that the error of a sum of 0 is measured in T's range
  test::table<truth> sums(1);
  for (size_t row = 0; row < w.rows; ++row) {
    expansion sum;
    for (size_t i = row * w.width; i < (row + 1) * w.width; ++i) {
      sum.add_product(w.in[0][i], w.in[1].empty() ? 1 : w.in[1][i]);
      if (EveryPrefix || i + 1 == (row + 1) * w.width) sums[0].push_back(make_truth(sum.value(), floor));
    }
  }
  return sums;
}

/// The floor of a cell is the sum of its products' magnitudes, so long double's own error is small beside it.
template <class T, bool TransposeA, bool TransposeB>
test::table<truth> true_product(const workload<T>& w) {
  test::table<truth> cells(1);
  for (size_t i = 0; i < w.rows; ++i) {
    for (size_t j = 0; j < w.columns; ++j) {
      long double sum = 0, magnitude = 0;
      for (size_t k = 0; k < w.width; ++k) {
        const long double a = w.in[0][TransposeA ? k * w.rows + i : i * w.width + k];
        const long double product = a * w.in[1][TransposeB ? j * w.width + k : k * w.columns + j];
        sum += product;
        magnitude += std::abs(product);
      }
      cells[0].push_back(make_truth(sum, magnitude));
    }
  }
  return cells;
}

/// Exponents are uniform over nearly the type's range, or over the share of it that lets products be finite.
template <class T>
std::vector<T> wide_values(size_t count, int factors, unsigned seed) {
  using limits = std::numeric_limits<T>;
  const int largest = (limits::max_exponent - 2 * limits::digits) / factors;
  std::mt19937_64 engine(seed);
  std::uniform_int_distribution<int> exponent(-largest, largest);
  std::vector<T> values = normal_values<T>(count, seed);
  for (T& x : values) x = std::ldexp(x, exponent(engine));
  return values;
}

/// Each term has its opposite somewhere else, so the sum is 0 and no error bound can certify it.
template <class T>
test::table<T> cancelling(size_t count, int factors) {
  const std::vector<T> a = wide_values<T>(count / 2, factors, 1), b = wide_values<T>(count / 2, factors, 2);
  std::vector<size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), std::mt19937_64(3));
  test::table<T> in(2);
  for (const size_t i : order) {
    in[0].push_back(i % 2 == 0 ? a[i / 2] : -a[i / 2]);
    if (factors == 2) in[1].push_back(b[i / 2]);
  }
  return in;
}

/// But for the tiny first element, every prefix from the third on lies halfway between two numbers of type T.
template <class T>
test::table<T> ties(size_t count) {
  constexpr T ulp = std::numeric_limits<T>::epsilon();
  std::vector<T> x{std::numeric_limits<T>::min(), 1, ulp / 2};
  x.resize(count, ulp);
  return {x, {}};
}

/// `draw` makes two inputs, of which the second is empty but for `dot`.
template <class T, class Draw>
void add_sum(const std::string& function, const std::string& inputs, size_t rows, const Draw& draw) {
  const bool every_prefix = function == "cumsum";
  const auto make = [=] {
    workload<T> w{draw(), {}};
    w.count = w.in[0].size(), w.rows = rows, w.width = w.count / rows;
    w.out.emplace_back(every_prefix ? w.count : rows);
    return w;
  };
  test::add(trial<T>{function, inputs, make, every_prefix ? true_sums<T, true> : true_sums<T, false>,
                     section::whole_rows, inputs == "cancelling"});
}

template <class T, bool TransposeA = false, bool TransposeB = false>
void add_product(const char* function, size_t m, size_t k, size_t n) {
  const std::string shape = std::to_string(m) + "x" + std::to_string(k) + (n == 1 ? "" : "x" + std::to_string(n));
  const auto make = [=] {
    return workload<T>{
        {normal_values<T>(m * k, 1), normal_values<T>(k * n, 2)}, {std::vector<T>(m * n)}, m * k * n, k, m, n};
  };
  test::add(trial<T>{function, shape, make, true_product<T, TransposeA, TransposeB>, section::whole_rows});
}

template <class T>
void add_reductions_in() {
  constexpr size_t in_cache = 65536;
  for (const std::string function : {"sum", "dot", "cumsum"}) {
    const bool is_dot = function == "dot";
    const auto add_normal = [&](const std::string& inputs, size_t count, size_t rows) {
      add_sum<T>(function, inputs, rows, [=] {
        return test::table<T>{normal_values<T>(count, 1), normal_values<T>(is_dot ? count : 0, 2)};
      });
    };
    for (const size_t n : {size_t{64}, size_t{2048}, in_cache}) add_normal("n=" + std::to_string(n), n, 1);
    add_normal("n=1e7", 10'000'000, 1);
    for (const size_t k : {4, 16, 256}) {
      if (!is_dot) add_normal("K=" + std::to_string(k), in_cache, in_cache / k);
    }
    add_sum<T>(function, "cancelling", 1, [=] { return cancelling<T>(in_cache, is_dot ? 2 : 1); });
    if (!is_dot) add_sum<T>(function, "ties", 1, [=] { return ties<T>(in_cache); });
  }
  for (const size_t n : {4, 16, 64, 512}) add_product<T>("matmul", n, n, n);
  add_product<T, true>("matmul_AtB", 512, 512, 512);
  add_product<T, false, true>("matmul_ABt", 97, 30, 97);
  add_product<T, false, true>("matmul_ABt", 512, 512, 512);
  for (const size_t n : {64, 256, 4096}) add_product<T>("matvec", n, n, 1);
  for (const size_t n : {64, 256, 4096}) add_product<T, true>("matvec_At", n, n, 1);
}

}  // namespace
}  // namespace bench

GAMMUT_BENCH(reductions) {
  using gammut::rows;
  add_reductions_in<float>();
  add_reductions_in<double>();
  add_call("sum", "gammut", [](auto& w) {
    if (w.rows != 1) return gammut::sum(rows(w.in[0], w.width), w.out[0]);
    w.out[0][0] = gammut::sum(w.in[0]);
  });
  add_call("dot", "gammut", [](auto& w) { w.out[0][0] = gammut::dot(w.in[0], w.in[1]); });
  add_call("cumsum", "gammut", [](auto& w) {
    if (w.rows != 1) return gammut::cumsum(rows(w.in[0], w.width), rows(w.out[0], w.width));
    gammut::cumsum(w.in[0], w.out[0]);
  });
  add_call("matmul", "gammut", [](auto& w) {
    gammut::matmul(rows(w.in[0], w.width), rows(w.in[1], w.columns), rows(w.out[0], w.columns));
  });
  add_call("matmul_AtB", "gammut", [](auto& w) {
    gammut::matmul(rows(w.in[0], w.rows).transposed(), rows(w.in[1], w.columns), rows(w.out[0], w.columns));
  });
  add_call("matmul_ABt", "gammut", [](auto& w) {
    gammut::matmul(rows(w.in[0], w.width), rows(w.in[1], w.width).transposed(), rows(w.out[0], w.columns));
  });
  add_call("matvec", "gammut", [](auto& w) { gammut::matvec(rows(w.in[0], w.width), w.in[1], w.out[0]); });
  add_call("matvec_At", "gammut",
           [](auto& w) { gammut::matvec(rows(w.in[0], w.rows).transposed(), w.in[1], w.out[0]); });
}
