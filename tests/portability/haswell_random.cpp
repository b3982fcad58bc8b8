// The samplers, for the purpose that haswell_calls.cpp describes. These reach every front end and every method; the
// check of the hashes' symbols covers the rest.
#include <gammut/count_sample.hpp>
#include <gammut/dirichlet_sample.hpp>
#include <gammut/gamma_sample.hpp>
#include <gammut/multinomial_sample.hpp>
#include <gammut/normal_sample.hpp>

void haswell_random(gammut::span<const double> x, gammut::span<double> out, gammut::span<int> whole) {
  gammut::random_key key(1);
  key = key.split(key.value());
  out[0] = gammut::uniform_sample(key, 0, x[0], x[1]) + gammut::poisson_sample(key, 0, 2.F);
  gammut::gamma_sample_grad_result<double> result{};
  result = {x[0], x[1], x[2]};
  gammut::gamma_sample(key, 0, x, result.value, out);
  gammut::poisson_sample(key, 0, gammut::rows(x, 2), gammut::rows(whole, 2));
  gammut::dirichlet_sample(key, 0, x, out);
  gammut::dirichlet_multinomial_sample(key, 0, whole[0], x, gammut::rows(whole, 2));
}
