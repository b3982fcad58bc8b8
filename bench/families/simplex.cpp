// softmax, sparsemax, entmax and their backward passes: their inputs, their true results and gammut's calls.
// The inputs are the logits or what the forward pass made of them, a backward pass's gradient, and alpha.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <gammut/entmax.hpp>
#include <gammut/entmax15.hpp>
#include <gammut/softmax.hpp>
#include <gammut/sparsemax.hpp>
#include <limits>
#include <numeric>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "records.hpp"

namespace bench {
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
  // From the heaviest entry's g, since g - mean would cancel there.
  const long double origin = g[std::max_element(s.begin(), s.end()) - s.begin()];
  for (long double& x : g) x -= origin;
  const long double total = std::accumulate(s.begin(), s.end(), 0.0L);
  const long double mean = std::inner_product(s.begin(), s.end(), g.begin(), 0.0L) / total;
  for (size_t i = 0; i < g.size(); ++i) g[i] = s[i] * (g[i] - mean);
  return g;
}

/// A backward pass if there is a gradient. The floor is the row's largest result.
template <class T>
test::table<truth> true_rows(const workload<T>& w) {
  test::table<truth> all(1);
  const T alpha = w.in[2][0];
  for (size_t first = 0; first < w.count; first += w.width) {
    const auto row_of = [&](size_t i) { return precise_row(&w.in[i][first], &w.in[i][first] + w.width); };
    const precise_row y = w.in[1].empty() ? probabilities(row_of(0), alpha) : gradient(row_of(0), row_of(1), alpha);
    long double largest = 0;
    for (const long double x : y) largest = std::max(largest, std::abs(x));
    for (const long double x : y) all[0].push_back(gammut::testing::make_truth(x, largest));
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
void add_map(const std::string& function, T alpha, size_t width, shape kind = shape::normal, const char* label = "") {
  const auto make = [=] {
    workload<T> w{{draw<T>(kind, width), {}, {alpha}}, {std::vector<T>(logits)}, logits, width};
    if (function.find("backward") == std::string::npos) return w;
    for (T* row = w.in[0].data(); row != w.in[0].data() + logits; row += width) {
      const precise_row p = probabilities(precise_row(row, row + width), alpha);
      std::copy(p.begin(), p.end(), row);
    }
    w.in[1] = normal_values<T>(logits, 3);
    return w;
  };
  test::add(trial<T>{function, "K=" + std::to_string(width) + label, make, true_rows<T>, section::whole_rows});
}

template <class T>
void add_simplex_in() {
  for (const size_t width : {4, 64, 1024, 32768}) add_map<T>("softmax", 1, width);
  for (const auto& [function, alpha] : {std::pair<const char*, T>{"sparsemax", 2}, {"entmax15", 1.5}}) {
    for (const size_t width : {4, 64, 1024, 32768}) add_map(function, alpha, width);
    for (const size_t width : {1024, 32768}) {
      add_map(function, alpha, width, shape::flat, ",flat");
      add_map(function, alpha, width, shape::sorted, ",sorted");
      add_map(function, alpha, width, shape::decaying, ",decaying");
      add_map(function, alpha, width, shape::staircase, ",staircase");
    }
  }
  for (const size_t width : {4, 64, 1024, 32768}) add_map<T>("entmax", 1.25, width);
  for (const auto& [function, alpha] :
       {std::pair<const char*, T>{"softmax_backward", 1}, {"entmax15_backward", 1.5}, {"entmax_backward", 1.25}}) {
    for (const size_t width : {4, 16, 64, 1024}) add_map(function, alpha, width);
  }
}

}  // namespace
}  // namespace bench

GAMMUT_BENCH(simplex) {
  add_simplex_in<float>();
  add_simplex_in<double>();
  const auto in = [](auto& w, std::size_t i) { return gammut::rows(w.in[i], w.width); };
  const auto out = [](auto& w) { return gammut::rows(w.out[0], w.width); };
  add_call("softmax", "gammut", [=](auto& w) { gammut::softmax(in(w, 0), out(w)); });
  add_call("sparsemax", "gammut", [=](auto& w) { gammut::sparsemax(in(w, 0), out(w)); });
  add_call("entmax15", "gammut", [=](auto& w) { gammut::entmax15(in(w, 0), out(w)); });
  add_call("entmax", "gammut", [=](auto& w) { gammut::entmax(in(w, 0), w.in[2][0], out(w)); });
  add_call("softmax_backward", "gammut", [=](auto& w) { gammut::softmax_backward(in(w, 0), in(w, 1), out(w)); });
  add_call("entmax15_backward", "gammut", [=](auto& w) { gammut::entmax15_backward(in(w, 0), in(w, 1), out(w)); });
  add_call("entmax_backward", "gammut",
           [=](auto& w) { gammut::entmax_backward(in(w, 0), w.in[2][0], in(w, 1), out(w)); });
}
