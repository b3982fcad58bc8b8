// The draws are those that the guide defines, and the generator is the published one.
#include <algorithm>
#include <gammut/beta_sample.hpp>
#include <gammut/count_sample.hpp>
#include <gammut/dirichlet_sample.hpp>
#include <gammut/gamma_sample.hpp>
#include <gammut/multinomial_sample.hpp>
#include <gammut/normal_sample.hpp>

#include "families/random/plain_draws.hpp"
#include "support/expect.hpp"

namespace test::plain_draws {
namespace {

TEST_SUITE_BEGIN("accuracy");

using std::size_t;

// Both halves of the key and of the index matter, and the index wraps around.
constexpr gammut::random_key key(0x0123456789abcdef);
constexpr size_t size = 4000;  // so that a few of a gamma's margins are replaced
constexpr std::uint64_t first = std::uint64_t{0} - size / 2;

TEST_CASE("Philox4x32-10 gives the known answers of Random123's kat_vectors") {
  struct known_answer {
    words counter;
    std::array<std::uint32_t, 2> key;
    words result;
  };
  constexpr std::uint32_t ones = 0xffffffff;
  const known_answer answers[] = {
      {{0, 0, 0, 0}, {0, 0}, {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}},
      {{ones, ones, ones, ones}, {ones, ones}, {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}},
      {{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344},
       {0xa4093822, 0x299f31d0},
       {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}},
  };
  namespace scalar = gammut::detail::scalar;
  for (const auto& [counter, halves, result] : answers) {
    const std::uint64_t bits = joined(halves[1], halves[0]), index = joined(counter[1], counter[0]);
    CHECK(philox(bits, counter) == result);
    const auto x = scalar::philox_block<scalar::doubles>(bits, index, 0, counter[2], counter[3]);
    CHECK(words{low_half(x.first.high), low_half(x.first.low), low_half(x.second.high), low_half(x.second.low)} ==
          result);
  }
}

TEST_CASE("a split key is the one that the guide defines") {
  for (size_t i = 0; i < size; i += 37) CHECK(key.split(first + i).value() == split(key.value(), first + i));
  CHECK(key.split(1).split(2).value() == split(split(key.value(), 1), 2));
}

// `got` has the rows of `size` draws. They are those of `plain`, within some epsilons of the greater of 1 and their
// size, which is no difference at all for a count.
template <class T>
void expect_rows(std::uint32_t distribution, const std::vector<T>& got,
                 const std::function<std::vector<double>(draw)>& plain) {
  constexpr double epsilons = 64;
  double worst = 0;
  for (size_t i = 0; i < size; ++i) {
    const std::vector<double> want = plain(draw(key.value(), first + i, distribution));
    for (size_t j = 0; j < want.size(); ++j) {
      const double error = std::abs(got[i * want.size() + j] - want[j]) / std::max(1.0, std::abs(want[j]));
      worst = std::isnan(error) ? inf<double> : std::max(worst, error / limits<T>::epsilon());
    }
  }
  CHECK_MESSAGE(worst <= epsilons, "distribution ", distribution);
}

template <class T>
void expect_draws(std::uint32_t distribution, const std::vector<T>& got, const std::function<double(draw)>& plain) {
  expect_rows(distribution, got, [&](draw d) { return std::vector<double>{plain(d)}; });
}

TEST_BOTH_TYPES("the continuous draws are those that the guide defines") {
  std::vector<T> x(size);
  gammut::uniform_sample(key, first, -1, 3, x);
  expect_draws(1, x, [](draw d) { return -1 + 4 * d.uniform(); });
  gammut::normal_sample(key, first, 1, T{0.5}, x);
  expect_draws(2, x, [](draw d) { return 1 + d.normal() / 2; });

  for (const T a : {T{0.25}, T{1}, T{2.5}, T{1000}}) {
    INFO("a = ", a);
    gammut::gamma_sample(key, first, a, 3, x);
    expect_draws(3, x, [=](draw d) { return std::exp(d.log_gamma(a)) / 3; });
    gammut::gamma_log_sample(key, first, a, 3, x);
    expect_draws(3, x, [=](draw d) { return d.log_gamma(a) - std::log(3.0); });
    gammut::beta_sample(key, first, a, T{0.75}, x);
    expect_draws(4, x, [=](draw d) { return d.beta(a, 0.75); });
    gammut::beta_logit_sample(key, first, 2, a, x);
    expect_draws(4, x, [=](draw d) { return d.logit_beta(2, a); });
  }

  const std::vector<T> alpha{0.5, 1, 8};
  std::vector<T> rows(3 * size);
  gammut::dirichlet_sample(key, first, alpha, gammut::matrix_view<T>(rows.data(), size, 3, 3, 1));
  expect_rows(5, rows, [&](draw d) { return d.dirichlet({alpha.begin(), alpha.end()}); });
}

TEST_CASE("the counts are those that the guide defines") {
  std::vector<double> k(size);
  for (const double mean : {0.3, 9.99, 10.0, 47.3, 1e5}) {
    INFO("mean = ", mean);
    gammut::poisson_sample(key, first, mean, k);
    expect_draws(6, k, [=](draw d) { return d.poisson(mean); });
    gammut::negative_binomial_sample(key, first, mean, 1 / std::sqrt(mean), k);
    expect_draws(8, k, [=](draw d) { return d.negative_binomial(mean, 1 / std::sqrt(mean)); });
  }

  const std::vector<double> weights{0.125, 0.5, 0.25, 0.125};
  std::vector<double> rows(4 * size);
  const gammut::matrix_view<double> view(rows.data(), size, 4, 4, 1);
  for (const double n : {7.0, 20.0, 150.0, 1e5}) {
    INFO("n = ", n);
    for (const double p : {0.03, 0.5, 0.875}) {
      gammut::binomial_sample(key, first, n, p, k);
      expect_draws(7, k, [=](draw d) { return d.binomial(n, p); });
    }
    gammut::beta_binomial_sample(key, first, n, 0.75, 2, k);
    expect_draws(9, k, [=](draw d) { return d.beta_binomial(n, 0.75, 2); });
    gammut::multinomial_sample(key, first, n, weights, view);
    expect_rows(10, rows, [&](draw d) { return d.classes(n, weights, false); });
    gammut::dirichlet_multinomial_sample(key, first, n, weights, view);
    expect_rows(11, rows, [&](draw d) { return d.classes(n, weights, true); });
  }
}

// accuracy_fit_figures.cpp derives these chances, which are the least of each method. Here the attempts are counted.
TEST_CASE("the methods take as many attempts as their chances of acceptance say") {
  const auto expect_attempts = [](double chance, const std::function<void(draw&)>& plain) {
    constexpr int draws = 20000;
    double attempts = 0;
    for (int i = 0; i < draws; ++i) {
      draw d(key.value(), i, 1);
      plain(d);
      attempts += d.attempts;
    }
    CHECK(std::abs(attempts / draws - 1 / chance) < 5 * std::sqrt((1 - chance) / draws) / chance);
  };
  expect_attempts(0.9517, [](draw& d) { d.log_gamma(1); });
  expect_attempts(0.6930, [](draw& d) { d.binomial(20, 0.5); });
}

TEST_SUITE_END();

}  // namespace
}  // namespace test::plain_draws
