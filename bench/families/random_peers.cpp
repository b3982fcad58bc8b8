// The standard library's samplers. One object serves all draws, so that it keeps its spare normal from one to the next.
#include <cstddef>
#include <random>

#include "records.hpp"

namespace bench {
namespace {

template <class>
using poisson = std::poisson_distribution<int>;
template <class>
using binomial = std::binomial_distribution<int>;
template <class>
using negative_binomial = std::negative_binomial_distribution<int>;

/// `parameters` makes a distribution's param_type from an element of the input.
template <template <class> class Distribution, class Parameters>
void add_standard_sampler(const char* function, Parameters parameters) {
  add_call(function, "std", [=](auto& w) {
    using T = number_of<decltype(w)>;
    std::mt19937_64 bits;  // NOLINT(cert-msc32-c,cert-msc51-cpp): any seed takes as long
    Distribution<T> sampler;
    for (std::size_t i = 0; i < w.count; ++i)
      w.out[0][i] = static_cast<T>(sampler(bits, parameters(sampler.param(), w.in[0][i])));
  });
}

}  // namespace
}  // namespace bench

GAMMUT_BENCH(random_peers) {
  const auto from_zero = [](auto old, auto x) { return decltype(old)(0, x); };
  const auto alone = [](auto old, auto x) { return decltype(old)(x); };
  add_standard_sampler<std::uniform_real_distribution>("uniform_sample", from_zero);
  add_standard_sampler<std::normal_distribution>("normal_sample", from_zero);
  add_standard_sampler<std::gamma_distribution>("gamma_sample", alone);
  add_standard_sampler<poisson>("poisson_sample", alone);
  add_standard_sampler<binomial>("binomial_sample", [](auto old, auto p) { return decltype(old)(100, p); });
  add_standard_sampler<negative_binomial>("negative_binomial_sample",
                                          [](auto old, auto mean) { return decltype(old)(4, 4 / (4.0 + mean)); });
}
