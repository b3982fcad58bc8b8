// settle, and the functions of its numbers.
#include <array>
#include <cmath>
#include <cstddef>
#include <gammut/reference.hpp>
#include <gammut/testing.hpp>
#include <stdexcept>
#include <utility>
#include <vector>

#include "support/expect.hpp"

namespace test {
namespace {

TEST_SUITE_BEGIN("accuracy");

namespace ref = gammut::reference;
using gammut::testing::truth;
using number = ref::detail::tracked;
using row = std::vector<double>;

constexpr double least = tiniest<double>;

/// The formula is head + tail, to 70 bits.
template <class F>
void expect_value(const F& formula, double head, double tail = 0) {
  const truth found = ref::settle(formula);
  INFO("wanted ", head, ", found ", std::ldexp(found.head, found.exponent));
  const double gap =
      (found.head - std::ldexp(head, -found.exponent)) + (found.tail - std::ldexp(tail, -found.exponent));
  CHECK(std::abs(gap) < 0x1p-70);
}

TEST_CASE("settle raises the precision as far as cancellation and the floor demand") {
  const auto tries_for = [](double tiny, double floor) {
    int tries = 0;
    const truth found = ref::settle([&](auto zero) {
      ++tries;
      const auto third = (zero + 1) / 3;
      return std::pair((third + tiny) - third, zero + floor);
    });
    CHECK(ulp_error(tiny, found) < 0x1p-17);
    return tries;
  };
  CHECK(tries_for(0x1p-60, 0) == 1);
  CHECK(tries_for(0x1p-300, 0) == 2);
  CHECK(tries_for(0x1p-1000, 0) == 3);
  CHECK(tries_for(0x1p-1000, 1) == 1);
}

TEST_CASE("settle is not misled by a value that rounding has wiped out") {
  const std::vector<truth> found = ref::settle([](auto zero) {
    using Real = decltype(zero);
    const Real tiny = (Real(1) + 0x1p-400) - 1;
    return std::vector<Real>{1 / tiny, ref::log<Real>(tiny), tiny * tiny, ref::sum<Real>(row{0x1p900, 3, -0x1p900})};
  });
  const row want{0x1p400, -277.25887222397813, 0x1p-800, 3};
  for (std::size_t i = 0; i < want.size(); ++i) CHECK(ulp_error(want[i], found.at(i)) <= 0.5);

  const auto never_settles = [](auto zero) { return 1 / ((zero + 1) / 3 - (zero + 1) / 3); };
  CHECK_THROWS_AS(static_cast<void>(ref::settle(never_settles)), std::range_error);
}

TEST_CASE("settle finds a probability that is barely in the support") {
  const truth found = ref::settle([](auto zero) {
    std::vector<decltype(zero)> p;
    ref::sparsemax({1, 0x1p-300}, p);
    return p[1];
  });
  CHECK(ulp_error(0x1p-301, found) < 0x1p-17);
}

TEST_CASE("settle is not misled by the functions of a value that rounding has wiped out") {
  const auto tiny = [](const number& zero) { return (zero + 1 + 0x1p-400) - 1; };
  expect_value([&](auto zero) { return sqrt(tiny(zero)); }, 0x1p-200);
  expect_value([&](auto zero) { return sqrt(tiny(zero) - 0x1.8p-401); }, 0x1p-201);
  expect_value([&](auto zero) { return pow(tiny(zero), 0.25); }, 0x1p-100);
  expect_value([&](auto zero) { return pow(tiny(zero) - 0x1.8p-401, 0.5); }, 0x1p-201);
  expect_value([&](auto zero) { return pow(tiny(zero), -2); }, 0x1p800);
  expect_value([&](auto zero) { return pow(2, tiny(zero) * 0x1p402); }, 16);
  expect_value([&](auto zero) { return exp(tiny(zero)) - 1; }, 0x1p-400);
  expect_value([&](auto zero) { return expm1(tiny(zero)); }, 0x1p-400);
  expect_value([&](auto zero) { return log1p(tiny(zero)); }, 0x1p-400);
  expect_value([&](auto zero) { return exp(log(tiny(zero))); }, 0x1p-400);
  expect_value([&](auto zero) { return ref::inverse_digamma<number>(ref::digamma<number>(tiny(zero) * 0x1p400 + 1)); },
               2);
  for (const int pole : {0, -1}) {
    expect_value([&](auto zero) { return exp(ref::lgamma<number>(pole + tiny(zero))); }, 0x1p400);
    expect_value([&](auto zero) { return ref::digamma<number>(pole + tiny(zero)); }, -0x1p400);
    expect_value([&](auto zero) { return ref::trigamma<number>(pole + tiny(zero)); }, 0x1p800);
  }
}

TEST_CASE("settle answers where two arguments are near underflow") {
  // As the dispersion and the mean vanish, this tends to (k² - k)/2.
  expect_value(
      [](auto zero) { return ref::negative_binomial_logpmf_grad<number>(3, zero + least, least).d_dispersion; }, 3);
  // At k = 1 it is -mean + O(mean²), which cancels from terms of 1/dispersion².
  expect_value(
      [](auto zero) { return ref::negative_binomial_logpmf_grad<number>(1, zero + 0x1p-1000, least).d_dispersion; },
      -0x1p-1000);
  // P(0) = Π (1 - p/(1 + j rho/(1 - rho))) over j < n, so this tends to p n (n - 1)/2.
  expect_value(
      [](auto zero) { return ref::beta_binomial_rho_logpmf_grad<number>(0, 7, zero + 0x1p-1000, least).d_rho; },
      21 * 0x1p-1000);
}

/// `f(0.3)` has these fractional parts after scaling by 2^60, 2^400 and so on, one for each precision of settle.
/// They are from mpmath at 12,000 bits.
void expect_bits(number (*f)(const number&), const std::array<double, 6>& fractions) {
  const std::array<int, 6> depths{60, 400, 1100, 2200, 4500, 9100};
  for (std::size_t i = 0; i < depths.size(); ++i) {
    int tries = 0;
    const truth found = ref::settle([&](auto zero) {
      ++tries;
      const number scaled = f(0.3) * pow(pow(zero + 2, 20), depths[i] / 20);
      return std::pair(scaled - number(floor(scaled.value()), ref::detail::no_error), zero + 1);
    });
    CHECK(tries == i + 1);
    CHECK(ulp_error(fractions[i], found) <= 0.5);
  }
}

TEST_CASE("the functions of settle's numbers agree with mpmath at each precision") {
  expect_bits([](const number& x) { return log(x); },
              {0x1.404e27f13d047p-6, 0x1.d1780f1ebc3cap-1, 0x1.50079fbf2bdd0p-2, 0x1.3a1ece7ab13cbp-2,
               0x1.e74fb311e8936p-3, 0x1.5d9f6a7858b10p-1});
  expect_bits([](const number& x) { return exp(x); },
              {0x1.472da7130bedep-4, 0x1.829d1568d186dp-1, 0x1.e41a52b6bb5ebp-1, 0x1.a5c55ecd17da9p-1,
               0x1.aa1c948753744p-4, 0x1.fbf71b2d19cf1p-1});
  expect_bits([](const number& x) { return sqrt(x); },
              {0x1.48980bb03963bp-2, 0x1.f0ec934bbd879p-3, 0x1.163b83a2244e5p-3, 0x1.00f31b77af6ccp-1,
               0x1.c89254eb7b89cp-5, 0x1.9fe8214f0f057p-1});
  expect_bits([](const number& /*x*/) { return ref::pi<number>(); },
              {0x1.898cc51701b84p-3, 0x1.4dbe4be286ea0p-3, 0x1.5d23dca3ad962p-2, 0x1.69b87931eafd7p-4,
               0x1.759da97637b70p-3, 0x1.149b30ac67b84p-2});
  expect_bits([](const number& x) { return ref::lgamma<number>(x); },
              {0x1.0ea3af59d632ap-3, 0x1.77b415abe9ddbp-4, 0x1.c28b8e7fc2703p-1, 0x1.79a5baed5c30fp-2,
               0x1.49657efd503c2p-2, 0x1.1ccc081edd553p-2});
  expect_bits([](const number& x) { return ref::digamma<number>(x); },
              {0x1.b967d2b6a626ep-7, 0x1.98368dc8f32d5p-2, 0x1.6d7ccd71f1de4p-2, 0x1.985a0b2302601p-1,
               0x1.1db30ef29a08ep-1, 0x1.e6c7f51fb21d7p-1});
  expect_bits([](const number& x) { return ref::trigamma<number>(x); },
              {0x1.2f1b2c8e9dff9p-1, 0x1.28ad043c8f04fp-1, 0x1.60ad7efadde2fp-1, 0x1.20c8700fb6636p-2,
               0x1.a1a913be7039fp-1, 0x1.97d432209458bp-2});
  expect_bits([](const number& x) { return ref::lgamma<number>(-x); },
              {0x1.ce34c666fb335p-2, 0x1.23300f7a3ed31p-2, 0x1.53e8582ca09c3p-3, 0x1.f5332bdc723c5p-3,
               0x1.df473ca0aeaacp-1, 0x1.b4ab7414a7b0fp-1});
}

TEST_CASE("settle audits a function that is written in its numbers") {
  const auto student_t_logpdf = [](const number& x, const number& nu) {
    const number half = (nu + 1) / 2;
    return ref::lgamma<number>(half) - ref::lgamma<number>(nu / 2) - log(sqrt(nu * ref::pi<number>())) -
           half * log1p(x * x / nu);
  };
  // DLMF 7.6.1. Its terms reach 2^570 at x = 20, where erfc is 2^-582.
  const auto erfc = [](const number& x) {
    number sum = 0, term = x;
    for (int n = 1; sum + term != sum; ++n) {
      sum += term / (2 * n - 1);
      term *= -x * x / n;
    }
    return 1 - 2 / sqrt(ref::pi<number>()) * sum;
  };
  // From mpmath at 6,000 bits.
  expect_value([&](auto zero) { return student_t_logpdf(zero + 1.5, 3); }, -0x1.0f601b298a38dp+1,
               -0x1.f575ab1bd767fp-53);
  expect_value([&](auto zero) { return student_t_logpdf(zero + 1.5, 1e300); }, -0x1.059fc72192fadp+1,
               -0x1.4d252f2400510p-54);
  expect_value([&](auto zero) { return erfc(zero + 20); }, 0x1.b54f244df93dfp-583, -0x1.6cb7adc235f07p-637);
  expect_value([](auto zero) { return pow(zero + 1 + 1e-200, 1e200); }, 0x1.5bf0a8b145769p+1, 0x1.f703e2f567acbp-57);
}

TEST_CASE("settle's numbers have the special values and the exact results of double") {
  const row values{nan<double>, inf<double>, -inf<double>, 0.0, -0.0, 1, -1, 0.25, -0.5, 2, -3, 4, 2001, -2002, 0x1p80};
  const auto expect_same = [](double want, const number& got) {
    const auto rounded = static_cast<double>(got.value());
    CHECK(ulp_error(rounded, want) <= 1);
    CHECK(got.error() != ref::detail::any_error);
    if (!std::isnan(want)) CHECK(std::signbit(rounded) == std::signbit(want));
  };
  for (const double x : values) {
    const number a = x;
    INFO("x = ", x);
    expect_same(std::abs(x), abs(a));
    expect_same(std::sqrt(x), sqrt(a));
    expect_same(std::log(x), log(a));
    expect_same(std::log1p(x), log1p(a));
    expect_same(std::exp(x), exp(a));
    expect_same(std::expm1(x), expm1(a));
    for (const double y : values) {
      INFO("y = ", y);
      expect_same(x + y, a + y);
      expect_same(x - y, a - y);
      expect_same(x * y, a * y);
      expect_same(x / y, a / y);
      expect_same(std::pow(x, y), pow(a, y));
      CHECK(std::array{x == y, x != y, x < y, x <= y, y < x, y <= x} ==
            std::array{a == y, a != y, a<y, a <= y, a> y, a >= y});
    }
  }
  for (const number& exact : {sqrt(number(2.25)), pow(number(-3), 5), number(6) / 3, exp(number(0)), log(number(1))}) {
    CHECK(exact.error() == ref::detail::no_error);
  }
}

TEST_CASE("at 53 bits, settle's numbers round as double does") {
  using ref::detail::bigfloat;
  const ref::detail::precision_scope as_double(53);
  gammut::testing::random_source<double> random(1);
  for (int i = 0; i < 2000; ++i) {
    const double x = random.either_sign(random.binades(-40, 40));
    const double y = random.one_in(4) ? random.close_to(x) : random.either_sign(random.binades(-40, 40));
    const bigfloat a = x;
    INFO(show(row{x, y}));
    // A sum may be a tie, which goes away from zero here. The products drawn are no ties.
    const double sum = x + y;
    const double lost = (x - (sum - (sum - x))) + (y - (sum - x));
    const double beyond = stepped(sum, 1);
    CHECK(a + y == (beyond - sum == 2 * lost ? beyond : sum));
    CHECK((a + y).is_inexact() == (lost != 0));
    CHECK(a * y == x * y);
    CHECK(a / y == x / y);
    CHECK(sqrt(bigfloat(std::abs(x))) == std::sqrt(std::abs(x)));
    CHECK(floor(a) == std::floor(x));
    CHECK((a < y) == (x < y));
  }
}

TEST_CASE("settle restores the precision after a nested call and after an exception") {
  const auto deep = [](auto zero) { return (zero + 1 + 0x1p-400) - 1; };
  const auto throws = [](auto zero) { return ref::dirichlet_entropy<decltype(zero)>({}); };
  expect_value(
      [&](auto zero) {
        expect_value(deep, 0x1p-400);
        CHECK_THROWS_AS(static_cast<void>(ref::settle(throws)), std::invalid_argument);
        return (zero + 1 + 0x1p-1000) - 1;
      },
      0x1p-1000);
}

}  // namespace
}  // namespace test
