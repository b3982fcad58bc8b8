#include "inputs.hpp"

#include <cmath>
#include <numeric>
#include <random>
#include <stdexcept>

namespace bench {
namespace {

/// The array of f(u), for u uniform in [0, 1).
template <class F>
input from_unit(int stream, std::size_t count, F f) {
  return [=](double (*rounded)(double)) {
    std::mt19937_64 engine(1);
    engine.discard(stream * elements);
    std::vector<double> values(count);
    for (double& x : values) {
      do {
        x = f(std::ldexp(static_cast<double>(engine() >> 11U), -53), rounded);
      } while (std::isnan(x));
    }
    return values;
  };
}

}  // namespace

// Whole numbers are redrawn: Boost throws at a pole.
input uniform(int stream, double low, double high) {
  return from_unit(stream, elements, [=](double u, auto rounded) {
    const double x = rounded(low + (high - low) * u);
    return x == std::floor(x) ? NAN : x;
  });
}

input log_uniform(int stream, double low, double high, std::size_t count) {
  return from_unit(stream, count, [=](double u, auto rounded) { return rounded(low * std::pow(high / low, u)); });
}

input concentrations(int stream, std::size_t count) { return log_uniform(stream, 0.01, 100, count); }

input predictors(int stream) { return uniform(stream, std::log(0.01), std::log(100.0)); }

input counts(int stream, double limit) { return counts(stream, constant(limit)); }

input counts(int stream, const input& limits) {
  return [=, units = from_unit(stream, elements, [](double u, auto /*rounded*/) { return u; })](auto rounded) {
    std::vector<double> k = units(rounded);
    const std::vector<double> n = limits(rounded);
    for (std::size_t i = 0; i < elements; ++i) k[i] = std::floor((n.at(i) + 1) * k[i]);
    return k;
  };
}

input constant(double x, std::size_t count) {
  return [=](auto rounded) { return std::vector<double>(count, rounded(x)); };
}

input shapes(int stream) { return log_uniform(stream, 0.1, 1000); }

input mapped(const std::function<double(const std::vector<double>&)>& f, const std::vector<input>& arrays) {
  return [=](auto rounded) {
    std::vector<std::vector<double>> columns;
    columns.reserve(arrays.size());
    for (const input& array : arrays) columns.push_back(array(rounded));
    std::vector<double> values(elements), row(arrays.size());
    for (std::size_t i = 0; i < elements; ++i) {
      for (std::size_t j = 0; j < row.size(); ++j) row[j] = columns[j].at(i);
      values[i] = rounded(f(row));
    }
    return values;
  };
}

input normalised(const input& x, std::size_t width) {
  return [=](auto rounded) {
    std::vector<double> values = x(rounded);
    for (double* row = values.data(); row != values.data() + elements; row += width) {
      const double total = std::accumulate(row, row + width, 0.0);
      for (std::size_t i = 0; i < width; ++i) row[i] = rounded(row[i] / total);
    }
    return values;
  };
}

input first_row_repeated(const input& x, std::size_t width) {
  return [=](auto rounded) {
    std::vector<double> values = x(rounded);
    for (std::size_t i = width; i < values.size(); ++i) values[i] = values[i - width];
    return values;
  };
}

input labels(int stream) {
  return from_unit(stream, elements,
                   [](double u, auto rounded) { return rounded(std::floor((raters + 1) * u) / raters); });
}

input named_range(const std::string& name) {
  if (name == "A") return uniform(0, 0, 20);
  if (name == "B") return log_uniform(1, 1e-3, 1e6);
  if (name == "-A") return uniform(2, -20, 0);
  if (name == "+-A") return uniform(3, -20, 20);
  throw std::invalid_argument("the benchmark has no range named " + name);
}

template <class T>
std::vector<std::vector<T>> drawn(const std::vector<input>& arrays) {
  std::vector<std::vector<T>> all;
  for (const input& array : arrays) {
    const std::vector<double> values = array([](double x) -> double { return static_cast<T>(x); });
    all.emplace_back(values.begin(), values.end());
  }
  return all;
}

template <class T>
workload<T> resized(const workload<T>& data, std::size_t count) {
  workload<T> result = data;
  result.count = count;
  for (auto* const arrays : {&result.in, &result.out}) {
    for (std::vector<T>& values : *arrays) {
      const std::size_t period = values.size();
      if (period > 1) values.resize(period * count / data.count);
      for (std::size_t i = period; i < values.size(); ++i) values[i] = values[i - period];
    }
  }
  return result;
}

template <class T>
std::vector<T> normal_values(std::size_t count, unsigned seed) {
  std::mt19937_64 engine(seed);
  std::normal_distribution<double> normal;
  std::vector<T> values(count);
  for (T& x : values) x = static_cast<T>(normal(engine));
  return values;
}

template std::vector<std::vector<float>> drawn(const std::vector<input>&);
template std::vector<std::vector<double>> drawn(const std::vector<input>&);
template workload<float> resized(const workload<float>&, std::size_t);
template workload<double> resized(const workload<double>&, std::size_t);
template std::vector<float> normal_values(std::size_t, unsigned);
template std::vector<double> normal_values(std::size_t, unsigned);

}  // namespace bench
