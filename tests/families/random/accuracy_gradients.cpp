// The gradients through draws: each against the reference at its draw, and their means against the means' derivatives.
// oracle.cpp says what a case holds.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gammut/beta_sample.hpp>
#include <gammut/dirichlet_logpdf_of_log.hpp>
#include <gammut/dirichlet_sample.hpp>
#include <gammut/gamma_sample.hpp>
#include <gammut/trigamma.hpp>
#include <string>
#include <vector>

#include "support/draws.hpp"

namespace test::gradients {
namespace {

using std::size_t;

gammut::random_key key() { return gammut::random_key(2027); }

enum class kind { gamma, gamma_log, beta, beta_logit };

template <class T>
struct drawn {
  std::vector<T> value, by_first, by_second;
};

template <class T>
drawn<T> draws(kind of, std::uint64_t first, T a, T b, size_t count = 1) {
  drawn<T> y{std::vector<T>(count), std::vector<T>(count), std::vector<T>(count)};
  if (of == kind::gamma) gammut::gamma_sample_grad(key(), first, a, b, y.value, y.by_first, y.by_second);
  if (of == kind::gamma_log) gammut::gamma_log_sample_grad(key(), first, a, b, y.value, y.by_first, y.by_second);
  if (of == kind::beta) gammut::beta_sample_grad(key(), first, a, b, y.value, y.by_first, y.by_second);
  if (of == kind::beta_logit) gammut::beta_logit_sample_grad(key(), first, a, b, y.value, y.by_first, y.by_second);
  return y;
}

/// A case holds its index as a T, so that is below 2^24.
template <class T>
drawn<T> draw_of(kind of, T index, T a, T b) {
  return draws(of, static_cast<std::uint64_t>(index), a, b);
}

template <class T>
bound_check<T> check_of(const char* name, kind of) {
  const auto derivatives = [of](const table<T>& cases) {
    table<T> results;
    for (const std::vector<T>& x : cases) {
      const drawn<T> y = draw_of(of, x[0], x[1], x[2]);
      results.push_back({y.by_first[0], y.by_second[0]});
    }
    return results;
  };
  return {name, derivatives, catalogued(name).bounds.at(0)};
}

/// Of 2^16 draws, the indices of the least and the greatest, for a large and a small shape on either side.
template <class T>
std::vector<size_t> far_indices(bool of_beta) {
  std::vector<size_t> indices;
  std::vector<T> x(size_t{1} << 16U);
  for (const T shape : {T(1e4), T(1e-9)}) {
    for (const bool is_first : {true, false}) {
      const T other = T(1e15);
      if (of_beta) gammut::beta_logit_sample(key(), 0, is_first ? shape : other, is_first ? other : shape, x);
      if (!of_beta && is_first) gammut::gamma_log_sample(key(), 0, shape, T{1}, x);
      const auto [least, greatest] = std::minmax_element(x.begin(), x.end());
      for (const auto at : {least, greatest}) indices.push_back(static_cast<size_t>(at - x.begin()));
    }
  }
  return indices;
}

/// `make` builds a case from an index and two parameters.
template <class T, class Make>
void check_draws(bound_check<T>& check, const std::vector<size_t>& far_out, const Make& make) {
  random_source<T>& random = check.random;
  const auto from = [&](const draw_one<T>& first, const draw_one<T>& second) {
    const size_t index = random.one_in(2) ? far_out[random.below(far_out.size())] : random.below(size_t{1} << 23U);
    const T a = first(), b = second();
    return make(static_cast<T>(index), a, b);
  };
  check_parameter_ranges<T>(check, "draws", 24, [&](const draw_one<T>& any) { return from(any, any); });
  const draw_one<T> ordinary = [&] { return random.binades(-5, 7); };
  const draw_one<T> huge = [&] { return random.binades(38, 60); };
  // Such a draw is often subnormal, or just beyond.
  const draw_one<T> small = [&] { return random.binades(-2, 2) / -normal_exponent<T>; };
  const draw_one<T> least = [&] { return random.pick({tiniest<T>, limits<T>::min()}); };
  const draw_one<T> greatest = [&] { return largest<T> / random.binades(0, 12); };
  check.on("shapes about 1e15", 8, [&] { return from(huge, random.one_in(2) ? huge : ordinary); });
  check.on("where the draw underflows", 16, [&] { return from(small, random.one_in(2) ? small : ordinary); });
  check.on("the least shapes", extreme_cases<T>(1), [&] { return from(least, random.one_in(2) ? least : ordinary); });
  check.on("beside the greatest numbers", extreme_cases<T>(2),
           [&] { return random.one_in(2) ? from(ordinary, greatest) : from(greatest, ordinary); });
}

TEST_ACCURACY("the gradients of a gamma draw and of its logarithm keep their bound") {
  for (const kind of : {kind::gamma, kind::gamma_log}) {
    bound_check<T> check = check_of<T>(of == kind::gamma ? "gamma_sample_grad" : "gamma_log_sample_grad", of);
    check_draws(check, far_indices<T>(false), [&](T index, T shape, T rate) {
      const T x = draw_of<T>(kind::gamma, index, shape, 1).value[0];
      const T log_x = draw_of<T>(kind::gamma_log, index, shape, 1).value[0];
      const T stretch = of == kind::gamma ? draw_of(of, index, shape, rate).value[0] : 1;
      return std::vector<T>{index, shape, rate, stretch, std::isnormal(x) ? x : 0, log_x};
    });
  }
}

/// The lesser of a draw x and 1 - x. Beside 1, x has lost it, but the two gradients differ by the factor x (1 - x).
/// The logit confirms it, with the fewer digits that it has.
template <class T>
T lesser_share(T index, T a, T b) {
  const drawn<T> plain = draw_of(kind::beta, index, a, b), logit = draw_of(kind::beta_logit, index, a, b);
  const T x = plain.value[0];
  const T lesser = x <= 0.5                  ? x
                   : plain.by_second[0] == 0 ? 0
                   : x < 0.75                ? 1 - x
                                             : plain.by_second[0] / logit.by_second[0] / x;
  const double size = std::abs(logit.value[0]), want = std::exp(-size) / (1 + std::exp(-size));
  const double grain = tiniest<T> * (x <= 0.5 ? 2 : 2 + 1 / std::abs(double{logit.by_second[0]}));
  CHECK(std::abs(lesser - want) <= want * (limits<T>::epsilon() * (8 + std::min(size, 1e3))) + grain);
  return lesser;
}

TEST_ACCURACY("the gradient of a beta draw keeps its bound") {
  bound_check<T> check = check_of<T>("beta_sample_grad", kind::beta);
  check_draws(check, far_indices<T>(true), [&](T index, T a, T b) {
    // The bound needs normal shares, or else a share of 0.
    while (std::fpclassify(lesser_share(index, a, b)) == FP_SUBNORMAL) {
      ++index, a = std::min(a, largest<T> / 256), b = std::min(b, largest<T> / 256);
    }
    return std::vector<T>{index, a, b, draw_of(kind::beta_logit, index, a, b).value[0], lesser_share(index, a, b), 1};
  });
}

TEST_ACCURACY("the gradient of a beta draw's logit keeps its bound") {
  bound_check<T> check = check_of<T>("beta_logit_sample_grad", kind::beta_logit);
  check_draws(check, far_indices<T>(true), [&](T index, T a, T b) {
    const T logit = draw_of(kind::beta_logit, index, a, b).value[0], other = logit > 0 ? a : b;
    // Dividing a huge shape multiplies the other's share, and so brings back the digits of a subnormal one.
    const T scale = other > largest<T> * T{0x1p-32} && std::abs(logit) > -0.6 * normal_exponent<T> ? 0x1p-40 : 1;
    const T share = logit > 0 ? lesser_share(index, a * scale, b) : lesser_share(index, a, b * scale);
    return std::vector<T>{index, a, b, logit, std::isnormal(share) ? share : 0, scale};
  });
}

template <class T>
std::vector<T> dirichlet_draws(bool is_log, std::uint64_t first, const std::vector<T>& alpha, size_t count = 1) {
  std::vector<T> x(count * alpha.size());
  if (is_log) gammut::dirichlet_log_sample(key(), first, alpha, gammut::rows(x, alpha.size()));
  if (!is_log) gammut::dirichlet_sample(key(), first, alpha, gammut::rows(x, alpha.size()));
  return x;
}

template <class T>
std::vector<T> backward(bool is_log, const std::vector<T>& x, const std::vector<T>& alpha, const std::vector<T>& d_x) {
  std::vector<T> d_alpha(x.size());
  const auto points = gammut::rows(x, alpha.size()), gradients = gammut::rows(d_x, alpha.size());
  const auto out = gammut::rows(d_alpha, alpha.size());
  if (is_log) gammut::dirichlet_log_sample_backward(points, alpha, gradients, out);
  if (!is_log) gammut::dirichlet_sample_backward(points, alpha, gradients, out);
  return d_alpha;
}

TEST_ACCURACY("the gradients through a Dirichlet draw keep their bound") {
  for (const bool is_log : {false, true}) {
    const char* const name = is_log ? "dirichlet_log_sample_backward" : "dirichlet_sample_backward";
    const auto derivatives = [is_log](const table<T>& cases) {
      table<T> results;
      for (const std::vector<T>& x : cases) {
        const size_t width = x.size() / 3;
        results.push_back(backward(is_log, slice(x, width, width), slice(x, 0, width), slice(x, 2 * width, width)));
      }
      return results;
    };
    bound_check<T> check(name, derivatives, catalogued(name).bounds.at(0));
    random_source<T>& random = check.random;
    const auto row = [&](size_t width, const draw_one<T>& element) {
      std::vector<T> all(width);
      std::generate(all.begin(), all.end(), element);
      return all;
    };
    // The draw may be one of other concentrations, which puts it far out in a tail.
    const auto with_draw = [&](const std::vector<T>& alpha, const std::vector<T>& source, int binade = 0) {
      const std::vector<T> x = dirichlet_draws(is_log, random.next(), source);
      const auto gradient = [&] {
        return random.one_in(4) ? 0 : random.either_sign(random.binades(binade, binade + 6));
      };
      return joined<T>({alpha, x, row(alpha.size(), gradient)});
    };
    check_parameter_ranges<T>(check, "draws", 12, [&](const draw_one<T>& parameter) {
      const auto alpha = row(2 + random.below(2), [&] { return std::min(parameter(), largest<T> / 4); });
      return with_draw(alpha, alpha);
    });
    check.on("far tails", 16, [&] {
      const auto alpha = row(2, [&] { return random.binades(-8, random.pick({8, 54})); });
      return with_draw(alpha, row(2, [&] { return random.binades(-6, 8); }));
    });
    check.on("a small shape, where the series ends", 16, [&] {
      const T a = random.binades(-8, 1), b = random.binades(-8, 8),
              x = std::min(random.close_to(1, 1) / (b + 3), T{0.5});
      return std::vector<T>{a, b, is_log ? std::log(x) : x, is_log ? std::log1p(-x) : 1 - x, 1, 0};
    });
    check.on("where components underflow", 16, [&] {
      const auto alpha = row(2, [&] { return random.binades(-1, 2) / -normal_exponent<T>; });
      return with_draw(alpha, alpha, random.pick({-20, 0, 30}));
    });
    check.on("a huge gradient", 4, [&] { return with_draw({1, 2, 3}, {1, 2, 3}, overflow_exponent<T> - 20); });
    check.on("beside the greatest number", extreme_cases<T>(1), [&] {
      const std::vector<T> alpha{random.binades(-4, 2), largest<T> / random.binades(1, 6)};
      return with_draw(alpha, alpha);
    });
    const std::vector<T> sparse(20, T(0.02));
    check.on("one component, and many", {with_draw({2}, {2}), with_draw(sparse, sparse)});
  }
}

TEST_CASE("the reference's gradients through a Dirichlet draw agree in 50 digits" * doctest::test_suite("accuracy")) {
  const auto expect_agrees = [](const char* name, const std::vector<double>& x) {
    expect_agreement(named<definition>(name).settled(x, 0), named<definition>(name).in_fixed_precision(x));
  };
  expect_agrees("dirichlet_sample_backward", {0.5, 2, 8, 0.125, 0, 0.875, 1, 2, -3});
  expect_agrees("dirichlet_log_sample_backward", {0.001, 2, -2000, 0, 1, -3});
}

template <class T>
size_t nans_in(const std::vector<T>& x) {
  return static_cast<size_t>(std::count_if(x.begin(), x.end(), [](T y) { return std::isnan(y); }));
}

TEST_ACCURACY("no gradient of a valid draw is NaN") {
  random_source<T> random(setting("GAMMUT_TEST_SEED"));
  for (size_t i = 0; i < 300 * setting("GAMMUT_TEST_EFFORT"); ++i) {
    const T a = extreme(random), b = extreme(random);
    INFO("at ", show<T>({a, b}));
    for (const kind of : {kind::gamma, kind::gamma_log, kind::beta, kind::beta_logit}) {
      const drawn<T> y = draws(of, 4 * i, a, b, 4);
      CHECK(nans_in(joined<T>({y.value, y.by_first, y.by_second})) == 0);
    }
    const std::vector<T> alpha{std::min(a, largest<T> / 4), std::min(b, largest<T> / 4),
                               random.one_in(2) ? tiniest<T> : 1};
    const std::vector<T> gradient{0, random.either_sign(std::min(extreme(random), largest<T> / 4)), 1};
    for (const bool is_log : {false, true}) {
      CHECK(nans_in(backward(is_log, dirichlet_draws(is_log, i, alpha), alpha, gradient)) == 0);
    }
  }
}

TEST_ACCURACY("every Dirichlet draw with K = 50 and alpha = 0.02 has a finite log-density") {
  const std::vector<T> alpha(50, T(0.02)), log_x = dirichlet_draws(true, 0, alpha, 10000);
  std::vector<T> density(10000), d_alpha(log_x.size());
  gammut::dirichlet_logpdf_of_log_grad(gammut::rows(log_x, 50), alpha, density, gammut::rows(d_alpha, 50));
  const auto is_finite = [](T x) { return std::isfinite(x); };
  CHECK(std::count_if(density.begin(), density.end(), is_finite) == 10000);
  CHECK(std::all_of(d_alpha.begin(), d_alpha.end(), is_finite));
}

constexpr size_t sample_size = 50000;

/// Every `stride`-th element from `first` on has this mean, within 5 standard errors. Those are so small that a mean
/// which is off by a fifth would fail. Rounding adds 64 ULP.
template <class T>
void expect_mean(const std::vector<T>& x, double want, size_t first = 0, size_t stride = 1) {
  double sum = 0, squares = 0;
  for (size_t i = 0; i < sample_size; ++i) {
    const double gap = x[first + i * stride] / want - 1;
    sum += gap, squares += gap * gap;
  }
  const double bias = sum / sample_size,
               error = std::sqrt(std::max(0.0, squares / sample_size - bias * bias) / sample_size);
  CHECK(std::abs(bias) <= 5 * error + 64 * limits<T>::epsilon());
  CHECK(5 * error < 0.2);
}

double psi1(double x) { return gammut::trigamma(x); }

TEST_ACCURACY("the mean gradient of a gamma draw is the derivative of its mean") {
  for (const T shape : {T(0.02), T(0.7), T(3), T(500), T(1e9)}) {
    CAPTURE(shape);
    const double rate = 2.5;
    const drawn<T> x = draws<T>(kind::gamma, 0, shape, rate, sample_size);
    expect_mean(x.by_first, 1 / rate);
    expect_mean(x.by_second, -shape / (rate * rate));
    const drawn<T> log_x = draws<T>(kind::gamma_log, 0, shape, rate, sample_size);
    expect_mean(log_x.by_first, psi1(shape));
    expect_mean(log_x.by_second, -1 / rate);
  }
  expect_mean(draws<T>(kind::gamma_log, 0, T(1e-10), 1, sample_size).by_first, psi1(T(1e-10)));
}

TEST_ACCURACY("the mean gradient of a beta draw is the derivative of its mean") {
  for (const std::vector<T>& shapes : table<T>{{T(0.02), T(0.02)}, {T(0.02), 3}, {2, 5}, {400, 0.5}, {1e6, 3e6}}) {
    INFO("at ", show(shapes));
    const double a = shapes[0], b = shapes[1], square = (a + b) * (a + b);
    const drawn<T> x = draws(kind::beta, 0, shapes[0], shapes[1], sample_size);
    expect_mean(x.by_first, b / square);
    expect_mean(x.by_second, -a / square);
    const drawn<T> logit = draws(kind::beta_logit, 0, shapes[0], shapes[1], sample_size);
    expect_mean(logit.by_first, psi1(a));
    expect_mean(logit.by_second, -psi1(b));
  }
}

// With a = alpha[0] and A = Σalpha, x[0] has the mean a/A, its square a (a + 1)/(A (A + 1)), and its logarithm
// ψ(a) - ψ(A).
TEST_ACCURACY("the mean gradient through a Dirichlet draw is the derivative of the mean") {
  for (const std::vector<T>& alpha : table<T>{{T(0.02), T(0.02), T(0.02)}, {0.5, 2, 80}}) {
    INFO("at ", show(alpha));
    const double a = alpha[0], total = a + alpha[1] + alpha[2], square = a * (a + 1) / (total * (total + 1));
    const std::vector<T> x = dirichlet_draws(false, 0, alpha, sample_size);
    std::vector<T> unit(x.size()), twice(x.size());
    for (size_t i = 0; i < x.size(); i += 3) unit[i] = 1, twice[i] = 2 * x[i];
    const auto of_x = backward(false, x, alpha, unit), of_square = backward(false, x, alpha, twice);
    const auto of_log = backward(true, dirichlet_draws(true, 0, alpha, sample_size), alpha, unit);
    for (size_t j = 0; j < 3; ++j) {
      CAPTURE(j);
      const double own = j == 0 ? 1 : 0;
      expect_mean(of_x, (own - a / total) / total, j, 3);
      expect_mean(of_square, square * (own / a + own / (a + 1) - 1 / total - 1 / (total + 1)), j, 3);
      expect_mean(of_log, own * psi1(a) - psi1(total), j, 3);
    }
  }
}

}  // namespace
}  // namespace test::gradients
