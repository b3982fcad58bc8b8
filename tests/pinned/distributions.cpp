// This file is built for every compiler and CPU, so it compiles each formula only once: in one type, and in the form
// with the most outputs. The formula of beta_kl is in core.cpp. behaviour/distribution_hashes.cpp holds every function
// to its pins in both types.
#include "pinned/distributions.hpp"

#include <cstdio>
#include <vector>

#include "pinned/host_forms.hpp"
#include "support/distribution_calls.hpp"

namespace test {
namespace {

template <class Call, class T>
named_hash of_elements() {
  const elementwise_function<T> function{Call::name, Call::inputs, Call::outputs, Call::template sample<T>};
  return hash_of_distribution<T>(function, host::elementwise<Call, T>);
}

int mismatches() {
  const std::vector<named_hash> of_float{
      of_elements<calls::poisson_logpmf_grad, float>(),
      of_elements<calls::binomial_logpmf_grad, float>(),
      of_elements<calls::negative_binomial_logpmf_grad, float>(),
      of_elements<calls::beta_binomial_rho_logpmf_grad, float>(),
      of_elements<calls::beta_binomial_logpmf_hessian, float>(),
      of_elements<calls::beta_binomial_sf, float>(),
      hash_of_rows<float>(row_index::dirichlet_multinomial_logpmf, calls::dirichlet_multinomial_logpmf::batch<float>),
  };
  const std::vector<named_hash> of_double{
      of_elements<calls::inverse_digamma, double>(),
      of_elements<calls::gamma_logpdf_grad, double>(),
      of_elements<calls::beta_logpdf_grad, double>(),
      of_elements<calls::gamma_kl_grad, double>(),
      hash_of_rows<double>(row_index::dirichlet_logpdf, calls::dirichlet_logpdf::batch<double>),
      hash_of_rows<double>(row_index::dirichlet_entropy, calls::dirichlet_entropy::batch<double>),
      hash_of_rows<double>(row_index::dirichlet_expected_log, calls::dirichlet_expected_log::batch<double>),
  };
  const int count = count_mismatches<float>(of_float, distribution_pins, "array");
  return count + count_mismatches<double>(of_double, distribution_pins, "array");
}

void print() { std::puts("// gammut_behaviour_tests prints these rows when one differs."); }

[[maybe_unused]] const bool added = add_pinned_family({"distributions", mismatches, print});

}  // namespace
}  // namespace test
