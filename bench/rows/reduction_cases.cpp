// The inputs of sum, dot, cumsum, matmul and matvec, and their true results.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numeric>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "rows/random.hpp"
#include "rows/workload.hpp"

namespace bench::rows {
namespace {

using std::size_t;

/// An exact sum, as terms that do not overlap, smallest first (Shewchuk 1997). It shares no code with gammut's.
class expansion {
 public:
  void add(double x) {
    size_t kept = 0;
    for (double term : terms_) {
      if (std::abs(x) < std::abs(term)) std::swap(x, term);
      const double sum = x + term, error = term - (sum - x);
      if (error != 0) terms_[kept++] = error;
      x = sum;
    }
    terms_.resize(kept);
    terms_.push_back(x);
  }

  /// Exact while the product's error does not underflow.
  void add_product(double a, double b) {
    const volatile double product = a * b;  // volatile, so that it is not fused into a sum
    add(product);
    add(std::fma(a, b, -product));
  }

  [[nodiscard]] long double value() const { return std::accumulate(terms_.rbegin(), terms_.rend(), 0.0L); }

 private:
  std::vector<double> terms_;
};

template <class T, bool EveryPrefix>
truth true_sums(const workload<T>& w) {
  truth sums;
  for (size_t row = 0; row < w.rows; ++row) {
    expansion sum;
    for (size_t i = row * w.width; i < (row + 1) * w.width; ++i) {
      sum.add_product(w.a[i], w.b.empty() ? 1 : w.b[i]);
      if (EveryPrefix || i + 1 == (row + 1) * w.width) sums.values.push_back(sum.value());
    }
  }
  return sums;
}

/// The floor of a cell is the sum of its products' magnitudes, so long double's own error is small beside it.
template <class T, bool TransposeA, bool TransposeB>
truth true_product(const workload<T>& w) {
  truth cells;
  for (size_t i = 0; i < w.rows; ++i) {
    for (size_t j = 0; j < w.columns; ++j) {
      long double sum = 0, magnitude = 0;
      for (size_t k = 0; k < w.width; ++k) {
        const long double a = w.a[TransposeA ? k * w.rows + i : i * w.width + k];
        const long double product = a * w.b[TransposeB ? j * w.width + k : k * w.columns + j];
        sum += product;
        magnitude += std::abs(product);
      }
      cells.values.push_back(sum);
      cells.floors.push_back(magnitude);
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
workload<T> cancelling(size_t count, int factors) {
  const std::vector<T> a = wide_values<T>(count / 2, factors, 1), b = wide_values<T>(count / 2, factors, 2);
  std::vector<size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), std::mt19937_64(3));
  workload<T> w{{}, {}, {}, 1, count};
  for (const size_t i : order) {
    w.a.push_back(i % 2 == 0 ? a[i / 2] : -a[i / 2]);
    if (factors == 2) w.b.push_back(b[i / 2]);
  }
  return w;
}

/// But for the tiny first element, every prefix from the third on lies halfway between two numbers of type T.
template <class T>
workload<T> ties(size_t count) {
  constexpr T ulp = std::numeric_limits<T>::epsilon();
  workload<T> w{std::vector<T>(count, ulp), {}, {}, 1, count};
  w.a[0] = std::numeric_limits<T>::min();
  w.a[1] = 1;
  w.a[2] = ulp / 2;
  return w;
}

template <class T>
class case_list {
 public:
  case_list() {
    constexpr size_t in_cache = 65536;
    for (const std::string function : {"sum", "dot", "cumsum"}) {
      for (const size_t n : {size_t{64}, size_t{2048}, in_cache}) normal(function, "n=" + std::to_string(n), 1, n);
      normal(function, "n=1e7", 1, 10'000'000);
      const int factors = function == "dot" ? 2 : 1;
      if (factors == 1) {
        for (const size_t k : {4, 16, 256}) normal(function, "K=" + std::to_string(k), in_cache / k, k);
      }
      add_sums(function, "cancelling", true, [=] { return cancelling<T>(in_cache, factors); });
      if (factors == 1) add_sums(function, "ties", false, [=] { return ties<T>(in_cache); });
    }
    for (const size_t n : {4, 16, 64, 512}) product("matmul", n, n, n, true_product<T, false, false>);
    product("matmul_AtB", 512, 512, 512, true_product<T, true, false>);
    product("matmul_ABt", 97, 30, 97, true_product<T, false, true>);
    product("matmul_ABt", 512, 512, 512, true_product<T, false, true>);
    for (const size_t n : {64, 512, 4096}) product("matvec", n, n, 1, true_product<T, false, false>);
    for (const size_t n : {64, 512, 4096}) product("matvec_At", n, n, 1, true_product<T, true, false>);
  }

  std::vector<bench_case<T>> all;

 private:
  template <class Inputs>
  void add_sums(const std::string& function, const std::string& inputs, bool defeats_peers, const Inputs& draw) {
    const bool every_prefix = function == "cumsum";
    const auto make = [=] {
      workload<T> w = draw();
      w.out.resize(every_prefix ? w.a.size() : w.rows);
      return w;
    };
    all.push_back({function, inputs, make, every_prefix ? true_sums<T, true> : true_sums<T, false>, defeats_peers});
  }

  void normal(const std::string& function, const std::string& inputs, size_t rows, size_t width) {
    const size_t count = rows * width, second_count = function == "dot" ? count : 0;
    add_sums(function, inputs, false, [=] {
      return workload<T>{normal_values<T>(count, 1), normal_values<T>(second_count, 2), {}, rows, width};
    });
  }

  void product(const char* function, size_t m, size_t k, size_t n, truth (*evaluate)(const workload<T>&)) {
    const std::string shape = std::to_string(m) + "x" + std::to_string(k) + (n == 1 ? "" : "x" + std::to_string(n));
    const auto make = [=] {
      return workload<T>{normal_values<T>(m * k, 1), normal_values<T>(k * n, 2), std::vector<T>(m * n), m, k, n};
    };
    all.push_back({function, shape, make, evaluate});
  }
};

}  // namespace

template <class T>
std::vector<bench_case<T>> reduction_cases() {
  return case_list<T>().all;
}

template std::vector<bench_case<float>> reduction_cases();
template std::vector<bench_case<double>> reduction_cases();

}  // namespace bench::rows
