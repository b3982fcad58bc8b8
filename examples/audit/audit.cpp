// Auditing code that is not gammut's: the C library's lgamma, and the Dirichlet KL divergence as textbooks write it.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

#include <boost/math/special_functions/digamma.hpp>
#include <boost/multiprecision/cpp_bin_float.hpp>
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

using real = boost::multiprecision::cpp_bin_float_50;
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

real true_kl(const row& p, const row& q) { return reference::dirichlet_kl<real>(p, q); }

TEST_CASE("std::lgamma is accurate at roots, poles, thresholds and subnormals") {
  // For x < 0 it is usually computed as a difference, so errors there are counted in ULPs of 1 at least.
  const auto truth = [](double x) { return testing::make_truth(reference::lgamma<real>(x), x < 0 ? 1 : 0); };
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

}  // namespace
