// What the samplers' exactness rests on, and the figures that their comments and the guide state. Nothing is random.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <gammut/binomial.hpp>
#include <gammut/count_sample.hpp>
#include <gammut/gamma_cdf.hpp>
#include <gammut/poisson.hpp>
#include <gammut/poisson_cdf.hpp>
#include <vector>

#include "support/bound_check.hpp"

namespace test::fit {
namespace {

TEST_SUITE_BEGIN("accuracy");

namespace scalar = gammut::detail::scalar;

struct hat_fit {
  double sd, height, least_height;
};

// The hat of the binomial of n and p, or for p = 0 that of the Poisson whose mean is n.
//
// The hat falls away from its centre, so over the step of a count it is lowest at the farther end. At the distance s,
// (2a/t + b)(1/2 - t) = s is a quadratic in t. Beyond 12 deviations the pmf falls geometrically, and the hat as 1/s².
// A narrow law has each of its counts tried, and a wide one every 1/32 of a deviation.
hat_fit hat_of(double n, double p) {
  const double mean = p == 0 ? n : n * p, sd = std::sqrt(mean * (1 - p)), step = std::max(1.0, std::floor(sd / 32));
  const auto hat = scalar::hat_for(scalar::doubles::from_raw(sd), scalar::doubles::from_raw(p));
  const double a = hat.a.r, b = hat.b.r, start = std::max(0.0, std::floor(mean - 12 * sd));
  std::vector<double> k(static_cast<std::size_t>((mean + 12 * sd - start) / step)), log_pmf(k.size());
  for (std::size_t i = 0; i < k.size(); ++i) k[i] = start + static_cast<double>(i) * step;
  if (p == 0) {
    gammut::poisson_logpmf(k, mean, log_pmf);
  } else {
    gammut::binomial_logpmf(k, n, p, log_pmf);
  }
  double least_height = 0;
  for (std::size_t i = 0; i < k.size(); ++i) {
    const double linear = (std::abs(k[i] - mean) + 0.5) + 2 * a - b / 2;
    const double t = 2 * a / (linear + std::sqrt(linear * linear + 4 * a * b));
    const double needed = std::exp(log_pmf[i]) * (a / (t * t) + b);
    least_height = std::max(least_height, std::isnan(needed) ? largest<double> : needed);
  }
  return {sd, hat.height.r, least_height};
}

TEST_CASE("the hat of the counts covers every pmf, and accepts from 69% to 88% of the attempts") {
  double most_excess = -inf<double>, least_room = inf<double>, most_use = 0, lowest = inf<double>, highest = 0;
  const auto add = [&](double n, double p) {
    const hat_fit hat = hat_of(n, p);
    most_excess = std::max(most_excess, (hat.least_height - 1.13) * hat.sd);
    least_room = std::min(least_room, hat.height - hat.least_height);
    most_use = std::max(most_use, hat.least_height / hat.height);
    lowest = std::min(lowest, hat.height), highest = std::max(highest, hat.height);
  };

  // The fit depends on the mean's fraction most where the law is narrow. There every n is tried, up to p = 1/2.
  constexpr double least = scalar::least_rejection_mean;
  const double step = 1.0 / 16 / static_cast<double>(setting("GAMMUT_TEST_EFFORT"));
  for (int i = 0; i * step / 8 < 30; ++i) add(least + i * step / 8, 0);
  for (int n = 20; n <= 100; ++n) {
    for (int i = 0; least + i * step <= n / 2.0; ++i) add(n, (least + i * step) / n);
  }
  for (int i = 0; i * step <= 30; ++i) {
    for (const double n : {150.0, 400.0, 1e4, 1e15}) add(n, (least + i * step) / n);
  }
  for (int i = 0; i <= 400; ++i) {
    const double mean = 40 * std::pow(1e14, std::pow(i / 400.0, 3));
    add(mean, 0);
    for (const double p : {1e-6, 0.1, 0.2, 0.3, 0.4, 0.5}) add(std::ceil(mean / p), p);
  }

  CHECK(least_room > 0);
  CHECK(most_excess <= 0.6);
  CHECK(most_use > 0.99);  // so a hat that was 1% lower would fail

  // The hat's area is its height and the pmf's is 1, so the height is the mean number of attempts.
  CHECK(std::round(1e4 / highest) == 6930);
  CHECK(std::round(100 / lowest) == 88);
  CHECK(highest <= 1.5);
  CHECK(std::pow(1 - 1 / highest, gammut::detail::most_attempts) < 1e-120);
}

// The chance is the integral of the normal density times exp of the bound, which is Γ(a) e^d d^(1/2 - a)/√(2π).
TEST_CASE("a gamma accepts at least 95% of its attempts") {
  double least = 1;
  for (int i = 0; i <= 1000; ++i) {
    const double a = std::pow(1.01, i), d = a - 1.0 / 3;
    least = std::min(least, std::exp(std::lgamma(a) + d + (0.5 - a) * std::log(d)) / 2.5066282746310002);
  }
  CHECK(std::round(1e4 * least) == 9517);
  CHECK(1 / least <= 1.06);
}

// A binomial's upper tail is below that of the Poisson of its mean.
TEST_CASE("the search for a count leaves out less than 1e-30") {
  CHECK(gammut::poisson_sf(scalar::longest_search, scalar::least_rejection_mean) < 1e-30);
}

template <class T>
scalar::random_bits<scalar::lane<T>> all_words(std::uint32_t word) {
  return {word, word};
}

TEST_BOTH_TYPES("the extreme bits give a fraction of 2^-65, and a normal beyond 9.1") {
  CHECK(scalar::fraction_of(all_words<T>(0)).r == T{0x1p-65});
  const T lowest = scalar::standard_normal(scalar::signed_tail_of(all_words<T>(0))).r;
  CHECK(std::abs(std::erfc(-lowest / std::sqrt(2.0)) / 2 * 0x1p65 - 1) < 500 * limits<T>::epsilon());
  CHECK(lowest < -9.1);
  CHECK(scalar::standard_normal(scalar::signed_tail_of(all_words<T>(~0U))).r == -lowest);
}

TEST_CASE("in float, an eighth of the gamma draws underflow at a shape of 0.02, and a third at 0.01") {
  const double rounds_to_zero = static_cast<double>(tiniest<float>) / 2;
  CHECK(std::round(1 / gammut::gamma_cdf(rounds_to_zero, 0.02, 1)) == 8);
  CHECK(std::round(1 / gammut::gamma_cdf(rounds_to_zero, 0.01, 1)) == 3);
}

TEST_SUITE_END();

}  // namespace
}  // namespace test::fit
