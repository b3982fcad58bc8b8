#include "cases.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <initializer_list>
#include <numeric>
#include <random>
#include <utility>

namespace bench {
namespace {

template <class T>
class sampler {
 public:
  // Whole numbers are redrawn: Boost throws at a pole.
  std::vector<T> uniform(double low, double high) {
    return draw(elements, [&] {
      T x = 0;
      while (x == std::floor(x)) x = T(low + (high - low) * unit());
      return x;
    });
  }

  std::vector<T> log_uniform(double low, double high, std::size_t count = elements) {
    return draw(count, [&] { return T(low * std::pow(high / low, unit())); });
  }

  std::vector<T> concentrations(std::size_t count = elements) { return log_uniform(0.01, 100, count); }

  /// For each limit, a whole number from 0 to that limit.
  std::vector<T> counts(std::vector<T> limits) {
    for (T& x : limits) x = T(std::floor((x + 1.0) * unit()));
    return limits;
  }

 private:
  double unit() { return std::ldexp(static_cast<double>(engine_() >> 11), -53); }

  template <class F>
  static std::vector<T> draw(std::size_t count, F next) {
    std::vector<T> values(count);
    for (T& x : values) x = next();
    return values;
  }

  std::mt19937_64 engine_{1};
};

template <class T>
class case_list {
 public:
  /// `out_sizes` has one entry for each output that the function writes.
  void add(const std::string& function, const std::string& inputs, const std::array<std::vector<T>, 4>& in,
           std::initializer_list<std::size_t> out_sizes = {elements}, std::size_t size = 0) {
    workload<T> data{in, {}, size};
    auto out = data.out.begin();
    for (const std::size_t out_size : out_sizes) (out++)->resize(out_size);
    cases_.push_back({function, inputs, std::move(data)});
  }

  std::vector<bench_case<T>> take() { return std::move(cases_); }

