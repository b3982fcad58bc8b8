// The further distributions, for the purpose that haswell_calls.cpp describes.
#include <gammut/distributions.hpp>

#include "scalar_calls.hpp"
#include "support/distribution_list.hpp"

namespace {

template <class T>
void use_every_distribution(const gammut::span<const T>* in, const gammut::span<T>* out) {
  T* results = out[0].data();
#define GAMMUT_TEST_CALL(function, inputs, outputs, sampler)            \
  append(results, gammut::function(GAMMUT_TEST_FIRST_##inputs(in[0]))); \
  gammut::function(GAMMUT_TEST_FIRST_##inputs(in), GAMMUT_TEST_FIRST_##outputs(out));
  GAMMUT_TEST_ELEMENTWISE_DISTRIBUTIONS(GAMMUT_TEST_CALL)
#undef GAMMUT_TEST_CALL

  const auto x = gammut::rows(in[0], 2), alpha = gammut::rows(in[1], 2);
  const auto d_alpha = gammut::rows(out[1], 2), d_x = gammut::rows(out[2], 2);
  gammut::dirichlet_multinomial_logpmf_grad(x, alpha, out[0], d_alpha);
  gammut::dirichlet_logpdf_grad(x, alpha, out[0], d_alpha, d_x);
  gammut::dirichlet_entropy_grad(alpha, out[0], d_alpha);
  gammut::dirichlet_expected_log(alpha, d_alpha);
}

}  // namespace

void haswell_distributions(const gammut::span<const float>* in, const gammut::span<float>* out) {
  use_every_distribution(in, out);
}
void haswell_distributions(const gammut::span<const double>* in, const gammut::span<double>* out) {
  use_every_distribution(in, out);
}
