// The inputs of softmax, sparsemax, entmax and their backward passes, and their true results.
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
using precise_row = std::vector<long double>;

// Enough different rows that a branch predictor cannot learn how to sort them.
constexpr size_t logits = 262144;

/// For an alpha whose 1 / (alpha - 1) is whole, or for 1.
precise_row probabilities(precise_row z, long double alpha) {
  const long double largest = *std::max_element(z.begin(), z.end());
  if (alpha == 1) {
    for (long double& x : z) x = std::exp(x - largest);
    const long double total = std::accumulate(z.begin(), z.end(), 0.0L);
    for (long double& x : z) x /= total;
    return z;
  }
  const auto probability = [&, power = std::lround(1 / (alpha - 1))](long double x, long double threshold) {
    const long double excess = (alpha - 1) * (x - largest) - threshold;
    long double p = excess > 0 ? excess : 0;
    for (long i = 1; i < power && p > 0; ++i) p *= excess;
    return p;
  };
  constexpr int steps = 90;  // 64 bits of a threshold as small as 1 / K
  long double low = -1, high = 0;
  for (int step = 0; step < steps; ++step) {
    const long double middle = (low + high) / 2;
    long double total = 0;
    for (const long double x : z) total += probability(x, middle);
    (total >= 1 ? low : high) = middle;
  }
  for (long double& x : z) x = probability(x, low);
  return z;
}

/// The vector-Jacobian product at p: s (g - mean), where s = p^(2 - alpha) weighs the mean of g.
precise_row gradient(const precise_row& p, precise_row g, long double alpha) {
  precise_row s;
  for (const long double x : p) s.push_back(x > 0 ? std::pow(x, 2 - alpha) : 0);
  const long double total = std::accumulate(s.begin(), s.end(), 0.0L);
  const long double mean = std::inner_product(s.begin(), s.end(), g.begin(), 0.0L) / total;
  for (size_t i = 0; i < g.size(); ++i) g[i] = s[i] * (g[i] - mean);
  return g;
}

/// A backward pass if there is a second input. The floor is the row's largest result.
template <class T>
truth true_rows(const workload<T>& w) {
  truth all;
  for (size_t first = 0; first < w.a.size(); first += w.width) {
    const auto row_of = [&](const std::vector<T>& x) { return precise_row(&x[first], &x[first] + w.width); };
    long double largest = 0;
    for (const long double x :
         w.b.empty() ? probabilities(row_of(w.a), w.alpha) : gradient(row_of(w.a), row_of(w.b), w.alpha)) {
      all.values.push_back(x);
      largest = std::max(largest, std::abs(x));
    }
    all.floors.resize(all.values.size(), largest);
  }
  return all;
}

/// A row on which each of Newton's steps for the sparsemax threshold drops only one group of equal logits. A group is
/// `growth` times the size of those above it, and lies just low enough to pull the estimate below the last group.
/// Empty if the groups do not all fit within 1 of the maximum.
template <class T>
std::vector<T> staircase(size_t width, double growth) {
  std::vector<T> row(2, 0);
  long double sum = 0, gap = 16 * std::numeric_limits<T>::epsilon();  // from the estimate down to the last group
  while (row.size() < width) {
    const size_t above = row.size();
    const size_t group = std::clamp(static_cast<size_t>(growth * static_cast<double>(above)), size_t{1}, width - above);
    const auto logit = static_cast<T>((sum - 1) / above - 1.125L * gap * (above + group) / group);
    if (logit <= -1) return {};
    row.resize(above + group, logit);
    sum += static_cast<long double>(logit) * group;
    gap = (sum - 1) / row.size() - logit;
  }
  return row;
}

template <class T>
std::vector<T> longest_staircase(size_t width) {
  std::vector<T> row;
  for (int percent = 1; row.empty(); ++percent) row = staircase<T>(width, percent / 100.0);
  return row;
}

enum class shape { normal, flat, sorted, decaying, staircase };

template <class T>
std::vector<T> draw(shape kind, size_t width) {
  std::vector<T> z = normal_values<T>(logits, 1), pattern;
  if (kind == shape::staircase) pattern = longest_staircase<T>(width);
  std::mt19937_64 engine(2);
  for (T* row = z.data(); row != z.data() + logits; row += width) {
    if (kind == shape::flat) std::fill_n(row, width, row[0]);
    if (kind == shape::sorted) std::sort(row, row + width);
    for (size_t i = 0; kind == shape::decaying && i < width; ++i) row[i] = -static_cast<T>(i) / static_cast<T>(width);
    if (kind == shape::staircase) std::shuffle(row, std::copy(pattern.begin(), pattern.end(), row), engine);
  }
  return z;
}

template <class T>
bench_case<T> forward(const char* function, T alpha, size_t width, shape kind = shape::normal, const char* label = "") {
  const auto make = [=] {
    return workload<T>{draw<T>(kind, width), {}, std::vector<T>(logits), logits / width, width, 1, alpha};
  };
  return {function, "K=" + std::to_string(width) + label, make, true_rows<T>};
}

template <class T>
bench_case<T> backward(const char* function, T alpha, size_t width) {
  bench_case<T> c = forward(function, alpha, width);
  c.make = [make_forward = c.make] {
    workload<T> w = make_forward();
    const precise_row p = true_rows(w).values;
    w.a.assign(p.begin(), p.end());
    w.b = normal_values<T>(logits, 3);
    return w;
  };
  return c;
}

}  // namespace

template <class T>
std::vector<bench_case<T>> simplex_cases() {
  std::vector<bench_case<T>> all;
  for (const size_t width : {4, 64, 1024, 32768}) all.push_back(forward<T>("softmax", 1, width));
  for (const auto& [function, alpha] : {std::pair<const char*, T>{"sparsemax", 2}, {"entmax15", 1.5}}) {
    for (const size_t width : {4, 64, 1024, 32768}) all.push_back(forward(function, alpha, width));
    for (const size_t width : {1024, 32768}) {
      all.push_back(forward(function, alpha, width, shape::flat, ",flat"));
      all.push_back(forward(function, alpha, width, shape::sorted, ",sorted"));
      all.push_back(forward(function, alpha, width, shape::decaying, ",decaying"));
      all.push_back(forward(function, alpha, width, shape::staircase, ",staircase"));
    }
  }
  for (const size_t width : {4, 64, 1024, 32768}) all.push_back(forward<T>("entmax", 1.25, width));
  for (const size_t width : {64, 1024}) all.push_back(backward<T>("softmax_backward", 1, width));
  for (const size_t width : {64, 1024}) all.push_back(backward<T>("entmax15_backward", 1.5, width));
  return all;
}

template std::vector<bench_case<float>> simplex_cases();
template std::vector<bench_case<double>> simplex_cases();

}  // namespace bench::rows
