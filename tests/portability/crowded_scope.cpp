// Must compile: the library after names and macros that users' files often hold.
#include <complex.h>  // NOLINT(modernize-deprecated-headers): defines I in the GNU dialects

#include <any>
#include <cstddef>

using namespace std;  // NOLINT(google-build-using-namespace): brings in the type std::any

// Windows' headers define these.
#define near
#define far
#define small char

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
struct store {};
int all, bits, element, formula, run, accumulate, draw, drawn, draw_rows, are_parameters, sampler, folded, erased;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

#include <gammut/gammut.hpp>
#include <gammut/testing.hpp>

#undef I  // Boost, which the reference needs, uses that name
#include <gammut/reference.hpp>

float call_each_driver(gammut::span<float> x, gammut::span<float> y) {
  gammut::lgamma(x, y);
  gammut::lbeta(x, 2, y);
  gammut::entmax(x, 1.25, y);
  gammut::cumsum(x, y);
  gammut::matmul(gammut::rows(x, 2), gammut::rows(x, 2), gammut::rows(y, 2));
  const gammut::random_key key(1);
  gammut::gamma_sample(key, 0, x, gammut::poisson_sample(key, 0, x[0]), y);
  gammut::dirichlet_sample(key, 0, x, y);
  gammut::multinomial_sample(key, 0, 5, x, y);
  y[0] = gammut::sum(x) + gammut::dot(x, y);
  return gammut::dirichlet_kl(x, y) + gammut::evidential_loss(gammut::rows(x, 2), 1);
}
