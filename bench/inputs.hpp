// What a timed call works on, and the random arrays that it is made of.
#pragma once

#include <cstddef>
#include <functional>
#include <gammut/views.hpp>
#include <string>
#include <vector>

namespace bench {

/// Elements in one call of the first table: values, components of Dirichlet rows, or (sample, head) pairs.
constexpr std::size_t elements = 65536;

template <class T>
struct workload {
  using value_type = T;

  std::vector<std::vector<T>> in, out;
  std::size_t count = elements;  ///< What the time is divided by.
  /// The length of a row, or the number of heads. In a matrix product, the factors are `rows` by `width` by `columns`.
  std::size_t width = 0, rows = 1, columns = 1;

  /// An input of an elementwise function. One with a single value stands for a number.
  [[nodiscard]] gammut::strided_span<const T> argument(std::size_t i) const {
    return {in[i].data(), count, in[i].size() == 1 ? 0 : 1};
  }
};

/// The first `count` elements of `data`, repeated if it has fewer. `count` must hold whole rows.
template <class T>
workload<T> resized(const workload<T>& data, std::size_t count);

/// Makes an array when it is needed. It is given the function that rounds to the timed type.
using input = std::function<std::vector<double>(double (*rounded)(double))>;

template <class T>
std::vector<std::vector<T>> drawn(const std::vector<input>& arrays);

// `stream` numbers a stretch of one random sequence. The arrays of a call are independent if their streams differ.

input uniform(int stream, double low, double high);
input log_uniform(int stream, double low, double high, std::size_t count = elements);
input concentrations(int stream, std::size_t count = elements);
/// The logarithms of `concentrations`.
input predictors(int stream);
/// Whole numbers from 0 to a limit.
input counts(int stream, double limit);
input counts(int stream, const input& limits);
/// A `count` of 1 makes a number, which gammut is given in place of an array.
input constant(double x, std::size_t count = elements);
/// The shapes on which tails and quantiles are timed.
input shapes(int stream);
/// `f` of the arrays' elements at each position.
input mapped(const std::function<double(const std::vector<double>&)>& f, const std::vector<input>& arrays);
/// Each row of `x` over its total.
input normalised(const input& x, std::size_t width);
/// The first row of `x`, in every row.
input first_row_repeated(const input& x, std::size_t width);
/// The share of `raters` who chose the second class.
input labels(int stream);
/// "A", "B", "-A" or "+-A", as the legend describes them.
input named_range(const std::string& name);

constexpr const char* input_legend =
    "A: uniform on (0, 20). B: log-uniform on [1e-3, 1e6]. C: log-uniform on [0.01, 100], as are all concentrations.\n"
    "-A: uniform on (-20, 0). +-A: uniform on (-20, 20). Counts and labels are uniform on their support.\n"
    "So are chances and a beta's x. A row's counts are uniform on [0, 100], and rho is log-uniform on [1e-4, 0.5].\n"
    "An evidential loss of K classes has a kl_weight of 1, and one true class or a vote for a tenth of the classes.\n"
    "A linear predictor eta is the logarithm of a concentration.\n"
    "Q: shapes and degrees of freedom are log-uniform on [0.1, 1000], and x is the quantile of a uniform chance.";

/// The evidential loss runs with its default options, which the peers and the labels must match.
constexpr int raters = 3;
constexpr double kl_weight = 0.05;

template <class T>
std::vector<T> normal_values(std::size_t count, unsigned seed);

}  // namespace bench