 private:
  std::vector<bench_case<T>> cases_;
};

template <class T>
void add_one_argument(case_list<T>& list, sampler<T>& random) {
  const auto a = random.uniform(0, 20), b = random.log_uniform(1e-3, 1e6);
  const auto negative = random.uniform(-20, 0), either_sign = random.uniform(-20, 20);
  for (const char* function : {"exp", "expm1", "gammasgn"}) list.add(function, "+-A", {either_sign});
  for (const char* function : {"log", "log1p", "lgamma_scalar_loop", "lgamma_sse2"}) {
    list.add(function, "A", {a});
    list.add(function, "B", {b});
  }
  for (const char* function : {"lgamma", "digamma", "trigamma"}) {
    list.add(function, "A", {a});
    list.add(function, "B", {b});
    list.add(function, "-A", {negative});
  }
  list.add("lgamma_grad", "A", {a}, {elements, elements});
  list.add("lgamma_grad", "B", {b}, {elements, elements});
}

template <class T>
void add_two_arguments(case_list<T>& list, sampler<T>& random) {
  const auto x = random.concentrations(), y = random.concentrations();
  list.add("lbeta", "C", {x, y});
  list.add("lbeta_grad", "C", {x, y}, {elements, elements, elements});
  list.add("log_rising_factorial", "C", {x, y});
  list.add("digamma_difference", "C", {x, y});
  const auto n = random.counts(std::vector<T>(elements, 1000));
  list.add("lchoose", "n<=1000", {n, random.counts(n)});
}

template <class T>
void add_distributions(case_list<T>& list, sampler<T>& random) {
  const auto a = random.concentrations(), b = random.concentrations();
  for (const std::size_t n : {3, 100}) {
    const auto k = random.counts(std::vector<T>(elements, T(n)));
    const std::string inputs = "n=" + std::to_string(n);
    list.add("beta_binomial_logpmf", inputs, {k, a, b}, {elements}, n);
    list.add("beta_binomial_logpmf_grad", inputs, {k, a, b}, {elements, elements, elements}, n);
  }
  for (const std::size_t width : {2, 16, 1024}) {
    const std::string inputs = "K=" + std::to_string(width);
    list.add("dirichlet_kl", inputs, {a, b}, {elements / width}, width);
    list.add("dirichlet_kl_grad", inputs, {a, b}, {elements / width, elements, elements}, width);
  }
}

template <class T>
void add_count_distributions(case_list<T>& list, sampler<T>& random) {
  constexpr std::size_t e = elements;
  const std::vector<T> n(elements, 100), k = random.counts(n), a = random.concentrations(), b = random.concentrations();
  const auto p = random.uniform(0, 1), rho = random.log_uniform(1e-4, 0.5);
  list.add("poisson_logpmf", "k<=100", {k, a});
  list.add("poisson_logpmf_grad", "k<=100", {k, a}, {e, e});
  list.add("negative_binomial_logpmf", "k<=100", {k, a, b});
  list.add("negative_binomial_logpmf_grad", "k<=100", {k, a, b}, {e, e, e});
  list.add("binomial_logpmf", "n=100", {k, n, p});
  list.add("binomial_logpmf_grad", "n=100", {k, n, p}, {e, e});
  list.add("beta_binomial_rho_logpmf", "n=100", {k, n, p, rho});
  list.add("beta_binomial_rho_logpmf_grad", "n=100", {k, n, p, rho}, {e, e, e});
  list.add("beta_binomial_logpmf_hessian", "n=100", {k, n, a, b}, {e, e, e, e, e, e});
  const std::vector<T> few(elements, 20), below = random.counts(std::vector<T>(elements, 19));
  for (const char* function :
       {"beta_binomial_cdf", "beta_binomial_sf", "beta_binomial_logcdf", "beta_binomial_logsf"}) {
    list.add(function, "n=20", {below, few, a, b});
  }
}

template <class T>
void add_continuous_distributions(case_list<T>& list, sampler<T>& random) {
  constexpr std::size_t e = elements;
  const auto a = random.concentrations(), b = random.concentrations(), c = random.concentrations();
  const auto d = random.concentrations(), x = random.uniform(0, 1);
  list.add("inverse_digamma", "+-A", {random.uniform(-20, 20)});
  list.add("gamma_logpdf", "C", {c, a, b});
  list.add("gamma_logpdf_grad", "C", {c, a, b}, {e, e, e, e});
  list.add("beta_logpdf", "C", {x, a, b});
  list.add("beta_logpdf_grad", "C", {x, a, b}, {e, e, e, e});
  for (const std::string function : {"gamma_kl", "beta_kl"}) {
    list.add(function, "C", {a, b, c, d});
    list.add(function + "_grad", "C", {a, b, c, d}, {e, e, e, e, e});
  }
}

template <class T>
void add_dirichlet_rows(case_list<T>& list, sampler<T>& random) {
  const auto alpha = random.concentrations(), counts = random.counts(std::vector<T>(elements, 100));
  for (const std::size_t width : {16, 1024}) {
    const std::string inputs = "K=" + std::to_string(width);
    const std::size_t rows = elements / width;
    std::vector<T> x = random.concentrations();
    for (T* row = x.data(); row != x.data() + elements; row += width) {
      const double total = std::accumulate(row, row + width, 0.0);
      for (std::size_t i = 0; i < width; ++i) row[i] = T(row[i] / total);
    }
    list.add("dirichlet_multinomial_logpmf", inputs, {alpha, counts}, {rows}, width);
    list.add("dirichlet_multinomial_logpmf_grad", inputs, {alpha, counts}, {rows, elements}, width);
    list.add("dirichlet_logpdf", inputs, {alpha, x}, {rows}, width);
    list.add("dirichlet_logpdf_grad", inputs, {alpha, x}, {rows, elements, elements}, width);
    list.add("dirichlet_entropy", inputs, {alpha}, {rows}, width);
    list.add("dirichlet_entropy_grad", inputs, {alpha}, {rows, elements}, width);
    list.add("dirichlet_expected_log", inputs, {alpha}, {elements}, width);
  }
}

template <class T>
void add_losses(case_list<T>& list, sampler<T>& random) {
  constexpr std::size_t heads = 4;  // Divides `elements`.
  const auto alpha = random.concentrations(2 * elements);
  auto labels = random.counts(std::vector<T>(elements, raters));
  for (T& label : labels) label /= raters;
  const std::string one_head = "n=" + std::to_string(raters), many_heads = "H=" + std::to_string(heads);
  list.add("evidential_sample_loss", one_head, {alpha, labels});
  list.add("evidential_sample_loss_grad", one_head, {alpha, labels}, {elements, alpha.size()});
  list.add("evidential_loss", one_head, {alpha, labels}, {1}, 1);
  list.add("evidential_loss_grad", one_head, {alpha, labels}, {1, alpha.size()}, 1);
  list.add("evidential_multihead_loss", many_heads, {alpha, labels}, {1}, heads);
  list.add("evidential_multihead_loss_grad", many_heads, {alpha, labels}, {1, alpha.size()}, heads);
}

}  // namespace

template <class T>
std::vector<bench_case<T>> make_cases() {
  case_list<T> list;
  sampler<T> random;
  add_one_argument(list, random);
  add_two_arguments(list, random);
  add_distributions(list, random);
  add_losses(list, random);
  add_count_distributions(list, random);
  add_continuous_distributions(list, random);
  add_dirichlet_rows(list, random);
  return list.take();
}

template <class T>
workload<T> resized(const workload<T>& data, std::size_t count) {
  const auto repeated = [&](const std::vector<T>& values) {
    // Rounding up keeps an output that is one number.
    std::vector<T> result((values.size() * count + data.count - 1) / data.count);
    for (std::size_t i = 0; i < result.size(); i += values.size()) {
      std::copy_n(values.data(), std::min(values.size(), result.size() - i), &result[i]);
    }
    return result;
  };
  workload<T> result{{}, {}, data.size, count};
  std::transform(data.in.begin(), data.in.end(), result.in.begin(), repeated);
  std::transform(data.out.begin(), data.out.end(), result.out.begin(), repeated);
  return result;
}

template workload<float> resized(const workload<float>&, std::size_t);
template workload<double> resized(const workload<double>&, std::size_t);
template std::vector<bench_case<float>> make_cases();
template std::vector<bench_case<double>> make_cases();

}  // namespace bench
