// Goodness of fit. A law's distribution function turns its draws into uniform fractions, and one test judges those.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <gammut/binomial_cdf.hpp>
#include <gammut/gamma_cdf.hpp>
#include <gammut/ndtr.hpp>
#include <gammut/ndtri.hpp>
#include <gammut/random_key.hpp>
#include <limits>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "support/bound_check.hpp"

namespace test::fit {

using column = std::vector<double>;

/// A right sampler falls below this p-value once in a million trials, and every wrong one in the tests must.
constexpr double level = 1e-6;

/// Pearson's test that the counts have equal chances.
inline double p_of_equal_counts(const column& counts, double total) {
  const double expected = total / static_cast<double>(counts.size());
  double sum = 0;
  for (const double count : counts) sum += (count - expected) * (count - expected) / expected;
  return gammut::chi2_sf(sum, static_cast<double>(counts.size() - 1));
}

/// The p-value of fractions that should be independent and uniform, or 0 if one is not inside (0, 1). It is the least
/// of several, times their number: the mean and the variance of their normal quantiles, a coarse and a fine histogram,
/// and the counts within 2^-6, 2^-8... 2^-60 of either end.
inline double p_of_uniform(const column& u) {
  constexpr int first_depth = 6, last_depth = 60;
  const auto n = static_cast<double>(u.size());
  column coarse(16), fine(256), z(u.size()), near_end[2];
  for (const double each : u) {
    if (!(each > 0 && each < 1)) return 0;
    ++fine[static_cast<std::size_t>(each * 256)];
    if (each < 0x1p-6) near_end[0].push_back(each);
    if (1 - each < 0x1p-6) near_end[1].push_back(1 - each);
  }
  for (std::size_t i = 0; i < fine.size(); ++i) coarse[i / 16] += fine[i];

  gammut::ndtri(u, z);
  double sum = 0, squares = 0;
  for (const double each : z) sum += each, squares += each * each;
  column p{gammut::ndtr(sum / std::sqrt(n)), gammut::ndtr(-sum / std::sqrt(n)), gammut::chi2_cdf(squares, n),
           gammut::chi2_sf(squares, n),      p_of_equal_counts(coarse, n),      p_of_equal_counts(fine, n)};

  for (column& distances : near_end) {
    for (int depth = first_depth; depth <= last_depth; depth += 2) {
      const double chance = std::ldexp(1.0, -depth);
      distances.erase(std::remove_if(distances.begin(), distances.end(), [=](double each) { return each >= chance; }),
                      distances.end());
      const auto count = static_cast<double>(distances.size());
      p.push_back(gammut::binomial_cdf(count, n, chance));
      p.push_back(gammut::binomial_sf(count - 1, n, chance));
    }
  }
  return std::min(1.0, *std::min_element(p.begin(), p.end()) * static_cast<double>(p.size()));
}

/// The numbers that a draw stands for: itself, all that round to it in float, or the step of a count.
enum class cell : std::uint8_t { point, of_float, count };

template <class T>
constexpr cell cell_of = sizeof(T) == 4 ? cell::of_float : cell::point;

struct law {
  /// P(X <= x[i]) for the parameters of draw i.
  std::function<column(const column& x)> cdf;
  cell kind;
  /// Of a draw beyond these, which may have underflowed or overflowed, only the side counts.
  double low = -inf<double>, high = inf<double>;
};

/// One value, or a range from which each element takes its own, log-uniformly.
struct parameter {
  parameter(double value) : low(value), high(value) {}
  parameter(double from, double to) : low(from), high(to) {}
  double low, high;
};

/// One batch of draws. Its key, its first index and its other random numbers follow from its name and the test seed.
class trial {
 public:
  trial(const std::string& sampler, const std::vector<parameter>& parameters, std::size_t draws = 1U << 15U)
      : size(draws * setting("GAMMUT_TEST_EFFORT")), key(0) {
    std::ostringstream text;
    text.precision(9);
    text << sampler;
    for (const parameter& each : parameters) {
      text << ' ' << each.low;
      if (each.high != each.low) text << ".." << each.high;
    }
    name_ = text.str();
    text << setting("GAMMUT_TEST_SEED");
    const std::string seed = text.str();
    std::seed_seq sequence(seed.begin(), seed.end());
    engine_.seed(sequence);
    key = gammut::random_key(engine_());
    first = engine_();
  }

  /// A parameter for each draw.
  template <class T = double>
  std::vector<T> spread(parameter range) {
    std::vector<T> values(size, static_cast<T>(range.low));
    if (range.low == range.high) return values;
    const double from = std::log(range.low), width = std::log(range.high) - from;
    for (T& value : values) value = static_cast<T>(std::exp(from + width * fraction()));
    return values;
  }

  /// Each draw as a random point between the values of the distribution function at the ends of its cell. That is
  /// exactly uniform, for counts too.
  column transformed(const column& x, const law& of) {
    column from(size), to(size);
    bool has_cells = of.kind != cell::point;
    for (std::size_t i = 0; i < size; ++i) {
      double lower = x[i], upper = lower;
      if (of.kind == cell::count) lower = upper == std::floor(upper) ? upper - 1 : nan<double>;
      if (of.kind == cell::of_float) {
        lower = (lower + std::nextafter(static_cast<float>(lower), -inf<float>)) / 2;
        upper = (upper + std::nextafter(static_cast<float>(upper), inf<float>)) / 2;
      }
      if (x[i] <= of.low) lower = -inf<double>, upper = of.low, has_cells = true;
      if (x[i] >= of.high) lower = of.high, upper = inf<double>, has_cells = true;
      from[i] = lower, to[i] = upper;
    }
    column u = of.cdf(to);
    if (!has_cells) return u;
    const column below = of.cdf(from);
    for (std::size_t i = 0; i < size; ++i) u[i] += (below[i] - u[i]) * fraction();
    return u;
  }

  /// The remainders of whole numbers as fractions, which are uniform for a law that is far wider than the modulus.
  column remainders(const column& x, std::uint64_t modulus) {
    column u(size);
    for (std::size_t i = 0; i < size; ++i) {
      u[i] =
          (static_cast<double>(static_cast<std::uint64_t>(x[i]) % modulus) + fraction()) / static_cast<double>(modulus);
    }
    return u;
  }

  void expect_uniform(const column& u) const { CHECK_MESSAGE(p_value(u) >= level, name_); }
  void expect_rejected(const column& u) const { CHECK_MESSAGE(p_value(u) < level, name_); }

  std::size_t size;
  gammut::random_key key;
  std::uint64_t first = 0;

 private:
  double fraction() { return (static_cast<double>(engine_() >> 12U) + 0.5) * 0x1p-52; }

  double p_value(const column& u) const {
    const double p = p_of_uniform(u);
    if (std::getenv("GAMMUT_TEST_REPORT") != nullptr) std::printf("p = %-9.2g %s\n", p, name_.c_str());
    return p;
  }

  std::string name_;
  std::mt19937_64 engine_;
};

/// u - v modulo 1. It is uniform if they are independent, and gathers at the ends or the middle if they are correlated.
inline column differences(column u, const column& v) {
  for (std::size_t i = 0; i < u.size(); ++i) u[i] += (u[i] < v[i] ? 1 : 0) - v[i];
  return u;
}

}  // namespace test::fit
