// Auditing code that is not gammut's: the C library's lgamma, and two formulas as textbooks write them. They are the
// Dirichlet KL divergence, and Student's t density, which shows how to write a reference of your own.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

#include <array>
#include <boost/math/special_functions/digamma.hpp>
#include <cmath>
#include <cstddef>
#include <gammut/reference.hpp>
#include <gammut/testing.hpp>
#include <iostream>
#include <numeric>
#include <utility>
#include <vector>

namespace {

namespace reference = gammut::reference;
namespace testing = gammut::testing;

using row = std::vector<double>;

double libm_lgamma(double x) { return std::lgamma(x); }

double textbook_kl(const row& p, const row& q) {
  const double p_total = std::accumulate(p.begin(), p.end(), 0.0);
  const double q_total = std::accumulate(q.begin(), q.end(), 0.0);
  double kl = std::lgamma(p_total) - std::lgamma(q_total);
  for (std::size_t i = 0; i < p.size(); ++i) {
    kl += std::lgamma(q[i]) - std::lgamma(p[i]);
    kl += (p[i] - q[i]) * (boost::math::digamma(p[i]) - boost::math::digamma(p_total));
  }
  return kl;
}

testing::truth true_kl(const row& p, const row& q) {
  return reference::settle([&](auto zero) { return reference::dirichlet_kl<decltype(zero)>(p, q); });
}

double textbook_t_logpdf(double x, double nu) {
  constexpr double pi = 3.141592653589793;
  const double half = (nu + 1) / 2;
  return std::lgamma(half) - std::lgamma(nu / 2) - std::log(std::sqrt(nu * pi)) - half * std::log1p(x * x / nu);
}

/// The same formula in settle's numbers. The arguments are converted first, so that no step rounds to double.
testing::truth true_t_logpdf(double x_given, double nu_given) {
  return reference::settle([&](auto zero) {
    using real = decltype(zero);
    const real x = x_given, nu = nu_given, half = (nu + 1) / 2;
    return reference::lgamma<real>(half) - reference::lgamma<real>(nu / 2) - log(sqrt(nu * reference::pi<real>())) -
           half * log1p(x * x / nu);
  });
}

TEST_CASE("std::lgamma is accurate at roots, poles, thresholds and subnormals") {
  // For x < 0 it is usually computed as a difference, so errors there are counted in ULPs of 1 at least.
  const auto truth = [](double x) {
    return reference::settle(
        [&](auto zero) { return std::pair(reference::lgamma<decltype(zero)>(x), zero + (x < 0 ? 1 : 0)); });
  };
  const auto found = testing::sweep(libm_lgamma, truth, testing::hard_inputs::lgamma<double>());
  std::cout << "std::lgamma, " << found << "\n\n";
  CHECK_MESSAGE(found.worst_ulps < 16, found);
}

TEST_CASE("the textbook KL is accurate for small concentrations that are far apart") {
  const auto draw = [](testing::random_source<double>& random) {
    return std::pair<row, row>{{random.binades(-2, 0), random.binades(2, 4)},
                               {random.binades(2, 4), random.binades(-2, 0)}};
  };
  const auto found = testing::sweep<double>(textbook_kl, true_kl, draw, 50);
  std::cout << "textbook KL, far apart, " << found << "\n\n";
  CHECK_MESSAGE(found.worst_ulps < 100, found);
}

TEST_CASE("the textbook KL loses every digit for large concentrations that are close") {
  const auto draw = [](testing::random_source<double>& random) {
    const row p{random.binades(10, 30), random.binades(10, 30)};
    return std::pair<row, row>{p, {p[0] + 1, p[1]}};
  };
  const auto found = testing::sweep<double>(textbook_kl, true_kl, draw, 50);
  std::cout << "textbook KL, close, " << found << "\n\n";
  CHECK_MESSAGE(found.worst_ulps > 0x1p52, found);
}

TEST_CASE("the textbook t density is accurate for few degrees of freedom, and not for many") {
  const auto worst_for = [](int low, int high) {
    const auto draw = [&](testing::random_source<double>& random) {
      return std::array{random.binades(-4, 4), random.binades(low, high)};
    };
    return testing::sweep<double>(textbook_t_logpdf, true_t_logpdf, draw, 50);
  };
  const auto few = worst_for(0, 3), many = worst_for(30, 40);
  std::cout << "textbook t, few degrees, " << few << "\n\ntextbook t, many degrees, " << many << "\n\n";
  CHECK_MESSAGE(few.worst_ulps < 100, few);
  CHECK_MESSAGE(many.worst_ulps > 1e9, many);
}

}  // namespace
