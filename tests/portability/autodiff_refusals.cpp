// Calls on autodiff scalars that must not compile. Each must give one error, with the words in its comment.
#include <gammut/autodiff/boost.hpp>
#include <xsimd/xsimd.hpp>

#include "support/dual.hpp"

#if defined(GAMMUT_TEST_REFUSED)
struct unadapted {};

void refused(const test::dual<double, 1>& x, const test::dual<double, 2>& other_size,
             const test::dual<test::dual<double, 1>, 1>& nested,
             const test::dual<test::dual<test::dual<double, 1>, 1>, 1>& deeper) {
  (void)gammut::lgamma(unadapted{});                                            // refused: autodiff_traits
  (void)gammut::lbeta(x, other_size);                                           // refused: must be of one type
  (void)gammut::lbeta(x, 1.5L);                                                 // refused: must be of one type
  (void)gammut::lbeta(x, xsimd::batch<double>(1));                              // refused: must be of one type
  (void)gammut::lgamma(test::dual<long double, 1>{});                           // refused: must hold float or double
  (void)gammut::lchoose(x, 2).d[0];                                             // refused: has no _grad
  (void)gammut::gamma_cdf(x, 2, 1);                                             // refused: has no _grad
  (void)gammut::lbeta_grad(x, 2).d_a.value;                                     // refused: has no _grad
  (void)gammut::poisson_logpmf(x, 2.5);                                         // refused: as for a count
  (void)gammut::polygamma(nested, nested);                                      // refused: as for a count
  (void)gammut::gammainc(nested, 2).d[0].d[0];                                  // refused: need second derivatives
  (void)gammut::lgamma(deeper);                                                 // refused: at most two deep
  (void)gammut::lgamma(boost::math::differentiation::make_fvar<double, 2>(1));  // refused: must be of order 1
}
#endif
