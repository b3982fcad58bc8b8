// What the samplers give for invalid parameters, and at the edges of their domains.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <gammut/count_sample.hpp>
#include <gammut/normal_sample.hpp>
#include <gammut/random_key.hpp>
#include <gammut/testing/points.hpp>
#include <set>
#include <string>
#include <vector>

#include "families/random/calls.hpp"
#include "support/expect.hpp"

namespace test::sampler_calls {
namespace {

using std::size_t;

template <class T>
std::vector<T> outside(domain which) {
  const std::vector<T> not_finite{nan<T>, inf<T>, -inf<T>}, negative{-tiniest<T>, -1};
  switch (which) {
    case domain::real:
      return joined<T>({not_finite});
    case domain::above:
      return joined<T>({not_finite, {-largest<T>}});
    case domain::positive:
      return joined<T>({not_finite, negative, {0, -T{0}}});
    case domain::nonnegative:
      return joined<T>({not_finite, negative});
    case domain::trials:
      return joined<T>({not_finite, negative, {tiniest<T>, 2.5, 0x1p120}});
    case domain::chance:
      return joined<T>({not_finite, negative, {stepped(T{1}, 1)}});
    case domain::log_chance:
      return {nan<T>, inf<T>, tiniest<T>, 1};
    case domain::gradient:
      break;
  }
  return {};
}

/// Positive numbers from end to end of the type.
template <class T>
std::vector<T> extremes() {
  return {tiniest<T>, 3 * tiniest<T>, limits<T>::min(), 0x1p-100, 0x1p-10, 1, 0x1p50, largest<T> / 2, largest<T>};
}

/// Draws for each pair of those.
template <class T>
batch<T> extreme_pairs(function f) {
  batch<T> pairs{f, 0, 1, {{}, {}}};
  for (const T a : extremes<T>()) {
    for (const T b : extremes<T>()) {
      pairs.in[0].insert(pairs.in[0].end(), 3, a);
      pairs.in[1].insert(pairs.in[1].end(), 3, b);
      pairs.rows += 3;
    }
  }
  return pairs;
}

/// holds(i) for each row i of a batch.
template <class T>
void expect_in_each_row(const batch<T>& given, const std::function<bool(size_t)>& holds) {
  size_t i = 0;
  while (i < given.rows && holds(i)) ++i;
  std::string inputs;
  for (size_t j = 0; i < given.rows && j < given.in.size(); ++j) inputs += "; " + show(given.part(i, 1).in[j]);
  CHECK_MESSAGE(i == given.rows, std::string(name_of(given.f)), ", row ", i, inputs);
}

template <class T>
std::vector<T> draws_of(const batch<T>& given) {
  return run(compiled<T>::on_matrices, given).out[0];
}

template <class T>
void expect_always(function f, const std::vector<T>& parameters, T want, size_t width = 1) {
  INFO(std::string(name_of(f)), " of ", show(parameters));
  expect_same_bits(draws_of(alike(f, 20, width, parameters)), std::vector<T>(20 * width, want));
}

TEST_BOTH_TYPES("an invalid parameter gives NaN in its own draw, and changes no other") {
  random_source<T> random;
  for (const function f : all_functions) {
    const size_t width = draws_rows(f) ? 3 : 1;
    const batch<T> valid = drawn_batch(random, f, 19, width, std::array{spread::ordinary});
    const results<T> usual = run(compiled<T>::on_matrices, valid);
    const std::vector<T> values = usual.all();
    CHECK_MESSAGE(std::none_of(values.begin(), values.end(), [](T x) { return std::isnan(x); }), name_of(f));
    for (size_t j = 0; j < valid.in.size(); ++j) {
      INFO(std::string(name_of(f)), ", input ", j);
      batch<T> given = valid;
      results<T> want = usual;
      size_t row = 0;
      for (const T wrong : outside<T>(signature_of(f).domains.at(j))) {
        given.in[j].at(row * given.width_of(j) + random.below(given.width_of(j))) = wrong;
        for (std::vector<T>& output : want.out) std::fill_n(&output[row * width], width, nan<T>);
        row += 2;
      }
      expect_same_bits(run(compiled<T>::on_matrices, given).all(), want.all());
    }
  }
}

TEST_BOTH_TYPES("parameters that are valid apart may be invalid together") {
  expect_always<T>(function::uniform_sample, {1, 1}, nan<T>);
  expect_always<T>(function::uniform_sample, {-T{0}, 0}, nan<T>);
  expect_always<T>(function::multinomial_sample, {5, 0.499}, nan<T>, 2);
  expect_always<T>(function::multinomial_sample, {5, 0.501}, nan<T>, 2);
  expect_always<T>(function::dirichlet_sample_backward, {0.5, largest<T>, 1}, nan<T>, 2);
  expect_always<double>(function::dirichlet_multinomial_sample, {5, largest<double>}, nan<double>, 2);
}

TEST_BOTH_TYPES("a draw that is certain") {
  for (const T zero : {T{0}, -T{0}}) {
    expect_always<T>(function::poisson_sample, {zero}, 0);
    for (const T dispersion : {zero, T{1}, largest<T>}) {
      expect_always<T>(function::negative_binomial_sample, {zero, dispersion}, 0);
    }
    for (const T p : {T{0}, T{0.25}, T{0.75}, T{1}}) expect_always<T>(function::binomial_sample, {zero, p}, 0);
    expect_always<T>(function::beta_binomial_sample, {zero, 2, 0.5}, 0);
    expect_always<T>(function::multinomial_sample, {zero, 0.25}, 0, 4);
    expect_always<T>(function::dirichlet_multinomial_sample, {zero, 2}, 0, 4);
    expect_always<T>(function::binomial_sample, {0x1p100, zero}, 0);
  }
  for (const T n : {T{1}, T{1000}, T{0x1p100}}) {
    expect_always<T>(function::binomial_sample, {n, 1}, n);
    expect_always<T>(function::multinomial_sample, {n, 1}, n);
    expect_always<T>(function::dirichlet_multinomial_sample, {n, 0.5}, n);
  }
  for (const T alpha : extremes<T>()) {
    expect_always<T>(function::dirichlet_sample, {alpha}, 1);
    expect_always<T>(function::dirichlet_log_sample, {alpha}, 0);
    expect_always<T>(function::dirichlet_sample_backward, {1, alpha, 3}, 0);
    expect_always<T>(function::dirichlet_log_sample_backward, {0, alpha, 3}, 0);
  }
}

TEST_BOTH_TYPES("no valid parameters give NaN, however extreme") {
  for (const function f : number_functions) {
    const auto& domains = signature_of(f).domains;
    if (signature_of(f).inputs != 2 || domains[1] == domain::above || domains[1] == domain::chance) continue;
    const batch<T> given = extreme_pairs<T>(f);
    const T least = f == function::gamma_log_sample || f == function::gamma_log_sample_grad ||
                            f == function::beta_logit_sample || f == function::beta_logit_sample_grad ||
                            f == function::normal_sample
                        ? -inf<T>
                        : 0;
    const T most = f == function::beta_sample || f == function::beta_sample_grad ? 1 : inf<T>;
    const results<T> found = run(compiled<T>::on_matrices, given);
    expect_in_each_row(given, [&](size_t i) { return found.out[0][i] >= least && found.out[0][i] <= most; });
    // A draw rises with its first parameter, and falls with its second.
    if (found.out.size() == 1) continue;
    expect_in_each_row(given, [&](size_t i) { return found.out[1][i] >= 0 && found.out[2][i] <= 0; });
  }
}

TEST_BOTH_TYPES("a count is whole, and at most n") {
  random_source<T> random;
  batch<T> extreme = extreme_pairs<T>(function::beta_binomial_sample);
  extreme.in.insert(extreme.in.begin(), std::vector<T>(extreme.rows, 1000));
  std::vector<batch<T>> batches{extreme, {function::poisson_sample, extremes<T>().size(), 1, {extremes<T>()}}};
  for (const function f : count_functions) {
    if (!draws_rows(f)) batches.push_back(drawn_batch(random, f, 150, 1, std::array{spread::ordinary, spread::wide}));
  }
  for (const batch<T>& given : batches) {
    const std::vector<T> k = draws_of(given);
    const bool has_trials = signature_of(given.f).domains[0] == domain::trials;
    expect_in_each_row(given, [&](size_t i) {
      return !std::signbit(k[i]) && k[i] == std::floor(k[i]) && k[i] <= (has_trials ? given.in[0][i] : largest<T>);
    });
  }
}

TEST_CASE("a count too large to resolve its deviation is still beside its mean") {
  const gammut::random_key key(7);
  random_source<double> random;
  for (std::uint64_t i = 0; i < 300; ++i) {
    const double n = random.binades(100, 120), p = random.binades(-4, 0);
    CHECK(std::abs(gammut::binomial_sample(key, i, n, p) / (n * p) - 1) < 1e-12);
    CHECK(std::abs(gammut::poisson_sample(key, i, n) / n - 1) < 1e-12);
  }
}

TEST_BOTH_TYPES("a normal draw overflows only where its value does") {
  const gammut::random_key key(7);
  const T huge = largest<T> * T{0.75};
  for (std::uint64_t i = 0; i < 100; ++i) {
    CHECK(gammut::normal_sample(key, i, -huge, huge) == 16 * gammut::normal_sample(key, i, -huge / 16, huge / 16));
  }
}

TEST_CASE("the counts of a row add up to n, and a class with no chance has none") {
  random_source<double> random;
  for (const function f : {function::multinomial_sample, function::dirichlet_multinomial_sample}) {
    for (const size_t width : {2, 3, 20}) {
      batch<double> given = drawn_batch(random, f, 40, width, std::array{spread::ordinary, spread::wide});
      for (double& n : given.in[0]) n = std::min(n, 0x1p53);
      for (size_t i = 0; f == function::dirichlet_multinomial_sample && i < 20 * width; ++i) {
        given.in[1][i] = random.binades(subnormal_exponent<double>, i < 10 * width ? -1000 : 1000);
      }
      const std::vector<double> k = draws_of(given);
      expect_in_each_row(given, [&](size_t i) {
        double left = given.in[0][i];
        for (size_t j = i * width; j < (i + 1) * width; left -= k[j++]) {
          if (!(k[j] >= 0 && k[j] == std::floor(k[j]) && (given.in[1][j] > 0 || k[j] == 0))) return false;
        }
        return left == 0;
      });
    }
  }
}

TEST_BOTH_TYPES("a Dirichlet draw sums to 1, and has a finite gradient") {
  random_source<T> random;
  for (const size_t width : {2, 3, 50}) {
    batch<T> given =
        drawn_batch(random, function::dirichlet_sample, 10, width, std::array{spread::ordinary, spread::wide});
    const size_t moderate = given.rows;
    for (const T alpha : extremes<T>()) {
      given.in[0].insert(given.in[0].end(), width, alpha);
      for (size_t j = 0; j < width; ++j) given.in[0].push_back(j == 1 ? alpha : random.any_positive());
      given.rows += 2;
    }
    const std::vector<T> x = draws_of(given);
    given.f = function::dirichlet_log_sample;
    const std::vector<T> log_x = draws_of(given);
    expect_in_each_row(given, [&](size_t i) {
      long double sum = 0;
      T top = -inf<T>;
      for (size_t j = i * width; j < (i + 1) * width; ++j) {
        if (!(x[j] >= 0 && log_x[j] <= 0)) return false;
        sum += x[j];
        top = std::max(top, log_x[j]);
      }
      return std::abs(sum - 1) <= 2 * limits<T>::epsilon() + width * limits<long double>::epsilon() && top > -inf<T>;
    });

    for (const function f : {function::dirichlet_sample_backward, function::dirichlet_log_sample_backward}) {
      batch<T> back = drawn_batch(random, f, moderate, width, std::array{spread::ordinary});
      back.in[0] = slice(f == function::dirichlet_sample_backward ? x : log_x, 0, moderate * width);
      back.in[1] = slice(given.in[0], 0, moderate * width);
      const std::vector<T> d_alpha = draws_of(back);
      expect_in_each_row(back, [&](size_t i) {
        return std::all_of(&d_alpha[i * width], &d_alpha[i * width] + width, [](T d) { return std::isfinite(d); });
      });
    }
  }
}

TEST_BOTH_TYPES("a uniform draw stays in [low, high)") {
  const std::vector<std::vector<T>> intervals{{0, 1},
                                              {1, stepped(T{1}, 1)},
                                              {-1, stepped(T{-1}, -2)},
                                              {0, tiniest<T>},
                                              {-tiniest<T>, 0},
                                              {-tiniest<T>, -T{0}},
                                              {-tiniest<T>, tiniest<T>},
                                              {-largest<T>, largest<T>},
                                              {-largest<T>, tiniest<T>},
                                              {stepped(largest<T>, -1), largest<T>}};
  random_source<T> random;
  std::vector<batch<T>> batches{drawn_batch(random, function::uniform_sample, 500, 1, std::array{spread::wide})};
  for (const std::vector<T>& ends : intervals) batches.push_back(alike(function::uniform_sample, 64, 1, ends));
  for (const batch<T>& given : batches) {
    const std::vector<T> x = draws_of(given);
    expect_in_each_row(given, [&](size_t i) { return x[i] >= given.in[0][i] && x[i] < given.in[1][i]; });
  }
}

TEST_CASE("a key keeps its seed, and every bit of it and of i reaches a split key") {
  static_assert(std::is_trivially_copyable_v<gammut::random_key> && gammut::random_key(~0ULL).value() == ~0ULL);
  static_assert(!std::is_convertible_v<std::uint64_t, gammut::random_key>);
  const gammut::random_key zero(0);
  std::set<std::uint64_t> keys{zero.value(), zero.split(0).value(), zero.split(0).split(0).value()};
  for (std::uint64_t bit = 1; bit != 0; bit <<= 1U) {
    keys.insert({zero.split(bit).value(), gammut::random_key(bit).split(0).value()});
  }
  CHECK(keys.size() == 3 + 2 * 64);
}

}  // namespace
}  // namespace test::sampler_calls
