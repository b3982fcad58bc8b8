// A wrong group changes no result, only the speed. So this checks that a quantile is sorted as its tail is at the root.
#include <cmath>
#include <cstddef>
#include <gammut/beta_cdf.hpp>
#include <gammut/binomial_cdf.hpp>
#include <gammut/gamma_cdf.hpp>
#include <gammut/poisson_cdf.hpp>
#include <gammut/student_t.hpp>
#include <vector>

#include "support/expect.hpp"

namespace test {
namespace {

namespace detail = gammut::detail;

// The share of uniform chances at which the two groups are within a few terms. `quantile` is the array call.
template <class Law, class Op, class Quantile, class... Parameters>
double share_sorted_alike(Op op, Quantile quantile, Parameters... parameters) {
  using V = detail::scalar::doubles;
  constexpr std::size_t count = 100;
  std::vector<double> p(count), x(count);
  for (std::size_t i = 0; i < count; ++i) p[i] = (static_cast<double>(i) + 0.5) / count;
  quantile(p, parameters..., x);
  double alike = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const V guessed = detail::scalar::group_of(op, V(p[i]), V(parameters)...);
    const V at_root = detail::scalar::group_of(detail::tail_op<Law>(detail::tail::lower), V(x[i]), V(parameters)...);
    if (std::abs(guessed.r - at_root.r) <= 4) ++alike;
  }
  return alike / count;
}

#define GAMMUT_CHECK_GROUPS(name, operation, ...)                                                \
  CHECK(share_sorted_alike<detail::name##_law>(                                                  \
            detail::operation<detail::name##_law>(detail::tail::lower),                          \
            [](auto&&... arguments) { gammut::name##_ppf(arguments...); }, __VA_ARGS__) >= 0.9); \
  CHECK(share_sorted_alike<detail::name##_law>(                                                  \
            detail::operation<detail::name##_law>(detail::tail::upper),                          \
            [](auto&&... arguments) { gammut::name##_isf(arguments...); }, __VA_ARGS__) >= 0.9)

TEST_CASE("a quantile is sorted as its tail is at the root") {
  for (const double shape : {0.5, 3.0, 12.0, 200.0}) {
    CAPTURE(shape);
    GAMMUT_CHECK_GROUPS(gamma, quantile_op, shape, 2.0);
    GAMMUT_CHECK_GROUPS(beta, quantile_op, shape, 7.0);
    GAMMUT_CHECK_GROUPS(student_t, quantile_op, shape * 2);
    GAMMUT_CHECK_GROUPS(poisson, count_quantile_op, shape);
    GAMMUT_CHECK_GROUPS(binomial, count_quantile_op, shape * 10, 0.3);
  }
}

#undef GAMMUT_CHECK_GROUPS

}  // namespace
}  // namespace test
